// Fuzzes saved games: as they come, and then with the sizes and the checksum made right, so that all after
// the header is read as a description. Whatever loads must step, and save to a game that loads too.
#include "fuzz/harness.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { DESCRIPTION_SIZE_AT = 16, STATE_SIZE_AT = 24, HEADER_SIZE = 48, WORD = 8, TICKS = 12 };

typedef struct Saved {
    uint8_t *bytes;
    size_t size;
} Saved;

static bool append(void *context, const void *bytes, size_t size) {
    Saved *saved = context;
    saved->bytes = realloc(saved->bytes, saved->size + size);
    if (!saved->bytes) abort();
    memcpy(saved->bytes + saved->size, bytes, size);
    saved->size += size;
    return true;
}

static void put(uint8_t *bytes, uint64_t value) {
    for (int i = 0; i < WORD; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

// A large map only takes long.
static bool is_done_at_once(void *context, float fraction) {
    (void)context;
    return fraction == 1;
}

static muster_world *load(const uint8_t *bytes, size_t size, bool plan_again) {
    muster_error error = {0};
    muster_world_def def = {.progress.report = is_done_at_once, .plan_again = plan_again};
    muster_world *world = muster_load(bytes, size, &def, NULL, &error);
    if (!world && (error.status == MUSTER_OK || !error.message[0])) abort();
    return world;
}

static void play_on(muster_world *world) {
    for (int tick = 0; tick < TICKS; tick++) muster_step(world);
    Saved saved = {0};
    if (muster_save(world, (muster_writer){append, &saved}, NULL) != MUSTER_OK) abort();
    muster_world *twin = load(saved.bytes, saved.size, false);
    if (!twin || muster_hash(twin) != muster_hash(world)) abort();
    muster_world_destroy(twin);
    free(saved.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    muster_world_destroy(load(bytes, size, true));
    if (size < HEADER_SIZE) return 0;
    Saved sealed = {0};
    append(&sealed, bytes, size);
    put(sealed.bytes + DESCRIPTION_SIZE_AT, size - HEADER_SIZE);
    put(sealed.bytes + STATE_SIZE_AT, 0);
    uint8_t checksum[WORD];
    put(checksum, XXH3_64bits_withSeed(NULL, 0, XXH3_64bits(sealed.bytes, size)));
    append(&sealed, checksum, sizeof checksum);
    muster_world *world = load(sealed.bytes, sealed.size, false);
    if (world) play_on(world);
    muster_world_destroy(world);
    free(sealed.bytes);
    return 0;
}
