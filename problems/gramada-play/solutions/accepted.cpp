// Always takes the smallest term of the heap's Zeckendorf form.
#include <cstdio>

int largest_fibonacci(int most) {
    int term = 1;
    for (int next = 2; next <= most;) {
        next += term;
        term = next - term;
    }
    return term;
}

int smallest_term(int heap) {
    while (largest_fibonacci(heap) < heap) heap -= largest_fibonacci(heap);
    return heap;
}

int main() {
    int heap, reply;
    if (std::scanf("%d", &heap) != 1) return 0;
    while (heap > 0) {
        int taken = smallest_term(heap);
        std::printf("%d\n", taken);
        std::fflush(stdout);
        heap -= taken;
        if (heap == 0 || std::scanf("%d", &reply) != 1) break;
        heap -= reply;
    }
}
