/* Keeps the best sum down to each position, for two rows at a time. */
#include <stdio.h>

int main(void) {
    int n, best[2][102] = {{0}}, answer = 0;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 1; i <= n; i++) {
        const int *above = best[(i - 1) % 2];
        for (int j = 1, value; j <= i && scanf("%d", &value) == 1; j++) {
            best[i % 2][j] = value + (above[j - 1] > above[j] ? above[j - 1] : above[j]);
            if (best[i % 2][j] > answer)
                answer = best[i % 2][j];
        }
    }
    printf("%d\n", answer);
    return 0;
}
