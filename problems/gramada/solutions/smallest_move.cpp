// Wrong from N = 17: the smallest term of N's Zeckendorf form wins, but a larger move may too.
#include <fstream>

int main() {
    int n;
    std::ifstream("gramada.in") >> n;
    int term = 1, next = 2;
    while (next <= n) {
        next += term;
        term = next - term;
    }
    for (int rest = n; rest != term;) {
        if (term < rest) rest -= term;
        term = next - term;
        next -= term;
    }
    std::ofstream("gramada.out") << (term == n ? 0 : term) << '\n';
}
