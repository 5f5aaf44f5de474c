/* Under names of their own, so that they need no header and clash with none. */
extern long cairn_clock(void) __asm__("clock");
extern long cairn_write(int, const void *, __SIZE_TYPE__) __asm__("write");

static struct { unsigned long long turns, state; int changed; } cairn_loops[256];
static unsigned long long cairn_total, cairn_next = 100;

static void cairn_report(void) {
    static char report[16384];
#ifdef _WIN32
    long milliseconds = cairn_clock();
#else
    long milliseconds = cairn_clock() / 1000;
#endif
    int size = __builtin_sprintf(report, "\ncairn-time %ld\n", milliseconds);
    for (int loop = 0; loop < 256; loop++) {
        if (cairn_loops[loop].turns)
            size += __builtin_sprintf(report + size, "cairn-loop %d %.0f %d\n", loop,
                (double) cairn_loops[loop].turns, cairn_loops[loop].changed);
        cairn_loops[loop].turns = cairn_loops[loop].changed = 0;
    }
    cairn_write(2, report, size);
    cairn_next += cairn_total / 4 + 100;
}

static inline unsigned long long cairn_mix(unsigned long long state, const void *value, __SIZE_TYPE__ size) {
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, value, size < sizeof bits ? size : sizeof bits);
    return state * 1000003 + bits;
}

static inline int cairn_turn(int loop, unsigned long long state) {
    cairn_loops[loop].turns++;
    cairn_loops[loop].changed |= state != cairn_loops[loop].state;
    cairn_loops[loop].state = state;
    if (++cairn_total == cairn_next) cairn_report();
    return 0;
}
