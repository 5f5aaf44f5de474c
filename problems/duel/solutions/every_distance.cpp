// Right but slow: works out every distance from the shorter ones.
#include <cstdio>

int main() {
    int length, a, b;
    if (std::scanf("%d %d %d", &length, &a, &b) != 3) return 1;
    const int KEPT = 1024;
    int value[KEPT] = {-1};  // for the mover: -1 loses, 0 draws, 1 wins
    for (int gap = 1; gap < length; gap++) {
        int best = -1;
        for (int step = a; step <= b; step++) {
            int result = step > gap ? 0 : -value[(gap - step) % KEPT];
            if (result > best) best = result;
        }
        value[gap % KEPT] = best;
    }
    int result = value[(length - 1) % KEPT];
    std::printf("%d\n", result < 0 ? 2 : result);
}
