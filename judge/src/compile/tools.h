/* A language's compiler and interpreter on this machine, and running the compiler confined. */
#pragma once

#include "base/hash.h"
#include "model/language.h"
#include "sandbox/sandbox.h"

typedef struct {
    const Language *language;
    const char *compiler, *interpreter; /* absolute; NULL if it has none */
    bool scripted;                      /* the compiler is a script, which may call anything */
    Words readable;                     /* their own folders, and the language's paths */
    Words environment;                  /* for the compiler */
    Hash identity;                      /* changes when they, or the system's libraries, do */
} Tools;

/* The program of that name on PATH, on the heap; or NULL. Passes over compiler caches, which need
 * a home folder, and, if a real program follows, scripts when `binary` is set. */
char *tool_find(const char *name, bool binary);
/* A missing tool is the judge's error, and says what to install. */
bool tools_locate(Arena *arena, const Language *language, Tools *tools, Error *error);

/* Allows the calls that the JVM needs. It reserves gigabytes that it never uses, so the cap on
 * address space becomes one on resident memory. */
void launch_as_jvm(Launch *launch);

/* Where, and with what, a compiler runs. */
typedef struct {
    Sandbox *sandbox;
    const Tools *tools;
    const char *folder; /* its current folder, and the only one that it may write; or NULL */
    Words also_readable;
    bool generous;   /* for our own and a problem's programs: higher caps */
    const int *stop; /* unless NULL, compiler_run gives up once this descriptor is readable */
} CompilerSession;

enum { COMPILE_SECONDS = 10, COMPILE_MEMORY_MB = 2048, COMPILE_FILE_MB = 320 };

/* Runs `command`, whose first word is an absolute path, and appends the start of all that it
 * prints. Starved or killed from outside is the judge's error. */
bool compiler_run(const CompilerSession *session, Words command, Outcome *outcome, Buf *printed,
                  Error *error);
/* The same, for a question to the compiler: it gets `arguments`, and must exit with 0. Answers
 * are shared, so `stop` does not end it. */
bool compiler_ask(const CompilerSession *session, Words arguments, Buf *printed, Error *error);

typedef struct {
    Words flags, sources;
    const char *source, *program;
    const char *folder; /* of the build; NULL: the current one */
    const char *main_class, *memory, *stack;
} Placeholders;

/* A language's `compile` or `run`, filled in. */
Words command_expand(Arena *arena, Words pattern, const Placeholders *values);
