// Right but slow: works out every heap up to N from the heaps below it.
#include <cstdio>

int main() {
    int n, a, b;
    char mode[8];
    if (std::scanf("%d %d %d %7s", &n, &a, &b, mode) != 4) return 1;
    bool misere = mode[0] == 'm';
    const int KEPT = 1024;
    bool wins[KEPT] = {misere};
    int length[KEPT] = {0};
    for (int heap = 1; heap <= n; heap++) {
        int fastest = -1, slowest = 0;
        for (int take = heap < a ? heap : a; take <= b && take <= heap; take++) {
            int next = (heap - take) % KEPT;
            if (!wins[next] && (fastest < 0 || length[next] < fastest)) fastest = length[next];
            if (length[next] > slowest) slowest = length[next];
        }
        wins[heap % KEPT] = fastest >= 0;
        length[heap % KEPT] = 1 + (fastest >= 0 ? fastest : slowest);
    }
    std::printf("%d %d\n", wins[n % KEPT] ? 1 : 2, length[n % KEPT]);
}
