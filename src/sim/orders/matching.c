// Augmenting paths that carry many members at once.
#include "sim/orders/matching.h"

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Finds places for up to `preferred` members of a kind, moving others on where need be. Returns how many.
static uint32_t seat(Matching *matching, uint32_t kind, uint32_t wanted, uint32_t *tried) {
    for (uint32_t turn = 0; turn < matching->kinds; turn++) {
        uint32_t place = (kind + turn) % matching->kinds;
        if (!(matching->usable[kind] >> place & 1) || *tried >> place & 1) continue;
        *tried |= 1u << place;
        uint32_t seated = least(wanted, matching->places[place]);
        matching->places[place] -= seated;
        for (uint32_t other = 0; !seated && other < matching->kinds; other++) {
            if (!matching->pairs[other][place]) continue;
            seated = seat(matching, other, least(wanted, matching->pairs[other][place]), tried);
            matching->pairs[other][place] -= seated;
        }
        matching->pairs[kind][place] += seated;
        if (seated) return seated;
    }
    return 0;
}

void matching_solve(Matching *matching) {
    for (uint32_t kind = 0; kind < matching->kinds; kind++) {
        uint32_t own =
            matching->usable[kind] >> kind & 1 ? least(matching->members[kind], matching->places[kind]) : 0;
        matching->pairs[kind][kind] = own;
        matching->members[kind] -= own;
        matching->places[kind] -= own;
    }
    for (uint32_t kind = 0; kind < matching->kinds; kind++)
        for (uint32_t seated = 1; seated && matching->members[kind]; matching->members[kind] -= seated) {
            uint32_t tried = 0;
            seated = seat(matching, kind, matching->members[kind], &tried);
        }
}
