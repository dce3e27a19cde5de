/* Never flushes, so it waits for a reply to a guess that was not sent. */
#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[16] = "";
    if (scanf("%d", &high) != 1)
        return 1;
    while (reply[0] != 'c') {
        const int guess = low + (high - low) / 2;
        printf("%d\n", guess);
        if (scanf("%15s", reply) != 1)
            break;
        if (reply[0] == 'h')
            low = guess + 1;
        else
            high = guess - 1;
    }
    return 0;
}
