/* Gives 1 to every free point of the first row and column, even behind a controlled one. */
#include <stdio.h>

static const int dx[] = {0, 1, 2, 2, 1, -1, -2, -2, -1};
static const int dy[] = {0, 2, 1, -1, -2, -2, -1, 1, 2};
static int blocked[21][21];
static long long paths[21][21];

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    for (int k = 0; k < 9; k++) {
        int i = x + dx[k], j = y + dy[k];
        if (i >= 0 && i <= n && j >= 0 && j <= m)
            blocked[i][j] = 1;
    }
    for (int i = 0; i <= n; i++)
        paths[i][0] = !blocked[i][0];
    for (int j = 0; j <= m; j++)
        paths[0][j] = !blocked[0][j];
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            if (!blocked[i][j])
                paths[i][j] = paths[i - 1][j] + paths[i][j - 1];
    printf("%lld\n", paths[n][m]);
    return 0;
}
