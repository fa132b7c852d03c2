/* How a submission's functions are described to the server. The compiler works out their types. */
#ifndef TESTFEST_TYPES_H
#define TESTFEST_TYPES_H

#define TF_NUMBERS(X)                                                                              \
    X(TF_BOOL, _Bool) X(TF_CHAR, char) X(TF_SCHAR, signed char) X(TF_UCHAR, unsigned char)         \
    X(TF_SHORT, short) X(TF_USHORT, unsigned short) X(TF_INT, int) X(TF_UINT, unsigned)            \
    X(TF_LONG, long) X(TF_ULONG, unsigned long) X(TF_LLONG, long long)                             \
    X(TF_ULLONG, unsigned long long) X(TF_FLOAT, float) X(TF_DOUBLE, double)                       \
    X(TF_LDOUBLE, long double)

#define TF_NAME(tf_kind, tf_c) tf_kind,
enum tf_kind { TF_NUMBERS(TF_NAME) TF_VOID, TF_OTHER };

/* With `typedef char *string`, a `string` has the kind of a `char`. */
#define TF_CASE(tf_kind, tf_c) tf_c * : tf_kind, tf_c ** : tf_kind, const tf_c ** : tf_kind,
#define TF_KIND(tf_c) \
    __extension__ _Generic((tf_c *)0, TF_NUMBERS(TF_CASE) void * : TF_VOID, default : TF_OTHER)
#define TF_HIDDEN(tf_kind, tf_c) tf_c ** : 1, const tf_c ** : 1,
#define TF_POINTER(tf_c, tf_stars, tf_name)                                                        \
    {TF_KIND(tf_c), tf_stars + __extension__ _Generic((tf_c *)0, TF_NUMBERS(TF_HIDDEN) default : 0), \
     sizeof(void *), tf_name}
#define TF_PASSED(tf_c) __typeof__((void)0, *(tf_c *)0)
#define TF_PLAIN(tf_c, tf_name) \
    {TF_KIND(tf_c), __builtin_classify_type(*(tf_c *)0) == 5, sizeof(TF_PASSED(tf_c)), tf_name}

struct tf_type {
    enum tf_kind tf_kind;
    int tf_stars;
    unsigned long tf_size;
    const char *tf_name;
};

struct tf_function {
    const char *tf_name, *tf_signature, *tf_file;
    /* Is null if no test can give it its arguments. */
    void (*tf_call)(void *tf_result, void **tf_arguments);
    int tf_parameters;
    /* That of its result comes first. */
    const struct tf_type *tf_types;
};

#endif
