#include "model/language.h"

#include <strings.h>

#include "base/file.h"
#include "source/c_tokens.h"

const Language *language_named(const Languages *languages, const char *name) {
    for (size_t i = 0; i < languages->count; i++)
        if (strcasecmp(languages->items[i].name, name) == 0)
            return &languages->items[i];
    return NULL;
}

const Language *language_of_name(const Languages *languages, const char *path) {
    AUTO_FREE char *name = path_without_txt(path);
    /* Backwards, so that a user's row takes an extension over from a shipped one. */
    for (size_t i = languages->count; i-- > 0;)
        for (size_t k = 0; k < languages->items[i].extensions.count; k++)
            if (strcasecmp(languages->items[i].extensions.items[k], path_extension(name)) == 0)
                return &languages->items[i];
    return NULL;
}

static bool reads_as_cxx(Str source) {
    Tokenizer tokenizer = {.source = source};
    Token token, previous = {0};
    for (; token_next(&tokenizer, &token); previous = token) {
        const bool cxx_header = token.kind == TOKEN_HEADER && token.text.data[0] == '<' &&
                                (!str_find(token.text, ".") || str_find(token.text, "++"));
        if (cxx_header || str_is(token.text, "::") ||
            (str_is(previous.text, "using") && str_is(token.text, "namespace")))
            return true;
    }
    return false;
}

const Language *language_of_file(const Languages *languages, const char *path) {
    AUTO_FREE char *name = path_without_txt(path);
    AUTO(buf_free) Buf text = {0};
    Error ignored; /* whoever builds the file reports that it is unreadable */
    if (ends_with(name, ".C") && file_read_text(path, MIB, &text, &ignored) &&
        reads_as_cxx(buf_str(&text)))
        return language_of_name(languages, ".cpp");
    return language_of_name(languages, path);
}
