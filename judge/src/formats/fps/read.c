/* One item of an FPS file. */
#include <strings.h>

#include "base/units.h"
#include "formats/hustoj/hustoj.h"
#include "formats/readers.h"
#include "formats/same_files.h"
#include "formats/statement.h"
#include "formats/test_pairs.h"
#include "markup/html_tokens.h"
#include "markup/markdown_writer.h"
#include "testgen/plan.h"

/* The last version that HUSTOJ wrote while it still compared as SHUOJ does. */
#define LAST_OLD_VERSION 1.2

/* The first field of that tag, or an empty one. */
static FpsField take_field(FpsFields fields, const char *tag) {
    for (size_t i = 0; i < fields.count; i++)
        if (streq(fields.items[i].tag, tag)) {
            fields.items[i].used = true;
            return fields.items[i];
        }
    return (FpsField){.unit = "", .text = STR("")};
}

/* The text with its unit, unless it has one of its own. NULL if it is blank or zero. */
static const char *amount_of(ImportProblem *incoming, FpsField field) {
    const Str text = str_trim(field.text);
    if (strspn(text.data, "0.") >= text.len)
        return NULL;
    const bool bare = strspn(text.data, "0123456789.") >= text.len;
    return arena_printf(&incoming->arena, "%.*s%s", (int)text.len, text.data,
                        bare ? field.unit : "");
}

static bool read_limits(FpsFields fields, ImportProblem *incoming, Error *error) {
    const char *time = amount_of(incoming, take_field(fields, "time_limit"));
    const char *memory = amount_of(incoming, take_field(fields, "memory_limit"));
    if (time && !parse_duration(time, &incoming->limits.time_ms))
        return fail_user(error, "<time_limit> is \"%s\"; expected a number, in s or ms", time);
    if (memory && !parse_size(memory, MIB, &incoming->limits.memory_bytes))
        return fail_user(error, "<memory_limit> is \"%s\"; expected a number, in mb or kb", memory);
    if (!time)
        import_note(incoming, "it states no time limit: the default applies");
    else if (!memory)
        import_note(incoming, "it states no memory limit: the default applies");
    return true;
}

