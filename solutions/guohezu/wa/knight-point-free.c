/* Marks the eight jumps, and forgets the point that the knight stands on. */
#include <stdio.h>

static int blocked[21][21];
static long long paths[21][21];

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    if (x >= 2 && y >= 1)
        blocked[x - 2][y - 1] = 1;
    if (x >= 2 && y + 1 <= m)
        blocked[x - 2][y + 1] = 1;
    if (x >= 1 && y >= 2)
        blocked[x - 1][y - 2] = 1;
    if (x >= 1 && y + 2 <= m)
        blocked[x - 1][y + 2] = 1;
    if (x + 1 <= n && y >= 2)
        blocked[x + 1][y - 2] = 1;
    if (x + 1 <= n && y + 2 <= m)
        blocked[x + 1][y + 2] = 1;
    if (x + 2 <= n && y >= 1)
        blocked[x + 2][y - 1] = 1;
    if (x + 2 <= n && y + 1 <= m)
        blocked[x + 2][y + 1] = 1;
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
    printf("%lld\n", paths[n][m]);
    return 0;
}
