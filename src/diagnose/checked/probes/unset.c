/* Under a name of its own, so that it needs no header and clashes with none. */
extern char *cairn_getenv(const char *) __asm__("getenv");

/* Fills the first CAIRN_JUNK variables with junk, and the others with zeros. */
static int cairn_fill(int variable, void *start, __SIZE_TYPE__ size) {
    static int with_junk = -1;
    if (with_junk < 0) {
        const char *digit = cairn_getenv("CAIRN_JUNK");
        for (with_junk = 0; digit && *digit; digit++) with_junk = 10 * with_junk + *digit - '0';
    }
    __builtin_memset(start, variable < with_junk ? 0x5b : 0, size);
    return 0;
}
