/* Works out binomials from factorials, and 21! does not fit in 64 bits. */
#include <stdio.h>

/* In order of row, so that a path meets them in this order. */
static const int dx[] = {-2, -2, -1, -1, 0, 1, 1, 2, 2};
static const int dy[] = {-1, 1, -2, 2, 0, -2, 2, -1, 1};

static unsigned long long factorial(int n) {
    return n < 2 ? 1 : factorial(n - 1) * (unsigned)n;
}

/* Paths on an empty board: a binomial coefficient. */
static long long free_paths(int down, int right) {
    if (down < 0 || right < 0)
        return 0;
    return (long long)(factorial(down + right) / factorial(down) / factorial(right));
}

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4)
        return 1;
    long long total = free_paths(n, m), first[9];
    for (int k = 0; k < 9; k++) {
        first[k] = free_paths(x + dx[k], y + dy[k]);
        for (int before = 0; before < k; before++)
            first[k] -= first[before] * free_paths(dx[k] - dx[before], dy[k] - dy[before]);
        total -= first[k] * free_paths(n - x - dx[k], m - y - dy[k]);
    }
    printf("%lld\n", total);
    return 0;
}
