#include <stdio.h>

#include "board.h"

int main(void) {
    struct board board;
    if (scanf("%d %d", &board.rows, &board.columns) == 2 &&
        scanf("%d %d", &board.knight_row, &board.knight_column) == 2)
        printf("%lld\n", count_paths(&board));
    return 0;
}
