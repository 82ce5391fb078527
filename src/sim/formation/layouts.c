// Works out the built-in layouts, and keeps and checks the authored ones.
#include "sim/formation/layouts.h"

#include <stdio.h>
#include <string.h>

#include "sim/base/angle.h"
#include "sim/base/error.h"

#define PITCH_ROUNDING 0.05f
#define GOLDEN_SHARE 0.618f
#define FARTHEST_SLOT 10000.0f

enum { LONGEST_SINGLE_RANK = 20, LINE_ASPECT = 8, RING_GROWTH = 6 };

// A slot's place among ranks, or among rings.
typedef struct Berth {
    uint32_t rank, index, abreast;
} Berth;

const char *muster_layout_name(muster_layout_id layout) {
    static const char *const NAMES[MUSTER_LAYOUT_FIRST_DEFINED] = {"box",   "line", "column",
                                                                   "wedge", "box",  "circle"};
    return layout.serial < MUSTER_LAYOUT_FIRST_DEFINED ? NAMES[layout.serial] : NULL;
}

static const AuthoredSlot *authored_slots(const Layouts *layouts, uint32_t layout) {
    return layout < MUSTER_LAYOUT_FIRST_DEFINED
               ? NULL
               : &layouts->slots.at[layouts->authored.at[layout - MUSTER_LAYOUT_FIRST_DEFINED].first];
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (b) {
        a %= b;
        SWAP(uint32_t, a, b);
    }
    return a;
}

uint32_t scattering_step(uint32_t count) {
    uint32_t step = 1 + (uint32_t)(GOLDEN_SHARE * (float)count);
    while (count && common_divisor(step, count) != 1) step++;
    return step;
}

static uint32_t root_above(uint64_t value) {
    return (uint32_t)ceil(sqrt((double)value));
}

uint32_t pattern_own_files(uint32_t layout, uint32_t count) {
    uint32_t longest = root_above((uint64_t)LINE_ASPECT * count);
    if (longest < LONGEST_SINGLE_RANK) longest = LONGEST_SINGLE_RANK;
    switch (layout) {
    case MUSTER_LAYOUT_LINE: return longest;
    case MUSTER_LAYOUT_COLUMN: return (count + longest - 1) / longest;
    case MUSTER_LAYOUT_WEDGE: return NONE;
    default: return root_above(count);
    }
}

// Rings hold six more than the one inside them, and the outermost is full.
static uint32_t outer_ring(uint32_t count) {
    uint32_t ring = LONGEST_SINGLE_RING;
    if (count <= ring) return count;
    while (ring / RING_GROWTH * (ring + RING_GROWTH) / 2 < count) ring += RING_GROWTH;
    return ring;
}

static Berth berth_of(const Pattern *pattern, uint32_t slot) {
    Berth berth = {0, 0, pattern->files};
    uint32_t first = 0;
    if (pattern->layout == MUSTER_LAYOUT_CIRCLE) {
        for (berth.abreast = outer_ring(pattern->count); slot >= first + berth.abreast;
             berth.abreast -= RING_GROWTH, berth.rank++)
            first += berth.abreast;
    } else {
        // A wedge's ranks are 1, 3, 5 and so on, until they are as wide as it may be.
        uint32_t widening = pattern->layout == MUSTER_LAYOUT_WEDGE ? pattern->files / 2 : 0,
                 root = root_above((uint64_t)slot + 1) - 1;
        berth.rank = root < widening ? root : widening + (slot - widening * widening) / pattern->files;
        first =
            root < widening ? root * root : widening * widening + (berth.rank - widening) * pattern->files;
        if (root < widening) berth.abreast = 2 * root + 1;
    }
    berth.index = slot - first;
    if (berth.abreast > pattern->count - first) berth.abreast = pattern->count - first;
    return berth;
}

// Half a step to either side of the middle, then outward by turns.
static int file_of(uint32_t index) {
    return (int)(index + 1) / 2 * (index % 2 ? 1 : -1);
}

static Vec ring_offset(const Pattern *pattern, Berth berth) {
    uint32_t outer = outer_ring(pattern->count);
    if (outer == 1) return vec(0, 0);
    float radius = pattern->spacing / (2 * angle_to_direction(180.0f / (float)outer).y);
    // Inner rings are a spacing apart, which leaves each a little more room than it needs.
    if (pattern->count > outer) {
        uint32_t rings = outer / RING_GROWTH - berth.rank;
        radius = pattern->spacing * (float)rings;
    }
    return scale(angle_to_direction(90 - 360 * (float)berth.index / (float)berth.abreast), radius);
}

