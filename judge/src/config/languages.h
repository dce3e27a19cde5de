/* The table of languages: the shipped rows, then the user's. */
#pragma once

#include "base/error.h"
#include "model/language.h"

/* The user's rows come from $JUDGE_LANGUAGES, else from judge/languages.yaml in the XDG config
 * folder if it exists. A row with a shipped name changes only the keys that it states. */
bool languages_load(Arena *arena, Languages *languages, Error *error);
