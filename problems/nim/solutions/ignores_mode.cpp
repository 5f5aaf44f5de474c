// Wrong: plays to take the last piece even when that loses.
#include <cstdio>

int size[10000];

int main() {
    int k, sum = 0;
    char mode[8];
    std::scanf("%d %7s", &k, mode);
    for (int i = 0; i < k; i++) {
        std::scanf("%d", &size[i]);
        sum ^= size[i];
    }
    for (int i = 0; i < k; i++) {
        int left = sum ^ size[i];
        if (left < size[i]) {
            std::printf("%d %d\n", i + 1, size[i] - left);
            return 0;
        }
    }
    std::puts("0");
}
