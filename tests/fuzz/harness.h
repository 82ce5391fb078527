// What the fuzz targets share. Files are served from memory, so that no input can reach the disk.
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "files/scenario/scenario.h"

#include <stddef.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Loads the input as a file. If it holds SECOND_FILE_MARK, what follows that is the content of every other
// path. Aborts unless a refusal names the file and a success is sound. The caller frees the result.
#define SECOND_FILE_MARK "\n--8<--\n"
scenario *harness_load(const uint8_t *bytes, size_t size);

// Loads it, and aborts unless writing the map and reading that back gives the same map.
void harness_round_trip(const uint8_t *bytes, size_t size, const char *format);

#endif
