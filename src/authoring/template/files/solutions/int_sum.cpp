// Wrong on long lists, whose sums do not fit in an int.
#include <iostream>

int main() {
    int n, number;
    int ending_here = 0, best = -1000000;
    std::cin >> n;
    while (n-- && std::cin >> number) {
        ending_here = ending_here > 0 ? ending_here + number : number;
        if (ending_here > best) best = ending_here;
    }
    std::cout << best << '\n';
}
