/* Files carried inside the binary, so that an installed copy needs nothing beside it. */
#pragma once

#include "base/bytes.h"

/* Defines `static Str name(void)`, which gives the bytes of `file`; a NUL follows them. `file` is
 * relative to judge/src or to the build folder. Write the whole call on one line: the Makefile
 * reads it to learn the dependency. */
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n.balign 16\n" #name "_start:\n.incbin \"" file "\"\n" #name     \
            "_end:\n.byte 0\n.popsection");                                                        \
    extern const char name##_start[] __attribute__((visibility("hidden")));                        \
    extern const char name##_end[] __attribute__((visibility("hidden")));                          \
    static Str name(void) {                                                                        \
        return (Str){name##_start, (uintptr_t)name##_end - (uintptr_t)name##_start};               \
    }
