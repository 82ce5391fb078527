// Echelons share a ring in arcs, from its front round both sides. More than a ring holds fill a disc in
// ranks. Either grows until all have room.
#include "sim/formation/circles.h"

#include "sim/base/angle.h"

#define GROWTH 1.02f
#define HALF_TURN 180.0f
#define PI 3.1415927f

// The degrees between two points of a ring that are this far apart.
static float arc_of(float chord, float radius) {
    float sine = lesser(chord / (2 * radius), 1);
    return 2 * angle_of(vec(sqrtf(1 - squared(sine)), sine));
}

// Slots stand in pairs, right and left. The odd one of the first block is the point, and that of the last is
// the rear.
static bool seat_on_ring(const Company *company, float radius, Seat *seats) {
    float degrees = 0, before = 0, room_behind = 0;
    uint32_t seated = 0;
    for (const Block *block = company->blocks; block < company->blocks + company->block_count; block++) {
        for (uint32_t i = 0; i < block->slots.count;) {
            uint32_t left = block->slots.count - i, abreast = (seated ? left == 1 : left % 2) ? 1 : 2;
            float half_pair = arc_of(block->spacing, radius) / 2;
            if (seated)
                degrees += arc_of((before + block->spacing) / 2, radius);
            else if (abreast == 2)
                degrees = half_pair;
            if (seated && abreast == 2) degrees = greater(degrees, half_pair);
            seated += abreast;
            bool is_rear = seated == company->members && abreast == 1;
            room_behind = HALF_TURN - degrees - (is_rear ? 0 : half_pair);
            Vec way = angle_to_direction(is_rear ? HALF_TURN : degrees);
            for (uint32_t side = 0; side < abreast; side++, i++)
                seats[block->slots.first + i] =
                    (Seat){.offset = scale(vec(side ? -way.y : way.y, way.x), radius), .index = i};
            before = block->spacing;
        }
    }
    return room_behind >= 0;
}

static bool seat_in_disc(const Company *company, float radius, Seat *seats) {
    float y = radius;
    for (const Block *block = company->blocks; block < company->blocks + company->block_count; block++) {
        for (uint32_t i = 0; i < block->slots.count;) {
            float middle = y - block->spacing / 2;
            y -= block->spacing;
            if (middle < -radius) return false;
            float chord = 2 * sqrtf(greater(squared(radius) - squared(middle), 0));
            uint32_t abreast =
                (uint32_t)clamp(chord / block->spacing + 0.5f, 1, (float)(block->slots.count - i));
            for (uint32_t file = 0; file < abreast; file++, i++)
                seats[block->slots.first + i] =
                    (Seat){.offset = {((float)file - (float)(abreast - 1) / 2) * block->spacing, middle},
                           .index = i};
        }
    }
    return true;
}

void circles_seat(const Company *company, Seat *seats) {
    const Block *block = company->blocks;
    if (company->block_count == 1) {
        Pattern alone = {
            .layout = MUSTER_LAYOUT_CIRCLE, .count = company->members, .spacing = block->spacing};
        for (uint32_t i = 0; i < alone.count; i++)
            seats[block->slots.first + i] = pattern_seat(NULL, &alone, i);
        return;
    }
    bool is_ring = company->members <= LONGEST_SINGLE_RING;
    float radius = greater(sqrtf((float)company->ground / PI), company->spacing / 2);
    while (!(is_ring ? seat_on_ring : seat_in_disc)(company, radius, seats)) radius *= GROWTH;
}
