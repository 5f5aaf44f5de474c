// Wrong: heads for the diagonal even where misere play has other losing squares.
#include <cstdio>

int main() {
    int row, column;
    char mode[8];
    std::scanf("%d %d %7s", &row, &column, mode);
    if (row == column) std::puts("0");
    else if (row < column) std::printf("%d %d\n", row, row);
    else std::printf("%d %d\n", column, column);
}
