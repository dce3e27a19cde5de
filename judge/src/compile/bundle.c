#include "compile/bundle.h"

#include <strings.h>

#include "base/file.h"
#include "compile/declared_encoding.h"
#include "compile/java_names.h"
#include "source/c_tokens.h"

enum { MOST_HEADER_BYTES = 4 << 20 };

typedef struct {
    Arena *arena;
    const Submission *submission;
    BundleOptions options;
    const char *root;
    Bundle *bundle;
    Error *error;
} Bundler;

static bool add_file(Bundler *bundler, const char *path, const char *name, bool source) {
    Bundle *bundle = bundler->bundle;
    const uint64_t most = source ? 2 * bundler->options.most_bytes + 2 : MOST_HEADER_BYTES;
    uint64_t size;
    AUTO_CLOSE int fd = file_open(path, &size, bundler->error);
    AUTO(buf_free) Buf raw = {0}, text = {0};
    if (fd < 0)
        return false;
    if (!fd_read_at(fd, 0, (size_t)MIN(size, most), &raw))
        return fail_system(bundler->error, "cannot read %s", path);
    BundleFile file = {.name = name, .compiled = source};
    file.record = (SourceRecord){.name = name, .hash = hash_bytes(buf_str(&raw))};
    if (size > most && !hash_file(path, &file.record.hash, bundler->error))
        return false;
    if (size <= most)
        file.record.encoding = text_decode(&text, buf_str(&raw));
    else if (!source)
        buf_printf(&text, "#error this header has more than %d bytes\n", MOST_HEADER_BYTES);
    file.record.text = file.text = str_copy(bundler->arena, buf_str(&text));
    if (file.record.encoding != ENCODING_UTF8 && !bundle->language->c_family)
        follow_declared_encoding(bundler->arena, bundler->options.wrapper, buf_str(&raw), &text,
                                 &file);
    if (source) {
        bundle->code_bytes += size;
        const uint64_t bytes = size <= most ? MIN(size, text.len) : size;
        bundle->text_bytes += bytes;
        bundle->longest_bytes = MAX(bundle->longest_bytes, bytes);
    }
    ARENA_PUSH(bundler->arena, &bundle->files, file);
    return true;
}

static const char *name_under_root(const Bundler *bundler, const char *path) {
    const char *root = bundler->submission->root;
    const char *name = root && path_is_under(path, root) ? path + strlen(root) : path_base(path);
    name += strspn(name, "/");
    return arena_strdup(bundler->arena, path_stays_inside(name) ? name : path_base(path));
}

/* `header` as seen from the file `from`, without dots; NULL if that leaves the build folder. */
static const char *resolve(Arena *arena, const char *from, Str header) {
    AUTO(buf_free) Buf path = {0};
    buf_add(&path, (Str){from, (size_t)(path_base(from) - from)});
    if (str_starts(header, "/") || !header.len || memchr(header.data, '\0', header.len))
        return NULL;
    for (Str part; str_next(&header, '/', &part);) {
        if (str_is(part, "..")) {
            if (!path.len)
                return NULL;
            buf_truncate(&path, path.len - 1);
            buf_truncate(&path, (size_t)(path_base(path.data) - path.data));
        } else if (part.len && !str_is(part, ".")) {
            buf_add(&path, part);
            buf_puts(&path, header.len ? "/" : "");
        }
    }
    return path_stays_inside(buf_str(&path).data) ? arena_strdup(arena, path.data) : NULL;
}

/* Only headers, and only real ones: a link to an answer or to another hand-in is not copied. */
static bool may_include(const Bundler *bundler, const char *path) {
    static const char *const extensions[] = {".h",   ".hpp", ".hh",  ".hxx",
                                             ".h++", ".inl", ".inc", ".tpp"};
    if (!is_file(path) || bundler->options.trusted)
        return is_file(path);
    AUTO_FREE char *real = realpath(path, NULL), *root = realpath(bundler->root, NULL);
    for (size_t i = 0; real && root && i < COUNT_OF(extensions); i++)
        if (strcasecmp(path_extension(real), extensions[i]) == 0)
            return path_is_under(real, root);
    return false;
}

/* An IDE finds a header in any folder of its project, and in any case. */
static const char *find_in_project(const Bundler *bundler, const char *name) {
    const Words headers = bundler->submission->headers;
    const char *found = NULL;
    for (size_t i = 0; i < headers.count; i++) {
        if (strcasecmp(path_base(headers.items[i]), path_base(name)) != 0)
            continue;
        if (found)
            return NULL;
        found = headers.items[i];
    }
    return found;
}

