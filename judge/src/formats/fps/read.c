/* One item of an FPS file. */
#include <strings.h>

#include "base/file.h"
#include "base/units.h"
#include "formats/hustoj/hustoj.h"
#include "formats/test_pairs.h"
#include "formats/readers.h"
#include "formats/same_files.h"
#include "formats/statement.h"
#include "markup/html_tokens.h"
#include "markup/markdown_writer.h"

/* The last version that HUSTOJ wrote while it still compared as SHUOJ does. */
#define LAST_OLD_VERSION 1.2

/* The first field of that tag, or an empty one. */
static Field take_field(Fields fields, const char *tag) {
    for (size_t i = 0; i < fields.count; i++)
        if (streq(fields.items[i].tag, tag)) {
            fields.items[i].used = true;
            return fields.items[i];
        }
    return (Field){.unit = "", .text = STR("")};
}

/* The text with its unit, unless it has one of its own. NULL if it is blank or zero. */
static const char *amount_of(Draft *draft, Field field) {
    const Str text = str_trim(field.text);
    if (strspn(text.data, "0.") >= text.len)
        return NULL;
    const bool bare = strspn(text.data, "0123456789.") >= text.len;
    return arena_printf(&draft->arena, "%.*s%s", (int)text.len, text.data, bare ? field.unit : "");
}

static bool read_limits(Fields fields, Draft *draft, Error *error) {
    const char *time = amount_of(draft, take_field(fields, "time_limit"));
    const char *memory = amount_of(draft, take_field(fields, "memory_limit"));
    if (time && !parse_duration(time, &draft->limits.time_ms))
        return fail_user(error, "<time_limit> is \"%s\"; expected a number, in s or ms", time);
    if (memory && !parse_size(memory, MIB, &draft->limits.memory_bytes))
        return fail_user(error, "<memory_limit> is \"%s\"; expected a number, in mb or kb", memory);
    if (!time || !memory)
        draft_note(draft, "it states no %s limit: the default applies", time ? "memory" : "time");
    return true;
}

/* Whether outputs stand each right after its input, rather than together after all inputs. */
static bool alternates(Fields fields) {
    size_t outputs = 0;
    for (size_t i = 1; i < fields.count; i++) {
        if (!starts_with(fields.items[i].tag, "test_output"))
            continue;
        if (!starts_with(fields.items[i - 1].tag, "test_input"))
            return false;
        outputs++;
    }
    return outputs > 1;
}

/* Inputs or outputs, as HUSTOJ names them: by their `name`, else by their place. Where they
 * alternate, an output has its input's place, so that a missing one shifts no other. */
static Package take_data(Fields fields, const char *tag, const char *stem, Arena *arena,
                         Words *order) {
    AUTO(names_free) Names names = {0};
    PackageFiles files = {0};
    const bool by_input = streq(tag, "test_output") && alternates(fields);
    for (size_t i = 0, inputs = 0; i < fields.count; i++) {
        Field *field = &fields.items[i];
        inputs += starts_with(field->tag, "test_input");
        if (!field->path || !starts_with(field->tag, tag))
            continue;
        field->used = true;
        const size_t place = by_input ? inputs - 1 : files.count;
        const char *wanted =
            field->name[0] ? field->name : arena_printf(arena, "%s%zu", stem, place);
        const char *name = arena_strdup(arena, names_claim(&names, wanted, ""));
        ARENA_PUSH(arena, &files, (PackageFile){name, .path = field->path});
        ARENA_PUSH(arena, order, name);
    }
    return package_of(files);
}

static DraftTests read_pairs(Fields fields, const char *kind, Draft *draft) {
    Arena *arena = &draft->arena;
    Words input_names = {0}, output_names = {0};
    const Package inputs =
        take_data(fields, arena_printf(arena, "%s_input", kind), kind, arena, &input_names);
    const Package outputs =
        take_data(fields, arena_printf(arena, "%s_output", kind), kind, arena, &output_names);
    DraftTests tests = {0};
    for (size_t i = 0; i < input_names.count; i++) {
        const char *name = input_names.items[i];
        const char *answer = package_take(outputs, name);
        /* Some writers name only the inputs. */
        if (!answer && i < output_names.count && input_names.count == output_names.count &&
            streq(output_names.items[i], arena_printf(arena, "%s%zu", kind, i)))
            answer = package_take(outputs, output_names.items[i]);
        ARENA_PUSH(arena, &tests,
                   (DraftTest){name, package_find(inputs, name), answer, .weight = UNWEIGHTED});
    }
    for (size_t i = 0; i < outputs.count; i++)
        if (!outputs.files[i].taken && streq(kind, "sample"))
            ARENA_PUSH(arena, &tests,
                       (DraftTest){kind, NULL, outputs.files[i].path, .weight = UNWEIGHTED});
        else if (!outputs.files[i].taken)
            draft_note(draft, "left out: the output %s has no input", outputs.files[i].name);
    return tests;
}

static bool is_blank_file(const char *path) {
    AUTO(buf_free) Buf text = {0};
    Error too_long;
    return !path || (file_read(path, KIB, &text, &too_long) && !str_trim(buf_str(&text)).len);
}

static bool is_among(DraftTest sample, DraftTests tests) {
    for (size_t i = 0; i < tests.count; i++)
        if (streq(tests.items[i].name, "sample") ||
            (same_content(sample.input, tests.items[i].input) &&
             same_content(sample.answer, tests.items[i].answer)))
            return true;
    return false;
}

