/* The tokenizers of C, Python, Pascal and Java, and the fingerprints made from their tokens. */
#include <assert.h>

#include "similarity/fingerprints.h"
#include "source/lexer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Tokens are in order, are not empty, know their line, and leave out only blanks and splices. */
static void check_tokens(Str source, Syntax syntax) {
    Tokenizer tokenizer = {.source = source};
    const char *at = source.data;
    unsigned line = 1;
    for (Token token; lexer_next(&tokenizer, syntax, &token);) {
        assert(token.text.len > 0 && token.text.data >= at);
        for (; at < token.text.data; at++) {
            assert(is_space(*at) || *at == '\\');
            line += *at == '\n';
        }
        assert(token.line == line);
        for (; at < token.text.data + token.text.len; at++)
            line += *at == '\n';
    }
    assert(at <= source.data + source.len);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const languages[] = {"C", "Python", "Pascal", "Java"};
    SourceRecord file = {.text = {(const char *)data, size}};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        check_tokens(file.text, syntax_of(languages[i]));
        const Fingerprints prints =
            fingerprints_of(&(Result){.language = languages[i], .files = {&file, 1, 1}});
        assert(fingerprints_shared(prints, prints) == prints.count);
        free(prints.items);
    }
    return 0;
}
