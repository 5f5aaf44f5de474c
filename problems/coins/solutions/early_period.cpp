// Wrong: trusts the period before its last exception, the run of 70.
#include <cstdio>
#include <cstring>

char row[100002];
int grundy[100001];

int main() {
    std::scanf("%100000s", row);
    int n = std::strlen(row), sum = 0;
    for (int run = 1; run <= n; run++) {
        if (run >= 72) {
            grundy[run] = grundy[run - 12];
            continue;
        }
        unsigned reached = 0;
        for (int count = 1; count <= 2; count++)
            for (int left = 0; left + count <= run; left++)
                reached |= 1u << (grundy[left] ^ grundy[run - count - left]);
        while (reached >> grundy[run] & 1) grundy[run]++;
    }
    for (int start = 0, run; start < n; start += run + 1) {
        run = std::strspn(row + start, "H");
        sum ^= grundy[run];
    }
    for (int start = 0, run; start < n; start += run + 1) {
        run = std::strspn(row + start, "H");
        for (int count = 1; count <= 2; count++)
            for (int left = 0; left + count <= run; left++)
                if ((grundy[left] ^ grundy[run - count - left]) == (sum ^ grundy[run])) {
                    std::printf("%d %d\n", start + left + 1, count);
                    return 0;
                }
    }
    std::puts("0");
}
