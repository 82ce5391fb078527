// Fuzzes replays: their checks, and scripts that name units and walls by number.
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    scenario_free(harness_load(bytes, size));
    return 0;
}
