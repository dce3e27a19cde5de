/* Rows of 16, for an older version of the problem: a long row runs into the next. The rows share
 * one block, so this happens with every compiler. */
#include <stdio.h>

#define AT(i, j) ((i) * 16 + (j))

static const int dx[] = {0, 1, 2, 2, 1, -1, -2, -2, -1};
static const int dy[] = {0, 2, 1, -1, -2, -2, -1, 1, 2};
static int blocked[1000];
static long long paths[1000];

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    for (int k = 0; k < 9; k++) {
        int i = x + dx[k], j = y + dy[k];
        if (i >= 0 && i <= n && j >= 0 && j <= m)
            blocked[AT(i, j)] = 1;
    }
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if (blocked[AT(i, j)])
                paths[AT(i, j)] = 0;
            else if (i == 0 && j == 0)
                paths[AT(i, j)] = 1;
            else
                paths[AT(i, j)] = (i ? paths[AT(i - 1, j)] : 0) + (j ? paths[AT(i, j - 1)] : 0);
        }
    }
    printf("%lld\n", paths[AT(n, m)]);
    return 0;
}
