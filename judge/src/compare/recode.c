#include "compare/recode.h"

#include "base/text.h"

bool answer_may_be_gbk(Str answer) {
    if (!text_is_utf8(answer))
        return true;
    /* Some GBK is valid UTF-8 too, as 女 and 学校 are; Chinese in UTF-8 has longer characters. */
    uint8_t highest = 0;
    for (size_t i = 0; i < answer.len; i++)
        highest = MAX(highest, (uint8_t)answer.data[i]);
    return highest >= 0x80 && highest < 0xE0;
}

static Str take_ascii(Str *text) {
    size_t length = 0;
    while (length < text->len && (uint8_t)text->data[length] < 0x80)
        length++;
    return str_take(text, length);
}

bool answer_recode(Buf *out, Str answer, Str output) {
    AUTO(buf_free) Buf converted = {0};
    if (!text_convert(&converted, answer, "GB18030", "UTF-8"))
        return false;
    bool changed = false;
    for (Str utf8 = buf_str(&converted);;) {
        buf_add(out, take_ascii(&answer));
        take_ascii(&utf8);
        take_ascii(&output);
        if (answer.len < 2 || !utf8.len)
            return changed;
        const uint8_t lead = (uint8_t)utf8.data[0];
        const Str saved = str_take(&answer, is_digit(answer.data[1]) ? 4 : 2);
        const Str built = str_take(&utf8, lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2);
        const bool recodes = str_equal(str_slice(output, 0, built.len), built);
        buf_add(out, recodes ? built : saved);
        str_take(&output, recodes ? built.len : saved.len);
        changed |= recodes;
    }
}
