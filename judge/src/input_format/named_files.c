#include "input_format/named_files.h"

#include "base/file.h"

enum { LONGEST_NAME = 200, MOST_FOLDERS_IN_NAME = 4 };

NamedFile named_file_of(const char *name, Str bytes) {
    return (NamedFile){name, .bytes = bytes, .size = bytes.len, .hash = hash_bytes(bytes)};
}

const NamedFile *named_files_find(const NamedFiles *files, const char *name) {
    for (size_t i = 0; files && i < files->count; i++)
        if (streq(files->items[i].name, name))
            return &files->items[i];
    return NULL;
}

void named_files_hash(Hasher *hasher, const char *key, const NamedFiles *files) {
    if (!files)
        return;
    hasher_text(hasher, key);
    hasher_number(hasher, files->count);
    for (size_t i = 0; i < files->count; i++) {
        hasher_text(hasher, files->items[i].name);
        hasher_hash(hasher, files->items[i].hash);
        if (files->items[i].binary)
            hasher_text(hasher, "binary");
    }
}

static bool lies_under(const char *name, const char *folder) {
    return starts_with(name, folder) && name[strlen(folder)] == '/';
}

static bool check_name(const NamedFiles *files, const char *name, Place place, Error *error) {
    size_t folders = 0;
    for (const char *at = name; *at; at++)
        folders += *at == '/';
    if (!path_stays_inside(name) || strlen(name) > LONGEST_NAME || folders > MOST_FOLDERS_IN_NAME)
        return fail_at(error, place,
                       "expected a short name inside the program's folder, such as in.txt, found "
                       "`%.80s`",
                       name);
    for (size_t i = 0; i < files->count; i++) {
        const char *other = files->items[i].name;
        if (streq(name, other) || lies_under(name, other) || lies_under(other, name))
            return fail_at(error, place, "`%s` clashes with the file `%s`; rename one", name,
                           other);
    }
    return true;
}

static bool read_source(Arena *arena, const Yaml *node, NamedFile *file, Error *error) {
    AUTO_FREE char *folder = path_folder(node->place.file);
    file->stated = node->text;
    file->path = arena_take(arena, path_join(folder, node->text));
    if (!is_file(file->path))
        return fail_at(error, node->place,
                       "expected a file, and %s is not one; to state the content itself, write "
                       "{text: ...}",
                       file->path);
    AUTO_CLOSE int fd = file_open(file->path, &file->size, error);
    if (fd >= 0 && file->size > MOST_FOLDER_BYTES)
        return fail_at(error, node->place, "expected a file of at most %d MB, and %s is larger",
                       MOST_FOLDER_BYTES >> 20, file->path);
    return (fd >= 0 && hash_file(file->path, &file->hash, error)) ||
           fail_within(error, "%s:%u:%u", node->place.file, node->place.line, node->place.column);
}

static bool read_content(Arena *arena, const Yaml *node, NamedFile *file, Error *error) {
    const Yaml *text = yaml_get(node, "text");
    if (node->kind == YAML_MAP &&
        !yaml_check_keys(node, (const char *const[]){"text", NULL}, error))
        return false;
    if (!text)
        return yaml_expect(node, YAML_SCALAR, N_("a file's path, or {text: ...}"), error) &&
               read_source(arena, node, file, error);
    *file = named_file_of(file->name, str_of(text->text));
    return text->kind == YAML_NULL || yaml_expect(text, YAML_SCALAR, "text", error);
}

bool named_files_read(Arena *arena, const Yaml *node, bool given, const NamedFiles **files,
                      Error *error) {
    if (!node)
        return true;
    if (node->count > MOST_NAMED_FILES)
        return fail_at(error, node->place, "expected at most %d files", MOST_NAMED_FILES);
    NamedFiles *own = ARENA_NEW(arena, NamedFiles, 1);
    const bool is_map = node->kind == YAML_MAP, several = is_map || node->kind == YAML_LIST;
    for (size_t i = 0; i < (several ? node->count : 1); i++) {
        const Yaml *item = several ? node->items[i] : node, *name = is_map ? node->keys[i] : item;
        if (!yaml_expect(name, YAML_SCALAR, N_("files, such as {in.txt: data/a.txt}"), error))
            return false;
        NamedFile file = {.name = given && !is_map ? path_base(name->text) : name->text};
        const bool has_content = given || (is_map && item->kind != YAML_NULL);
        if (!check_name(own, file.name, name->place, error) ||
            (has_content && !read_content(arena, item, &file, error)))
            return false;
        file.place = name->place;
        ARENA_PUSH(arena, own, file);
    }
    *files = own;
    return true;
}
