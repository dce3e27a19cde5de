/* Reads the programs of earlier classes, which this class may have copied from. */
#pragma once

#include "handins/handins.h"
#include "model/similarity.h"

/* `request->download` is a folder of results, or else a download that is read as the request says.
 * Adds its programs for the problems of `results` to `earlier`, in the results' arena. It is the
 * user's error if there is none. `gradebook` has the exercises. */
bool earlier_work_load(const ClassRequest *request, const Gradebook *gradebook, Results *results,
                       EarlierPrograms *earlier, Error *error);
