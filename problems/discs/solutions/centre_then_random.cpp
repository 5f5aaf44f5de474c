// Wrong: starts well, in the centre, and then takes any free place.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

struct Point {
    int x, y;
};

int width, height, radius;
std::vector<Point> places;

void lay(Point disc) {
    auto overlaps = [disc](Point place) {
        int across = place.x - disc.x, up = place.y - disc.y;
        return across * across + up * up < 4 * radius * radius;
    };
    places.erase(std::remove_if(places.begin(), places.end(), overlaps), places.end());
}

int main() {
    if (std::scanf("%d %d %d", &width, &height, &radius) != 3) return 0;
    for (int y = radius; y <= height - radius; y++)
        for (int x = radius; x <= width - radius; x++) places.push_back({x, y});
    std::minstd_rand random;
    Point disc = {width / 2, height / 2};
    while (true) {
        std::printf("%d %d\n", disc.x, disc.y);
        std::fflush(stdout);
        lay(disc);
        if (std::scanf("%d %d", &disc.x, &disc.y) != 2 || disc.x == -1) break;
        lay(disc);
        if (places.empty()) break;
        disc = places[random() % places.size()];
    }
}
