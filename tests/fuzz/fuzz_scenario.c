// Fuzzes scenarios, and with them the encodings of text and the syntax of JSON.
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    scenario_free(harness_load(bytes, size));
    return 0;
}
