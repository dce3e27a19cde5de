/* Keeps a Windows console open, which starts a process. `--rules classroom` lets it pass. */
#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, m, x, y;
    cin >> n >> m >> x >> y;
    vector<vector<long long>> ways(n + 2, vector<long long>(m + 2));
    ways[0][0] = 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            int d = (i - x) * (i - x) + (j - y) * (j - y);
            if (d == 0 || d == 5)
                ways[i][j] = 0;
            ways[i + 1][j] += ways[i][j];
            ways[i][j + 1] += ways[i][j];
        }
    }
    cout << ways[n][m] << endl;
    system("pause");
}
