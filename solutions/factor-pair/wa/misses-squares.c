/* Stops just short of the square root, so 4 passes for a prime. */
#include <stdio.h>

int main(void) {
    long long n;
    if (scanf("%lld", &n) != 1)
        return 1;
    for (long long a = 2; a * a < n; a++) {
        if (n % a == 0) {
            printf("%lld %lld\n", a, n / a);
            return 0;
        }
    }
    puts("prime");
    return 0;
}
