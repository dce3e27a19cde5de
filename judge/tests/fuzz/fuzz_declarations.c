/* A declaration and a group's recipe: whatever is drawn or shrunk from them must validate. */
#include "declaration.h"
#include "input_format/recipe.h"

/* Large inputs are slow, and show nothing that small ones do not. */
static bool looks_small(Str text) {
    double product = 1, number = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '*' || text.data[i] == '^' ||
            (number > 0 && strchr("eE_", text.data[i])))
            return false;
        product *= is_digit(text.data[i]) ? 1 : MAX(number, 1);
        number = is_digit(text.data[i]) ? number * 10 + (text.data[i] - '0') : 0;
    }
    return product * MAX(number, 1) < 1e5;
}

typedef struct {
    const InputFormat *format;
    size_t trials;
} Shrinking;

static ShrinkResult attempt(Str input, void *context) {
    Shrinking *shrinking = context;
    Error error;
    assert(input_format_validate(shrinking->format, "shrunk", input, &error));
    return ++shrinking->trials > 20 ? SHRINK_STOP
           : shrinking->trials % 3  ? SHRINK_PASSES
                                    : SHRINK_FAILS;
}

static void draw_from(const InputFormat *declared, const InputFormat *narrowed, size_t seed) {
    const Draw draw = {
        seed, {(Pick)(seed % 4), 4}, {(Pick)(seed / 4 % 4), 0}, .shape = SHAPE_VARIED};
    AUTO(buf_free) Buf input = {0};
    Error error;
    if (!input_format_generate(narrowed, &draw, &input, &error))
        return;
    assert(input_format_validate(declared, "drawn", buf_str(&input), &error));
    assert(
        input_format_shrink(declared, &input, attempt, &(Shrinking){.format = declared}, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    const Str text = {(const char *)data, size};
    Str rest;
    const InputFormat *format = take_declaration(&arena, text, &rest);
    Error error;
    const Yaml *entry = yaml_parse(&arena, "p.yaml", rest, &error);
    const Recipe *recipe = NULL;
    if (entry && entry->kind == YAML_MAP && !recipe_parse(&arena, entry, format, &recipe, &error))
        return 0;
    const bool draws = recipe && recipe->steps.count && step_draws(recipe->steps.items);
    if (format && looks_small(text))
        draw_from(format, draws ? recipe->steps.items->sampling.format : format, size);
    return 0;
}
