// Keeps each set sorted, and "every kind" as that number alone.
#include "sim/nav/passes.h"

#include "sim/base/error.h"
#include "sim/base/keys.h"

Span passes_span(const Passes *passes, uint32_t set) {
    uint32_t first = set > 1 ? passes->ends.at[set - 2] : 0;
    return (Span){first, set == PASSES_NOTHING ? 0 : passes->ends.at[set - 1] - first};
}

bool passes_has(const Passes *passes, uint32_t set, uint32_t kind) {
    Span span = passes_span(passes, set);
    for (uint32_t low = span.first, high = span.first + span.count; low < high;) {
        uint32_t middle = low + (high - low) / 2, found = passes->kinds.at[middle];
        if (found == kind || found == MUSTER_EVERY_KIND) return true;
        if (found < kind)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

bool passes_cover(const Passes *passes, uint32_t set, uint32_t other) {
    Span span = passes_span(passes, other);
    for (uint32_t i = 0; set != other && i < span.count; i++)
        if (!passes_has(passes, set, passes->kinds.at[span.first + i])) return false;
    return true;
}

bool passes_equal(const Passes *passes, uint32_t set, const Passes *others, uint32_t other) {
    Span a = passes_span(passes, set), b = passes_span(others, other);
    return a.count == b.count && (!a.count || memcmp(passes->kinds.at + a.first, others->kinds.at + b.first,
                                                     a.count * sizeof(uint32_t)) == 0);
}

static bool append_set(Passes *passes, Memory *memory, const uint32_t *kinds, uint32_t count) {
    Keys sorted = {0};
    bool fine = true;
    for (uint32_t i = 0; fine && i < count; i++)
        fine = array_push(memory, &sorted, key_of_whole(kinds[i], 0));
    fine = fine && keys_sort_all(memory, &sorted) &&
           array_reserve(memory, &passes->kinds, (size_t)passes->kinds.count + count) &&
           array_reserve(memory, &passes->ends, (size_t)passes->ends.count + 1);
    if (fine) {
        bool is_every = key_whole(array_last(&sorted)) == MUSTER_EVERY_KIND;
        for (uint32_t i = is_every ? count - 1 : 0; i < count; i++)
            if (i + 1 == count || sorted.at[i] != sorted.at[i + 1])
                passes->kinds.at[passes->kinds.count++] = key_whole(sorted.at[i]);
        passes->ends.at[passes->ends.count++] = passes->kinds.count;
    }
    array_free(memory, &sorted);
    return fine;
}

void passes_forget_from(Passes *passes, uint32_t end_count) {
    passes->ends.count = end_count;
    passes->kinds.count = end_count ? array_last(&passes->ends) : 0;
}

muster_status passes_number(Passes *passes, Memory *memory, const uint32_t *kinds, uint32_t count,
                            uint32_t *set, muster_error *error) {
    *set = PASSES_NOTHING;
    if (!count) return MUSTER_OK;
    if (!kinds) return refuse(error, MUSTER_ERROR_INVALID, "the kinds of wall that it passes are missing");
    if (!append_set(passes, memory, kinds, count)) return refuse_memory(error);
    uint32_t appended = passes->ends.count;
    while (!passes_equal(passes, *set, passes, appended)) ++*set;
    if (*set != appended) passes_forget_from(passes, appended - 1);
    return MUSTER_OK;
}

void passes_free(Passes *passes, Memory *memory) {
    array_free(memory, &passes->kinds);
    array_free(memory, &passes->ends);
}
