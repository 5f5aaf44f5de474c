// Sets aside the terms of N's Zeckendorf form, the largest first. What is left is a winning move
// as soon as the opponent cannot take the whole of the last term set aside.
#include <fstream>

int main() {
    int rest;
    std::ifstream("gramada.in") >> rest;
    int term;
    do {
        term = 1;
        for (int next = 2; next <= rest;) {
            next += term;
            term = next - term;
        }
        rest -= term;
    } while (term <= 2 * rest);
    std::ofstream("gramada.out") << rest << '\n';
}
