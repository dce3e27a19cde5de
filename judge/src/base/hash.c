#include "base/hash.h"

#include <endian.h>
#include <sodium.h>

#include "base/file.h"

static void feed(Hasher *hasher, const void *bytes, size_t length) {
    crypto_generichash_update(&hasher->state, bytes, length);
}

Hash hash_bytes(Str bytes) {
    Hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, (const uint8_t *)bytes.data, bytes.len, NULL,
                       0);
    return hash;
}

bool hash_file(const char *path, Hash *hash, Error *error) {
    uint64_t size;
    AUTO_CLOSE int fd = file_open(path, &size, error);
    if (fd < 0)
        return false;
    Hasher hasher;
    crypto_generichash_init(&hasher.state, NULL, 0, sizeof hash->bytes);
    AUTO(buf_free) Buf block = {0};
    for (uint64_t offset = 0; offset < size; offset += 64 * KIB) {
        buf_truncate(&block, 0);
        if (!fd_read_at(fd, offset, MIN(size - offset, 64 * KIB), &block))
            return fail_errno(error, "cannot read %s", path);
        feed(&hasher, block.data, block.len);
    }
    *hash = hasher_finish(&hasher);
    return true;
}

Hash hash_derive(const char *purpose, Hash hash) {
    Hasher hasher;
    hasher_start(&hasher, purpose);
    hasher_hash(&hasher, hash);
    return hasher_finish(&hasher);
}

bool hash_equal(Hash a, Hash b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

HashHex hash_hex(Hash hash) {
    HashHex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, hash.bytes, sizeof hash.bytes);
    return hex;
}

bool hash_parse(const char *hex, Hash *hash) {
    const size_t digits = 2 * sizeof hash->bytes;
    return strlen(hex) == digits &&
           sodium_hex2bin(hash->bytes, sizeof hash->bytes, hex, digits, NULL, NULL, NULL) == 0;
}

void hasher_start(Hasher *hasher, const char *purpose) {
    crypto_generichash_init(&hasher->state, NULL, 0, sizeof(Hash));
    hasher_text(hasher, purpose);
}

void hasher_bytes(Hasher *hasher, Str bytes) {
    hasher_number(hasher, bytes.len);
    feed(hasher, bytes.data, bytes.len);
}

void hasher_text(Hasher *hasher, const char *text) {
    hasher_bytes(hasher, str_of(text));
}

void hasher_words(Hasher *hasher, Words words) {
    hasher_number(hasher, words.count);
    for (size_t i = 0; i < words.count; i++)
        hasher_text(hasher, words.items[i]);
}

void hasher_number(Hasher *hasher, uint64_t number) {
    const uint64_t little = htole64(number);
    feed(hasher, &little, sizeof little);
}

void hasher_hash(Hasher *hasher, Hash hash) {
    feed(hasher, hash.bytes, sizeof hash.bytes);
}

Hash hasher_finish(Hasher *hasher) {
    Hash hash;
    crypto_generichash_final(&hasher->state, hash.bytes, sizeof hash.bytes);
    return hash;
}
