/* A `float` near 10000 is off by up to 0.0005, which shows on a short step. */
#include <math.h>
#include <stdio.h>

int main(void) {
    int n;
    float x, y, next_x, next_y, length = 0;
    if (scanf("%d %f %f", &n, &x, &y) != 3)
        return 1;
    while (--n && scanf("%f %f", &next_x, &next_y) == 2) {
        length += hypot(next_x - x, next_y - y);
        x = next_x;
        y = next_y;
    }
    printf("%.7f\n", length);
    return 0;
}
