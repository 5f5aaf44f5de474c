// The best run that ends at a number either extends the one before or starts anew.
#include <iostream>

int main() {
    int n, number;
    long long ending_here = 0, best = -1000000;
    std::cin >> n;
    while (n-- && std::cin >> number) {
        ending_here = ending_here > 0 ? ending_here + number : number;
        if (ending_here > best) best = ending_here;
    }
    std::cout << best << '\n';
}
