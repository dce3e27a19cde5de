/* An FPS file with one item. Tests are streamed. */
#include <inttypes.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "formats/export_problem.h"
#include "formats/fps/item.h"
#include "markup/markdown.h"
#include "markup/statement_parts.h"

/* A multiple of 3, so that blocks of base64 join. */
enum { BLOCK = 3 << 16, MOST_STATEMENT_BYTES = 16 << 20, MOST_SAMPLE_BYTES = 60000 };

typedef struct {
    const ExportProblem *exported;
    FILE *out;
    unsigned brackets; /* the `]`s that the CDATA so far ends in */
    const char *statement;
    Words images; /* their paths */
} FpsWriter;

/* Inside CDATA. A parser would read a raw CR as LF, and `]]>` as the end. */
static void put_text(FpsWriter *writer, Str text) {
    for (size_t i = 0; i < text.len; i++) {
        const char byte = text.data[i];
        if (byte == '>' && writer->brackets >= 2)
            fputs("]]><![CDATA[", writer->out);
        if (byte == '\r')
            fputs("]]>&#13;<![CDATA[", writer->out);
        else
            putc_unlocked(byte, writer->out);
        writer->brackets = byte == ']' ? MIN(writer->brackets + 1, 2) : 0;
    }
}

/* `attribute` may be NULL. Its value needs no escapes: it is a safe name or a word of ours. */
static void open_field(FpsWriter *writer, const char *tag, const char *attribute,
                       const char *value) {
    fprintf(writer->out, "<%s", tag);
    if (attribute)
        fprintf(writer->out, " %s=\"%s\"", attribute, value);
    fputs("><![CDATA[", writer->out);
    writer->brackets = 0;
}

static void close_field(const FpsWriter *writer, const char *tag) {
    fprintf(writer->out, "]]></%s>\n", tag);
}

static void put_field(FpsWriter *writer, const char *tag, const char *language, Str text) {
    open_field(writer, tag, language ? "language" : NULL, language);
    while (text.len) {
        const size_t legal = xml_legal_prefix(text);
        put_text(writer, str_slice(text, 0, legal));
        if (legal < text.len)
            export_note(writer->exported, "left out: bytes of <%s> that XML cannot hold", tag);
        text = str_slice(text, legal + 1, SIZE_MAX);
    }
    close_field(writer, tag);
}

typedef enum { SCAN, AS_TEXT, AS_BASE64 } Pass;

typedef struct {
    bool binary; /* XML cannot hold it */
    bool crlf;
    uint64_t size;
} FileTraits;

/* Reads a file in blocks, to learn about it or to write it. */
static bool pass_over(FpsWriter *writer, const char *path, Pass pass, FileTraits *found,
                      Error *error) {
    AUTO_CLOSE int fd = file_open(path, &found->size, error);
    AUTO(buf_free) Buf block = {0};
    for (uint64_t at = 0; fd >= 0 && keep_going(error);) {
        buf_truncate(&block, 0);
        if (!fd_read_at(fd, at, BLOCK + 1, &block))
            return fail_errno(error, "cannot read %s", path);
        const Str whole = buf_str(&block);
        const Str text = pass == SCAN ? text_prefix(whole, BLOCK) : str_slice(whole, 0, BLOCK);
        if (!whole.len)
            return true;
        if (pass == SCAN) {
            found->binary |= !text.len || xml_legal_prefix(text) < text.len;
            found->crlf |= str_find(whole, "\r\n") != NULL;
        } else if (pass == AS_TEXT) {
            put_text(writer, text);
        } else {
            const size_t room = sodium_base64_ENCODED_LEN(text.len, sodium_base64_VARIANT_ORIGINAL);
            AUTO_FREE char *digits = xmalloc(room);
            fputs(sodium_bin2base64(digits, room, (const uint8_t *)text.data, text.len,
                                    sodium_base64_VARIANT_ORIGINAL),
                  writer->out);
        }
        at += text.len ? text.len : whole.len;
    }
    return false;
}

