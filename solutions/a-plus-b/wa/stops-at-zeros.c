/* Takes `0 0` for the end of the input. */
#include <stdio.h>

int main(void) {
    long long a, b;
    while (scanf("%lld %lld", &a, &b) == 2 && (a || b))
        printf("%lld\n", a + b);
    return 0;
}
