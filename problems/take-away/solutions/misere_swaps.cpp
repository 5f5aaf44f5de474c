// Wrong: supposes that misere play is normal play with the other winner.
#include <cstdio>

int main() {
    int n, a, b;
    char mode[8];
    if (std::scanf("%d %d %d %7s", &n, &a, &b, mode) != 4) return 1;
    bool misere = mode[0] == 'm';
    int moves = 2 * ((n - 1) / (a + b)) + ((n - 1) % (a + b) < b ? 1 : 2);
    std::printf("%d %d\n", (moves % 2 == 1) != misere ? 1 : 2, moves);
}