static const ProvidedFile *provided_named(const Bundler *bundler, const char *path) {
    const ProvidedFiles *provided = &bundler->options.provided;
    for (size_t i = 0; i < provided->count; i++) {
        const ProvidedFile *file = &provided->items[i];
        if (file->c_family && strcasecmp(file->name, path_base(path)) == 0)
            return file;
    }
    return NULL;
}

/* Makes an #include of `name` reach `target`, which is then not also compiled alone. */
static void add_forward(Bundler *bundler, const char *name, const char *target) {
    Bundle *bundle = bundler->bundle;
    bool known = false;
    for (size_t i = 0; i < bundle->provided.count; i++) {
        bundle->provided.items[i].compiled &= !streq(bundle->provided.items[i].name, target);
        known |= streq(bundle->provided.items[i].name, name);
    }
    if (known)
        return;
    AUTO(buf_free) Buf text = {0};
    buf_puts(&text, "#include \"");
    for (const char *at = name; (at = strchr(at, '/')); at++)
        buf_puts(&text, "../");
    buf_printf(&text, "%s\"\n", target);
    ARENA_PUSH(bundler->arena, &bundle->provided,
               (BundleFile){.name = name, .text = str_copy(bundler->arena, buf_str(&text))});
}

/* False unless `name` stands for a provided file. */
static bool lead_to_provided(Bundler *bundler, const char *name) {
    const ProvidedFile *file = name ? provided_named(bundler, name) : NULL;
    if (file && !streq(name, bundler->bundle->files.items[0].name))
        add_forward(bundler, name, arena_printf(bundler->arena, PROVIDED_FOLDER "%s", file->name));
    return file != NULL;
}

static bool add_header(Bundler *bundler, size_t from, Str header) {
    Bundle *bundle = bundler->bundle;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the main source is always in `files`
    const char *name = resolve(bundler->arena, bundle->files.items[from].name, header);
    if (!name || lead_to_provided(bundler, name))
        return true;
    for (size_t i = 0; i < bundle->files.count; i++) {
        if (streq(bundle->files.items[i].name, name)) {
            /* A source that another includes is not also compiled alone. */
            bundle->files.items[i].compiled &= i == 0;
            return true;
        }
    }
    AUTO_FREE char *beside = path_join(bundler->root, name);
    const char *path = is_file(beside) ? beside : find_in_project(bundler, name);
    if (!path || !may_include(bundler, path))
        return true;
    bundle->overfull = bundle->files.count >= MOST_BUNDLE_FILES;
    return bundle->overfull || add_file(bundler, path, name, false);
}

static bool add_headers_of(Bundler *bundler, size_t index) {
    Tokenizer tokenizer = {.source = bundler->bundle->files.items[index].text};
    Token token;
    for (size_t seen = 0; token_next(&tokenizer, &token); seen += token.kind != TOKEN_COMMENT) {
        if (token.kind != TOKEN_HEADER || token.text.len < 2)
            continue;
        const Str header = str_slice(token.text, 1, token.text.len - 2);
        const bool system = token.text.data[0] == '<';
        if (system && index == 0 && seen == 2)
            bundler->bundle->first_header = str_copy(bundler->arena, header).data;
        if (system && lead_to_provided(bundler, resolve(bundler->arena, "", header)))
            continue;
        if ((!system || bundler->options.trusted) && !add_header(bundler, index, header))
            return false;
    }
    return true;
}

/* Of `grader.c` and `grader.cpp`, a program gets the one in its own language. */
static bool suits(const Bundler *bundler, const ProvidedFile *file) {
    const Language *language = bundler->bundle->language;
    if (!file->language || streq(file->language, language->name))
        return file->language || language->c_family;
    const ProvidedFiles all = bundler->options.provided;
    const size_t stem = strlen(file->name) - strlen(path_extension(file->name));
    for (const ProvidedFile *other = all.items; other < all.items + all.count; other++)
        if (other->language && streq(other->language, language->name) &&
            strncmp(other->name, file->name, stem) == 0 && other->name[stem] == file->name[stem])
            return false;
    return file->c_family && language->c_family;
}

/* Outside C and C++ files find each other by name, so they lie beside the main source. */
static void add_provided(Bundler *bundler) {
    Bundle *bundle = bundler->bundle;
    const char *main = bundle->files.items[0].name;
    const char *folder = bundle->language->c_family
                             ? PROVIDED_FOLDER
                             : arena_copy(bundler->arena, main, (size_t)(path_base(main) - main));
    for (size_t i = 0; i < bundler->options.provided.count; i++) {
        const ProvidedFile *file = &bundler->options.provided.items[i];
        if (!suits(bundler, file))
            continue;
        const char *name = arena_printf(bundler->arena, "%s%s", folder, file->name);
        ARENA_PUSH(bundler->arena, &bundle->provided,
                   (BundleFile){.name = name, .text = file->text, .compiled = file->language});
        if (!file->c_family && strncasecmp(file->name, "main.", 5) == 0)
            bundle->entry = name;
        for (size_t k = 1; k < bundle->files.count; k++)
            bundle->files.items[k].compiled &=
                strcasecmp(path_base(bundle->files.items[k].name), file->name) != 0;
    }
}

