/* C's adapter: a fork for each case, which loads the submission as a library. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/wait.h>
#include <unistd.h>

#include "testfest-values.h"

static char mark[33];
static FILE *channel;
static void *library;
static Value variables, names;
static unsigned long files_seen;

/* Starts a record, after all that the submission has printed. */
static void begin(const char *word) {
    fflush(NULL);
    fprintf(channel, "%s %s ", mark, word);
}

static void end(void) {
    fputc('\n', channel);
    fflush(channel);
}

static void say(const char *word) {
    begin(word);
    end();
}

static _Noreturn void leave(void) {
    if (waitpid(-1, NULL, WNOHANG) >= 0) {
        say("spent");
    }
    _exit(0);
}

static _Noreturn void unfit(const char *why) {
    begin("unfit");
    quote(channel, why, strlen(why));
    end();
    leave();
}

/* The functions of the file with this number. */
static const struct tf_function *functions(int file) {
    char name[40];
    sprintf(name, "tf_functions_%d", file);
    return dlsym(library, name);
}

static _Noreturn void missing(const char *name) {
    begin("missing");
    fprintf(channel, "{\"name\": \"%s\", \"found\": [", name);
    int count = 0;
    for (int file = 0; functions(file); file++) {
        for (const struct tf_function *it = functions(file); it->tf_name; it++) {
            fprintf(channel, "%s{\"name\": \"%s\", \"signature\": ", count++ ? "," : "", it->tf_name);
            quote(channel, it->tf_signature, strlen(it->tf_signature));
            fputc('}', channel);
        }
    }
    fputs("]}", channel);
    end();
    leave();
}

static const struct tf_function *named(const char *name) {
    const struct tf_function *found = NULL;
    for (int file = 0; functions(file); file++) {
        for (const struct tf_function *it = functions(file); it->tf_name; it++) {
            bool is_it = strcmp(it->tf_name, name) == 0;
            if (is_it && found && strcmp(found->tf_file, it->tf_file) != 0) {
                char why[600];
                snprintf(why, sizeof why, "%s is defined in %s and %s: keep one", name, found->tf_file, it->tf_file);
                unfit(why);
            }
            found = is_it ? it : found;
        }
    }
    return found;
}

static Value *call(const char *name, const Value *given) {
    const struct tf_function *function = named(name);
    if (!function || !function->tf_call) {
        missing(name);
    }
    const struct tf_type *types = function->tf_types + 1;
    size_t count = (size_t)function->tf_parameters;
    Value arguments = {0};
    for (size_t i = 0; i < given->count; i++) {
        append(&arguments, given->items[i]);
        if (given->items[i]->kind == LIST && count > given->count) {
            char *length = malloc(32);
            sprintf(length, "%zu", given->items[i]->count);
            append(&arguments, made((Value){INT, .text = length}));
        }
    }
    if (arguments.count != count) {
        missing(name);
    }
    void **places = calloc(count + 1, sizeof(void *));
    for (size_t i = 0; i < count; i++) {
        if (!stored(arguments.items[i], types[i], places[i] = malloc(types[i].tf_size))) {
            missing(name);
        }
    }
    void *result = calloc(1, function->tf_types->tf_size + 1);
    function->tf_call(result, places);
    for (size_t i = 0; i < count; i++) {
        // What no variable holds is the function's to keep, or to free.
        for (size_t v = 0; types[i].tf_stars && v < variables.count; v++) {
            if (variables.items[v] == arguments.items[i]) {
                reload(arguments.items[i], types[i], places[i]);
            }
        }
    }
    return loaded(*function->tf_types, result);
}

static bool is(const Value *json, const char *tag) { return strcmp(json->items[0]->text, tag) == 0; }

static Value *evaluated(const Value *json) {
    if (is(json, "none")) {
        return made((Value){.kind = NONE});
    }
    const Value *first = json->items[1];
    if (is(json, "list") || is(json, "tuple") || is(json, "set") || is(json, "call")) {
        Value *items = json->items[json->count - 1], *list = made((Value){.kind = LIST});
        for (size_t i = 0; i < items->count; i++) {
            append(list, evaluated(items->items[i]));
        }
        return is(json, "call") ? call(first->text, list) : list;
    }
    for (size_t i = names.count; is(json, "var") && i-- > 0;) {
        if (strcmp(names.items[i]->text, first->text) == 0) {
            return variables.items[i];
        }
    }
    const char *tags[] = {[BOOL] = "bool", [INT] = "int", [FLOAT] = "float", [STR] = "str"};
    for (int kind = BOOL; kind <= STR; kind++) {
        if (is(json, tags[kind])) {
            return made((Value){kind, first->text, .count = first->count});
        }
    }
    unfit("in C, a test can only call functions: it has no dicts, globals, methods or fields");
}

/* Reads the request only here, so that no case can find another in its memory. */
static _Noreturn void answer(const char *path) {
    char *line = NULL;
    size_t room = 0;
    if (getline(&line, &room, fdopen(dup(0), "r")) < 0 || !freopen("/dev/null", "r", stdin)) {
        _exit(1);
    }
    const char *at = line + 1;
    const Value *request = parsed(&at);
    if (!is(request, "calls")) {
        leave();
    }
    if (!(library = dlopen(path, RTLD_LAZY))) {
        unfit(dlerror());
    }
    say("loaded");
    for (size_t i = 0; i < request->items[1]->count; i++) {
        const Value *step = request->items[1]->items[i];
        if (is(step, "put")) {
            unfit("in C, a test can only call functions, and sets no fields");
        }
        Value *value = evaluated(step->items[step->count - 1]);
        if (is(step, "let")) {
            append(&names, step->items[1]);
            append(&variables, value);
        }
        begin("value");
        describe(channel, is(step, "let") ? &(Value){.kind = NONE} : value);
        end();
    }
    leave();
}

static int note_file(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)kind, (void)place;
    const unsigned long parts[] = {strlen(path), facts->st_size, facts->st_ctime, facts->st_ino};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        files_seen = files_seen * 1000003 + parts[i];
    }
    return 0;
}

/* Changes when the files do that a case could write. */
static unsigned long files(void) {
    files_seen = 0;
    nftw(".", note_file, 16, FTW_PHYS);
    nftw(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", note_file, 16, FTW_PHYS);
    return files_seen;
}

int main(int count, char **arguments) {
    channel = fdopen(dup(1), "w");
    unsigned long before = files();
    while (count == 2 && read(0, mark, sizeof mark - 1) > 0) {
        int status = 0;
        pid_t child = fork();
        if (child == 0) {
            answer(arguments[1]);
        }
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            return 1;
        }
        if (status) {
            begin(WIFSIGNALED(status) ? "killed" : "exited");
            fprintf(channel, "%d", WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
            end();
        }
        if (files() != before) {
            say("spent");
        }
        fprintf(channel, "%s end", mark);
        end();
    }
    _exit(0);
}