/* HUSTOJ judges the sample too. An interactive one shows a dialogue, and is no test. */
static void read_tests(Fields fields, DraftTests samples, Draft *draft) {
    const DraftTests tests = read_pairs(fields, "test", draft);
    DraftTests judged = {0};
    for (size_t i = 0; i < samples.count && !draft->interactor.source; i++) {
        DraftTest sample = samples.items[i];
        sample.name =
            judged.count ? arena_printf(&draft->arena, "sample-%zu", judged.count + 1) : "sample";
        if (!is_blank_file(sample.answer) && (i || !is_among(sample, tests)))
            ARENA_PUSH(&draft->arena, &judged, sample);
    }
    if (!tests.count && judged.count)
        draft_note(draft, "it has no tests but the sample");
    add_hustoj_tests(draft, judged, tests);
}

static bool read_code(Fields fields, Draft *draft, Error *error) {
    for (size_t i = 0; i < fields.count; i++) {
        Field *field = &fields.items[i];
        const Role role = hustoj_role(field->tag);
        if (!role || !str_trim(field->text).len)
            continue;
        field->used = true;
        if (role <= ROLE_UPJ && strcasecmp(field->language, "Text") == 0)
            return fail_user(error, "it takes a text as its answer, not a program");
        /* A second copy of the same code, for HUSTOJ's other compiler. */
        if (role != ROLE_SOLUTION && starts_with(field->language, "Clang"))
            continue;
        const char *unstated = role == ROLE_INTERACTOR ? ".cc" : ".c";
        const char *extension = field->language[0] ? hustoj_extension(field->language) : unstated;
        const char *name = extension
                               ? arena_printf(&draft->arena, "%s%s", field->tag, extension)
                               : arena_printf(&draft->arena, "%s.%s", field->tag, field->language);
        if (!draft_add_hustoj_code(draft, role, (Code){name, .text = field->text}, error))
            return false;
    }
    return true;
}

/* Each <base64> under the <src> before it, which only names it inside the statement. */
static Package take_images(Fields fields, Draft *draft) {
    PackageFiles images = {0};
    for (size_t i = 1; i < fields.count; i++) {
        Field *source = &fields.items[i - 1], *data = &fields.items[i];
        if (!streq(source->tag, "src") || !streq(data->tag, "base64"))
            continue;
        source->used = data->used = true;
        const char *name = arena_take(&draft->arena, markdown_target_name(str_trim(source->text)));
        if (data->size)
            ARENA_PUSH(&draft->arena, &images, (PackageFile){name, .path = data->path});
    }
    return package_of(images);
}

static void add_part(Buf *out, Part part, Lang lang, Str html) {
    AUTO(buf_free) Buf markdown = {0};
    markdown_from_html(&markdown, html);
    statement_add_part(out, part, lang, buf_str(&markdown));
}

static void read_statement(Fields fields, DraftTests samples, Draft *draft) {
    const Str description = take_field(fields, "description").text;
    const Lang lang = MAX(text_language(description), text_language(str_of(draft->title.en)));
    AUTO(buf_free) Buf text = {0};
    add_part(&text, PART_DESCRIPTION, lang, description);
    add_part(&text, PART_INPUT, lang, take_field(fields, "input").text);
    add_part(&text, PART_OUTPUT, lang, take_field(fields, "output").text);
    statement_add_samples(&text, lang, samples);
    add_part(&text, PART_HINT, lang, take_field(fields, "hint").text);
    add_part(&text, PART_SOURCE, lang, take_field(fields, "source").text);
    const Package images = take_images(fields, draft);
    statement_set(draft, lang, buf_str(&text), images);
    for (size_t i = 0; i < images.count; i++)
        if (!images.files[i].taken &&
            package_find(images, images.files[i].name) == images.files[i].path)
            draft_add_file(draft, "images",
                           (DraftFile){images.files[i].name, .from = images.files[i].path});
}

void read_fps_title(Fields fields, Draft *draft) {
    AUTO(buf_free) Buf title = {0};
    html_add_decoded(&title, str_trim(take_field(fields, "title").text));
    if (title.len)
        draft->title.en =
            arena_take(&draft->arena, composed_text(text_prefix(buf_str(&title), KIB)));
}

static void read_origin(Fields fields, Draft *draft) {
    const char *id = strstr(take_field(fields, "url").text.data, "?id=");
    const size_t digits = id ? strspn(id + 4, "0123456789") : 0;
    if (digits && digits < 10)
        draft->id = arena_copy(&draft->arena, id + 4, digits);
    const Str remote = str_trim(take_field(fields, "remote_oj").text);
    take_field(fields, "remote_id");
    if (remote.len)
        draft_note(draft, "HUSTOJ has it judged by another site, \"%s\"",
                   str_copy(&draft->arena, remote).data);
}

bool read_fps(Fields fields, double version, Draft *draft, Error *error) {
    draft->rules = version > LAST_OLD_VERSION ? "hustoj" : "shuoj";
    if (!read_limits(fields, draft, error) || !read_code(fields, draft, error))
        return false;
    const DraftTests samples = read_pairs(fields, "sample", draft);
    read_origin(fields, draft);
    read_statement(fields, samples, draft);
    read_tests(fields, samples, draft);
    if (!draft->title.en && !draft->statement.en && !draft->statement.zh &&
        !draft_test_count(draft))
        return fail_user(error, "it has no title, no statement and no tests");
    for (size_t i = 0; i < fields.count; i++)
        if (!fields.items[i].used && (fields.items[i].size || str_trim(fields.items[i].text).len))
            draft_note(draft, "left out: <%s>", fields.items[i].tag);
    return true;
}
