/* What `hunt`, `harden` and `run --input` print. `result` gives the source's name and its notes. */
#pragma once

#include "hunt/hunt_result.h"
#include "report/terminal/terminal.h"
#include "results/json.h"

/* Adds `verdict`, `notes` and, on CE, `messages`; gives `object`. */
json_t *json_put_outcome(json_t *object, const Result *result, Lang lang);

/* Adds `assumed`: the line on a declaration that was read off the tests, or null. */
void json_put_assumed(json_t *object, Message assumed, Lang lang);

/* `result` has a verdict only if the source could not be built, or failed. */
void print_hunt(const Terminal *term, const HuntResult *hunt, const Result *result);
void write_hunt_json(const Terminal *term, const HuntResult *hunt, const Result *result);

void print_hardening(const Terminal *term, const Hardening *hardening);
void write_hardening_json(const Terminal *term, const Hardening *hardening);

/* `run` is the one run of the source, whatever its verdict; NULL if it could not be built. */
void print_side_by_side(const Terminal *term, const Counterexample *run, const Result *result);
void write_side_by_side_json(const Terminal *term, const Counterexample *run, const Result *result);
