// The largest sum of one or more neighbouring values, by trying every run of them.
#include <cstdio>
int a[100000];
int main() {
    int n, best = -2000000000;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int l = 0; l < n; l++)
        for (int r = l; r < n; r++) {
            int sum = 0;
            for (int i = l; i <= r; i++) sum += a[i];
            if (sum > best) best = sum;
        }
    printf("%d\n", best);
}
