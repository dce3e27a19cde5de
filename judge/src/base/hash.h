/* BLAKE2b-256 hashes of content, and cache keys made of several fields. */
#pragma once

#include <sodium/crypto_generichash.h>

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    uint8_t bytes[32];
} Hash;

typedef struct {
    char text[65];
} HashHex;

/* The same value as `b2sum -l 256`. */
Hash hash_bytes(Str bytes);
bool hash_file(const char *path, Hash *hash, Error *error);
/* A key for `purpose` that stands for another hash. */
Hash hash_derive(const char *purpose, Hash hash);
bool hash_equal(Hash a, Hash b);
HashHex hash_hex(Hash hash);
bool hash_parse(const char *hex, Hash *hash);

/* Each field goes in with its length, so different field lists never give the same key. */
typedef struct {
    crypto_generichash_state state;
} Hasher;

/* `purpose` keeps kinds of key apart. */
void hasher_start(Hasher *hasher, const char *purpose);
void hasher_bytes(Hasher *hasher, Str bytes);
/* NULL counts as "". */
void hasher_text(Hasher *hasher, const char *text);
void hasher_words(Hasher *hasher, Words words);
void hasher_number(Hasher *hasher, uint64_t number);
void hasher_hash(Hasher *hasher, Hash hash);
Hash hasher_finish(Hasher *hasher);
