// The largest sum of one or more neighbouring values. It has a mistake for `judge hunt` to find.
#include <cstdio>
int main() {
    int n, a, best = 0, run = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &a);
        run = run > 0 ? run + a : a;
        if (run > best) best = run;
    }
    printf("%d\n", best);
}
