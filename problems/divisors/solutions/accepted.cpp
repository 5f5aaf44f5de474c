// Mirrors on (pq)^k. Otherwise it searches the sets of divisors left, remembering each one.
#include <algorithm>
#include <cstdio>
#include <unordered_map>
#include <vector>

std::vector<unsigned> removes;
std::unordered_map<unsigned, bool> known;

bool wins(unsigned left) {
    if (left == 0) return true;  // the other player has named N
    auto found = known.find(left);
    if (found != known.end()) return found->second;
    for (unsigned i = 0; i < removes.size(); i++)
        if ((left >> i & 1) && !wins(left & ~removes[i])) return known[left] = true;
    return known[left] = false;
}

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> divisors;
    for (int d = 1; d * d <= n; d++) {
        if (n % d != 0) continue;
        divisors.push_back(d);
        if (d * d != n) divisors.push_back(n / d);
    }
    std::sort(divisors.begin(), divisors.end());
    int count = divisors.size();
    if (count > 32) {
        int p = divisors[1], rest = n;
        while (rest % p == 0) rest /= p;
        int q = 2;
        while (rest % q != 0) q++;
        std::printf("%d\n", n / p / q);
        return 0;
    }
    removes.resize(count);
    for (int i = 0; i < count; i++)
        for (int j = 0; j <= i; j++)
            if (divisors[i] % divisors[j] == 0) removes[i] |= 1u << j;
    unsigned all = removes.back();
    int move = 0;
    while (wins(all & ~removes[move])) move++;
    std::printf("%d\n", divisors[move]);
}