/* The student's file that provided code includes as `name`. A lone source may have any name. */
static BundleFile *included_by_provided(const Bundler *bundler, const char *name) {
    Bundle *bundle = bundler->bundle;
    for (size_t i = 0; i < bundle->files.count; i++)
        if (strcasecmp(path_base(bundle->files.items[i].record.name), name) == 0)
            return &bundle->files.items[i];
    return !bundler->submission->others.count &&
                   str_among(str_of(path_extension(name)), ".c .cc .cpp .cxx")
               ? bundle->files.items
               : NULL;
}

/* Provided code may include a header, or even the source, that the student writes. */
static bool add_headers_of_provided(Bundler *bundler, Str text) {
    Tokenizer tokenizer = {.source = text};
    for (Token token; token_next(&tokenizer, &token);) {
        if (token.kind != TOKEN_HEADER || token.text.len < 2)
            continue;
        const Str header = str_slice(token.text, 1, token.text.len - 2);
        const bool system = token.text.data[0] == '<';
        const char *name = resolve(bundler->arena, system ? "" : PROVIDED_FOLDER, header);
        if (!name || lead_to_provided(bundler, name) || system)
            continue;
        if (!included_by_provided(bundler, path_base(name)) &&
            !add_header(bundler, 0, str_of(path_base(name))))
            return false;
        BundleFile *file = included_by_provided(bundler, path_base(name));
        if (file && !streq(file->name, name))
            add_forward(bundler, name, file->name);
        if (file)
            file->compiled = false;
    }
    return true;
}

static void add_whole_lines(Buf *out, Str text) {
    buf_add(out, text);
    buf_end_line(out);
}

/* A compiler quotes a line from the file that #line names, so that must hold no wrapper. */
#define PLAIN_COPY_FOLDER "handed-in/"

static void wrap(Arena *arena, Bundle *bundle, const Wrapper *wrapper) {
    BundleFile *file = &bundle->files.items[0];
    const bool marked = bundle->language->c_family;
    AUTO(buf_free) Buf text = {0};
    buf_puts(&text, marked ? "#line 1 \"code-before\"\n" : "");
    add_whole_lines(&text, wrapper->before);
    for (size_t i = 0; !marked && i < text.len; i++)
        bundle->lines_before += text.data[i] == '\n';
    bundle->has_plain_copy = marked;
    if (marked)
        buf_printf(&text, "#line 1 \"" PLAIN_COPY_FOLDER "%s\"\n",
                   strpbrk(file->name, "\"\\\n") ? "main" : file->name);
    add_whole_lines(&text, file->text);
    buf_puts(&text, marked ? "\n#line 1 \"code-after\"\n" : "");
    add_whole_lines(&text, wrapper->after);
    file->text = str_copy(arena, buf_str(&text));
}

bool bundle_gather(Arena *arena, const Submission *submission, BundleOptions options,
                   Bundle *bundle, Error *error) {
    *bundle = (Bundle){.language = submission->language};
    AUTO_FREE char *folder = path_folder(submission->path);
    const char *root = submission->root ? submission->root : folder;
    Bundler bundler = {arena, submission, options, root, bundle, error};
    const char *name = submission->name ?: name_under_root(&bundler, submission->path);
    if (!add_file(&bundler, submission->path, name, true))
        return false;
    /* One name for every lone source: equal programs then share a build, whatever their names. But
     * provided code outside C and C++ imports the student's by its name. */
    bool imported = false;
    for (size_t i = 0; i < options.provided.count && !bundle->language->c_family; i++)
        imported |= suits(&bundler, &options.provided.items[i]);
    if (!submission->others.count && !imported)
        bundle->files.items[0].name =
            arena_printf(arena, "%.*smain%s", (int)(path_base(name) - name), name,
                         bundle->language->extensions.items[0]);
    for (size_t i = 0; i < submission->others.count; i++) {
        const char *path = submission->others.items[i];
        if (!add_file(&bundler, path, name_under_root(&bundler, path), true))
            return false;
    }
    if (options.wrapper)
        wrap(arena, bundle, options.wrapper);
    const bool java = words_contain(bundle->language->extensions, ".java");
    if (java)
        java_name_files(arena, bundle->files);
    bundle->entry = bundle->files.items[0].name;
    add_provided(&bundler);
    bundle->main_class =
        java ? java_main_class(arena, bundle->files, bundle->provided, bundle->entry) : NULL;
    for (size_t i = 0; bundle->language->c_family && i < options.provided.count; i++)
        if (suits(&bundler, &options.provided.items[i]) &&
            !add_headers_of_provided(&bundler, options.provided.items[i].text))
            return false;
    for (size_t i = 0; bundle->language->c_family && i < bundle->files.count; i++)
        if (!add_headers_of(&bundler, i))
            return false;
    return true;
}