Seat pattern_seat(const Layouts *layouts, const Pattern *pattern, uint32_t slot) {
    if (pattern->seats.count) return layouts->seats.at[pattern->seats.first + slot];
    if (pattern->layout >= MUSTER_LAYOUT_FIRST_DEFINED)
        return (Seat){.offset = authored_slots(layouts, pattern->layout)[slot].at, .index = slot};
    Berth berth = berth_of(pattern, slot);
    if (pattern->layout == MUSTER_LAYOUT_CIRCLE)
        return (Seat){.offset = sub(ring_offset(pattern, berth), pattern->centre), .index = slot};
    Vec steps = vec((float)file_of(berth.index) - (berth.abreast % 2 ? 0 : 0.5f), -(float)berth.rank);
    return (Seat){.offset = sub(scale(steps, pattern->spacing), pattern->centre),
                  .rank = berth.rank,
                  .index = berth.index};
}

Vec pattern_offset(const Layouts *layouts, const Pattern *pattern, uint32_t slot) {
    return pattern_seat(layouts, pattern, slot).offset;
}

uint32_t pattern_find(const Layouts *layouts, const Pattern *pattern, Span block, Seat seat) {
    for (uint32_t low = block.first, high = block.first + block.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        Seat there = pattern_seat(layouts, pattern, middle);
        if (there.rank == seat.rank && there.index == seat.index) return middle;
        if (there.rank < seat.rank || (there.rank == seat.rank && there.index < seat.index))
            low = middle + 1;
        else
            high = middle;
    }
    return NONE;
}

uint32_t pattern_role(const Layouts *layouts, const Pattern *pattern, uint32_t slot) {
    const AuthoredSlot *authored = authored_slots(layouts, pattern->layout);
    return authored ? authored[slot].role : 0;
}

void pattern_name(const Layouts *layouts, const Pattern *pattern, uint32_t slot,
                  char name[MUSTER_SLOT_NAME_SIZE]) {
    const AuthoredSlot *authored = authored_slots(layouts, pattern->layout);
    if (authored) {
        memcpy(name, authored[slot].name, MUSTER_SLOT_NAME_SIZE);
        return;
    }
    Seat seat = pattern_seat(layouts, pattern, slot);
    unsigned file = (seat.index + 1) / 2 % MUSTER_MAX_UNITS, rank = seat.rank % MUSTER_MAX_UNITS;
    const char *side = file_of(seat.index) > 0 ? "right" : "left";
    size_t used =
               seat.block ? (size_t)snprintf(name, MUSTER_SLOT_NAME_SIZE, "b%u_", (unsigned)seat.block) : 0,
           room = MUSTER_SLOT_NAME_SIZE - used;
    if (pattern->layout == MUSTER_LAYOUT_CIRCLE)
        (void)snprintf(name + used, room, "ring_%u", seat.index + 1);
    else if (!rank && !file)
        (void)snprintf(name + used, room, "point");
    else if (!rank || !file)
        (void)snprintf(name + used, room, "%s_%u", file ? side : "rear", rank + file);
    else
        (void)snprintf(name + used, room, "rear_%u_%s_%u", rank, side, file);
}

uint32_t pattern_files_in(float width, float spacing) {
    return 1 + (uint32_t)((width + 1) / spacing);
}

Pattern pattern_fit(const Layouts *layouts, const muster_stance *stance, uint32_t members, float pitch,
                    uint32_t files) {
    Pattern pattern = {.layout = stance->layout.serial ? stance->layout.serial : MUSTER_LAYOUT_BOX,
                       .count = members,
                       .files = files,
                       .spacing = greater(stance->spacing, pitch)};
    if (authored_slots(layouts, pattern.layout)) {
        pattern.count = layouts->authored.at[pattern.layout - MUSTER_LAYOUT_FIRST_DEFINED].count;
        return pattern;
    }
    if (!members) return pattern;
    if (!files)
        pattern.files = stance->width > 0 ? pattern_files_in(stance->width, pattern.spacing)
                                          : pattern_own_files(pattern.layout, members);
    double x = 0, y = 0;
    for (uint32_t slot = 0; slot < members; slot++) {
        Vec offset = pattern_offset(layouts, &pattern, slot);
        x += offset.x;
        y += offset.y;
    }
    pattern.centre = vec((float)(x / members), (float)(y / members));
    return pattern;
}

