// Too slow: it tries every number up to N as a divisor.
#include <cstdio>
#include <map>
#include <vector>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> divisors;
    for (int d = 1; d <= n; d++)
        if (n % d == 0) divisors.push_back(d);
    std::map<int, std::vector<int>> levels;
    for (int d : divisors) {
        int count = 0;
        for (int e : divisors) count += e <= d && d % e == 0;
        if (d != n) levels[count].push_back(d);
    }
    int move = 0;
    for (const auto& level : levels)
        if (level.second.size() % 2 == 1) move = level.second.back();
    std::printf("%d\n", move);
}
