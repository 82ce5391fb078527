// Bends the lanes around rocks. Each rock parts them like the bow of a boat, they close up to make room for
// it, and behind it they spread out again. So a crowd passes without anybody changing lanes. Lanes for which
// there is no room even then run into the bow, and are shut there.
#include "sim/corridor/corridors.h"
#include "sim/orders/path.h"

#define CLOSEST_RADII 2.25f  // from lane to lane
#define CLEARANCE_RADII 1.2f // from a rock
#define BOW_SLOPE 0.3f
#define SPREADING_SLOPE 0.25f

enum { MOST_BOWS = 128 };

// What one rock takes of a row.
typedef struct Bow {
    float middle, half_width;
} Bow;

// The rock is `ahead` of the row, or behind it if that is negative.
static float bow_half_width(float radius, float ahead) {
    float secant = sqrtf(1 + squared(BOW_SLOPE));
    if (ahead > radius * BOW_SLOPE / secant) return radius * secant - ahead * BOW_SLOPE;
    return sqrtf(greater(squared(radius) - squared(ahead), 0));
}

// From left to right.
static uint32_t list_bows(const Corridors *corridors, const Corridor *corridor, const Row *row, Bow *bows) {
    const Nav *nav = corridors->orders->nav;
    Stepper stepper = corridor_stepper(corridors, corridor);
    float clearance = CLEARANCE_RADII * corridor->radius,
          reach = (stepper.largest + clearance) / BOW_SLOPE / 2;
    Vec middle = add_scaled(row->at, row->way, reach),
        flank = scale(right_of(row->way), (float)corridor->flank * corridor->pitch);
    uint32_t count = 0;
    BoxWalk walk;
    box_walk_segment(&walk, &nav->walls.wall_tree, sub(middle, flank), add(middle, flank), reach + clearance);
    for (uint32_t wall; count < MOST_BOWS && box_walk_next(&walk, &wall);) {
        const SmallObstacle *rock = &nav->small_obstacles.by_wall.at[wall];
        Vec offset = sub(rock->at, row->at);
        if (!obstacle_suits(rock, stepper)) continue;
        Bow bow = {cross(row->way, offset), bow_half_width(rock->radius + clearance, dot(offset, row->way))};
        if (bow.half_width <= 0) continue;
        uint32_t hole = count++;
        for (; hole > 0 && bows[hole - 1].middle > bow.middle; hole--) bows[hole] = bows[hole - 1];
        bows[hole] = bow;
    }
    return count;
}

// Fits lanes between two bounds, moving them as little as it can. Any that do not fit are shut.
static void squeeze(float *offsets, uint8_t *marks, uint32_t count, float low, float high, float closest) {
    float lack = greater((float)(count - 1) * closest - (high - low), 0), bound = low - lack / 2;
    for (uint32_t i = 0; i < count; i++) bound = (offsets[i] = greater(offsets[i], bound)) + closest;
    bound = high + lack / 2;
    for (uint32_t i = count; i-- > 0;) {
        bound = (offsets[i] = lesser(offsets[i], bound)) - closest;
        marks[i] = offsets[i] < low - closest / 4 || offsets[i] > high + closest / 4 ? SQUEEZED_OUT : 0;
    }
}

static void bend_row(Corridors *corridors, const Corridor *corridor, uint32_t index) {
    const Row *row = corridor_row(corridors, corridor, index);
    uint32_t lanes = corridor_lanes(corridor), first = corridor_position(corridor, index, -corridor->flank);
    float *offsets = &corridors->offsets.at[first], spreading = SPREADING_SLOPE * corridor->pitch;
    const float *before = index ? offsets - lanes : offsets;
    for (uint32_t i = 0; i < lanes; i++) {
        float home = ((float)i - (float)corridor->flank) * corridor->pitch;
        offsets[i] = index ? clamp(home, before[i] - spreading, before[i] + spreading) : home;
    }
    Bow bows[MOST_BOWS];
    uint32_t bow_count = is_zero(row->way) ? 0 : list_bows(corridors, corridor, row, bows);
    float low = -FAR_AWAY;
    for (uint32_t bow = 0, begin = 0, end = 0; bow <= bow_count; bow++, begin = end) {
        while (end < lanes && (bow == bow_count || before[end] < bows[bow].middle)) end++;
        if (end > begin)
            squeeze(offsets + begin, &corridors->marks.at[first + begin], end - begin, low,
                    bow < bow_count ? bows[bow].middle - bows[bow].half_width : FAR_AWAY,
                    CLOSEST_RADII * corridor->radius);
        if (bow < bow_count) low = greater(low, bows[bow].middle + bows[bow].half_width);
    }
}

void corridor_bend_lanes(Corridors *corridors, Corridor *corridor, uint32_t rows) {
    for (; corridor->bent_rows < rows; corridor->bent_rows++)
        bend_row(corridors, corridor, corridor->bent_rows);
}

Stepper corridor_stepper(const Corridors *corridors, const Corridor *corridor) {
    const Orders *orders = corridors->orders;
    const Order *order =
        &orders->list.at[orders_find(orders, corridor_clump(corridors, corridor)->order_serial)];
    return (Stepper){corridor->radius, path_largest_obstacle(order, corridor->radius), corridor->radius,
                     true};
}

int32_t corridor_lane_near(const Corridors *corridors, const Corridor *corridor, uint32_t row,
                           float lateral) {
    const float *offsets = &corridors->offsets.at[corridor_position(corridor, row, 0)];
    int32_t low = -corridor->flank, high = corridor->flank;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (offsets[middle] + offsets[middle + 1] < 2 * lateral)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
