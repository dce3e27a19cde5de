/* The expected verdict in a source's comments, and the first error in a compiler's messages. */
#include <assert.h>

#include "config/expected.h"
#include "model/expectation.h"
#include "report/compile_error.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Str source = {(const char *)data, size};
    const unsigned expected =
        expected_by_comment(source, true) | expected_by_comment(source, false);
    assert(expected < verdict_bit(VERDICT_JE) && expected % verdict_bit(VERDICT_AC) == 0);
    AUTO_FREE char *messages = xstrndup(source.data, source.len);
    const CompileError first = first_compile_error(messages);
    assert(first.file.len + first.text.len <= 2 * size);
    return 0;
}
