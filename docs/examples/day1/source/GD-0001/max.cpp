#include <cstdio>

int main() {
    freopen("max.in", "r", stdin);
    freopen("max.out", "w", stdout);
    int n, x, best = -1000000000;
    scanf("%d", &n);
    while (n-- && scanf("%d", &x) == 1)
        if (x > best) best = x;
    printf("%d\n", best);
}
