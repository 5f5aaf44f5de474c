// Wrong: throws the multiples of 3 away, though signing one passes the turn.
#include <cstdio>

int main() {
    int n, p, live = 0;
    if (std::scanf("%d %d", &n, &p) != 2) return 1;
    for (int i = 0, number; i < n && std::scanf("%d", &number) == 1; i++) live += number % 3 != 0;
    bool p_wins = live == 0 || (live % 2 == 0 && p == 2);
    std::printf("%d\n", p_wins ? p : 3 - p);
}
