/* Turns sources into an executable. bundle.h copies a submission's files into a private folder,
 * tools.h finds the compiler and runs it confined there, and this file chooses the command and
 * explains a failure. Any thread may use a Toolchain; it remembers what it learns of each
 * compiler. With $JUDGE_PLAIN set it takes no shortcut, and just calls the compiler's driver. */
#pragma once

#include "compile/bundle.h"
#include "compile/tools.h"

#define PROGRAM_NAME "program"

typedef struct Toolchain Toolchain;

Toolchain *toolchain_new(void);
void toolchain_free(Toolchain *toolchain);
bool toolchain_is_plain(const Toolchain *toolchain);

/* Starts no process. NULL if the language's compiler or interpreter is missing. */
const Tools *toolchain_tools(Toolchain *toolchain, const Language *language, Error *error);
/* The first line that the compiler prints of its version. */
const char *toolchain_version(Toolchain *toolchain, const CompilerSession *session, Error *error);

typedef struct {
    const Bundle *bundle;
    Words flags; /* for {flags} */
    Words link_flags;
    const char *precompiled; /* a folder filled by toolchain_precompile, or NULL */
    bool short_header;       /* see short_header.h */
} BuildOrder;

typedef enum { BUILT, BUILD_REJECTED, BUILD_OVERSIZED } BuildEnd;

typedef struct {
    BuildEnd end;
    Buf messages;
    Message refusal; /* why it is rejected, where the compiler does not say; on the heap */
} CompilerReport;

/* Leaves it zeroed. */
void compiler_report_free(CompilerReport *report);

/* True if its compiler makes PROGRAM_NAME; otherwise the sources themselves run. */
bool language_makes_program(const Language *language);
/* The command that stands for the build, as a person would type it. Without the compiler's
 * `version` it lacks the flags that depend on that. */
Words toolchain_command(Arena *arena, const BuildOrder *order, const char *version);
/* The compiler's arguments that come before the sources, and so decide how one is read. */
Words toolchain_options(Arena *arena, const BuildOrder *order, const char *version);
/* Builds in the session's folder, where the bundle has been written, and fills a zeroed report. A
 * failure that the machine caused is the judge's error. */
bool toolchain_build(Toolchain *toolchain, const CompilerSession *session, const BuildOrder *order,
                     CompilerReport *report, Error *error);

/* Fills the session's folder so that `#include <header>` finds it there, precompiled. */
bool toolchain_precompile(Toolchain *toolchain, const CompilerSession *session, Words flags,
                          const char *header, Error *error);
/* The same but for the large file, whose path it gives on the heap, to be filled from a cache. */
char *toolchain_precompiled_path(const char *folder, const char *header, Error *error);
