#include "formats/polygon/polygon.h"

bool polygon_take_source(const Polygon *polygon, const XmlElement *program, ImportCode *code,
                         Error *error) {
    const XmlElement *source = xml_find(program, "source");
    if (!code_take(polygon->incoming, polygon->package, xml_attribute(source, "path"), NULL, code,
                   error))
        return false;
    /* Polygon builds every program beside the resources, such as testlib.h. */
    code->beside = package_under(polygon->package, "files");
    const char *type = xml_attribute(source, "type");
    if (streq(type, "python.2") || streq(type, "python.pypy2"))
        code->name = arena_printf(&polygon->incoming->arena, "%s2", code->name);
    package_take(polygon->package, xml_attribute(xml_find(program, "copy"), "path"));
    return true;
}
