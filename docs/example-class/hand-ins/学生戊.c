#include <stdio.h>

#define FAR(a, b) ((a) > (b) ? (a) - (b) : (b) - (a))

int main() {
    int n, m, x, y;
    long long above[21] = {0}, left = 0;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    int i = 0;
    do {
        int j = 0;
        left = 0;
        do {
            int hit = FAR(i, x) * FAR(j, y) == 2 || FAR(i, x) + FAR(j, y) == 0;
            left = i + j == 0 ? 1 : hit ? 0 : left + above[j];
            above[j] = left;
        } while (++j <= m);
    } while (++i <= n);
    printf("%lld\n", left);
    return 0;
}
