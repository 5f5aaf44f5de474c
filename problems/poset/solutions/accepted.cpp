// Searches the sets of elements left, remembering each one.
#include <cstdio>

int n, removes[20];
signed char known[1 << 20];  // 1 wins, -1 loses, 0 not solved yet

bool wins(int left) {
    if (left == 0) return true;  // the other player has named the greatest element
    if (known[left] == 0) {
        known[left] = -1;
        for (int i = 0; i < n && known[left] < 0; i++)
            if ((left >> i & 1) && !wins(left & ~removes[i])) known[left] = 1;
    }
    return known[left] > 0;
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
