/* Adds up the largest number of each row, whether or not they form a path. */
#include <stdio.h>

static int n, a[100][100];

int main(void) {
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            if (scanf("%d", &a[i][j]) != 1)
                return 1;
    int sum = 0;
    for (int i = 0; i < n; i++) {
        int most = 0;
        for (int j = 0; j <= i; j++)
            most = a[i][j] > most ? a[i][j] : most;
        sum += most;
    }
    printf("%d\n", sum);
    return 0;
}