static bool put_file(FpsWriter *writer, const char *tag, const char *name, const char *path,
                     Error *error) {
    open_field(writer, tag, name ? "name" : NULL, name);
    const bool read = pass_over(writer, path, ends_with(tag, "base64") ? AS_BASE64 : AS_TEXT,
                                &(FileTraits){0}, error);
    close_field(writer, tag);
    return read;
}

/* A test that XML cannot hold goes into elements of our own, which HUSTOJ passes over. */
static bool put_test(FpsWriter *writer, const ExportTest *test, Error *error) {
    FileTraits found = {0};
    if (!pass_over(writer, test->input, SCAN, &found, error) ||
        !pass_over(writer, test->answer, SCAN, &found, error))
        return false;
    if (found.binary)
        export_note(writer->exported,
                    "HUSTOJ will not see the test %s: it has control bytes or is not UTF-8, which "
                    "FPS cannot hold; `judge import` reads it back, and --format hustoj carries it",
                    test->name);
    else if (found.crlf)
        export_note(writer->exported, "HUSTOJ will turn the CRLF line ends of tests into LF");
    return put_file(writer, found.binary ? "test_input_base64" : "test_input", test->name,
                    test->input, error) &&
           put_file(writer, found.binary ? "test_output_base64" : "test_output", test->name,
                    test->answer, error);
}

/* HUSTOJ also judges the sample, so it must be a true test, and whole. */
static void put_sample(FpsWriter *writer, Buf *shown) {
    const ExportProblem *exported = writer->exported;
    const Test *sample = exported->problem->interactor.source ? NULL : exported->sample;
    AUTO(buf_free) Buf answer = {0};
    Error too_long;
    const bool fits = sample &&
                      file_read(sample->input_path, MOST_SAMPLE_BYTES, shown, &too_long) &&
                      file_read(sample->answer_path, MOST_SAMPLE_BYTES, &answer, &too_long) &&
                      xml_legal_prefix(buf_str(shown)) == shown->len &&
                      xml_legal_prefix(buf_str(&answer)) == answer.len;
    if (!fits) {
        buf_truncate(shown, 0);
        buf_truncate(&answer, 0);
    } else if (exported->weighted) {
        export_note(exported,
                    "HUSTOJ will add sample.in, worth 10; delete it there to keep the weights");
    }
    put_field(writer, "sample_input", NULL, buf_str(shown));
    put_field(writer, "sample_output", NULL, buf_str(&answer));
}

/* HUSTOJ replaces this text wherever it stands in the statement, so it must be unique. */
static const char *image_source(const FpsWriter *writer, size_t index) {
    return arena_printf(writer->exported->arena, "figure-%03zu%s", index + 1,
                        path_extension(writer->images.items[index]));
}

static const char *carry_image(Str target, bool image, void *context) {
    FpsWriter *writer = context;
    /* `C:\` and `file:` name what only the author's machine has. */
    const char *colon = str_find(target, ":");
    if (!target.len || str_starts(target, "#") ||
        (colon && colon > target.data + 1 && !str_starts(target, "file:")))
        return NULL;
    AUTO_FREE char *name = markdown_target_name(target);
    AUTO_FREE char *folder = path_folder(writer->statement);
    AUTO_FREE char *path = path_join(folder, name);
    AUTO_FREE char *root = realpath(folder, NULL);
    AUTO_FREE char *real = realpath(path, NULL);
    /* A statement may come from a stranger, and must not send the user's other pictures along. */
    if (image && is_image_name(str_of(name)) && root && real && path_is_under(real, root) &&
        is_file(real)) {
        ARENA_PUSH(writer->exported->arena, &writer->images,
                   arena_strdup(writer->exported->arena, path));
        return image_source(writer, writer->images.count - 1);
    }
    export_note(writer->exported, "left out: %s, which the statement refers to", name);
    return NULL;
}

