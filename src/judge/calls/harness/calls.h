/* It comes after a student's code, so it includes nothing, and avoids the words that she may have
   redefined, such as `int`. The same text compiles as C and as C++. */
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-result"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wlong-long"

typedef __typeof__(1LL) cairn_whole;
typedef __typeof__(1ULL) cairn_natural;
typedef __typeof__(sizeof 0) cairn_count_type;
typedef __typeof__(1.0) cairn_real;
typedef __typeof__(1.0f) cairn_short_real;
typedef __typeof__(1.0L) cairn_long_real;

#define CAIRN_QUOTE(cairn_word) #cairn_word
#define CAIRN_SYMBOL(cairn_prefix, cairn_name) __asm__(CAIRN_QUOTE(cairn_prefix) cairn_name)
extern signed cairn_flush(void *) CAIRN_SYMBOL(__USER_LABEL_PREFIX__, "fflush");

enum { CAIRN_WHOLE, CAIRN_REAL, CAIRN_TEXT, CAIRN_LIST, CAIRN_BOOLEAN, CAIRN_LETTER };
/* A function may write past the end of what it is given, as it would in a larger array. */
#define CAIRN_ROOM(cairn_count, cairn_each) __builtin_calloc(2 * (cairn_count) + 1024, cairn_each)

/* A string is a list of letters. */
typedef struct cairn_value {
    cairn_whole cairn_tag, cairn_number, cairn_size;
    cairn_real cairn_decimal;
    struct cairn_value *cairn_items;
} cairn_value;

static cairn_value cairn_arguments[64];
/* Counted from 0: the one that is being filled. */
static signed cairn_position;

static cairn_whole cairn_read_whole(void) {
    char cairn_word[32] = "", *cairn_at = cairn_word;
    cairn_natural cairn_sum = 0;
    __builtin_scanf("%31s", cairn_word);
    for (cairn_at += *cairn_at == '-'; *cairn_at; cairn_at++) cairn_sum = cairn_sum * 10 + (*cairn_at - '0');
    return (cairn_whole) (*cairn_word == '-' ? -cairn_sum : cairn_sum);
}

static void cairn_read(cairn_value *cairn_it, cairn_whole cairn_tag) {
    cairn_whole cairn_at;
    cairn_it->cairn_tag = cairn_tag;
    if (cairn_tag == CAIRN_REAL) {
        __builtin_scanf("%lf", &cairn_it->cairn_decimal);
    } else if (cairn_tag == CAIRN_TEXT || cairn_tag == CAIRN_LIST) {
        cairn_it->cairn_size = cairn_read_whole();
        cairn_it->cairn_items = (cairn_value *) __builtin_calloc(cairn_it->cairn_size + 1, sizeof(cairn_value));
        for (cairn_at = 0; cairn_at < cairn_it->cairn_size; cairn_at++)
            cairn_read(cairn_it->cairn_items + cairn_at, cairn_tag == CAIRN_TEXT ? (cairn_whole) CAIRN_LETTER : cairn_read_whole());
    } else {
        cairn_it->cairn_decimal = (cairn_real) (cairn_it->cairn_number = cairn_read_whole());
    }
}

/* Gives its shape, and leaves no input for the function to read. */
static cairn_whole cairn_read_call(void) {
    cairn_whole cairn_shape = cairn_read_whole();
    char cairn_next = 0;
    signed cairn_count = 0;
    while (cairn_count < 64 && __builtin_scanf("%c", &cairn_next) == 1 && cairn_next == ' ')
        cairn_read(cairn_arguments + cairn_count++, cairn_read_whole());
    while (__builtin_scanf("%c", &cairn_next) == 1) {}
    return cairn_shape;
}

static void cairn_begin(void) { __builtin_printf("\036call\n"); cairn_flush(0); }
/* The result is read back from memory, or else the optimiser could widen one that has overflowed. */
static void cairn_begin_value(const volatile void *cairn_it) {
    __asm__ __volatile__("" : : "r"(cairn_it) : "memory");
    __builtin_printf("\036value ");
}
static void cairn_end_value(void) { __builtin_printf("\n"); cairn_flush(0); }
static void cairn_end(const char *cairn_reply) { __builtin_printf("\036%s", cairn_reply); cairn_end_value(); }
static void cairn_refuse_result(void) { cairn_end("result"); __builtin_exit(0); }

