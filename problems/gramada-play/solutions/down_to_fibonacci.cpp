// Wrong: leaves a Fibonacci number whenever it can, even if the judge may then take all of it.
#include <cstdio>

int largest_fibonacci(int most) {
    int term = 1;
    for (int next = 2; next <= most;) {
        next += term;
        term = next - term;
    }
    return term;
}

int main() {
    int heap, reply;
    if (std::scanf("%d", &heap) != 1) return 0;
    for (int most = heap - 1; heap > 0; most = 2 * reply) {
        int taken = heap <= most ? heap : heap - largest_fibonacci(heap);
        if (taken < 1 || taken > most) taken = 1;
        std::printf("%d\n", taken);
        std::fflush(stdout);
        heap -= taken;
        if (heap == 0 || std::scanf("%d", &reply) != 1) break;
        heap -= reply;
    }
}