static bool read_statement(FpsWriter *writer, Buf parts[PART_COUNT], Error *error) {
    const ExportProblem *exported = writer->exported;
    const Bilingual paths = exported->problem->statement;
    AUTO(buf_free) Buf text = {0}, linked = {0};
    writer->statement = bilingual_in(paths, exported->options->lang);
    if (!writer->statement)
        return true;
    if (!streq(paths.en, paths.zh) && writer->statement == paths.en)
        export_note(exported, "left out: the statement in Chinese; --lang chooses");
    else if (!streq(paths.en, paths.zh))
        export_note(exported, "left out: the statement in English; --lang chooses");
    if (!file_read_text(writer->statement, MOST_STATEMENT_BYTES, &text, error))
        return false;
    buf_replace(&text, "\r\n", "\n");
    buf_replace(&text, "\r", "\n");
    markdown_retarget(&linked, buf_str(&text), carry_image, writer);
    markdown_split(buf_str(&linked), parts);
    return true;
}

static void put_markdown(FpsWriter *writer, const char *tag, Str markdown) {
    AUTO(buf_free) Buf html = {0};
    markdown_to_html(&html, markdown, HTML_FOR_EXPORT);
    put_field(writer, tag, NULL, buf_str(&html));
}

static bool put_statement(FpsWriter *writer, Buf parts[PART_COUNT], Error *error) {
    AUTO(buf_free) Buf sample = {0}, hint = {0};
    if (!read_statement(writer, parts, error))
        return false;
    for (size_t i = 0; i < writer->images.count; i++) {
        fputs("<img>", writer->out);
        put_field(writer, "src", NULL, str_of(image_source(writer, i)));
        if (!put_file(writer, "base64", NULL, writer->images.items[i], error))
            return false;
        fputs("</img>\n", writer->out);
    }
    put_markdown(writer, "description", buf_str(&parts[PART_DESCRIPTION]));
    put_markdown(writer, "input", buf_str(&parts[PART_INPUT]));
    put_markdown(writer, "output", buf_str(&parts[PART_OUTPUT]));
    put_sample(writer, &sample);
    /* FPS has room for one sample. The others, and any explanation, lead the hint. */
    const Str samples = buf_str(&parts[PART_SAMPLE]), rest = markdown_after_sample(samples);
    AUTO_FREE char *input =
        xstrndup(str_trim(buf_str(&sample)).data, str_trim(buf_str(&sample)).len);
    const bool shown = sample.len && str_find(str_slice(samples, 0, samples.len - rest.len), input);
    buf_add(&hint, shown ? rest : samples);
    buf_puts(&hint, "\n\n");
    buf_add(&hint, buf_str(&parts[PART_HINT]));
    put_markdown(writer, "hint", buf_str(&hint));
    put_field(writer, "source", NULL, str_trim(buf_str(&parts[PART_SOURCE])));
    return true;
}

/* HUSTOJ keeps whole megabytes. */
static void put_limits(const FpsWriter *writer) {
    const Limits limits = writer->exported->problem->limits;
    const uint64_t megabytes = (limits.memory_bytes + MIB - 1) / MIB;
    fprintf(writer->out, "<time_limit unit=\"s\">%.10g</time_limit>\n", limits.time_ms / 1000.0);
    fprintf(writer->out, "<memory_limit unit=\"mb\">%" PRIu64 "</memory_limit>\n", megabytes);
    if (megabytes * MIB != limits.memory_bytes)
        export_note(writer->exported, "the memory limit is rounded up to %zu MB",
                    (size_t)megabytes);
}

