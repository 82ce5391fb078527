// Fuzzes Tiled's XML maps, tilesets and templates, through the writer and back.
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    harness_round_trip(bytes, size, "Tiled");
    return 0;
}
