/* Rounds the length more than the tolerance allows. */
#include <math.h>
#include <stdio.h>

int main(void) {
    int n;
    double x, y, next_x, next_y, length = 0;
    if (scanf("%d %lf %lf", &n, &x, &y) != 3)
        return 1;
    while (--n && scanf("%lf %lf", &next_x, &next_y) == 2) {
        length += hypot(next_x - x, next_y - y);
        x = next_x;
        y = next_y;
    }
    printf("%.2f\n", length);
    return 0;
}
