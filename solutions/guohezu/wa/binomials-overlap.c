/* Takes off the paths through each controlled point, so a path through two goes twice. */
#include <stdio.h>

static const int dx[] = {-2, -2, -1, -1, 0, 1, 1, 2, 2};
static const int dy[] = {-1, 1, -2, 2, 0, -2, 2, -1, 1};

/* Paths on an empty board: a binomial coefficient. */
static long long free_paths(int down, int right) {
    if (down < 0 || right < 0)
        return 0;
    long long count = 1;
    for (int k = 1; k <= down; k++)
        count = count * (right + k) / k;
    return count;
}

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    long long total = free_paths(n, m);
    for (int k = 0; k < 9; k++)
        total -= free_paths(x + dx[k], y + dy[k]) * free_paths(n - x - dx[k], m - y - dy[k]);
    printf("%lld\n", total);
    return 0;
}
