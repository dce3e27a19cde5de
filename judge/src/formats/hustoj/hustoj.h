/* What HUSTOJ's data folders and its FPS files share. */
#pragma once

#include "formats/import_code.h"

/* The extension, with its dot, that HUSTOJ gives a language; it also takes an extension for a name.
 * NULL if it has no such language. */
const char *hustoj_extension(const char *language);

typedef enum {
    ROLE_NONE,
    ROLE_SPJ,
    ROLE_TPJ,
    ROLE_UPJ,
    ROLE_INTERACTOR,
    ROLE_PREPEND,
    ROLE_APPEND,
    ROLE_TEMPLATE,
    ROLE_SOLUTION,
} HustojRole;

/* What a source is for, by its file's stem or its element's name. */
HustojRole hustoj_role(const char *name);
const char *hustoj_role_name(HustojRole role);
bool import_add_hustoj_code(ImportProblem *incoming, HustojRole role, ImportCode code,
                            Error *error);

/* Marks a checker that export has made fit for HUSTOJ. */
#define ADAPTER_MARK "adapted_main"
