#include "formats/file_names.h"

#include <search.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/text.h"

enum { MOST_NAME_BYTES = 100 };

char *composed_text(Str text) {
    AUTO(buf_free) Buf valid = {0};
    text_add_repaired(&valid, text);
    char *composed = (char *)utf8proc_NFC((const uint8_t *)buf_str(&valid).data);
    return composed ? composed : buf_take(&valid);
}

static bool is_name_character(int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return code == '_' || code == '.' ||
           (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL);
}

const char *safe_name(Arena *arena, Str text, const char *fallback) {
    AUTO(buf_free) Buf name = {0};
    bool gap = false;
    while (text.len && name.len < MOST_NAME_BYTES) {
        int32_t code;
        const utf8proc_ssize_t length =
            utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.len, &code);
        const Str character = str_slice(text, 0, length > 0 ? (size_t)length : 1);
        text = str_slice(text, character.len, SIZE_MAX);
        const bool stray_dot =
            code == '.' && (!name.len || gap || !text.len || strchr(". /", text.data[0]));
        if (length <= 0 || !is_name_character(code) || stray_dot) {
            gap = true;
            continue;
        }
        if (gap && name.len)
            buf_putc(&name, '-');
        buf_add(&name, character);
        gap = false;
    }
    return name.len ? arena_strdup(arena, name.data) : fallback;
}

typedef struct {
    const char *name;
    size_t copies; /* so that many equal names take linear time */
} Claim;

static int compare_claims(const void *a, const void *b) {
    return strcasecmp(((const Claim *)a)->name, ((const Claim *)b)->name);
}

static Claim *find_claim(const Names *names, const char *name) {
    Claim *const *found = tfind(&(Claim){.name = name}, &names->tree, compare_claims);
    return found ? *found : NULL;
}

const char *names_claim(Names *names, const char *stem, const char *extension) {
    Claim *claim = ARENA_NEW(&names->arena, Claim, 1);
    *claim = (Claim){arena_printf(&names->arena, "%s%s", stem, extension), 1};
    Claim *first = find_claim(names, claim->name);
    while (first && names_have(names, claim->name))
        claim->name = arena_printf(&names->arena, "%s-%zu%s", stem, ++first->copies, extension);
    if (!tsearch(claim, &names->tree, compare_claims))
        abort();
    return claim->name;
}

bool names_have(const Names *names, const char *name) {
    return find_claim(names, name) != NULL;
}

static void leave_to_arena(void *claim) {
    (void)claim;
}

void names_free(Names *names) {
    tdestroy(names->tree, leave_to_arena);
    arena_free(&names->arena);
    *names = (Names){0};
}