static bool put_item(FpsWriter *writer, Error *error) {
    const ExportProblem *exported = writer->exported;
    const Problem *problem = exported->problem;
    put_field(writer, "title", NULL, str_of(bilingual_in(problem->title, exported->options->lang)));
    put_limits(writer);
    Buf parts[PART_COUNT] = {0};
    bool written = put_statement(writer, parts, error);
    for (StatementPart part = 0; part < PART_COUNT; part++)
        buf_free(&parts[part]);
    for (size_t i = 0; written && i < exported->tests.count; i++)
        written = put_test(writer, &exported->tests.items[i], error);
    for (size_t i = 0; i < exported->code.count; i++) {
        const ExportCode *code = &exported->code.items[i];
        put_field(writer, hustoj_role_name(code->role), code->language, code->text);
    }
    if (problem->input_file || problem->output_file)
        export_note(exported,
                    "FPS cannot ask for file I/O: upload input.name and output.name, which "
                    "--format hustoj writes");
    return written;
}

/* A file's last line, with the hash of all before it, tells our own export from the user's work. */
#define CHECKSUM_LINE "<!-- BLAKE2b-256 of the above: %s -->\n"
enum { CHECKSUM_BYTES = sizeof CHECKSUM_LINE - sizeof "%s" + sizeof(HashHex) - 1 };

static bool is_unedited(const char *path) {
    Error unreadable;
    uint64_t size = 0;
    AUTO_CLOSE int fd = file_open(path, &size, &unreadable);
    if (fd < 0 || size < CHECKSUM_BYTES)
        return fd >= 0 && !size;
    const uint64_t end = size - CHECKSUM_BYTES;
    AUTO(buf_free) Buf block = {0}, last = {0};
    Hash hash;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof hash);
    for (uint64_t at = 0; at < end; at += BLOCK) {
        buf_truncate(&block, 0);
        fd_read_at(fd, at, (size_t)MIN(end - at, BLOCK), &block);
        crypto_generichash_update(&state, (const uint8_t *)block.data, block.len);
    }
    crypto_generichash_final(&state, hash.bytes, sizeof hash);
    AUTO_FREE char *line = xasprintf(CHECKSUM_LINE, hash_hex(hash).text);
    return fd_read_at(fd, end, CHECKSUM_BYTES, &last) && str_is(buf_str(&last), line);
}

static bool keep_if_edited(const ExportProblem *exported, const char *path, Error *error) {
    if (!is_file(path) || is_unedited(path))
        return true;
    const char *ending = path_extension(path), *aside = path;
    for (unsigned number = 1; access(aside, F_OK) == 0; number++)
        aside = arena_printf(exported->arena, "%.*s.kept-%u%s", (int)path_stem(path).len, path,
                             number, ending);
    if (rename(path, aside) != 0)
        return fail_errno(error, "cannot write %s", aside);
    export_note(exported, "the earlier %s may hold work of yours, so it is kept as %s", path,
                aside);
    return true;
}

bool write_fps(const ExportProblem *exported, Error *error) {
    const char *path = exported->options->path;
    struct stat status;
    if (stat(path, &status) == 0 &&
        !(S_ISREG(status.st_mode) && (!status.st_size || is_fps_file(path))))
        return fail_user(error, "%s exists and is no FPS file; give --out another name", path);
    AUTO_FREE char *folder = path_folder(path);
    AUTO(new_file_discard) NewFile file = {0};
    if (!folder_make(folder, error) || !new_file_open(&file, path, error))
        return false;
    /* The version tells a reader which of HUSTOJ's comparers the data was made for. */
    fprintf(file.stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps version=\"%s\">\n<generator "
            "name=\"judge\"/>\n<item>\n",
            exported->problem->rules.comparer == COMPARE_HUSTOJ_2015 ? "1.2" : "1.6");
    if (!put_item(&(FpsWriter){exported, .out = file.stream}, error))
        return false;
    fputs("</item>\n</fps>\n", file.stream);
    Hash hash;
    if (fflush(file.stream) != 0)
        return fail_errno(error, "cannot write %s", path);
    if (!hash_file(file.temporary, &hash, error))
        return false;
    fprintf(file.stream, CHECKSUM_LINE, hash_hex(hash).text);
    return keep_if_edited(exported, path, error) && new_file_commit(&file, error);
}
