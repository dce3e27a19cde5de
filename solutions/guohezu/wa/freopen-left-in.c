/* Still reads and writes the files of the contest, so it prints nothing here. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    if (!freopen("pawn.in", "r", stdin) || !freopen("pawn.out", "w", stdout))
        return 0;
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    long long row[21] = {1};
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if (abs((i - x) * (j - y)) == 2 || (i == x && j == y))
                row[j] = 0;
            else if (j > 0)
                row[j] += row[j - 1];
        }
    }
    printf("%lld\n", row[m]);
    return 0;
}
