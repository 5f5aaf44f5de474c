// Tries the one losing square of the queen's row, of its column and of its diagonal.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

// n times the golden ratio, rounded down.
long long lower(long long n) {
    long long square = 5 * n * n, root = std::sqrt(square);
    while (root * root > square) root--;
    while ((root + 1) * (root + 1) <= square) root++;
    return (n + root) / 2;
}

// The other number of the losing pair that holds x. Rows and columns count from 0.
long long partner(long long x, bool misere) {
    if (misere && x <= 2) return x == 2 ? 2 : 1 - x;
    long long lowers = lower(x + 1) - (x + 1);
    return lower(lowers) == x ? x + lowers : lowers;
}

int main() {
    long long row, column;
    char mode[8];
    std::scanf("%lld %lld %7s", &row, &column, mode);
    row--, column--;
    bool misere = mode[0] == 'm';
    long long gap = std::llabs(row - column), least = lower(gap);
    if (misere && gap <= 1) least = gap == 0 ? 2 : 0;
    long long slant = std::min(row, column) - least;
    long long to_row = partner(column, misere), to_column = partner(row, misere);
    if (to_column < column) std::printf("%lld %lld\n", row + 1, to_column + 1);
    else if (to_row < row) std::printf("%lld %lld\n", to_row + 1, column + 1);
    else if (slant > 0) std::printf("%lld %lld\n", row - slant + 1, column - slant + 1);
    else std::puts("0");
}
