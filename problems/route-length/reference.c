/* Counts in whole hundredths, so that only the roots and their sum are rounded, and every
 * machine prints the same digits. */
#include <math.h>
#include <stdio.h>

int main(void) {
    int n;
    if (scanf("%d", &n) != 1)
        return 1;
    long long last_x = 0, last_y = 0;
    double length = 0;
    for (int i = 0; i < n; i++) {
        double x, y;
        if (scanf("%lf %lf", &x, &y) != 2)
            return 1;
        const long long dx = llround(100 * x) - last_x, dy = llround(100 * y) - last_y;
        if (i > 0)
            length += sqrt((double)(dx * dx + dy * dy));
        last_x += dx;
        last_y += dy;
    }
    printf("%.9f\n", length / 100);
    return 0;
}
