// Looks from the corners in the order in which finding gates does, and keeps what they see.
#include "sim/nav/lookahead.h"

#include "sim/base/keys.h"
#include "sim/nav/corners.h"

enum { CORNERS_IN_A_PIECE = 1024 };

void lookahead_begin(Lookahead *ahead, float least_radius, float largest_radius) {
    *ahead = (Lookahead){least_radius, largest_radius,
                         .first_reach = looking_for(least_radius, largest_radius).first_reach};
}

static bool look_from_wall(Lookahead *ahead, Memory *memory, const Walls *walls, const Wall *wall) {
    Sighting seen[MOST_NEARBY];
    Looking looking = looking_for(ahead->least_radius, ahead->largest_radius);
    looking.first_reach = ahead->first_reach;
    for (uint32_t number = 0; number < wall->edge_count; number++) {
        Corner corner = corner_of(walls, wall, number);
        uint32_t count = corner_juts(&corner) ? corner_look(&looking, walls, corner, seen) : 0;
        for (uint32_t i = 0; i < count; i++) {
            seen[i].rank = key_of_whole(wall->serial, number);
            if (!array_push(memory, &ahead->seen, seen[i])) return false;
        }
    }
    ahead->first_reach = looking.first_reach;
    return true;
}

bool lookahead_advance(Lookahead *ahead, Memory *memory, const Walls *walls) {
    uint32_t index = 0;
    for (uint32_t corners = 0; index < walls->list.count && corners < CORNERS_IN_A_PIECE; index++) {
        const Wall *wall = &walls->list.at[index];
        if (wall->serial <= ahead->last_serial || box_is_empty(wall->bounds)) continue;
        if (!look_from_wall(ahead, memory, walls, wall)) return false;
        ahead->last_serial = wall->serial;
        corners += wall->edge_count;
    }
    ahead->fraction = index == walls->list.count ? 1 : (float)index / (float)walls->list.count;
    return true;
}

void lookahead_drop(Lookahead *ahead, Memory *memory) {
    array_free(memory, &ahead->seen);
    *ahead = (Lookahead){.fraction = 1, .is_dropped = true};
}

bool lookahead_suits(const Lookahead *ahead, const Outlook *outlook) {
    for (uint32_t size = 0; size < outlook->size_count; size++)
        if (outlook->seen[size] != outlook->all) return false;
    return ahead->fraction == 1 && !ahead->is_dropped && ahead->least_radius == outlook->least_radius &&
           ahead->largest_radius == outlook->largest_radius;
}

uint32_t lookahead_recall(const Lookahead *ahead, const Walls *walls, uint32_t serial, uint32_t corner,
                          Sighting *seen) {
    uint64_t rank = key_of_whole(serial, corner);
    uint32_t low = 0, count = 0;
    for (uint32_t high = ahead->seen.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (ahead->seen.at[middle].rank < rank)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < ahead->seen.count && ahead->seen.at[low].rank == rank; low++) {
        seen[count] = ahead->seen.at[low];
        seen[count++].views = walls->view;
    }
    return count;
}
