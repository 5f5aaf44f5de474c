// Wrong when A > 1: misses that the longest step saves a remainder above B.
#include <cstdio>

int main() {
    int length, a, b;
    if (std::scanf("%d %d %d", &length, &a, &b) != 3) return 1;
    int rest = (length - 1) % (a + b);
    std::printf("%d\n", rest == 0 || rest > b ? 2 : rest >= a ? 1 : 0);
}
