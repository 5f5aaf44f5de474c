// Right but slow: tries every move.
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
        for (int left = 0; left < size[i]; left++) {
            bool all_single = large - (size[i] > 1) + (left > 1) == 0;
            int wanted = mode[0] == 'm' && all_single ? 1 : 0;
            if ((sum ^ size[i] ^ left) == wanted) {
                std::printf("%d %d\n", i + 1, size[i] - left);
                return 0;
            }
        }
    }
    std::puts("0");
}
