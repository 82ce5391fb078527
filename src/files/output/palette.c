// Median cut: the group of colours with the most error is split, until there are enough groups.
#include "files/output/palette.h"

#include <math.h>

typedef struct colour_group {
    palette_bin *first, *end;
    double error; // along `channel`, where it is largest
    int channel;
    double middle;
} colour_group;

static uint32_t channel_of(uint32_t pixel, int channel) {
    return pixel >> (16 - 8 * channel) & UINT8_MAX;
}

static uint32_t key_of(uint32_t pixel) {
    uint32_t key = 0;
    for (int channel = 0; channel < 3; channel++)
        key = key << PALETTE_BITS | channel_of(pixel, channel) >> (8 - PALETTE_BITS);
    return key;
}

void palette_count(palette *colours, uint32_t pixel) {
    uint32_t key = key_of(pixel);
    if (!colours->bin_of[key]) {
        colours->bins[colours->bin_count++] = (palette_bin){.key = key};
        colours->bin_of[key] = colours->bin_count;
    }
    palette_bin *bin = &colours->bins[colours->bin_of[key] - 1];
    bin->count++;
    for (int channel = 0; channel < 3; channel++) bin->sum[channel] += channel_of(pixel, channel);
}

static double mean_of(const palette_bin *bin, int channel) {
    return (double)bin->sum[channel] / bin->count;
}

// A bin weighs the root of its pixels, so that a few bright units hold their own against much ground.
static colour_group group_of(palette_bin *first, palette_bin *end) {
    colour_group group = {.first = first, .end = end};
    for (int channel = 0; channel < 3 && end - first > 1; channel++) {
        double weights = 0, sum = 0, squares = 0;
        for (const palette_bin *bin = first; bin < end; bin++) {
            double weight = sqrt(bin->count), value = mean_of(bin, channel);
            weights += weight;
            sum += weight * value;
            squares += weight * value * value;
        }
        double error = squares - sum * sum / weights;
        if (error > group.error) group = (colour_group){first, end, error, channel, sum / weights};
    }
    return group;
}

// Returns where the upper half begins.
static palette_bin *split(const colour_group *group) {
    palette_bin *upper = group->first;
    for (palette_bin *bin = group->first; bin < group->end; bin++) {
        if (mean_of(bin, group->channel) >= group->middle) continue;
        palette_bin lower = *bin;
        *bin = *upper;
        *upper++ = lower;
    }
    return upper;
}

static void settle(palette *colours, const colour_group *group, uint8_t index, uint8_t *colour) {
    palette_bin total = {0};
    for (const palette_bin *bin = group->first; bin < group->end; bin++) {
        total.count += bin->count;
        for (int channel = 0; channel < 3; channel++) total.sum[channel] += bin->sum[channel];
        colours->index_of[bin->key] = index;
        colours->bin_of[bin->key] = 0;
    }
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = total.count ? (uint8_t)lrint(mean_of(&total, channel)) : 0;
}

uint32_t palette_choose(palette *colours, uint8_t *table) {
    colour_group groups[PALETTE_MOST_COLOURS] = {group_of(colours->bins, colours->bins + colours->bin_count)};
    uint32_t count = 1;
    for (; count < PALETTE_MOST_COLOURS; count++) {
        colour_group *worst = groups;
        for (colour_group *group = groups; group < groups + count; group++) {
            if (group->error > worst->error) worst = group;
        }
        if (worst->error == 0) break;
        palette_bin *upper = split(worst);
        groups[count] = group_of(upper, worst->end);
        *worst = group_of(worst->first, upper);
    }
    for (uint32_t i = 0; i < count; i++, table += 3) settle(colours, &groups[i], (uint8_t)i, table);
    colours->bin_count = 0;
    return count;
}

uint8_t palette_index(const palette *colours, uint32_t pixel) {
    return colours->index_of[key_of(pixel)];
}