static void cairn_require(signed cairn_fits) {
    if (cairn_fits) return;
    __builtin_printf("\036parameter %d", cairn_position + 1);
    cairn_end_value();
    __builtin_exit(0);
}

/* A string of one letter serves as that letter. */
static const cairn_value *cairn_single(const cairn_value *cairn_it) {
    if (cairn_it->cairn_tag == CAIRN_TEXT && cairn_it->cairn_size == 1) return cairn_it->cairn_items;
    cairn_require(cairn_it->cairn_tag != CAIRN_TEXT && cairn_it->cairn_tag != CAIRN_LIST);
    return cairn_it;
}

static cairn_whole cairn_length(const cairn_value *cairn_it) {
    cairn_require(cairn_it->cairn_tag == CAIRN_TEXT || cairn_it->cairn_tag == CAIRN_LIST);
    return cairn_it->cairn_size;
}

/* A whole type has to hold the number exactly. */
#define CAIRN_SET_NUMBER(cairn_to, cairn_type, cairn_from) { \
    const cairn_value *cairn_one = cairn_single(cairn_from); \
    if ((cairn_real) (cairn_type) 0.5 == 0.5 || cairn_one->cairn_tag == CAIRN_REAL) { \
        cairn_to = (cairn_type) cairn_one->cairn_decimal; \
        cairn_require((cairn_real) (cairn_type) 0.5 == 0.5 || (cairn_real) cairn_to == cairn_one->cairn_decimal); \
    } else { \
        cairn_to = (cairn_type) cairn_one->cairn_number; \
        cairn_require(cairn_one->cairn_tag == CAIRN_LETTER || (cairn_whole) cairn_to == cairn_one->cairn_number); \
    } \
}

static void cairn_put_natural(cairn_natural cairn_it) {
    if (cairn_it > 9) cairn_put_natural(cairn_it / 10);
    __builtin_printf("%c", (signed) ('0' + cairn_it % 10));
}

static void cairn_put_whole(cairn_whole cairn_it) {
    if (cairn_it < 0) __builtin_printf("-");
    cairn_put_natural(cairn_it < 0 ? -(cairn_natural) cairn_it : (cairn_natural) cairn_it);
}

static void cairn_put_boolean(signed cairn_it) { __builtin_printf("%s", cairn_it ? "True" : "False"); }
static void cairn_put_real(cairn_real cairn_it) { __builtin_printf("%.16e", cairn_it); }
/* Its last digits would be noise, but a whole number keeps them all. */
static void cairn_put_short_real(cairn_real cairn_it) { __builtin_printf(cairn_it > -1e7 && cairn_it < 1e7 ? "%.6e" : "%.16e", cairn_it); }

static void cairn_put_bytes(const char *cairn_it, cairn_natural cairn_count) {
    __builtin_printf("\"");
    for (; cairn_count; cairn_count--, cairn_it++) {
        unsigned char cairn_byte = (unsigned char) *cairn_it;
        __builtin_printf(cairn_byte < ' ' || cairn_byte == '"' || cairn_byte == '\\' ? "\\x%02x" : "%c", cairn_byte);
    }
    __builtin_printf("\"");
}

static void cairn_put_letter(char cairn_it) { cairn_put_bytes(&cairn_it, 1); }

static void cairn_put_text(const char *cairn_it) {
    if (cairn_it) cairn_put_bytes(cairn_it, __builtin_strlen(cairn_it));
    else __builtin_printf("None");
}

#ifdef __cplusplus

/* Of the overloads that fit a type, the one with the highest rank is taken. */
template <signed cairn_n> struct cairn_rank : cairn_rank<cairn_n - 1> {};
template <> struct cairn_rank<0> {};
typedef cairn_rank<4> cairn_best;

/* In a class, each can call the others whatever their order. */
struct cairn_io {
    typedef const cairn_value *cairn_source;

