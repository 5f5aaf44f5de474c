// Too slow: it solves a position again each time it meets it.
#include <algorithm>
#include <cstdio>
#include <vector>

bool wins_by_naming(int named, const std::vector<int>& before) {
    std::vector<int> left;
    for (int d : before)
        if (named % d != 0) left.push_back(d);
    for (int reply : left)
        if (wins_by_naming(reply, left)) return false;
    return !left.empty();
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
    int move = 0;
    while (!wins_by_naming(divisors[move], divisors)) move++;
    std::printf("%d\n", divisors[move]);
}
