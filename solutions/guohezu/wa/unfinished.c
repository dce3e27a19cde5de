/* Counts the paths on an empty board, and never gets to the knight. */
#include <stdio.h>

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    long long row[21] = {1};
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if (j > 0)
                row[j] += row[j - 1];
        }
    }
    printf("%lld\n", row[m]);
    return 0;
}
