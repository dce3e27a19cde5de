/* Times and sizes as people write them. */
#pragma once

#include "base/mem.h"

/* `1`, `1.5s`, `1 Sec`, `1000ms`, `2 min`, `1秒`. A bare number is seconds. At least 1 ms. */
bool parse_duration(const char *text, uint32_t *milliseconds);
/* `128MB`, `128 MiB`, `128m`, `65536 KB`, `1G`, `300 B`: all powers of 1024, as judges count.
 * A bare number counts `bare_unit` bytes. At least 1 byte. */
bool parse_size(const char *text, uint64_t bare_unit, uint64_t *bytes);

typedef struct {
    char text[32];
} Quantity;

/* In the largest unit that keeps them whole, as `1s`, `1500ms` or `128MB`. They parse back. */
Quantity format_duration(uint32_t milliseconds);
Quantity format_size(uint64_t bytes);
/* `175,600`. */
Quantity format_count(uint64_t count);
/* Seconds since 1970 as `2026-03-04 21:15:09`, in local time; empty for 0. */
Quantity format_datetime(int64_t seconds);
