#include "results/results_json.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "model/expectation.h"
#include "model/shard.h"
#include "results/gradebook_json.h"
#include "results/problem_json.h"
#include "results/similarity_json.h"
#include "results/submission_json.h"
#include "results/text_store.h"

static const JsonField shard_fields[] = {
    {JSON_FIELD("index", UNSIGNED, Shard, index)},
    {JSON_FIELD("count", UNSIGNED, Shard, count)},
    {JSON_FIELD("total", UNSIGNED, Shard, total)},
    {JSON_FIELD("batch", HASH, Shard, batch)},
    {0},
};

static const JsonField finding_fields[] = {
    {JSON_FIELD("kind", TEXT, Finding, kind)},
    {JSON_FIELD("problem_index", UNSIGNED, Finding, problem)},
    {JSON_FIELD("file", TEXT, Finding, file)},
    {JSON_FIELD("fails", BOOL, Finding, fails)},
    {JSON_FIELD("text", MESSAGE, Finding, text)},
    {0},
};

/* Writing. Each problem and each submission has a line of its own, for grep and diff. */

static void write_member(FILE *out, const char *key, json_t *value) {
    fprintf(out, ",\n \"%s\": ", key);
    json_print(out, value);
}

static void start_item(FILE *out, size_t index) {
    fputs(index ? ",\n  " : "\n  ", out);
}

void results_write(FILE *out, const Results *results, Lang lang) {
    fprintf(out, "{\"format\": %d", RESULTS_FORMAT);
    if (results->shard)
        write_member(out, "shard", json_of_record(shard_fields, results->shard, lang));
    fputs(",\n \"problems\": [", out);
    for (size_t i = 0; i < results->problems.count; i++) {
        start_item(out, i);
        json_print(out, problem_to_json(results->problems.items[i], lang));
    }
    fputs("],\n \"submissions\": [", out);
    for (size_t i = 0; i < results->submissions.count && !interrupted(); i++) {
        start_item(out, i);
        submission_write(out, results, &results->submissions.items[i], lang);
    }
    if (interrupted())
        return; /* what was cut short must not parse */
    fputc(']', out);
    if (results->findings)
        write_member(out, "findings", JSON_OF_VEC(finding_fields, *results->findings, lang));
    if (results->gradebook)
        write_member(out, "gradebook", gradebook_to_json(results->gradebook));
    if (results->similarities)
        write_member(out, "similarities", similarities_to_json(results));
    fputs("}\n", out);
}

bool results_save(const char *folder, const char *earlier, const Results *results, Lang lang,
                  Error *error) {
    AUTO_FREE char *path = path_join(folder, RESULTS_NAME);
    AUTO(new_file_discard) NewFile file = {0};
    if (!folder_make(folder, error) || !texts_save(folder, earlier, results, error) ||
        !new_file_open(&file, path, error))
        return false;
    results_write(file.stream, results, lang);
    return keep_going(error) && new_file_commit(&file, error);
}

/* Reading. jansson parses each value; only the outer object and the array of submissions are
 * walked here, so that one submission is in memory at a time. */

typedef struct {
    FILE *in;
    const char *folder;
    Results *results;
    json_t *members;     /* all but the submissions */
    long submissions_at; /* 0: not met yet */
    bool has_read_submissions;
} ResultsReader;

/* Takes the next byte that is not white space, if it is `wanted`. */
static bool take(ResultsReader *reader, int wanted) {
    int byte;
    do
        byte = fgetc(reader->in);
    while (is_space(byte));
    if (byte != wanted && byte != EOF)
        ungetc(byte, reader->in);
    return byte == wanted;
}

static bool expect(ResultsReader *reader, char wanted, Error *error) {
    return take(reader, wanted) ||
           fail_user(error, "expected `%c` at byte %ld", wanted, ftell(reader->in));
}

static json_t *read_value(ResultsReader *reader, Error *error) {
    const long start = ftell(reader->in);
    json_error_t fault;
    json_t *value =
        json_loadf(reader->in, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &fault);
    if (!value)
        fail_user(error, "%s at byte %ld", fault.text, start + fault.position);
    else if (!json_is_object(value)) /* jansson reads one byte past a number or a word */
        fseek(reader->in, start + fault.position, SEEK_SET);
    return value;
}

static bool check_format(const json_t *members, Error *error) {
    const json_int_t format = json_integer_value(json_object_get(members, "format"));
    if (format > RESULTS_FORMAT)
        return fail_user(error, "it has format %lld, and this judge reads %d; update the judge",
                         format, RESULTS_FORMAT);
    return format == RESULTS_FORMAT || fail_user(error, "`format` is missing or is not 1");
}

static bool read_problems(ResultsReader *reader, Error *error) {
    Results *results = reader->results;
    const json_t *problems;
    if (!json_get_array(reader->members, "problems", &problems, error))
        return false;
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const ProblemRecord *problem =
            problem_from_json(json_array_get(problems, i), reader->folder, &results->arena, error);
        if (!problem)
            return fail_within(error, "problem %zu", i + 1);
        ARENA_PUSH(&results->arena, &results->problems, problem);
    }
    return true;
}

