/* The paths to a point are those to the point above plus those to the point on its left. */
#include <stdio.h>

enum { SIDE = 21 };

/* A knight's jump is the only step whose square length is 5. */
static int controlled(int down, int right) {
    const int square = down * down + right * right;
    return square == 0 || square == 5;
}

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    long long paths[SIDE][SIDE] = {{1}};
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if (i > 0)
                paths[i][j] += paths[i - 1][j];
            if (j > 0)
                paths[i][j] += paths[i][j - 1];
            if (controlled(i - x, j - y))
                paths[i][j] = 0;
        }
    }
    printf("%lld\n", paths[n][m]);
    return 0;
}
