class CairnLoops {
    static final long[] turns = new long[256], states = new long[256], changed = new long[256];
    static final long start = System.currentTimeMillis();
    static long total = 0, next = 100;

    static long mix(long state, long value) { return state * 1000003 + value; }
    static long mix(long state, double value) { return mix(state, Double.doubleToRawLongBits(value)); }

    static boolean turn(int loop, long state) {
        turns[loop]++;
        if (state != states[loop]) changed[loop] = 1;
        states[loop] = state;
        if (++total >= next) report();
        return false;
    }

    static void report() {
        StringBuilder report = new StringBuilder("\ncairn-time ");
        report.append(System.currentTimeMillis() - start).append('\n');
        for (int loop = 0; loop < turns.length; loop++) {
            if (turns[loop] > 0) report.append("cairn-loop " + loop + " " + turns[loop] + " " + changed[loop] + "\n");
            turns[loop] = changed[loop] = 0;
        }
        System.err.print(report);
        next += total / 4 + 100;
    }
}