static muster_status check_slot(const muster_slot_def *slots, uint32_t index, muster_error *error) {
    const muster_slot_def *slot = &slots[index];
    if (!slot->name || !*slot->name || strlen(slot->name) >= MUSTER_SLOT_NAME_SIZE)
        return refuse(error, MUSTER_ERROR_INVALID, "a slot's id must have 1 to %d bytes",
                      MUSTER_SLOT_NAME_SIZE - 1);
    if (!(length(slot->at) <= FARTHEST_SLOT))
        return refuse(error, MUSTER_ERROR_INVALID, "slot \"%s\" must lie within %.0f of the anchor",
                      slot->name, FARTHEST_SLOT);
    for (uint32_t other = 0; other < index; other++)
        if (strcmp(slots[other].name, slot->name) == 0)
            return refuse(error, MUSTER_ERROR_INVALID, "two slots have the id \"%s\"", slot->name);
    return MUSTER_OK;
}

muster_status layouts_define(Layouts *layouts, Memory *memory, const muster_slot_def *slots, uint32_t count,
                             muster_layout_id *id, muster_error *error) {
    if (!slots || !count) return refuse(error, MUSTER_ERROR_INVALID, "a layout needs at least one slot");
    if (count > MUSTER_MAX_SLOTS)
        return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d slots in a layout", MUSTER_MAX_SLOTS);
    for (uint32_t i = 0; i < count; i++)
        if (check_slot(slots, i, error) != MUSTER_OK) return blame(error, MUSTER_ERROR_INVALID, i);
    if (!array_reserve(memory, &layouts->slots, (size_t)layouts->slots.count + count) ||
        !array_push(memory, &layouts->authored, (AuthoredLayout){layouts->slots.count, count}))
        return refuse_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        AuthoredSlot *kept = &layouts->slots.at[layouts->slots.count++];
        *kept = (AuthoredSlot){.at = slots[i].at, .role = slots[i].role};
        memcpy(kept->name, slots[i].name, strlen(slots[i].name) + 1);
    }
    id->serial = MUSTER_LAYOUT_FIRST_DEFINED + layouts->authored.count - 1;
    return MUSTER_OK;
}

// Of the members that could take a slot; 0 if none could.
static float smallest_radius(const Units *units, const Indices *members, uint32_t role) {
    float smallest = FAR_AWAY;
    for (uint32_t i = 0; i < members->count; i++)
        if (!role || units_duty(units, members->at[i]).role == role)
            smallest = lesser(smallest, units->radius.at[members->at[i]]);
    return smallest < FAR_AWAY ? smallest : 0;
}

muster_status layouts_check(const Layouts *layouts, uint32_t layout, const Units *units,
                            const Indices *members, muster_error *error) {
    const AuthoredSlot *slots = authored_slots(layouts, layout);
    if (!slots || !members->count) return MUSTER_OK;
    uint32_t count = layouts->authored.at[layout - MUSTER_LAYOUT_FIRST_DEFINED].count;
    float radii[MUSTER_MAX_SLOTS], gap = FAR_AWAY;
    for (uint32_t i = 0; i < members->count; i++) gap = lesser(gap, units_place_gap(units, members->at[i]));
    for (uint32_t i = 0; i < count; i++) {
        radii[i] = smallest_radius(units, members, slots[i].role);
        if (radii[i] == 0)
            return blame(error,
                         refuse(error, MUSTER_ERROR_INVALID,
                                "slot \"%s\" has a role that no member has, and stays empty", slots[i].name),
                         i);
        for (uint32_t other = 0; other < i; other++) {
            float apart = distance(slots[i].at, slots[other].at), needed = radii[i] + radii[other] + gap;
            if (apart < needed - PITCH_ROUNDING)
                return blame(
                    error,
                    refuse(error, MUSTER_ERROR_INVALID,
                           "slot \"%s\" is too close to \"%s\": %.0f apart, and their members need %.0f",
                           slots[i].name, slots[other].name, apart, needed),
                    i);
        }
    }
    if (members->count <= count) return MUSTER_OK;
    return blame(error,
                 refuse(error, MUSTER_ERROR_INVALID,
                        "there are %u members and only %u slots, the last being \"%s\": the others wait",
                        members->count, count, slots[count - 1].name),
                 count - 1);
}

float layouts_largest(const Units *units, const Indices *members) {
    float largest = 0;
    for (uint32_t i = 0; i < members->count; i++)
        largest = greater(largest, units->radius.at[members->at[i]]);
    return largest;
}

float layouts_pitch_for(float radius, float gap) {
    return 2 * radius + gap + PITCH_ROUNDING;
}