/* Without `keep`, only passes over them. */
static bool walk_submissions(ResultsReader *reader, bool keep, Error *error) {
    if (!expect(reader, '[', error))
        return false;
    if (take(reader, ']'))
        return true;
    size_t number = 0;
    do {
        number++;
        json_auto_t *json = keep_going(error) ? read_value(reader, error) : NULL;
        if (!json || (keep && !submission_from_json(reader->results, json, reader->folder, error)))
            return fail_within(error, "submission %zu", number);
    } while (take(reader, ','));
    return expect(reader, ']', error);
}

static bool read_submissions(ResultsReader *reader, Error *error) {
    reader->has_read_submissions = true;
    return check_format(reader->members, error) && read_problems(reader, error) &&
           walk_submissions(reader, true, error);
}

/* They refer to the problems, so if a tool has put them first, they wait until the end. */
static bool meet_submissions(ResultsReader *reader, Error *error) {
    if (reader->submissions_at)
        return fail_user(error, "it has `submissions` twice");
    reader->submissions_at = ftell(reader->in);
    if (json_object_get(reader->members, "format") && json_object_get(reader->members, "problems"))
        return read_submissions(reader, error);
    return walk_submissions(reader, false, error);
}

static bool read_member(ResultsReader *reader, Error *error) {
    json_auto_t *key = read_value(reader, error);
    if (!key || !expect(reader, ':', error))
        return false;
    if (!json_is_string(key))
        return fail_user(error, "expected a key before byte %ld", ftell(reader->in));
    if (streq(json_string_value(key), "submissions"))
        return meet_submissions(reader, error);
    json_t *value = read_value(reader, error);
    json_object_set_new(reader->members, json_string_value(key), value);
    return value;
}

static bool read_shard(Results *results, const json_t *json, Error *error) {
    Shard *shard = ARENA_NEW(&results->arena, Shard, 1);
    results->shard = shard;
    return json_get_fields(json, shard_fields, shard, &results->arena, error) &&
           ((shard->index >= 1 && shard->index <= shard->count) ||
            fail_user(error, "`index` is not from 1 to `count`"));
}

static bool read_findings(Results *results, const json_t *json, Error *error) {
    Findings *findings = ARENA_NEW(&results->arena, Findings, 1);
    Finding *items = ARENA_NEW(&results->arena, Finding, json_array_size(json));
    *findings = (Findings){items, json_array_size(json)};
    for (size_t i = 0; i < findings->count; i++) {
        if (!json_get_fields(json_array_get(json, i), finding_fields, &items[i], &results->arena,
                             error))
            return false;
        if (!items[i].text.packed || items[i].problem >= results->problems.count)
            return fail_user(error, "one has no text or no problem");
    }
    results->findings = findings;
    return true;
}

/* What refers to the submissions, in the order that it must be read. */
static bool read_sections(ResultsReader *reader, Error *error) {
    static const struct {
        const char *key;
        bool (*read)(Results *, const json_t *, Error *);
    } sections[] = {
        {"shard", read_shard},
        {"findings", read_findings},
        {"similarities", similarities_from_json},
        {"gradebook", gradebook_from_json},
    };
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const json_t *json = json_object_get(reader->members, sections[i].key);
        if (json && !sections[i].read(reader->results, json, error))
            return fail_within(error, "%s", sections[i].key);
    }
    return true;
}

static bool read_document(ResultsReader *reader, Error *error) {
    if (!expect(reader, '{', error))
        return false;
    do {
        if (!read_member(reader, error))
            return false;
    } while (take(reader, ','));
    if (!expect(reader, '}', error) || !check_format(reader->members, error))
        return false;
    if (!take(reader, EOF))
        return fail_user(error, "more follows its end, at byte %ld", ftell(reader->in));
    if (!reader->submissions_at)
        return fail_user(error, "it has no `submissions`");
    fseek(reader->in, reader->submissions_at, SEEK_SET);
    return (reader->has_read_submissions || read_submissions(reader, error)) &&
           read_sections(reader, error);
}

bool results_read(FILE *in, const char *folder, Results *results, Error *error) {
    json_auto_t *members = json_object();
    return read_document(&(ResultsReader){in, folder, results, members, 0, false}, error);
}

bool results_load(const char *folder, Results *results, Error *error) {
    AUTO_FREE char *path = path_join(folder, RESULTS_NAME);
    int fd = file_open(path, NULL, error);
    if (fd < 0)
        return false;
    FILE *in = fdopen(fd, "r");
    if (!in) {
        fd_close(&fd);
        return fail_system(error, "cannot read %s", path);
    }
    const bool whole = results_read(in, folder, results, error) || fail_within(error, "%s", path);
    fclose(in);
    return whole;
}
