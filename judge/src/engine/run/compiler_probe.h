/* Builds a language's sample program, to tell a student's mistake from a broken compiler. */
#pragma once

#include "compile/toolchain.h"
#include "engine/engine.h"

/* The judge's error unless the sample builds, or there is none. A CE counts only after this. */
bool probe_compiler(Worker *worker, const Tools *tools, Words flags, Error *error);
/* `messages` is left empty if the sample builds. */
bool build_sample(Worker *worker, const Tools *tools, Words flags, Buf *messages, Error *error);
/* Stands for these tools with these flags. */
Hash probe_key(const Tools *tools, Words flags);
