/* `bits/stdc++.h` without the parts that few programs use, such as <regex> and <future>. They take
 * nearly half of a build's time, precompiled or not. A source gets the short header only if it has
 * none of the names that those parts add, so it means the same with either. */
#pragma once

#include "compile/bundle.h"
#include "compile/tools.h"

#define WHOLE_HEADER "bits/stdc++.h"

/* The compiler's flags that leave those parts out. */
Words short_header_flags(Arena *arena);
/* Appends the names that they add, each between spaces. `options` are the compiler's arguments that
 * decide how a source is read. It works in the session's folder, which must be empty. */
bool short_header_lacks(const CompilerSession *session, Words options, Buf *names, Error *error);
/* Whether any source or header includes WHOLE_HEADER. */
bool includes_whole_header(const Bundle *bundle);
/* Whether the bundle has none of `names`, and pastes no name together. */
bool short_header_suits(const Bundle *bundle, Str names);
