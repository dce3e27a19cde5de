/* Traps in how a source was typed or saved. We compile it as UTF-8, but SHUOJ gives the compiler
 * the bytes as they are. */
#include <utf8proc.h>

#include "diagnose/checks/checks.h"

static const NoteText full_width = {
    "full-width", N_("`%1$s` is a full-width character, which the compiler cannot read. Switch the "
                     "input method to English and type `%2$s`.")};
static const NoteText false_space = {
    "no-break-space",
    N_("This line holds a character that looks blank but is not an ordinary space (%1$s), as text "
       "pasted from a web page often does. Type the line's spaces again.")};
static const NoteText saved_with_bom = {
    "bom", N_("The file starts with an invisible byte order mark. It did no harm here, but it is a "
              "Compile Error on a judge that puts code before yours. Save the file as UTF-8 "
              "without BOM.")};
static const NoteText saved_as_utf16 = {
    "utf-16", N_("The file is saved as UTF-16 (\"Unicode\" in Notepad). It was converted here, but "
                 "on SHUOJ these bytes are a Compile Error. Save it as UTF-8.")};
static const NoteText unmarked_utf16 = {
    "utf-16", N_("The file has NUL bytes, as UTF-16 without a byte order mark does, so it cannot "
                 "be read as a program. Save it as UTF-8.")};
static const NoteText swallowed_line = {
    "gbk-backslash",
    N_("In GBK, `%1$s` ends in the byte of `\\`, so on SHUOJ this comment swallows the next line. "
       "Save the file as UTF-8, or end the comment with a full stop.")};
static const NoteText broken_string = {
    "gbk-backslash", N_("In GBK, `%1$s` ends in the byte of `\\`, so on SHUOJ it starts an escape "
                        "and damages this string. Save the file as UTF-8.")};
static const NoteText gbk_name = {"gbk-name",
                                  N_("The file is saved as GBK, so on SHUOJ the name `%1$s` is a "
                                     "Compile Error. Use English letters in names.")};
static const NoteText other_encoding = {
    "output-encoding",
    N_("The program's text is saved as %1$s and the expected output as %2$s. They were matched "
       "here, but SHUOJ compares bytes and would say Wrong Answer. Save the file as %2$s.")};
static const NoteText not_utf8 = {
    "output-encoding",
    N_("The file is not saved as UTF-8, so its letters outside ASCII are printed "
       "as other bytes than the expected output has. Save it as UTF-8.")};

/* Takes the next character off `rest`. A byte that is not UTF-8 counts as Latin-1. */
static bool next_character(Str *rest, Str *character, int32_t *code) {
    if (!rest->len)
        return false;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)rest->data, (utf8proc_ssize_t)rest->len, code);
    if (length < 1)
        *code = (uint8_t)rest->data[0];
    *character = str_slice(*rest, 0, (size_t)MAX(length, 1));
    *rest = str_slice(*rest, character->len, SIZE_MAX);
    return true;
}

/* The two bytes of a character in GBK, the first one high; 0 if it has not two. */
static unsigned gbk_bytes(Str character) {
    AUTO(buf_free) Buf bytes = {0};
    if (character.len < 2 || !text_convert(&bytes, character, "UTF-8", "GB18030") || bytes.len != 2)
        return 0;
    return (unsigned)(uint8_t)bytes.data[0] << 8 | (uint8_t)bytes.data[1];
}

static bool ends_in_backslash(Str character) {
    return (gbk_bytes(character) & 0xFF) == '\\';
}

/* The ASCII character that was meant, or 0. */
static char meant_by(int32_t code) {
    static const struct {
        int32_t code;
        char meant;
    } lookalikes[] = {{U'“', '"'},  {U'”', '"'},  {U'‘', '\''}, {U'’', '\''}, {U'。', '.'},
                      {U'【', '['}, {U'】', ']'}, {U'《', '<'}, {U'》', '>'}, {U'−', '-'},
                      {U'–', '-'},  {U'—', '-'},  {U'×', '*'}};
    if (code >= 0xFF01 && code <= 0xFF5E) /* the full-width forms, in ASCII's order */
        return (char)(code - 0xFF01 + '!');
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (lookalikes[i].code == code)
            return lookalikes[i].meant;
    return 0;
}

static bool looks_blank(int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF;
}

static void note_stray_characters(Diagnosis *diagnosis, const Lexeme *at) {
    Str rest = at->text, character;
    for (int32_t code; next_character(&rest, &character, &code);) {
        /* Latin-1's no-break space and the byte after it pass for a rare character of GBK. */
        if (at->file->encoding == ENCODING_GBK && gbk_bytes(character) >> 8 == 0xA0)
            code = 0xA0;
        const char meant[] = {meant_by(code), 0};
        NoteDetails details = {.location = location_of(at),
                               .words = {diagnosis_quote(diagnosis, character), meant}};
        if (meant[0]) {
            diagnosis_note(diagnosis, &full_width, details);
        } else if (looks_blank(code)) {
            details.words[0] = arena_printf(&diagnosis->arena, "U+%04X", (unsigned)code);
            diagnosis_note(diagnosis, &false_space, details);
        }
    }
}

static void note_gbk_string(Diagnosis *diagnosis, const Lexeme *at) {
    Str rest = at->text, character;
    for (int32_t code; next_character(&rest, &character, &code);)
        if (ends_in_backslash(character))
            diagnosis_note_token(diagnosis, &broken_string, at, character);
}

