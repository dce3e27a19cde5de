# 1 "./main.c"
#include <ctype.h>
# 1 "/usr/include/ctype.h" 1 3
# 2 "./main.c" 2
static int f(int n) { return n ? f(n - 1) : std::sort(a, b); }
#define isdigit(c) x