const BundleFile *bundle_file_at(const Bundle *bundle, Str path) {
    AUTO(arena_free) Arena arena = {0};
    const bool absolute = str_starts(path, "/");
    const char *name = resolve(&arena, "", str_slice(path, absolute, SIZE_MAX));
    const BundleFile *best = NULL;
    for (size_t i = 0; name && i < bundle->files.count; i++) {
        const BundleFile *file = &bundle->files.items[i];
        if (!ends_with(name, file->name) || (best && strlen(best->name) > strlen(file->name)))
            continue;
        const char *above = arena_copy(&arena, name, strlen(name) - strlen(file->name));
        const bool in_build = absolute && ends_with(above, "/") && !strstr(above, "include/") &&
                              !ends_with(above, PROVIDED_FOLDER);
        if (!*above || in_build || streq(above, PLAIN_COPY_FOLDER))
            best = file;
    }
    return best;
}

static bool write_under(const char *folder, const char *name, Str text, Error *error) {
    AUTO_FREE char *path = path_join(folder, name), *parent = path_folder(path);
    return (!strchr(name, '/') || folder_make(parent, error)) && file_create(path, text, error);
}

static bool is_replaced(const Bundle *bundle, const BundleFile *file) {
    for (size_t i = 0; i < bundle->provided.count; i++)
        if (streq(bundle->provided.items[i].name, file->name))
            return true;
    return false;
}

bool bundle_write(const Bundle *bundle, const char *folder, Error *error) {
    const BundleFile *files = bundle->files.items;
    for (size_t i = 0; i < bundle->files.count; i++)
        if (!is_replaced(bundle, &files[i]) &&
            !write_under(folder, files[i].name, files[i].text, error))
            return false;
    for (size_t i = 0; i < bundle->provided.count; i++)
        if (!write_under(folder, bundle->provided.items[i].name, bundle->provided.items[i].text,
                         error))
            return false;
    AUTO_FREE char *copy = xasprintf(PLAIN_COPY_FOLDER "%s", files->name);
    return !bundle->has_plain_copy || write_under(folder, copy, files->record.text, error);
}

void bundle_shift_lines(const Bundle *bundle, Str message, Buf *out) {
    const char *mark = bundle->lines_before ? bundle->language->line_mark : NULL;
    AUTO_FREE char *own = xasprintf("%s:", path_base(bundle->files.items[0].name));
    if (bundle->lines_before && bundle->main_class) /* its file is named after its class */
        mark = own;
    for (const char *hit; mark && *mark && (hit = str_find(message, mark));) {
        size_t at = (size_t)(hit - message.data) + strlen(mark), line = 0;
        buf_add(out, str_slice(message, 0, at));
        const size_t digits_at = at;
        for (; at < message.len && is_digit(message.data[at]); at++)
            line = line * 10 + (size_t)(message.data[at] - '0');
        if (at > digits_at)
            buf_printf(out, "%zu", line - MIN(line, bundle->lines_before));
        message = str_slice(message, at, SIZE_MAX);
    }
    buf_add(out, message);
}

void bundle_translate(const Bundle *bundle, Str message, Buf *out) {
    AUTO(buf_free) Buf shifted = {0};
    bundle_shift_lines(bundle, message, &shifted);
    if (bundle->has_plain_copy)
        buf_replace(&shifted, PLAIN_COPY_FOLDER, "");
    const BundleFile *file = &bundle->files.items[0];
    Str rest = buf_str(&shifted);
    /* Whole names only: `domain.count` holds `main.c`. */
    for (const char *hit; (hit = str_find(rest, file->name));) {
        const size_t at = (size_t)(hit - rest.data), end = at + strlen(file->name);
        const size_t folder = MIN(at, strlen(PROVIDED_FOLDER));
        const bool whole = (!at || strchr(" \n\"/", hit[-1])) &&
                           !str_is(str_slice(rest, at - folder, folder), PROVIDED_FOLDER) &&
                           (end == rest.len || strchr(":\"(,", rest.data[end]));
        buf_add(out, str_slice(rest, 0, at));
        buf_puts(out, whole ? file->record.name : file->name);
        rest = str_slice(rest, end, SIZE_MAX);
    }
    buf_add(out, rest);
}
