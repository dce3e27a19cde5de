/* Sources are built as UTF-8, so their text must also match an answer that was saved in GBK. What a
 * program copies from its input stays GBK, so one right output may hold both. */
#pragma once

#include "base/bytes.h"

/* False for ASCII, and for what can only be meant as UTF-8. */
bool answer_may_be_gbk(Str answer);
/* Appends `answer`, with UTF-8 for each character that `output` has so in its turn. False if there
 * is no such character, or if `answer` is not GBK. */
bool answer_recode(Buf *out, Str answer, Str output);
