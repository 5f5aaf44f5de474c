// P wins if every number is a multiple of 3, or if the others pair up and P moves last.
#include <cstdio>

int read_number() {
    int c = getchar_unlocked(), number = 0;
    while (c != EOF && c < '0') c = getchar_unlocked();
    for (; c >= '0'; c = getchar_unlocked()) number = 10 * number + (c - '0');
    return number;
}

int main() {
    int n = read_number(), p = read_number(), live = 0;
    for (int i = 0; i < n; i++) live += read_number() % 3 != 0;
    bool p_wins = live == 0 || (live % 2 == 0 && n % 2 == p % 2);
    std::printf("%d\n", p_wins ? p : 3 - p);
}
