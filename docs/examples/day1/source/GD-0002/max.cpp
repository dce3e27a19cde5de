#include <cstdio>

int main() {
    freopen("max.in", "r", stdin);
    freopen("max.out", "w", stdout);
    int n, x, best = 0;
    scanf("%d", &n);
    while (n-- && scanf("%d", &x) == 1)
        if (x > best) best = x;
    printf("%d\n", best);
}
