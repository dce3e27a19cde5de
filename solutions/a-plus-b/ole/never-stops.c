/* EOF is not 0, so the loop goes on after the input has ended. */
#include <stdio.h>

int main(void) {
    long long a, b;
    while (scanf("%lld %lld", &a, &b))
        printf("%lld\n", a + b);
    return 0;
}
