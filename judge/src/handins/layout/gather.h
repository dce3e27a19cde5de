/* Opens a download and the archives in it, and sorts its files into hand-ins. */
#pragma once

#include "handins/hand_in.h"

/* The caps on one hand-in. Past one of them it has a flaw, and the rest of the class goes on. */
enum {
    MOST_HAND_IN_BYTES = 512 << 20,
    MOST_HAND_IN_CODE_BYTES = 16 << 20,
    MOST_HAND_IN_FILES = 10000,
    MOST_NESTED_ARCHIVES = 4,
};

/* `download` is a folder, of which `excluded` is left out, or an archive. Only code is unpacked,
 * into `scratch`. A download that cannot be read whole, or is past its own caps, is the user's
 * error. */
bool gather_hand_ins(Arena *arena, const ClassContext *context, const char *download,
                     Words excluded, const char *scratch, HandIns *hand_ins, Error *error);
