#include <stdio.h>

/* my own work */
int moves[9][2] = {{0, 0}, {1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};
long long total[25][25];
char danger[25][25];

int main()
{
    int n, m, p, q;
    scanf("%d%d%d%d", &n, &m, &p, &q);

    for (int t = 0; t < 9; t++)
        danger[p + 2 + moves[t][0]][q + 2 + moves[t][1]] = 1;

    total[2][2] = 1;
    for (int r = 2; r < n + 3; r++)
        for (int c = 2; c < m + 3; c++)
        {
            if (r + c == 4 || danger[r][c]) continue;
            total[r][c] = total[r - 1][c] + total[r][c - 1];
        }

    printf("%lld", total[n + 2][m + 2]);
}
