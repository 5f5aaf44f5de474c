// Right but slow: tries every first move.
#include <fstream>

int fibonacci[44] = {1, 2};

// The fewest pieces that the mover must be allowed to take in order to win.
int smallest_term(int heap) {
    int i = 43;
    for (; fibonacci[i] != heap; i--)
        if (fibonacci[i] < heap) heap -= fibonacci[i];
    return fibonacci[i];
}

int main() {
    for (int i = 2; i < 44; i++) fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2];
    int n, best = 0;
    std::ifstream("gramada.in") >> n;
    for (int move = 1; move < n; move++)
        if (smallest_term(n - move) > 2 * move) best = move;
    std::ofstream("gramada.out") << best << '\n';
}
