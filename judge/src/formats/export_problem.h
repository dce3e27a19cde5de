/* A problem on its way out, in HUSTOJ's terms. Each format's writer takes what it can hold. */
#pragma once

#include "formats/export.h"
#include "formats/hustoj/hustoj.h"

typedef struct {
    const char *name; /* with its weight, as in `big[30]` */
    const char *input, *answer;
} ParcelTest;

typedef struct {
    Role role;
    const char *language, *extension; /* as HUSTOJ names them */
    Str text;                         /* whole: its own headers are in it */
} ParcelCode;

typedef struct {
    const Problem *problem;
    const ExportOptions *options;
    Arena *arena;
    Words *notes;
    VEC(ParcelTest) tests;
    const Test *sample; /* the first one, or NULL */
    bool weighted;
    VEC(ParcelCode) code;
} Parcel;

void parcel_note(const Parcel *parcel, const char *format, ...) PRINTF(2, 3);
void parcel_add_tests(Parcel *parcel, const Suite *suite);
/* The checker or interactor, the code around a submission, and the accepted solutions. */
bool parcel_add_code(Parcel *parcel, Error *error);

typedef bool ParcelWriter(const Parcel *parcel, Error *error);

ParcelWriter write_fps, write_hustoj;
