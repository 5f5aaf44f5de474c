// Takes the centre, then answers each disc with the one opposite it across the centre.
#include <cstdio>

int main() {
    int width, height, radius;
    if (std::scanf("%d %d %d", &width, &height, &radius) != 3) return 0;
    int x = width / 2, y = height / 2;
    do {
        std::printf("%d %d\n", width - x, height - y);
        std::fflush(stdout);
    } while (std::scanf("%d %d", &x, &y) == 2 && x != -1);
}
