#include <stdio.h>

typedef unsigned long long Count;

static int is_free(int dx, int dy) {
    switch (dx * dx + dy * dy) {
    case 0:
    case 5:
        return 0;
    default:
        return 1;
    }
}

int main(void) {
    int width, height, kx, ky;
    Count column[22] = {0, 1};
    if (scanf("%d %d %d %d", &width, &height, &kx, &ky) < 4)
        return 1;
    for (int px = 0; px <= width; px++)
        for (Count *cell = column + 1; cell <= column + 1 + height; cell++)
            *cell = is_free(px - kx, (int)(cell - column) - 1 - ky) * (cell[0] + cell[-1]);
    printf("%llu\n", column[height + 1]);
    return 0;
}
