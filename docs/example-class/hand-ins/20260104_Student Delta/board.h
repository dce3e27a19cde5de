struct board {
    int rows, columns;
    int knight_row, knight_column;
};

long long count_paths(const struct board *board);
