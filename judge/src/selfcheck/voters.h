/* Whose answers count. */
#pragma once

#include "selfcheck/check_state.h"
#include "selfcheck/job_list.h"

enum { FEWEST_AGREEING = 5, MOST_VOTERS = 30 };

/* The reference, if there is one. Otherwise the first accepted programs of the class, of which no
 * two are copies or by one student; or none, if those are too few. Every shard gets the same. */
bool voters_choose(CheckState *check, JobList whole_class, Error *error);
/* Builds a voter, or takes it from the cache. Free `program` whatever the result. */
bool voter_build(Worker *worker, const CheckState *check, const Voter *voter,
                 const BuildExtras *extras, Program *program, Error *error);
/* The key of the job's Program, without building it. */
bool job_program_key(Worker *worker, const Job *job, Hash *key, Error *error);
