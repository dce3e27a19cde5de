/* Keeps a guess that was too low in the range, so it never gets to n. */
#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[16] = "";
    if (scanf("%d", &high) != 1)
        return 1;
    while (reply[0] != 'c') {
        const int guess = low + (high - low) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%15s", reply) != 1)
            break;
        if (reply[0] == 'h')
            low = guess;
        else
            high = guess - 1;
    }
    return 0;
}
