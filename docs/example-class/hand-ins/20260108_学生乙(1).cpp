#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int n, m, cx, cy;
    std::scanf("%d %d %d %d", &n, &m, &cx, &cy);
    std::vector<std::vector<int> > cnt(n + 2, std::vector<int>(m + 2));
    cnt[0][0] = 1;
    for (int s = 0; s <= n + m; ++s) {
        for (int p = 0; p <= n; ++p) {
            int q = s - p;
            if (q < 0 || q > m)
                continue;
            int dp = std::abs(p - cx), dq = std::abs(q - cy);
            if (dp + dq == 0 || dp * dq == 2)
                cnt[p][q] = 0;
            cnt[p + 1][q] += cnt[p][q];
            cnt[p][q + 1] += cnt[p][q];
        }
    }
    std::printf("%d\n", cnt[n][m]);
}
