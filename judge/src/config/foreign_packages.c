#include "config/foreign_packages.h"

#include <fnmatch.h>

#include "base/file.h"

typedef struct {
    const char *pattern, *judge;
    bool imported; /* `judge import` reads it */
} SettingsFile;

static const SettingsFile settings_files[] = {
    {"problem.conf", "UOJ", false}, {"init.yml", "DMOJ", false},
    {"data.yml", "SYZOJ", false},   {"spj_*.c*", "SYZOJ", false},
    {"*.cdf", "LemonLime", true},   {"task.yaml", "CMS", false},
    {"config.yaml", "Hydro", true}, {"config.yml", "Luogu or Hydro", true},
    {"checker.cpp", "Luogu", true}, {"interactive_lib.cpp", "Luogu", true},
    {"[stu]pj.c*", "HUSTOJ", true}, {"interactor.c*", "HUSTOJ", true},
    {"input.name", "HUSTOJ", true}, {"output.name", "HUSTOJ", true},
};

static const SettingsFile *settings_file_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(settings_files); i++)
        if (fnmatch(settings_files[i].pattern, name, FNM_PERIOD | FNM_CASEFOLD) == 0)
            return &settings_files[i];
    return NULL;
}

const char *unread_settings_judge(const char *file_name) {
    const SettingsFile *file = settings_file_named(file_name);
    return file && !file->imported ? file->judge : NULL;
}

bool fail_unread_settings(const char *file_name, Error *error) {
    return fail_user(
        error,
        "%s holds settings for %s, which this judge does not read. Put a problem.yaml "
        "beside the tests (NAME.in and NAME.out), state the limits, points and checker "
        "in it, and use that folder as the problem",
        file_name, unread_settings_judge(file_name));
}

bool check_bare_folder(Arena *arena, const char *folder, Error *error) {
    Words names = {0};
    if (!folder_list(folder, arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (unread_settings_judge(names.items[i]))
            return fail_unread_settings(names.items[i], error) || fail_within(error, "%s", folder);
    for (size_t i = 0; i < names.count; i++) {
        const SettingsFile *file = settings_file_named(names.items[i]);
        if (file)
            return fail_user(error,
                             "%s holds %s, as data for %s does, and judging by the tests alone "
                             "would ignore it. Run `judge import %s --out DIR`, or put a "
                             "problem.yaml beside the tests",
                             folder, names.items[i], file->judge, folder);
    }
    return true;
}
