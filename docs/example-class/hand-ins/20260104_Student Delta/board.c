#include "board.h"

static int distance(int a, int b) {
    return a > b ? a - b : b - a;
}

static int controlled(const struct board *board, int row, int column) {
    int down = distance(row, board->knight_row), across = distance(column, board->knight_column);
    return down + across == 0 || (down + across == 3 && down > 0 && across > 0);
}

/* Counts backwards from the goal. */
long long count_paths(const struct board *board) {
    long long to_goal[22][22] = {{0}};
    to_goal[board->rows + 1][board->columns] = 1;
    for (int row = board->rows; row >= 0; row--)
        for (int column = board->columns; column >= 0; column--)
            if (!controlled(board, row, column))
                to_goal[row][column] = to_goal[row + 1][column] + to_goal[row][column + 1];
    return to_goal[0][0];
}
