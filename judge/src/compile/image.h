/* What an executable needs before it has run at all. */
#pragma once

#include <stdint.h>

/* The address space that its segments take; 0 if it is not a 64-bit ELF file. */
uint64_t image_bytes(const char *path);
/* The same for a program too big to link, from the object file left in its folder; without one, the
 * 2 GB that it must have passed. */
uint64_t image_bytes_of_objects(const char *folder);
