/* Recursion that works each point out once. */
#include <stdio.h>
#include <stdlib.h>

static int x, y, known[21][21];
static long long memo[21][21];

static long long paths(int i, int j) {
    if (i < 0 || j < 0 || abs((i - x) * (j - y)) == 2 || (i == x && j == y))
        return 0;
    if (i == 0 && j == 0)
        return 1;
    if (!known[i][j]) {
        memo[i][j] = paths(i - 1, j) + paths(i, j - 1);
        known[i][j] = 1;
    }
    return memo[i][j];
}

int main(void) {
    int n, m;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    printf("%lld\n", paths(n, m));
    return 0;
}
