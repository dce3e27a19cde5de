/* Walks every path, and there can be more than 10^11 of them. */
#include <stdio.h>

static const int dx[] = {0, 1, 2, 2, 1, -1, -2, -2, -1};
static const int dy[] = {0, 2, 1, -1, -2, -2, -1, 1, 2};
static int n, m, blocked[21][21];
static long long found;

static void walk(int i, int j) {
    if (i > n || j > m || blocked[i][j])
        return;
    if (i == n && j == m)
        found++;
    walk(i + 1, j);
    walk(i, j + 1);
}

int main(void) {
    int x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    for (int k = 0; k < 9; k++) {
        int i = x + dx[k], j = y + dy[k];
        if (i >= 0 && i <= n && j >= 0 && j <= m)
            blocked[i][j] = 1;
    }
    walk(0, 0);
    printf("%lld\n", found);
    return 0;
}
