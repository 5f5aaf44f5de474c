// Wrong when A > 1: supposes that only one heap in every A + B is lost.
#include <cstdio>

int main() {
    int n, a, b;
    char mode[8];
    if (std::scanf("%d %d %d %7s", &n, &a, &b, mode) != 4) return 1;
    bool misere = mode[0] == 'm';
    bool loses = (n - misere) % (a + b) == 0;
    int moves = 2 * ((n - misere) / (a + b)) + !loses + misere;
    std::printf("%d %d\n", loses ? 2 : 1, moves);
}
