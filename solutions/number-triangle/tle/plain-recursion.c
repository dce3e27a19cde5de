/* Tries all 2^(n-1) paths. */
#include <stdio.h>

static int n, a[100][100];

static int best(int i, int j) {
    if (i == n)
        return 0;
    int left = best(i + 1, j), right = best(i + 1, j + 1);
    return a[i][j] + (left > right ? left : right);
}

int main(void) {
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            if (scanf("%d", &a[i][j]) != 1)
                return 1;
    printf("%d\n", best(0, 0));
    return 0;
}
