/* Gives the two factors that lie closest, the larger first: seldom the reference's pair. */
#include <math.h>
#include <stdio.h>

int main(void) {
    long long n;
    if (scanf("%lld", &n) != 1)
        return 1;
    long long a = (long long)sqrt((double)n);
    while (n % a != 0)
        a--;
    if (a == 1)
        puts("prime");
    else
        printf("%lld %lld\n", n / a, a);
    return 0;
}
