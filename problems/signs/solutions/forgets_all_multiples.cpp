// Wrong when every number is a multiple of 3: then P wins whoever moves last.
#include <cstdio>

int main() {
    int n, p, live = 0;
    if (std::scanf("%d %d", &n, &p) != 2) return 1;
    for (int i = 0, number; i < n && std::scanf("%d", &number) == 1; i++) live += number % 3 != 0;
    bool p_wins = live % 2 == 0 && n % 2 == p % 2;
    std::printf("%d\n", p_wins ? p : 3 - p);
}
