/* What one program prints for the listed inputs. */
#pragma once

#include "selfcheck/check_state.h"

typedef enum {
    OUTPUT_UNTRIED,
    OUTPUT_PRINTED,
    OUTPUT_FAILED, /* it crashed, was slow or printed too much: a whole test must tell which */
} OutputState;

typedef struct {
    OutputState kind;
    Str text;
} ProgramOutput;

/* Start as `(ProgramOutputs){0}`. */
typedef struct {
    Arena arena;
    VEC(ProgramOutput) known; /* for the first inputs of the list */
} ProgramOutputs;

/* Adds the next part of the list, which must not be at its end. The first part is short, since most
 * wrong programs fail there. A program that cannot share a process, or is slow, leaves all but the
 * essential inputs untried, and one that is very slow those too. */
bool outputs_extend(Worker *worker, const CheckState *check, const Program *program,
                    ProgramOutputs *outputs, Error *error);
void outputs_free(ProgramOutputs *outputs);
/* For one input, in a fresh process. The text lives in `arena`. */
bool output_of(Worker *worker, const CheckState *check, const Program *program, Str input,
               Arena *arena, ProgramOutput *output, Error *error);
