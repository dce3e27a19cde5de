#include "formats/lemon/cdf.h"

#include <jansson.h>
#include <strings.h>
#include <zlib.h>

#include "base/file.h"
#include "base/text.h"

enum { STREAM_MAGIC = 0x20111127, MOST_MEGABYTES = 256, MOST_TASKS = 52, MOST_SUBTASKS = 1000 };
enum { MOST_DEFLATE_RATIO = 1032 };

/* A dependency is saved as one more input, named by the subtask's number and this. */
#define DEPENDENCY_MARK "_lemon_SUbtaskDEPENDENCE_fLAg"

bool is_cdf_name(const char *name) {
    return strcasecmp(path_extension(name), ".cdf") == 0;
}

static bool add_subtask(Arena *arena, LemonTask *task, LemonSubtask subtask, Error *error) {
    const size_t number = task->subtasks.count + 1;
    const Words listed = subtask.inputs;
    if (number > MOST_SUBTASKS)
        return fail_user(error, "%s has more than %d test cases", task->title, MOST_SUBTASKS);
    subtask.inputs = (Words){0};
    for (size_t i = 0; i < listed.count; i++) {
        const size_t needed = strtoul(listed.items[i], NULL, 10);
        if (!ends_with(listed.items[i], DEPENDENCY_MARK))
            ARENA_PUSH(arena, &subtask.inputs, listed.items[i]);
        else if (needed >= 1 && needed < number)
            ARENA_PUSH(arena, &subtask.needs, needed - 1);
        else
            return fail_user(error, "test case %zu of %s depends on one that is not before it",
                             number, task->title);
    }
    if (!subtask.inputs.count || subtask.inputs.count != subtask.outputs.count)
        return fail_user(error, "test case %zu of %s lacks an input or an output file", number,
                         task->title);
    if (subtask.points < 0 || subtask.time_ms <= 0 || subtask.memory_mb <= 0)
        return fail_user(error, "test case %zu of %s has a negative score, or no limit", number,
                         task->title);
    ARENA_PUSH(arena, &task->subtasks, subtask);
    return true;
}

static bool add_task(Arena *arena, LemonContest *contest, LemonTask task, Error *error) {
    ARENA_PUSH(arena, &contest->tasks, task);
    return contest->tasks.count <= MOST_TASKS ||
           fail_user(error, "it has more than %d tasks", MOST_TASKS);
}

static Words json_words(Arena *arena, const json_t *list) {
    Words words = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        ARENA_PUSH(arena, &words,
                   arena_strdup(arena, json_string_value(json_array_get(list, i)) ?: ""));
    return words;
}

static bool fail_json(const json_error_t *cause, Error *error) {
    return fail_user(error, "it is not a contest as LemonLime saves one: %s", cause->text);
}

static bool json_subtask(Arena *arena, json_t *json, LemonTask *task, Error *error) {
    double points, time_ms, memory_mb;
    json_t *inputs, *outputs;
    json_error_t cause;
    if (json_unpack_ex(json, &cause, 0, "{sF sF sF so so}", "fullScore", &points, "timeLimit",
                       &time_ms, "memoryLimit", &memory_mb, "inputFiles", &inputs, "outputFiles",
                       &outputs) != 0)
        return fail_json(&cause, error);
    const double numbers[] = {points, time_ms, memory_mb};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i] < INT32_MIN || numbers[i] > INT32_MAX || numbers[i] != (int)numbers[i])
            return fail_user(error, "%s has a score or a limit that is no whole number",
                             task->title);
    return add_subtask(arena, task,
                       (LemonSubtask){(int)points, (int)time_ms, (int)memory_mb,
                                      json_words(arena, inputs),
                                      .outputs = json_words(arena, outputs)},
                       error);
}

static bool json_task(Arena *arena, json_t *json, LemonTask *task, Error *error) {
    json_t *subtasks, *compilers = NULL, *value;
    json_error_t cause;
    *task = (LemonTask){.checker = "", .precision = 3};
    if (json_unpack_ex(json, &cause, 0, "{ss ss ss ss sb sb s?b si si s?i s?s s?s s?s s?s s?o so}",
                       "problemTitle", &task->title, "sourceFileName", &task->source_name,
                       "inputFileName", &task->input_file, "outputFileName", &task->output_file,
                       "standardInputCheck", &task->standard_input, "standardOutputCheck",
                       &task->standard_output, "subFolderCheck", &task->in_subfolder, "taskType",
                       &task->type, "comparisonMode", &task->comparison, "realPrecision",
                       &task->precision, "specialJudge", &task->checker, "interactor",
                       &task->header, "interactorName", &task->header_name, "grader", &task->grader,
                       "compilerConfiguration", &compilers, "testCases", &subtasks) != 0)
        return fail_json(&cause, error);
    const char **const texts[] = {&task->title,       &task->source_name, &task->input_file,
                                  &task->output_file, &task->checker,     &task->header,
                                  &task->header_name, &task->grader};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_strdup(arena, *texts[i]);
    const char *key;
    json_object_foreach(compilers, key, value) {
        ARENA_PUSH(arena, &task->compilers,
                   (LemonCompiler){arena_strdup(arena, key),
                                   arena_strdup(arena, json_string_value(value) ?: "default")});
    }
    for (size_t i = 0; i < json_array_size(subtasks); i++)
        if (!json_subtask(arena, json_array_get(subtasks, i), task, error))
            return false;
    return true;
}

