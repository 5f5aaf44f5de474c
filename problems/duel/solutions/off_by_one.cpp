// Wrong: squares 1 and L are L - 1 apart, not L.
#include <cstdio>

int main() {
    int length, a, b;
    if (std::scanf("%d %d %d", &length, &a, &b) != 3) return 1;
    int rest = length % (a + b);
    std::printf("%d\n", rest == 0 ? 2 : a <= rest && rest <= b ? 1 : 0);
}
