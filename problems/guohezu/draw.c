/* Prints the board of one input. It grows to take in a knight that is near enough to matter. */
#include <stdio.h>

typedef struct {
    int n, m, x, y;
} Board;

static void draw_point(const Board *board, int i, int j) {
    const int square = (i - board->x) * (i - board->x) + (j - board->y) * (j - board->y);
    const int inside = i <= board->n && j <= board->m;
    const char *name = i == 0 && j == 0 ? "A" : i == board->n && j == board->m ? "B" : "";
    const char *mark = square == 0 ? "C" : square == 5 && inside ? "*" : "";
    if (!name[0] && !mark[0] && !inside)
        return;
    char cell[3];
    snprintf(cell, sizeof cell, "%s%s", name, name[0] || mark[0] ? mark : ".");
    /* Only the knight stands outside, perhaps after blank points. */
    const int blanks = inside ? 0 : i > board->n ? j : j - board->m - 1;
    printf("%*s", 3 * (blanks + 1), cell);
}

int main(void) {
    Board board;
    if (scanf("%d %d %d %d", &board.n, &board.m, &board.x, &board.y) != 4)
        return 1;
    const int near = board.x <= board.n + 2 && board.y <= board.m + 2;
    const int rows = near && board.x > board.n ? board.x : board.n;
    const int columns = near && board.y > board.m ? board.y : board.m;
    printf("  ");
    for (int j = 0; j <= columns; j++)
        printf("%3d", j);
    for (int i = 0; i <= rows; i++) {
        printf("\n%2d", i);
        for (int j = 0; j <= columns; j++)
            draw_point(&board, i, j);
    }
    printf("\nA start 起点   B goal 终点   C knight 马 (%d,%d)   * controlled 控制点\n", board.x,
           board.y);
    return 0;
}
