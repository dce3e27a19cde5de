#include "input_format/declaration.h"

unsigned field_named(const InputFormat *format, const char *name) {
    for (unsigned i = 0; i < format->fields.count; i++) {
        const Field *field = &format->fields.items[i];
        if (field->kind != FIELD_INDEX && streq(field->name, name))
            return i;
    }
    return 0;
}

FieldSet size_fields(const InputFormat *format) {
    FieldSet sizes = format->sizes;
    for (unsigned i = 0; i < format->fields.count; i++) {
        const Field *field = &format->fields.items[i];
        const Op *repeat = &format->ops.items[field->repeat];
        if (field->kind == FIELD_STRING || (repeat->open && repeat->field == i))
            sizes |= field_bit(i);
    }
    return sizes;
}

FieldSet causes_of(const InputFormat *format, FieldSet fields) {
    FieldSet causes = 0;
    for (; fields; fields &= fields - 1)
        causes |= format->fields.items[__builtin_ctzll(fields)].causes;
    return causes;
}
