// Wrong: splitting a run in half wins only if the rest of the row is worth nothing.
#include <cstdio>
#include <cstring>

char row[100002];

int main() {
    std::scanf("%100000s", row);
    int n = std::strlen(row), longest = 0, where = 0;
    for (int start = 0, run; start < n; start += run + 1) {
        run = std::strspn(row + start, "H");
        if (run > longest) longest = run, where = start;
    }
    std::printf("%d %d\n", where + (longest + 1) / 2, 2 - longest % 2);
}
