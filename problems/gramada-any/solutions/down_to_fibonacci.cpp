// Wrong from N = 12: leaves a Fibonacci number, even if the opponent may then take all of it.
#include <fstream>

int largest_fibonacci(int most) {
    int term = 1;
    for (int next = 2; next <= most;) {
        next += term;
        term = next - term;
    }
    return term;
}

int main() {
    int n;
    std::ifstream("gramada.in") >> n;
    std::ofstream("gramada.out") << n - largest_fibonacci(n) << '\n';
}
