#include <stdio.h>

int f[25][25];

int safe(int i, int j, int x, int y) {
    int d = (i - x) * (i - x) + (j - y) * (j - y);
    return d != 0 && d != 5;
}

int main() {
    int n, m, x, y, i, j;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    f[0][1] = 1;
    for (i = 1; i <= n + 1; i++)
        for (j = 1; j <= m + 1; j++)
            f[i][j] = safe(i - 1, j - 1, x, y) ? f[i - 1][j] + f[i][j - 1] : 0;
    printf("%d\n", f[n + 1][m + 1]);
    return 0;
}