/* Whether outputs stand each right after its input, rather than together after all inputs. */
static bool alternates(FpsFields fields) {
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
static Package take_data(FpsFields fields, const char *tag, const char *stem, Arena *arena,
                         Words *order) {
    AUTO(names_free) Names names = {0};
    PackageFiles files = {0};
    const bool by_input = streq(tag, "test_output") && alternates(fields);
    for (size_t i = 0, inputs = 0; i < fields.count; i++) {
        FpsField *field = &fields.items[i];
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

static ImportTests read_pairs(FpsFields fields, const char *kind, ImportProblem *incoming) {
    Arena *arena = &incoming->arena;
    Words input_names = {0}, output_names = {0};
    const Package inputs =
        take_data(fields, arena_printf(arena, "%s_input", kind), kind, arena, &input_names);
    const Package outputs =
        take_data(fields, arena_printf(arena, "%s_output", kind), kind, arena, &output_names);
    ImportTests tests = {0};
    for (size_t i = 0; i < input_names.count; i++) {
        const char *name = input_names.items[i];
        const char *answer = package_take(outputs, name);
        /* Some writers name only the inputs. */
        if (!answer && i < output_names.count && input_names.count == output_names.count &&
            streq(output_names.items[i], arena_printf(arena, "%s%zu", kind, i)))
            answer = package_take(outputs, output_names.items[i]);
        ARENA_PUSH(arena, &tests,
                   (ImportTest){name, package_find(inputs, name), answer, .weight = UNWEIGHTED});
    }
    for (size_t i = 0; i < outputs.count; i++)
        if (!outputs.files[i].taken && streq(kind, "sample"))
            ARENA_PUSH(arena, &tests,
                       (ImportTest){kind, NULL, outputs.files[i].path, .weight = UNWEIGHTED});
        else if (!outputs.files[i].taken)
            import_note(incoming, "left out: the output %s has no input", outputs.files[i].name);
    return tests;
}

/* Marks the test that is the sample, if there is one. */
static bool mark_sample(ImportTest sample, ImportTests tests) {
    for (size_t i = 0; i < tests.count; i++)
        if (streq(tests.items[i].name, "sample"))
            return true;
    for (size_t i = 0; i < tests.count; i++)
        if (same_content(sample.input, tests.items[i].input) &&
            same_content(sample.answer, tests.items[i].answer)) {
            tests.items[i].is_sample = true;
            return true;
        }
    return false;
}

/* HUSTOJ judges the sample too. An interactive one shows a dialogue, and is no test. */
static void read_tests(FpsFields fields, ImportTests samples, ImportProblem *incoming) {
    const ImportTests tests = read_pairs(fields, "test", incoming);
    ImportTests judged = {0};
    for (size_t i = 0; i < samples.count && !incoming->interactor.source; i++) {
        ImportTest sample = samples.items[i];
        sample.name = judged.count ? arena_printf(&incoming->arena, "sample-%zu", judged.count + 1)
                                   : "sample";
        if (sample.answer && !file_is_blank(sample.answer) && (i || !mark_sample(sample, tests)))
            ARENA_PUSH(&incoming->arena, &judged, sample);
    }
    if (!tests.count && judged.count)
        import_note(incoming, "it has no tests but the sample");
    add_hustoj_tests(incoming, judged, tests);
}

static bool read_code(FpsFields fields, ImportProblem *incoming, Error *error) {
    for (size_t i = 0; i < fields.count; i++) {
        FpsField *field = &fields.items[i];
        const HustojRole role = hustoj_role(field->tag);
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
        const char *name =
            extension ? arena_printf(&incoming->arena, "%s%s", field->tag, extension)
                      : arena_printf(&incoming->arena, "%s.%s", field->tag, field->language);
        if (!import_add_hustoj_code(incoming, role, (ImportCode){name, .text = field->text}, error))
            return false;
    }
    return true;
}

/* Each <base64> under the <src> before it, which only names it inside the statement. */
static Package take_images(FpsFields fields, ImportProblem *incoming) {
    PackageFiles images = {0};
    for (size_t i = 1; i < fields.count; i++) {
        FpsField *source = &fields.items[i - 1], *data = &fields.items[i];
        if (!streq(source->tag, "src") || !streq(data->tag, "base64"))
            continue;
        source->used = data->used = true;
        const char *name =
            arena_take(&incoming->arena, markdown_target_name(str_trim(source->text)));
        if (data->size)
            ARENA_PUSH(&incoming->arena, &images, (PackageFile){name, .path = data->path});
    }
    return package_of(images);
}

static void add_part(Buf *out, StatementPart part, Lang lang, Str html) {
    AUTO(buf_free) Buf markdown = {0};
    markdown_from_html(&markdown, html);
    statement_add_part(out, part, lang, buf_str(&markdown));
}

static void read_statement(FpsFields fields, ImportTests samples, ImportProblem *incoming) {
    const Str description = take_field(fields, "description").text;
    const Lang lang = MAX(text_language(description), text_language(str_of(incoming->title.en)));
    AUTO(buf_free) Buf text = {0};
    add_part(&text, PART_DESCRIPTION, lang, description);
    add_part(&text, PART_INPUT, lang, take_field(fields, "input").text);
    add_part(&text, PART_OUTPUT, lang, take_field(fields, "output").text);
    statement_add_samples(&text, lang, samples);
    add_part(&text, PART_HINT, lang, take_field(fields, "hint").text);
    add_part(&text, PART_SOURCE, lang, take_field(fields, "source").text);
    const Package images = take_images(fields, incoming);
    statement_set(incoming, lang, buf_str(&text), images);
    for (size_t i = 0; i < images.count; i++)
        if (!images.files[i].taken &&
            package_find(images, images.files[i].name) == images.files[i].path)
            import_add_file(incoming, "images",
                            (ImportFile){images.files[i].name, .from = images.files[i].path});
}

void read_fps_title(FpsFields fields, ImportProblem *incoming) {
    AUTO(buf_free) Buf title = {0};
    html_add_decoded(&title, str_trim(take_field(fields, "title").text));
    if (title.len)
        incoming->title.en =
            arena_take(&incoming->arena, composed_text(text_prefix(buf_str(&title), KIB)));
}

static void read_origin(FpsFields fields, ImportProblem *incoming) {
    const char *id = strstr(take_field(fields, "url").text.data, "?id=");
    const size_t digits = id ? strspn(id + 4, "0123456789") : 0;
    if (digits && digits < 10)
        incoming->id = arena_copy(&incoming->arena, id + 4, digits);
    const Str remote = str_trim(take_field(fields, "remote_oj").text);
    take_field(fields, "remote_id");
    if (remote.len)
        import_note(incoming, "HUSTOJ has it judged by another site, \"%s\"",
                    str_copy(&incoming->arena, remote).data);
}

bool read_fps(FpsFields fields, double version, ImportProblem *incoming, Error *error) {
    incoming->rules = version > LAST_OLD_VERSION ? "hustoj" : "shuoj";
    if (!read_limits(fields, incoming, error) || !read_code(fields, incoming, error))
        return false;
    const ImportTests samples = read_pairs(fields, "sample", incoming);
    read_origin(fields, incoming);
    read_statement(fields, samples, incoming);
    read_tests(fields, samples, incoming);
    if (!incoming->title.en && !incoming->statement.en && !incoming->statement.zh &&
        !import_all_tests(incoming).count)
        return fail_user(error, "it has no title, no statement and no tests");
    for (size_t i = 0; i < fields.count; i++)
        if (!fields.items[i].used && (fields.items[i].size || str_trim(fields.items[i].text).len))
            import_note(incoming, "left out: <%s>", fields.items[i].tag);
    return true;
}
