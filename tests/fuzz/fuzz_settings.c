// Fuzzes settings files, and the scenarios that name them.
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    scenario_free(harness_load(bytes, size));
    return 0;
}
