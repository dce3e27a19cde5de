#include <stdio.h>

int main() {
    int n, m, x, y；
    scanf("%d %d %d %d", &n, &m, &x, &y);
    long long c = 1;
    for (int i = 1; i <= m; i++)
        c = c * (n + i) / i;
    printf("%lld\n", c);
    return 0;
}
