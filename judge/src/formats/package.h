/* The files of a folder or an archive, by name. Readers reach files only through this list, so no
 * name inside a package can lead out of it, and what they did not take can be reported. */
#pragma once

#include "archive/archive.h"
#include "base/yaml.h"
#include "formats/notes.h"

typedef struct {
    const char *name; /* with `/` between its parts */
    const char *path; /* its content; NULL if it has a flaw */
    Message flaw;     /* completes "NAME ..." */
    bool taken;
} PackageFile;

typedef VEC(PackageFile) PackageFiles;

/* A view of one folder of the list. The zero value is an empty package. */
typedef struct {
    PackageFile *files; /* sorted by name */
    size_t count;
    size_t skip; /* the length of the folder's own path, which every name starts with */
} Package;

/* Sorts the files in place. */
Package package_of(PackageFiles files);
/* Links are followed only while they stay inside the folder. */
bool package_of_folder(Arena *arena, const char *folder, Package *package, Error *error);
/* Unpacks into `folder`, which exists, and takes what it unpacked off `left`. An archive that is
 * damaged as a whole or outgrows `left` is the user's error; a bad member only has a flaw. */
bool package_of_archive(Arena *arena, const char *file, const char *folder, ArchiveCaps *left,
                        Package *package, Error *error);

/* Relative to the view. */
const char *package_name(Package package, size_t index);
/* `folder` has no final slash; "." is the package itself. */
Package package_under(Package package, const char *folder);
/* The names of the files or the folders at the top of the view, in natural order. */
Words package_files(Arena *arena, Package package);
Words package_folders(Arena *arena, Package package);

/* The path of a file's content; NULL if it is absent or has a flaw. */
const char *package_find(Package package, const char *name);
/* The same, and the file counts as carried over. */
const char *package_take(Package package, const char *name);
void package_take_all(Package package);
/* Takes a text file, as UTF-8. An absent file gives an empty text. */
bool package_text(Arena *arena, Package package, const char *name, Str *text, Error *error);
/* Replaces each `{{name}}` and `{{name.variant}}` that `constants`, a map or NULL, defines. */
Str fill_constants(Arena *arena, Str text, const Yaml *constants);
/* Takes a file that holds a YAML map, with `constants` filled in. As for the judges that write
 * these, a key with no value is absent. An absent file gives NULL. */
bool package_yaml(Arena *arena, Package package, const char *name, const Yaml *constants,
                  const Yaml **map, Error *error);
/* Adds sentences that name the files which nobody took, and takes them. */
void package_list_rest(Arena *arena, Package package, FormatNotes *notes);
