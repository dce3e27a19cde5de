#include "formats/package.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/units.h"
#include "base/yaml_write.h"

enum { MOST_TEXT_BYTES = 16 << 20, MOST_LISTED = 12, LONGEST_CONSTANT_NAME = 100 };

static int compare_files(const void *a, const void *b) {
    return strcmp(((const PackageFile *)a)->name, ((const PackageFile *)b)->name);
}

Package package_of(PackageFiles files) {
    if (files.count)
        qsort(files.items, files.count, sizeof *files.items, compare_files);
    return (Package){files.items, files.count, 0};
}

/* What systems and tools leave behind. Kattis tools keep the time limit in a hidden file. */
static bool is_system_file(const char *name) {
    Str rest = str_of(name), part;
    while (str_next(&rest, '/', &part))
        if (str_is(part, "__MACOSX") || str_is(part, "Thumbs.db") ||
            (str_starts(part, ".") && !str_is(part, "..") && !str_is(part, ".timelimit")))
            return true;
    return false;
}

typedef struct {
    Arena *arena;
    const char *root; /* canonical */
    PackageFiles files;
} PackageWalk;

static PackageFile folder_file(const PackageWalk *walk, const char *name, const char *path) {
    AUTO_FREE char *target = realpath(path, NULL);
    if (!target || !path_is_under(target, walk->root))
        return (PackageFile){.name = name, .flaw = MSG("is a link that leaves the package")};
    if (!is_file(target))
        return (PackageFile){.name = name, .flaw = MSG("is not a regular file")};
    return (PackageFile){.name = name, .path = arena_strdup(walk->arena, target)};
}

static Visit add_folder_file(const FolderEntry *entry, void *context, Error *error) {
    PackageWalk *walk = context;
    if (is_system_file(path_base(entry->name)))
        return VISIT_SKIP;
    if (!entry_is_known(entry, error))
        return VISIT_FAILED;
    if (!S_ISDIR(entry->status.st_mode))
        ARENA_PUSH(walk->arena, &walk->files,
                   folder_file(walk, arena_strdup(walk->arena, entry->name), entry->path));
    return VISIT_ENTER;
}

bool package_of_folder(Arena *arena, const char *folder, Package *package, Error *error) {
    AUTO_FREE char *root = realpath(folder, NULL);
    if (!root)
        return fail_errno(error, "cannot read %s", folder);
    PackageWalk walk = {.arena = arena, .root = root};
    const bool walked = folder_visit(root, add_folder_file, &walk, error);
    *package = package_of(walk.files);
    return walked;
}

bool package_of_archive(Arena *arena, const char *file, const char *folder, ArchiveCaps *left,
                        Package *package, Error *error) {
    const ArchiveCaps caps = *left;
    Listing listing;
    if (!unpack_list(arena, file, left, (KnownNames){0}, &listing, error))
        return false;
    if (listing.flaw == FLAW_TOO_BIG || listing.flaw == FLAW_TOO_MANY)
        return fail_user(
            error, "the archive holds more than %s or %s files; unpack it, and import the folder",
            format_size(caps.bytes).text, format_count(caps.files).text);
    if (listing.flaw)
        return fail_user(error, "the archive %p", &(Message){flaw_message(listing.flaw).packed});
    /* Members are unpacked under numbers, so their names never reach the file system. */
    for (size_t i = 0; i < listing.members.count; i++) {
        Member *member = &listing.members.items[i];
        if (member->flaw == FLAW_ENCRYPTED)
            return fail_user(error, "the archive is encrypted; unpack it, and import the folder");
        if (!member->flaw && !member->is_folder && !is_system_file(member->name))
            member->path = arena_printf(arena, "%s/%zu", folder, i);
    }
    if (!unpack_chosen(file, listing.members, error))
        return false;
    PackageFiles files = {0};
    for (size_t i = 0; i < listing.members.count; i++) {
        const Member *member = &listing.members.items[i];
        if (!member->is_folder && !is_system_file(member->name))
            ARENA_PUSH(
                arena, &files,
                (PackageFile){member->name, member->path, .flaw = flaw_message(member->flaw)});
    }
    *package = package_of(files);
    return true;
}

const char *package_name(Package package, size_t index) {
    return package.files[index].name + package.skip;
}

