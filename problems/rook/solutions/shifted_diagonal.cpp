// Wrong: guesses from (1, 2) that in misere play the whole diagonal moves one column right.
#include <cstdio>

int main() {
    int row, column;
    char mode[8];
    std::scanf("%d %d %7s", &row, &column, mode);
    int shift = mode[0] == 'm' ? 1 : 0;
    if (row + shift < column) std::printf("%d %d\n", row, row + shift);
    else if (row + shift > column && column > shift) std::printf("%d %d\n", column - shift, column);
    else std::puts("0");
}
