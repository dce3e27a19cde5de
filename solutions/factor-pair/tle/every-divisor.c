/* Tries every number below n. It earns the 40 points of `small`. */
#include <stdio.h>

int main(void) {
    long long n;
    if (scanf("%lld", &n) != 1)
        return 1;
    for (long long a = 2; a < n; a++) {
        if (n % a == 0) {
            printf("%lld %lld\n", a, n / a);
            return 0;
        }
    }
    puts("prime");
    return 0;
}
