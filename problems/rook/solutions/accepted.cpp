// Each row and each column has one losing square: move to it if it is in reach.
#include <cstdio>

int partner(int line, bool misere) { return misere && line <= 2 ? 3 - line : line; }

int main() {
    int row, column;
    char mode[8];
    std::scanf("%d %d %7s", &row, &column, mode);
    int to_row = partner(column, mode[0] == 'm'), to_column = partner(row, mode[0] == 'm');
    if (to_column < column) std::printf("%d %d\n", row, to_column);
    else if (to_row < row) std::printf("%d %d\n", to_row, column);
    else std::puts("0");
}
