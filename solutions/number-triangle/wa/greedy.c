/* Always steps to the larger of the next two numbers. */
#include <stdio.h>

static int n, a[100][100];

int main(void) {
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            if (scanf("%d", &a[i][j]) != 1)
                return 1;
    int sum = a[0][0];
    for (int i = 1, j = 0; i < n; i++) {
        j += a[i][j + 1] > a[i][j];
        sum += a[i][j];
    }
    printf("%d\n", sum);
    return 0;
}
