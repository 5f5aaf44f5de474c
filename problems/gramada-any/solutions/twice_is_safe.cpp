// Wrong from N = 12: forgets that the opponent may take exactly twice the move.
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
    } while (term < 2 * rest);
    std::ofstream("gramada.out") << rest << '\n';
}
