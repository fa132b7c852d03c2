/* A test's values: read from a request, turned into C's and back, and written as literals. */
#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "testfest-types.h"

/* A piece of JSON, or a value. Nothing is freed, since each case has a process of its own. */
typedef struct Value {
    enum { NONE, BOOL, INT, FLOAT, STR, LIST, OBJECT } kind;
    /* A number in decimal, a string, or the name of an object's type. */
    char *text;
    size_t count;
    struct Value **items;
    /* An object's `count` bytes. */
    void *bytes;
    bool is_pointer;
} Value;

static Value *made(Value value) { return memcpy(malloc(sizeof value), &value, sizeof value); }

static void append(Value *list, Value *item) {
    if ((list->count & (list->count - 1)) == 0) {
        list->items = realloc(list->items, (2 * list->count + 1) * sizeof(Value *));
    }
    list->items[list->count++] = item;
}

static void put_utf8(FILE *out, unsigned long code) {
    int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    fputc((int)((more ? 0xff80U >> more : 0) | code >> 6 * more) & 0xff, out);
    while (more--) {
        fputc((int)(0x80 | (code >> 6 * more & 0x3f)), out);
    }
}

static unsigned long unit(const char **at) {
    char digits[5] = {0};
    memcpy(digits, *at, 4);
    *at += 4;
    return strtoul(digits, NULL, 16);
}

/* The harness's own JSON: arrays, strings and booleans, with no spaces. */
static Value *parsed(const char **at) {
    char first = *(*at)++;
    Value *value = made((Value){.kind = first == '[' ? LIST : STR});
    if (first == '[') {
        for (; **at != ']'; *at += **at == ',') {
            append(value, parsed(at));
        }
    } else if (first == '"') {
        FILE *out = open_memstream(&value->text, &value->count);
        while (**at != '"') {
            bool is_escape = **at == '\\';
            *at += is_escape;
            unsigned long code = (unsigned char)*(*at)++;
            const char *letters = "nrtbf", *letter = strchr(letters, (int)code);
            if (is_escape && code == 'u' && (code = unit(at)) >> 10 == 0x36) {
                *at += 2;
                code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
            } else if (is_escape && letter) {
                code = (unsigned char)"\n\r\t\b\f"[letter - letters];
            }
            put_utf8(out, code);
        }
        fclose(out);
    } else {
        value->text = first == 't' ? "1" : "0";
        *at += first == 't' ? 2 : 3;
    }
    ++*at;
    return value;
}

static void quote(FILE *out, const char *text, size_t count) {
    fputc('"', out);
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)text[i];
        fprintf(out, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    fputc('"', out);
}

static void describe(FILE *out, const Value *value) {
    if (value->kind == STR) {
        quote(out, value->text, value->count);
    } else if (value->kind == LIST) {
        fputc('[', out);
        for (size_t i = 0; i < value->count; i++) {
            describe(out, value->items[i]);
            fputc(',', out);
        }
        fputc(']', out);
    } else if (value->kind == NONE || value->kind == BOOL) {
        fputs(value->kind == NONE ? "None" : *value->text == '1' ? "True" : "False", out);
    } else {
        fprintf(out, value->kind == OBJECT ? "<%s>" : "%s", value->text);
    }
}

static bool is_real(struct tf_type type) {
    return type.tf_kind >= TF_FLOAT && type.tf_kind <= TF_LDOUBLE;
}

static struct tf_type pointee(struct tf_type type) {
#define SIZE(kind, c) sizeof(c),
    static const size_t sizes[] = {TF_NUMBERS(SIZE) 0, 0};
    type.tf_size = --type.tf_stars ? sizeof(void *) : sizes[type.tf_kind];
    return type;
}

static bool is_string(struct tf_type type) { return type.tf_kind == TF_CHAR && type.tf_stars == 1; }

/* The fewest digits that give a real number back. */
static void write_real(char *text, double number, bool is_single) {
    for (int digits = 0; digits < 17; digits++) {
        sprintf(text, "%.*e", digits, isnan(number) ? fabs(number) : number);
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == number) {
            return;
        }
    }
}

