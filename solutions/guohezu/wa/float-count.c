/* Counts in `float`, which is exact only up to 2^24. */
#include <stdio.h>

static const int dx[] = {0, 1, 2, 2, 1, -1, -2, -2, -1};
static const int dy[] = {0, 2, 1, -1, -2, -2, -1, 1, 2};
static int blocked[21][21];
static float paths[21][21];

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    for (int k = 0; k < 9; k++) {
        int i = x + dx[k], j = y + dy[k];
        if (i >= 0 && i <= n && j >= 0 && j <= m)
            blocked[i][j] = 1;
    }
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if (blocked[i][j])
                paths[i][j] = 0;
            else if (i == 0 && j == 0)
                paths[i][j] = 1;
            else
                paths[i][j] = (i ? paths[i - 1][j] : 0) + (j ? paths[i][j - 1] : 0);
        }
    }
    printf("%.0f\n", paths[n][m]);
    return 0;
}