    template <class cairn_type> static void cairn_fill(cairn_type *&cairn_to, cairn_source cairn_from, cairn_rank<3>) {
        cairn_to = (cairn_type *) CAIRN_ROOM(cairn_length(cairn_from), sizeof(cairn_type));
        for (cairn_whole cairn_at = 0; cairn_at < cairn_from->cairn_size; cairn_at++) {
            cairn_renew(cairn_to[cairn_at]);
            cairn_fill(cairn_to[cairn_at], cairn_from->cairn_items + cairn_at, cairn_best());
        }
    }
    template <class cairn_type, cairn_count_type cairn_n> static void cairn_fill(cairn_type (&cairn_to)[cairn_n], cairn_source cairn_from, cairn_rank<4>) {
        cairn_require((cairn_natural) cairn_length(cairn_from) <= cairn_n);
        for (cairn_whole cairn_at = 0; cairn_at < cairn_from->cairn_size; cairn_at++) {
            cairn_renew(cairn_to[cairn_at]);
            cairn_fill(cairn_to[cairn_at], cairn_from->cairn_items + cairn_at, cairn_best());
        }
    }
    template <class cairn_type> static auto cairn_fill(cairn_type &cairn_to, cairn_source cairn_from, cairn_rank<2>) -> decltype(cairn_to.substr(0), void()) {
        char *cairn_text;
        cairn_require(cairn_from->cairn_tag == CAIRN_TEXT);
        cairn_fill(cairn_text, cairn_from, cairn_best());
        cairn_to = cairn_type(cairn_text, cairn_from->cairn_size);
    }
    template <class cairn_type> static auto cairn_fill(cairn_type &cairn_to, cairn_source cairn_from, cairn_rank<1>) -> decltype(cairn_to.begin(), cairn_to.clear(), void()) {
        for (cairn_whole cairn_at = 0; cairn_at < cairn_length(cairn_from); cairn_at++) {
            typename cairn_type::value_type cairn_item{};
            cairn_fill(cairn_item, cairn_from->cairn_items + cairn_at, cairn_best());
            cairn_to.insert(cairn_to.end(), cairn_item);
        }
    }
    template <class cairn_type> static auto cairn_fill(cairn_type &cairn_to, cairn_source cairn_from, cairn_rank<1>) -> decltype(static_cast<cairn_real>(cairn_to), void()) {
        CAIRN_SET_NUMBER(cairn_to, cairn_type, cairn_from)
    }
    template <class cairn_type> static void cairn_fill(cairn_type &, cairn_source, cairn_rank<0>) { cairn_require(0); }

    /* Zeroed memory is not yet a string or a vector. */
    template <class cairn_type> struct cairn_placed {
        cairn_type cairn_it;
        static void *operator new(cairn_count_type, void *cairn_place) { return cairn_place; }
    };
    template <class cairn_type> static void cairn_renew(cairn_type &cairn_it) { new ((void *) &cairn_it) cairn_placed<cairn_type>(); }

    template <class cairn_type> static void cairn_put(const cairn_type &cairn_it) { cairn_show(cairn_it, cairn_best()); }
    static void cairn_put(bool cairn_it) { cairn_put_boolean(cairn_it); }
    static void cairn_put(char cairn_it) { cairn_put_letter(cairn_it); }
    static void cairn_put(char *cairn_it) { cairn_put_text(cairn_it); }
    static void cairn_put(const char *cairn_it) { cairn_put_text(cairn_it); }
    static void cairn_put(cairn_short_real cairn_it) { cairn_put_short_real(cairn_it); }
    static void cairn_put(cairn_real cairn_it) { cairn_put_real(cairn_it); }
    static void cairn_put(cairn_long_real cairn_it) { cairn_put_real((cairn_real) cairn_it); }

    template <class cairn_type> static auto cairn_show(const cairn_type &cairn_it, cairn_rank<4>) -> decltype(cairn_it.substr(0), void()) {
        cairn_put_bytes(cairn_it.data(), cairn_it.size());
    }
    template <class cairn_type> static auto cairn_show(const cairn_type &cairn_it, cairn_rank<3>) -> decltype(cairn_it.begin(), void()) {
        __builtin_printf("[");
        for (const typename cairn_type::value_type &cairn_item : cairn_it) {
            cairn_put(cairn_item);
            __builtin_printf(",");
        }
        __builtin_printf("]");
    }
    template <class cairn_type> static auto cairn_show(const cairn_type &cairn_it, cairn_rank<2>) -> decltype(cairn_it.second, void()) {
        __builtin_printf("(");
        cairn_put(cairn_it.first);
        __builtin_printf(",");
        cairn_put(cairn_it.second);
        __builtin_printf(")");
    }
    template <class cairn_type> static auto cairn_show(const cairn_type &cairn_it, cairn_rank<1>) -> decltype(static_cast<cairn_whole>(cairn_it), void()) {
        if (static_cast<cairn_real>(cairn_it) < 0) cairn_put_whole(static_cast<cairn_whole>(cairn_it));
        else cairn_put_natural(static_cast<cairn_natural>(cairn_it));
    }
    template <class cairn_type> static void cairn_show(const cairn_type &, cairn_rank<0>) { cairn_refuse_result(); }
};

