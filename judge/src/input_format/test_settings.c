#include "input_format/test_settings.h"

bool full_points_read(const Yaml *node, double *points, Error *error) {
    return yaml_number(node, 1e-6, 1e9, points, error);
}

static bool read_command(Arena *arena, const Yaml *map, TestSettings *settings, Error *error) {
    enum { MOST_ARGUMENTS = 1000, MOST_ARGUMENT_BYTES = 64 * KIB };
    const Yaml *args = yaml_get(map, "args"), *status = yaml_get(map, "exit");
    if (args) {
        Words *words = ARENA_NEW(arena, Words, 1);
        if (!yaml_words(arena, args, words, error))
            return false;
        size_t bytes = 0;
        for (size_t i = 0; i < words->count; i++)
            bytes += strlen(words->items[i]) + 1;
        if (words->count > MOST_ARGUMENTS || bytes > MOST_ARGUMENT_BYTES)
            return fail_at(error, args->place, "expected at most %d arguments, of %d bytes in all",
                           MOST_ARGUMENTS, MOST_ARGUMENT_BYTES);
        settings->args = words;
    }
    int64_t code = settings->exit_status;
    if (!yaml_integer(status, 0, UINT8_MAX, &code, error))
        return false;
    settings->exit_status = (int)code;
    settings->checks_exit |= status != NULL;
    return named_files_read(arena, yaml_get(map, "given"), true, &settings->given, error) &&
           named_files_read(arena, yaml_get(map, "writes"), false, &settings->writes, error);
}

static bool read_memory(const Yaml *node, bool *clean, Error *error) {
    int choice = *clean;
    if (node && is_digit(node->text[0]))
        return fail_at(error, node->place,
                       "expected `clean` or `unchecked`; the key for a limit is `memory_limit`");
    if (!yaml_choice(node, (const char *const[]){"unchecked", "clean", NULL}, &choice, error))
        return false;
    *clean = choice;
    return true;
}

bool test_settings_read(Arena *arena, const Yaml *map, TestSettings *settings, Error *error) {
    if (!read_memory(yaml_get(map, "memory"), &settings->clean_memory, error))
        return false;
    const Yaml *node = yaml_get(map, "checker_arguments");
    if (node) {
        Words *arguments = ARENA_NEW(arena, Words, 1);
        if (!yaml_words(arena, node, arguments, error))
            return false;
        settings->checker_arguments = arguments;
    }
    return read_command(arena, map, settings, error) &&
           full_points_read(yaml_get(map, "full_points"), &settings->full_points, error) &&
           yaml_duration(yaml_get(map, "time_limit"), &settings->time_ms, error) &&
           yaml_size(yaml_get(map, "memory_limit"), MIB, &settings->memory_bytes, error);
}

TestSettings test_settings_for_other_input(Arena *arena, TestSettings settings) {
    if (!test_settings_for_command(&settings))
        return settings;
    settings.args = settings.args ?: ARENA_NEW(arena, Words, 1);
    settings.checks_exit = settings.supplied = settings.any_output = false;
    settings.exit_status = 0;
    settings.regex = NULL;
    if (settings.writes) {
        NamedFiles *names = ARENA_NEW(arena, NamedFiles, 1);
        for (size_t i = 0; i < settings.writes->count; i++)
            ARENA_PUSH(arena, names, (NamedFile){.name = settings.writes->items[i].name});
        settings.writes = names;
    }
    return settings;
}

static void hash_call(Hasher *hasher, const TestSettings *settings) {
    if (settings->args && settings->args->count) {
        hasher_text(hasher, "args");
        hasher_words(hasher, *settings->args);
    }
    named_files_hash(hasher, "given", settings->given);
}

Hash test_settings_call_hash(const TestSettings *settings) {
    Hasher hasher;
    hasher_start(&hasher, "call");
    hash_call(&hasher, settings);
    return hasher_finish(&hasher);
}

void test_settings_hash(Hasher *hasher, const TestSettings *settings) {
    if (settings->clean_memory)
        hasher_text(hasher, "clean memory");
    if (test_settings_for_command(settings)) {
        hash_call(hasher, settings);
        named_files_hash(hasher, "writes", settings->writes);
        hasher_number(hasher, settings->checks_exit ? (uint64_t)settings->exit_status + 1 : 0);
        hasher_number(hasher, settings->any_output);
        hasher_text(hasher, settings->regex);
    }
    if (settings->checker_arguments) {
        hasher_text(hasher, "checker_arguments");
        hasher_words(hasher, *settings->checker_arguments);
    }
    if (test_settings_limit(settings)) {
        hasher_text(hasher, "limits");
        hasher_number(hasher, settings->time_ms);
        hasher_number(hasher, settings->memory_bytes);
    }
    if (settings->full_points > 0) {
        hasher_text(hasher, "full_points");
        hasher_bytes(hasher, (Str){(const char *)&settings->full_points, sizeof(double)});
    }
}
