// Wrong: it divides N once by each of its primes, which is only sure to win on p^k and (pq)^k.
#include <cstdio>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    int move = n;
    for (int p = 2; p * p <= n; p++) {
        if (n % p == 0) move /= p;
        while (n % p == 0) n /= p;
    }
    std::printf("%d\n", move / n);
}
