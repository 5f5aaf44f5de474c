// Too slow: it solves a position again each time it meets it.
#include <cstdio>

int n, removes[20];

bool wins(int left) {
    for (int i = 0; i < n; i++)
        if ((left >> i & 1) && !wins(left & ~removes[i])) return true;
    return left == 0;
}

int main() {
    int m, a, b;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < n; i++) removes[i] = 1 << i;
    while (m-- > 0 && std::scanf("%d %d", &a, &b) == 2) removes[b - 1] |= 1 << (a - 1);
    for (int middle = 0; middle < n; middle++)
        for (int i = 0; i < n; i++)
            if (removes[i] >> middle & 1) removes[i] |= removes[middle];
    int all = (1 << n) - 1, move = 0;
    while (move < n - 1 && wins(all & ~removes[move])) move++;
    std::printf("%d\n", move + 1);
}
