/* What a person most likely did to a YAML file that does not parse. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* What to do, or no message. The parser stopped at `place`, inside something that began on line
 * `opened` (0 if unknown); `in_flow` if that is a [...] or a {...}. */
Message yaml_advice(Str text, Place place, unsigned opened, bool in_flow);
