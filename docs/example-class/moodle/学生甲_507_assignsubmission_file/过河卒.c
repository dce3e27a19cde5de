#include <stdio.h>

int main() {
    int in[4], k = 0;
    long long g[441];
    while (k < 4)
        scanf("%d", in + k++);
    int w = in[1] + 1, size = (in[0] + 1) * w;
    g[0] = 1; // 起点
    for (k = 1; k < size; k++) {
        int u = k / w - in[2], v = k % w - in[3];
        g[k] = 0;
        if (u * u * v * v == 4 || (!u && !v)) // 马的控制点
            continue;
        if (k >= w)
            g[k] += g[k - w];
        if (k % w)
            g[k] += g[k - 1];
    }
    printf("%lld\n", g[size - 1]);
    return 0;
}