#define CAIRN_FILL(cairn_to, cairn_at) cairn_io::cairn_fill(cairn_to, cairn_arguments + (cairn_position = cairn_at), cairn_best())
#define CAIRN_FILL_ARRAY CAIRN_FILL
#define CAIRN_FILL_MATRIX CAIRN_FILL
#define CAIRN_GIVE(...) { const auto &cairn_result = __VA_ARGS__; cairn_begin_value(&cairn_result); cairn_io::cairn_put(cairn_result); cairn_end_value(); }

#else

#define CAIRN_IS_POINTER(cairn_it) (__builtin_classify_type(cairn_it) == 5)
#define CAIRN_NUMBER_TYPE(cairn_it) __typeof__(__builtin_choose_expr(CAIRN_IS_POINTER(cairn_it), 0, cairn_it))

#define CAIRN_FILL_ARRAY(cairn_to, cairn_at) { \
    const cairn_value *cairn_list = cairn_arguments + (cairn_position = cairn_at); \
    cairn_whole cairn_index; \
    cairn_to = CAIRN_ROOM(cairn_length(cairn_list), sizeof *cairn_to); \
    for (cairn_index = 0; cairn_index < cairn_list->cairn_size; cairn_index++) \
        CAIRN_SET_NUMBER(cairn_to[cairn_index], __typeof__(*cairn_to), cairn_list->cairn_items + cairn_index) \
}

#define CAIRN_FILL_MATRIX(cairn_to, cairn_at) { cairn_position = cairn_at; cairn_require(0); }

/* A pointer that a typedef hides is taken for a string. */
#define CAIRN_FILL(cairn_to, cairn_at) { \
    char *cairn_text = 0; \
    CAIRN_NUMBER_TYPE(cairn_to) cairn_plain = 0; \
    if (CAIRN_IS_POINTER(cairn_to)) CAIRN_FILL_ARRAY(cairn_text, cairn_at) \
    else CAIRN_SET_NUMBER(cairn_plain, CAIRN_NUMBER_TYPE(cairn_to), cairn_arguments + (cairn_position = cairn_at)) \
    cairn_to = __builtin_choose_expr(CAIRN_IS_POINTER(cairn_to), (void *) cairn_text, cairn_plain); \
}

/* The result if it is of this class of types, and otherwise a zero that is never used. */
#define CAIRN_AS(cairn_is) __builtin_choose_expr(cairn_is, cairn_result, 0)
#define CAIRN_HAS_TYPE(cairn_type) __builtin_types_compatible_p(__typeof__(cairn_result), cairn_type)
#define CAIRN_IS_TEXT (CAIRN_HAS_TYPE(char *) || CAIRN_HAS_TYPE(const char *))
#define CAIRN_IS_REAL (__builtin_classify_type(cairn_result) == 8)
#define CAIRN_IS_WHOLE (__builtin_classify_type(cairn_result) < 5)

#define CAIRN_GIVE(cairn_call) { \
    __typeof__(cairn_call) cairn_result = cairn_call; \
    cairn_begin_value(&cairn_result); \
    if (CAIRN_IS_TEXT) cairn_put_text(CAIRN_AS(CAIRN_IS_TEXT)); \
    else if (CAIRN_HAS_TYPE(cairn_short_real)) cairn_put_short_real(CAIRN_AS(CAIRN_IS_REAL)); \
    else if (CAIRN_IS_REAL) cairn_put_real(CAIRN_AS(CAIRN_IS_REAL)); \
    else if (CAIRN_HAS_TYPE(char)) cairn_put_letter(CAIRN_AS(CAIRN_IS_WHOLE)); \
    else if (CAIRN_HAS_TYPE(_Bool)) cairn_put_boolean(CAIRN_AS(CAIRN_IS_WHOLE)); \
    else if (!CAIRN_IS_WHOLE) cairn_refuse_result(); \
    else if (CAIRN_AS(CAIRN_IS_WHOLE) > 0) cairn_put_natural(CAIRN_AS(CAIRN_IS_WHOLE)); \
    else cairn_put_whole(CAIRN_AS(CAIRN_IS_WHOLE)); \
    cairn_end_value(); \
}

#endif
