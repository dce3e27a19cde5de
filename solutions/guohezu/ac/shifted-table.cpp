/* Moves the board by two points each way, so that no index is negative. */
#include <bits/stdc++.h>
using namespace std;

const int fx[] = {0, -2, -1, 1, 2, 2, 1, -1, -2};
const int fy[] = {0, 1, 2, 2, 1, -1, -2, -2, -1};
long long f[30][30];
bool horse[30][30];

int main() {
    int n, m, x, y;
    cin >> n >> m >> x >> y;
    n += 2, m += 2, x += 2, y += 2;
    for (int k = 0; k < 9; k++)
        horse[x + fx[k]][y + fy[k]] = true;
    f[2][1] = 1;
    for (int i = 2; i <= n; i++)
        for (int j = 2; j <= m; j++)
            if (!horse[i][j])
                f[i][j] = f[i - 1][j] + f[i][j - 1];
    cout << f[n][m] << endl;
    return 0;
}
