/* The titles and statements of a Polygon package. A statement's parts are LaTeX, in files of their
 * own or, in some packages, only in problem-properties.json. */
#include "formats/statement.h"

#include <jansson.h>

#include "formats/polygon/polygon.h"

enum { MOST_SAMPLES = 99 };

static const struct {
    const char *key, *heading;
} parts[] = {
    {"legend", NULL},           {"input", N_("Input")},
    {"output", N_("Output")},   {"interaction", N_("Interaction")},
    {"scoring", N_("Scoring")}, {"notes", N_("Notes")},
};

static void add_samples(Arena *arena, Package folder, Lang lang, Buf *out) {
    ImportTests samples = {0};
    for (int number = 1; number <= MOST_SAMPLES; number++) {
        const ImportTest sample = {
            .input = package_find(folder, arena_printf(arena, "example.%02d", number)),
            .answer = package_find(folder, arena_printf(arena, "example.%02d.a", number))};
        if (sample.input)
            ARENA_PUSH(arena, &samples, sample);
    }
    statement_add_samples(out, lang, samples);
}

static bool read_statement(const Polygon *polygon, const char *language, Lang lang, Error *error) {
    ImportProblem *incoming = polygon->incoming;
    Arena *arena = &incoming->arena;
    const Package whole =
        package_under(polygon->package, arena_printf(arena, "statements/%s", language));
    const Package sections =
        package_under(polygon->package, arena_printf(arena, "statement-sections/%s", language));
    AUTO(buf_free) Buf markdown = {0}, part = {0};
    Str text;
    if (!package_text(arena, whole, "problem-properties.json", &text, error))
        return false;
    json_auto_t *properties = json_loadb(text.data, text.len, 0, NULL);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!package_text(arena, sections, arena_printf(arena, "%s.tex", parts[i].key), &text,
                          error))
            return false;
        text =
            text.len ? text : str_of(json_string_value(json_object_get(properties, parts[i].key)));
        if (streq(parts[i].key, "notes"))
            add_samples(arena, sections.count ? sections : whole, lang, &markdown);
        buf_truncate(&part, 0);
        statement_add_latex(incoming, &part, text);
        if (part.len && parts[i].heading)
            buf_printf(&markdown, "\n## %s\n\n", tr(lang, parts[i].heading));
        buf_add(&markdown, buf_str(&part));
    }
    if (!markdown.len)
        import_note(incoming, "it has no statement");
    statement_set(incoming, lang, buf_str(&markdown), whole.count ? whole : sections);
    return true;
}

bool read_polygon_statements(const Polygon *polygon, Error *error) {
    ImportProblem *incoming = polygon->incoming;
    const XmlElements names = xml_list(polygon->root, "names");
    const XmlElement *english = NULL, *chinese = NULL;
    for (size_t i = 0; i < names.count; i++) {
        const char *language = xml_attribute(names.items[i], "language");
        english = streq(language, "english") ? names.items[i] : english;
        chinese = streq(language, "chinese") ? names.items[i] : chinese;
    }
    if (!english && !chinese && names.count)
        english = names.items[0];
    for (size_t i = 0; i < names.count; i++) {
        const XmlElement *name = names.items[i];
        const char *language = xml_attribute(name, "language"),
                   *title = xml_attribute(name, "value");
        if (name != english && name != chinese) {
            import_note(incoming, "left out: the statement in the language `%s`", language);
            continue;
        }
        *(name == chinese ? &incoming->title.zh : &incoming->title.en) = *title ? title : NULL;
        if (!read_statement(polygon, language, name == chinese ? LANG_ZH : LANG_EN, error))
            return false;
    }
    if (xml_list(polygon->root, "tutorials").count)
        import_note(incoming, "left out: the tutorial");
    /* The same statements as PDF and HTML, and the parts that were read, need no mention. */
    if (names.count) {
        package_take_all(package_under(polygon->package, "statements"));
        package_take_all(package_under(polygon->package, "statement-sections"));
    }
    return true;
}