static void note_tokens(Diagnosis *diagnosis) {
    const bool refused = diagnosis->result->verdict == VERDICT_CE;
    bool directive_counts = false; /* the text of #error or #pragma is no code */
    for (const Lexeme *at = diagnosis->code.first; at->text.len; at++) {
        if (code_matches(at, "#"))
            directive_counts = refused && code_matches(at + 1, "include`define");
        const bool gbk = at->file->encoding == ENCODING_GBK;
        if (at->certain && gbk && at->kind == TOKEN_STRING && at->text.data[0] == '"')
            note_gbk_string(diagnosis, at);
        if (!at->certain || at->kind != TOKEN_FOREIGN || (at->in_directive && !directive_counts))
            continue;
        if (refused)
            note_stray_characters(diagnosis, at);
        else if (gbk && !diagnosis_noted(diagnosis, gbk_name.kind))
            diagnosis_note_token(diagnosis, &gbk_name, at, at->text);
    }
}

static Str last_character(Str text) {
    const size_t start = text.len ? text_prefix(text, text.len - 1).len : 0;
    return str_slice(text, start, SIZE_MAX);
}

static void note_gbk_comments(Diagnosis *diagnosis, const SourceRecord *file) {
    Tokenizer tokenizer = {.source = file->text};
    const Lexeme *next = diagnosis->code.first; /* the first code after the comment */
    for (Token token; next->text.len && token_next(&tokenizer, &token);) {
        const Str last = last_character(str_trim(token.text));
        if (token.kind != TOKEN_COMMENT || !str_starts(token.text, "//") ||
            !ends_in_backslash(last))
            continue;
        while (next->text.len &&
               (next->file < file || (next->file == file && next->line <= token.line)))
            next++;
        if (next->file == file && next->line == tokenizer.newlines + 2 && next->certain)
            diagnosis_note(diagnosis, &swallowed_line,
                           (NoteDetails){.location = {file, token.line},
                                         .words = {diagnosis_quote(diagnosis, last)}});
    }
}

/* The string that holds the first non-ASCII character of `answer`, or NULL. Text that only passes
 * from the input to the output is not the source's doing. */
static const Lexeme *string_behind(const Code *code, Str answer) {
    Str character;
    for (int32_t point; next_character(&answer, &character, &point);) {
        if (character.len < 2)
            continue;
        for (const Lexeme *at = code->first; at->text.len; at++)
            if (at->kind == TOKEN_STRING && at->certain &&
                memmem(at->text.data, at->text.len, character.data, character.len))
                return at;
        break;
    }
    return NULL;
}

static void note_output_encoding(Diagnosis *diagnosis) {
    const Result *result = diagnosis->result;
    const bool gbk = diagnosis->code.files->encoding == ENCODING_GBK;
    for (size_t i = 0; result->tests && i < result->problem->tests.count; i++) {
        const TestRecord *test = &result->problem->tests.items[i];
        if (result->tests[i].verdict != VERDICT_AC || result->tests[i].recoded == gbk)
            continue;
        const Lexeme *string = gbk ? string_behind(&diagnosis->code, test->answer.text) : NULL;
        if (gbk && !string)
            continue;
        diagnosis_note(diagnosis, &other_encoding,
                       (NoteDetails){.location = location_of(string),
                                     .words = {gbk ? "GBK" : "UTF-8", gbk ? "UTF-8" : "GBK"}});
        return;
    }
}

static bool is_ascii(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if ((uint8_t)text.data[i] >= 0x80)
            return false;
    return true;
}

/* Text in a Western code page may also have passed for GBK. */
static void note_legacy_text(Diagnosis *diagnosis) {
    const SourceRecord *file = diagnosis->code.files;
    if (file->encoding != ENCODING_UNKNOWN && file->encoding != ENCODING_GBK)
        return;
    for (size_t i = 0; i < diagnosis->failures.count; i++) {
        const Failure *failure = &diagnosis->failures.items[i];
        const Str answer = failure->answer.text, output = failure->output.text;
        /* Chinese, which the conversion gets right, takes three bytes from 0xE0 on. */
        const bool western = str_find(answer, "\xC3") || str_find(answer, "\xC2");
        if (failure->verdict != VERDICT_WA || is_ascii(answer) || is_ascii(output) ||
            !text_is_utf8(answer) || (file->encoding == ENCODING_GBK && !western))
            continue;
        for (const Lexeme *at = diagnosis->code.first; at->text.len; at++)
            if (at->kind == TOKEN_STRING && !is_ascii(at->text)) {
                diagnosis_note(diagnosis, &not_utf8,
                               (NoteDetails){.location = location_of(at), .test = failure->test});
                return;
            }
    }
}

void note_encoding(Diagnosis *diagnosis) {
    const Code *code = &diagnosis->code;
    const bool wrapped = diagnosis->problem->wrappers.count;
    for (const SourceRecord *file = code->files; file < code->files + code->file_count; file++) {
        const NoteDetails whole_file = {.location = {file, 0}};
        if (diagnosis->result->verdict != VERDICT_AC && text_has_early_nul(file->text)) {
            diagnosis_note(diagnosis, &unmarked_utf16, whole_file);
            return;
        }
        if (file->encoding == ENCODING_UTF16)
            diagnosis_note(diagnosis, &saved_as_utf16, whole_file);
        else if (file->encoding == ENCODING_UTF8_BOM && (diagnosis->thorough || wrapped))
            diagnosis_note(diagnosis, &saved_with_bom, whole_file);
        else if (file->encoding == ENCODING_GBK)
            note_gbk_comments(diagnosis, file);
    }
    note_tokens(diagnosis);
    note_output_encoding(diagnosis);
    note_legacy_text(diagnosis);
}
