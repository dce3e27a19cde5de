/* The classes that a Java source declares, which decide its file's name and how it is started. */
#pragma once

#include "base/bytes.h"
#include "base/mem.h"

typedef struct {
    const char *public_class; /* NULL if it has none */
    /* The class with `main`, as `java` wants it named: `shop.Till$Demo`. NULL if there is none. */
    const char *main_class;
    Words outermost; /* classes, interfaces, enums and records */
    Words nested;
    Words mentioned; /* its other words that could name a class */
    Words used;      /* the words that follow `new`, `extends` or `implements`, or precede a dot */
} JavaClasses;

/* Any bytes are accepted. */
JavaClasses java_classes(Arena *arena, Str source);
