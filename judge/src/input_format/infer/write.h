#pragma once

#include "input_format/infer/inference.h"

/* The declaration as the key `input` of a problem file, and in short on one line. */
void inference_write(Inference *inference, Buf *yaml, Buf *line);