static bool read_json(Arena *arena, Str bytes, LemonContest *contest, Error *error) {
    AUTO(buf_free) Buf text = {0};
    text_decode(&text, bytes);
    json_error_t cause;
    json_auto_t *root = json_loadb(buf_str(&text).data, text.len, JSON_ALLOW_NUL, &cause);
    const char *version = "1.0", *title = "";
    json_t *tasks;
    if (!root || json_unpack_ex(root, &cause, 0, "{s?s s?s so}", "version", &version,
                                "contestTitle", &title, "tasks", &tasks) != 0)
        return fail_json(&cause, error);
    if (!streq(version, "1.0"))
        return fail_user(error, "its `version` is %s, and only 1.0 is known", version);
    contest->title = arena_strdup(arena, title);
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        LemonTask task;
        if (!json_task(arena, json_array_get(tasks, i), &task, error) ||
            !add_task(arena, contest, task, error))
            return false;
    }
    return true;
}

/* Numbers are big-endian. Once it is damaged, all that is read is 0 or empty. */
typedef struct {
    Arena *arena;
    Str rest;
    bool damaged;
} QtStream;

static Str take_bytes(QtStream *stream, size_t length) {
    stream->damaged |= length > stream->rest.len;
    return stream->damaged ? STR("") : str_take(&stream->rest, length);
}

static uint32_t take_number(QtStream *stream, size_t length) {
    const Str bytes = take_bytes(stream, length);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.len; i++)
        number = number << 8 | (uint8_t)bytes.data[i];
    return number;
}

static int take_int(QtStream *stream) {
    return (int)take_number(stream, 4);
}

static const char *take_text(QtStream *stream) {
    AUTO(buf_free) Buf text = {0};
    const uint32_t length = take_number(stream, 4);
    if (length && length != UINT32_MAX)
        stream->damaged |= !text_convert(&text, take_bytes(stream, length), "UTF-16BE", "UTF-8");
    return str_copy(stream->arena, buf_str(&text)).data;
}

/* A count, and then `per_item` texts for each. */
static Words take_texts(QtStream *stream, uint64_t per_item) {
    Words texts = {0};
    for (uint64_t left = take_number(stream, 4) * per_item; left && !stream->damaged; left--)
        ARENA_PUSH(stream->arena, &texts, take_text(stream));
    return texts;
}

static bool take_task(QtStream *stream, LemonTask *task, Error *error) {
    *task = (LemonTask){.title = take_text(stream)};
    task->source_name = take_text(stream);
    task->input_file = take_text(stream);
    task->output_file = take_text(stream);
    task->standard_input = take_number(stream, 1) != 0;
    task->standard_output = take_number(stream, 1) != 0;
    task->in_subfolder = take_number(stream, 3) != 0;
    task->type = (int)take_number(stream, 1);
    task->comparison = take_int(stream);
    take_text(stream); /* the arguments of diff */
    task->precision = take_int(stream);
    task->checker = take_text(stream);
    if (task->type == LEMON_INTERACTION) {
        task->header = take_text(stream);
        task->grader = take_text(stream);
        task->header_name = take_text(stream);
    } else if (task->type == LEMON_COMMUNICATION || task->type == LEMON_COMMUNICATION_EXEC) {
        take_texts(stream, 2); /* the contestant's sources */
        take_texts(stream, 2); /* the graders */
    }
    const Words compilers = take_texts(stream, 2);
    for (size_t i = 0; i + 1 < compilers.count; i += 2)
        ARENA_PUSH(stream->arena, &task->compilers,
                   (LemonCompiler){compilers.items[i], compilers.items[i + 1]});
    take_text(stream); /* the extension of answer files */
    for (uint32_t left = take_number(stream, 4); left && !stream->damaged; left--) {
        LemonSubtask subtask = {.points = take_int(stream)};
        subtask.time_ms = take_int(stream);
        subtask.memory_mb = take_int(stream);
        subtask.inputs = take_texts(stream, 1);
        subtask.outputs = take_texts(stream, 1);
        if (!stream->damaged && !add_subtask(stream->arena, task, subtask, error))
            return false;
    }
    return true;
}

/* After the magic number come a checksum, the packed and the unpacked size, and zlib's data. That
 * has a checksum of its own. */
static bool read_stream(QtStream file, LemonContest *contest, Error *error) {
    take_bytes(&file, 2 + 4);
    uLongf size = take_number(&file, 4);
    file.damaged |= size > MOST_MEGABYTES * MIB || size > file.rest.len * MOST_DEFLATE_RATIO;
    AUTO_FREE char *unpacked = xmalloc(file.damaged ? 1 : size + 1);
    file.damaged = file.damaged || uncompress((Bytef *)unpacked, &size,
                                              (const Bytef *)file.rest.data, file.rest.len) != Z_OK;
    QtStream stream = {file.arena, {unpacked, file.damaged ? 0 : size}, file.damaged};
    contest->title = take_text(&stream);
    for (uint32_t left = take_number(&stream, 4); left && !stream.damaged; left--) {
        LemonTask task;
        if (!take_task(&stream, &task, error) || !add_task(stream.arena, contest, task, error))
            return false;
    }
    return !stream.damaged || fail_user(error, "it is damaged; save it again in LemonLime");
}

bool cdf_parse(Arena *arena, Str bytes, LemonContest *contest, Error *error) {
    *contest = (LemonContest){0};
    QtStream file = {arena, .rest = bytes};
    const bool read = take_number(&file, 4) == STREAM_MAGIC
                          ? read_stream(file, contest, error)
                          : read_json(arena, bytes, contest, error);
    return read && (contest->tasks.count || fail_user(error, "it has no tasks"));
}

bool cdf_load(Arena *arena, const char *path, LemonContest *contest, Error *error) {
    AUTO(buf_free) Buf bytes = {0};
    return file_read(path, MOST_MEGABYTES * MIB, &bytes, error) &&
           cdf_parse(arena, buf_str(&bytes), contest, error);
}
