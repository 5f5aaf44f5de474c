// Leaves the nim-sum 0, or in misere play an odd number of piles if all hold one piece.
#include <cstdio>

int size[10000];

int main() {
    int k, sum = 0, large = 0;
    char mode[8];
    std::scanf("%d %7s", &k, mode);
    for (int i = 0; i < k; i++) {
        std::scanf("%d", &size[i]);
        sum ^= size[i];
        large += size[i] > 1;
    }
    for (int i = 0; i < k; i++) {
        int left = sum ^ size[i];
        bool others_are_single = large == (size[i] > 1 ? 1 : 0);
        if (mode[0] == 'm' && others_are_single) left ^= 1;
        if (left < size[i]) {
            std::printf("%d %d\n", i + 1, size[i] - left);
            return 0;
        }
    }
    std::puts("0");
}
