// Right but slow: plays out every game, and remembers nothing.
#include <cstdio>

int n, p, numbers[100000];
bool is_signed[100000];

int winner(int done, int sum) {
    if (done == n) return sum == 0 ? p : 3 - p;
    int mover = 1 + done % 2, result = 3 - mover;
    for (int i = 0; i < n && result != mover; i++) {
        if (is_signed[i]) continue;
        is_signed[i] = true;
        result = winner(done + 1, (sum + numbers[i]) % 3);
        if (result != mover) result = winner(done + 1, (sum - numbers[i]) % 3);
        is_signed[i] = false;
    }
    return result;
}

int main() {
    if (std::scanf("%d %d", &n, &p) != 2) return 1;
    for (int i = 0; i < n; i++)
        if (std::scanf("%d", &numbers[i]) != 1) return 1;
    std::printf("%d\n", winner(0, 0));
}
