/* `judge infer`. */
#pragma once

#include "input_format/infer/infer.h"
#include "workflow/context.h"

/* Reads a declaration off the problem's tests. It lives in the context. Unless `written` is NULL,
 * the declaration is added to the problem's file, whose path `*written` gets; a bare folder of
 * tests gets such a file. On any failure the file stays as it was. */
bool infer_input(Context *context, const Problem *problem, InferredFormat *inferred,
                 const char **written, Error *error);
