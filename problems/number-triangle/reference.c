/* From the bottom up, each number takes on the better of the two below it. */
#include <stdio.h>

static int n, a[100][100];

int main(void) {
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            if (scanf("%d", &a[i][j]) != 1)
                return 1;
    for (int i = n - 2; i >= 0; i--)
        for (int j = 0; j <= i; j++)
            a[i][j] += a[i + 1][j] > a[i + 1][j + 1] ? a[i + 1][j] : a[i + 1][j + 1];
    printf("%d\n", a[0][0]);
    return 0;
}
