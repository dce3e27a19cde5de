#include <stdio.h>
#include <stdlib.h>

long long memo[21][21];
int seen[21][21], N, M, X, Y;

long long go(int a, int b) {
    if (a > N || b > M) return 0;
    if (a == X && b == Y) return 0;
    if (abs(a - X) == 1 && abs(b - Y) == 2) return 0;
    if (abs(a - X) == 2 && abs(b - Y) == 1) return 0;
    if (a == N && b == M) return 1;
    if (seen[a][b]++ == 0) memo[a][b] = go(a + 1, b) + go(a, b + 1);
    return memo[a][b];
}

void main() {
    scanf("%d %d %d %d", &N, &M, &X, &Y);
    printf("%lld \n", go(0, 0));
    system("pause");
}
