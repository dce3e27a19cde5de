/* Gives 0 if the knight can jump to A, and forgets that here it may stand on A. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    long long row[21] = {x * y != 2};
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if (i == 0 && j == 0)
                continue;
            if (abs((i - x) * (j - y)) == 2 || (i == x && j == y))
                row[j] = 0;
            else if (j > 0)
                row[j] += row[j - 1];
        }
    }
    printf("%lld\n", row[m]);
    return 0;
}
