/* Guesses 1, 2, 3 and so on, and runs out of guesses. */
#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[16] = "";
    if (scanf("%d", &high) != 1)
        return 1;
    while (reply[0] != 'c') {
        const int guess = low;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%15s", reply) != 1)
            break;
        if (reply[0] == 'h')
            low = guess + 1;
        else
            high = guess - 1;
    }
    return 0;
}