/* The value of this type that lies at `place`. */
static Value *loaded(struct tf_type type, void *place) {
    char *pointer = type.tf_stars ? *(char **)place : NULL;
    if (type.tf_stars ? !pointer : type.tf_kind == TF_VOID) {
        return made((Value){.kind = NONE});
    }
    if (is_string(type) || (type.tf_kind == TF_CHAR && !type.tf_stars)) {
        char *text = pointer ? strdup(pointer) : strndup(place, 1);
        return made((Value){STR, text, .count = pointer ? strlen(text) : 1});
    }
    if (type.tf_stars || type.tf_kind == TF_OTHER) {
        char *name = strdup(type.tf_name);
        return made((Value){OBJECT, name, type.tf_size, NULL, place, type.tf_stars > 0});
    }
    char *text = malloc(32);
#define LOAD(kind, c)                                                                              \
    if (type.tf_kind == (kind)) {                                                                  \
        c number = *(c *)place;                                                                    \
        is_real(type) ? write_real(text, (double)number, (kind) == TF_FLOAT)                       \
        : number > 0  ? (void)sprintf(text, "%llu", (unsigned long long)number)                    \
                      : (void)sprintf(text, "%lld", (long long)number);                            \
    }
    TF_NUMBERS(LOAD)
    return made((Value){is_real(type) ? FLOAT : type.tf_kind == TF_BOOL ? BOOL : INT, .text = text});
}

/* Puts a value at `place`, and tells whether this type can hold it. */
static bool stored(const Value *value, struct tf_type type, void *place) {
    if (value->kind == OBJECT) {
        bool is_lent = type.tf_stars && !value->is_pointer;
        bool fits = is_lent || (value->count == type.tf_size && value->is_pointer == (type.tf_stars > 0));
        return fits && memcpy(place, is_lent ? &value->bytes : value->bytes, type.tf_size);
    }
    if (type.tf_stars && (value->kind == NONE || (value->kind == STR && is_string(type)))) {
        *(char **)place = value->kind == STR ? strdup(value->text) : NULL;
        return true;
    }
    if (type.tf_stars) {
        struct tf_type inner = pointee(type);
        size_t count = value->kind == LIST ? value->count : 1;
        char *cells = *(char **)place = malloc(count * inner.tf_size);
        bool fits = inner.tf_size > 0;
        for (size_t i = 0; fits && i < count; i++) {
            const Value *item = value->kind == LIST ? value->items[i] : value;
            fits = stored(item, inner, cells + i * inner.tf_size);
        }
        return fits;
    }
    if (value->kind == STR && type.tf_kind == TF_CHAR && value->count == 1) {
        return memcpy(place, value->text, 1);
    }
    if (value->kind != BOOL && value->kind != INT && (value->kind != FLOAT || !is_real(type))) {
        return false;
    }
    errno = 0;
    long long below = *value->text == '-' ? strtoll(value->text, NULL, 10) : 0;
    unsigned long long above = below ? 0 : strtoull(value->text, NULL, 10);
#define STORE(kind, c)                                                                             \
    if (type.tf_kind == (kind)) {                                                                  \
        c number = is_real(type) ? (c)strtod(value->text, NULL) : below ? (c)below : (c)above;     \
        *(c *)place = number;                                                                      \
        return is_real(type) || (!errno && (number > 0) == (above > 0) &&                          \
                                 (below ? (long long)number == below                               \
                                        : (unsigned long long)number == above));                   \
    }
    TF_NUMBERS(STORE)
    return false;
}

/* Takes over what a function has done to the value that it was lent at `place`. */
static void reload(Value *value, struct tf_type type, void *place) {
    if (value->kind == OBJECT || value->kind == NONE) {
        return;
    }
    // An integer that was lent as a real stays an integer, unless it has changed.
    long double before = 0;
    if (!type.tf_stars && stored(value, type, &before) && !memcmp(&before, place, type.tf_size)) {
        return;
    }
    if (!type.tf_stars || (value->kind == STR && is_string(type))) {
        *value = *loaded(type, place);
        return;
    }
    struct tf_type inner = pointee(type);
    for (size_t i = 0; i < (value->kind == LIST ? value->count : 1); i++) {
        reload(value->kind == LIST ? value->items[i] : value, inner, *(char **)place + i * inner.tf_size);
    }
}
