// Groups the divisors by their own count of divisors, and plays in the highest odd group.
#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>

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
