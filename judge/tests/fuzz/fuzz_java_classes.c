/* The reader of Java classes. A public class's name becomes a file's, so it must hold no slash. */
#include <assert.h>

#include "source/java_classes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AUTO(arena_free) Arena arena = {0};
    const JavaClasses classes = java_classes(&arena, (Str){(const char *)data, size});
    assert(!classes.public_class || !strchr(classes.public_class, '/'));
    assert(!classes.main_class || !strchr("-@", classes.main_class[0]));
    return 0;
}
