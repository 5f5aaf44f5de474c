// The smallest term of N's Zeckendorf form wins, unless it is the whole heap.
#include <fstream>

int largest_fibonacci(int most) {
    int term = 1;
    for (int next = 2; next <= most;) {
        next += term;
        term = next - term;
    }
    return term;
}

int smallest_term(int heap) {
    while (largest_fibonacci(heap) < heap) heap -= largest_fibonacci(heap);
    return heap;
}

int main() {
    int n;
    std::ifstream("gramada.in") >> n;
    std::ofstream("gramada.out") << (smallest_term(n) == n ? 0 : smallest_term(n)) << '\n';
}
