#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, m, x, y;
    long long row[21] = {1};
    scanf("%d%d%d%d", &n, &m, &x, &y);
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if ((i == x && j == y) || abs((i - x) * (j - y)) == 2)
                row[j] = 0;
            else if (j > 0)
                row[j] += row[j - 1];
        }
    }
    printf("%lld\n", row[m]);
    return 0;
}
