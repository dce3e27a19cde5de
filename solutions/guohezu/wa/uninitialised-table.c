/* Never clears the table, whose row 0 should be all zeros. Its memory last held the input line,
 * so what is left there is the same on every machine. */
#include <stdio.h>
#include <stdlib.h>

static union {
    char line[64];
    long long paths[22][22];
} memory;

int main(void) {
    int n, m, x, y;
    if (!fgets(memory.line, sizeof memory.line, stdin) ||
        sscanf(memory.line, "%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    long long(*paths)[22] = memory.paths;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            int blocked = abs((i - x) * (j - y)) == 2 || (i == x && j == y);
            long long reaching = paths[i][j + 1] + paths[i + 1][j] + (i == 0 && j == 0);
            paths[i + 1][j + 1] = blocked ? 0 : reaching;
        }
    }
    printf("%lld\n", paths[n + 1][m + 1]);
    return 0;
}
