// Wrong: it names the largest divisor below N, as if nothing could be named after it.
#include <cstdio>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    int p = 2;
    while (p * p <= n && n % p != 0) p++;
    std::printf("%d\n", n % p == 0 ? n / p : 1);
}
