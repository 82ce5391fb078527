// Choosing few colours for many pixels, by median cut.
#ifndef FILES_OUTPUT_PALETTE_H
#define FILES_OUTPUT_PALETTE_H

#include <stdint.h>

enum { PALETTE_BITS = 6, PALETTE_BINS = 1 << 3 * PALETTE_BITS, PALETTE_MOST_COLOURS = 255 };

// Colours that agree in their high bits share a bin.
typedef struct palette_bin {
    uint32_t key, count;
    uint64_t sum[3]; // red, green and blue
} palette_bin;

// Zeroed, it is empty. It is large, so it belongs on the heap.
typedef struct palette {
    palette_bin bins[PALETTE_BINS];
    uint32_t bin_count;
    uint32_t bin_of[PALETTE_BINS]; // by key: one more than an index, or 0
    uint8_t index_of[PALETTE_BINS];
} palette;

void palette_count(palette *colours, uint32_t pixel);

// Writes three bytes for each colour, and returns how many colours. The counts begin anew.
uint32_t palette_choose(palette *colours, uint8_t *table);

// For a pixel that was counted before the last choice.
uint8_t palette_index(const palette *colours, uint32_t pixel);

#endif
