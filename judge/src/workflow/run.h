/* Sources against one problem. The results and their jobs go into the context. */
#pragma once

#include "workflow/context.h"

/* Judges each source that `paths` name. Wrong paths are refused before any test is generated. */
bool run_sources(Context *context, const Problem *problem, Words paths, bool keep_sources,
                 Error *error);
/* Takes `folder` as one student's hand-in, which gets the one result that `grade` would give it. */
bool run_hand_in(Context *context, const Problem *problem, const char *folder, bool keep_sources,
                 Error *error);
/* Whether one source was judged, and no other shard has more. */
bool is_lone_source(const Context *context);
/* Gives a lone source a short hunt for a small failing input. It goes before the notes. */
bool run_quick_hunt(Context *context, Error *error);
/* Adds the notes. */
bool run_explain(Context *context, Error *error);
