// Wrong: takes one piece at a time, and waits for a chance to take the rest.
#include <cstdio>

int main() {
    int heap, reply;
    if (std::scanf("%d", &heap) != 1) return 0;
    for (int most = heap - 1; heap > 0; most = 2 * reply) {
        int taken = heap <= most ? heap : 1;
        std::printf("%d\n", taken);
        std::fflush(stdout);
        heap -= taken;
        if (heap == 0 || std::scanf("%d", &reply) != 1) break;
        heap -= reply;
    }
}