/* The index of the first name that does not sort before `name`. */
static size_t lower_bound(Package package, const char *name) {
    size_t low = 0, high = package.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(package_name(package, middle), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Package package_under(Package package, const char *folder) {
    if (streq(folder, "."))
        return package;
    AUTO_FREE char *first = xasprintf("%s/", folder);
    AUTO_FREE char *past = xasprintf("%s%c", folder, '/' + 1);
    const size_t start = lower_bound(package, first), end = lower_bound(package, past);
    if (start == end)
        return (Package){0};
    return (Package){package.files + start, end - start, package.skip + strlen(first)};
}

static Words top_names(Arena *arena, Package package, bool folders) {
    Words names = {0};
    for (size_t i = 0; i < package.count; i++) {
        const char *name = package_name(package, i);
        const Str top = {name, strcspn(name, "/")};
        const bool repeated = names.count && str_is(top, names.items[names.count - 1]);
        if (package.files[i].path && folders == (name[top.len] == '/') && !repeated)
            ARENA_PUSH(arena, &names, folders ? str_copy(arena, top).data : name);
    }
    words_sort(names);
    return names;
}

Words package_files(Arena *arena, Package package) {
    return top_names(arena, package, false);
}

Words package_folders(Arena *arena, Package package) {
    return top_names(arena, package, true);
}

static PackageFile *file_named(Package package, const char *name) {
    const size_t at = lower_bound(package, name);
    const bool found = at < package.count && streq(package_name(package, at), name);
    return found && package.files[at].path ? &package.files[at] : NULL;
}

const char *package_find(Package package, const char *name) {
    const PackageFile *file = file_named(package, name);
    return file ? file->path : NULL;
}

const char *package_take(Package package, const char *name) {
    PackageFile *file = file_named(package, name);
    if (!file)
        return NULL;
    file->taken = true;
    return file->path;
}

void package_take_all(Package package) {
    for (size_t i = 0; i < package.count; i++)
        package.files[i].taken = true;
}

bool package_text(Arena *arena, Package package, const char *name, Str *text, Error *error) {
    AUTO(buf_free) Buf decoded = {0};
    const char *path = package_take(package, name);
    if (path && !file_read_text(path, MOST_TEXT_BYTES, &decoded, error))
        return fail_within(error, "%s", name);
    *text = str_copy(arena, buf_str(&decoded));
    return true;
}

/* `name` or `name.variant`. */
static const char *constant_value(const Yaml *constants, Str reference) {
    AUTO_FREE char *name = xstrndup(reference.data, reference.len);
    char *dot = strchr(name, '.');
    if (dot)
        *dot = '\0';
    const Yaml *value = yaml_get(constants, name);
    if (value && value->kind == YAML_MAP)
        value = yaml_get(value, dot ? dot + 1 : "value");
    return value && value->kind == YAML_SCALAR ? value->text : NULL;
}

Str fill_constants(Arena *arena, Str text, const Yaml *constants) {
    if (!constants)
        return text;
    AUTO(buf_free) Buf filled = {0};
    for (size_t at = 0; at < text.len; at++) {
        const Str name = str_slice(text, at + 2, LONGEST_CONSTANT_NAME);
        const bool opens = str_is(str_slice(text, at, 2), "{{") && filled.len < MOST_TEXT_BYTES;
        const char *end = opens ? str_find(name, "}}") : NULL;
        const char *value =
            end ? constant_value(constants, (Str){name.data, (size_t)(end - name.data)}) : NULL;
        buf_add(&filled, value ? str_of(value) : str_slice(text, at, 1));
        at = value ? (size_t)(end - text.data) + 1 : at;
    }
    return str_copy(arena, buf_str(&filled));
}

static const Yaml *without_empty_keys(Arena *arena, const Yaml *node) {
    if (!node->count)
        return node;
    Yaml *copy = yaml_new(arena, node->kind, node->count);
    copy->place = node->place;
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == YAML_LIST)
            yaml_append(copy, without_empty_keys(arena, node->items[i]));
        else if (node->items[i]->kind != YAML_NULL)
            yaml_put(arena, copy, node->keys[i]->text, without_empty_keys(arena, node->items[i]));
    }
    return copy;
}

bool package_yaml(Arena *arena, Package package, const char *name, const Yaml *constants,
                  const Yaml **map, Error *error) {
    *map = NULL;
    Str text = {0};
    if (!package_text(arena, package, name, &text, error))
        return false;
    const PackageFile *file = file_named(package, name);
    if (!file)
        return true;
    const Yaml *root = yaml_parse(arena, file->name, fill_constants(arena, text, constants), error);
    if (!root)
        return false;
    *map = without_empty_keys(arena, root);
    return root->kind == YAML_NULL || yaml_expect(root, YAML_MAP, "keys and values", error);
}

/* How many files from `at` on lie in one folder at the top of the view, if none was taken. */
static size_t untouched_folder(Package package, size_t at) {
    const char *name = package_name(package, at);
    const size_t length = strcspn(name, "/") + 1;
    if (!name[length - 1] || (at && strncmp(package_name(package, at - 1), name, length) == 0))
        return 0;
    size_t end = at;
    for (; end < package.count && strncmp(package_name(package, end), name, length) == 0; end++)
        if (package.files[end].taken || package.files[end].flaw.packed)
            return 0;
    return end - at;
}

/* Several files are listed by their folder. */
static Message add_to_list(Arena *arena, Message list, const char *name, size_t files) {
    const Message item =
        files > 1 ? message_new(arena, "%.*s/ (%zu files)", (int)strcspn(name, "/"), name, files)
                  : message_of_text(arena, name);
    return list.packed ? message_new(arena, "%p, %p", &list, &item) : item;
}

void package_list_rest(Arena *arena, Package package, FormatNotes *notes) {
    Message list = {0};
    size_t listed = 0, unlisted = 0;
    for (size_t i = 0; i < package.count; i++) {
        const PackageFile *file = &package.files[i];
        const char *name = package_name(package, i);
        const size_t folder = untouched_folder(package, i);
        if (file->taken)
            continue;
        if (file->flaw.packed)
            ARENA_PUSH(arena, notes, message_new(arena, "left out: %s %p", name, &file->flaw));
        else if (listed++ >= MOST_LISTED)
            unlisted += MAX(folder, 1);
        else
            list = add_to_list(arena, list, name, folder);
        i += folder ? folder - 1 : 0;
    }
    if (unlisted)
        list = message_new(arena, "%p and %zu more", &list, unlisted);
    if (list.packed)
        ARENA_PUSH(arena, notes, message_new(arena, "left out: %p", &list));
    package_take_all(package);
}
