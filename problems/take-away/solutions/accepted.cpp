// Wins and losses repeat every A + B stones, and each full period costs two moves.
#include <cstdio>

int main() {
    int n, a, b;
    char mode[8];
    if (std::scanf("%d %d %d %7s", &n, &a, &b, mode) != 4) return 1;
    bool misere = mode[0] == 'm';
    int rounds = (n - 1) / (a + b), rest = (n - 1) % (a + b) + 1;
    int moves = 2 * rounds + (rest <= (misere ? a : b) ? 1 : 2);
    bool first_moves_last = moves % 2 == 1;
    std::printf("%d %d\n", first_moves_last != misere ? 1 : 2, moves);
}
