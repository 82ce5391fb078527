// Fuzzes Muster's own maps, through the writer and back.
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    harness_round_trip(bytes, size, "Muster");
    return 0;
}
