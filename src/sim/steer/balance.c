// Lanes are dealt out at the start, but the inner ones gain at every corner and a crowd is thinner at its
// ends. So each stretch deals them out again, in the order that they have. A sparse head or tail then cuts
// its corners, and a stretch that has jammed spreads out.
#include "sim/base/invariant.h"
#include "sim/orders/path.h"
#include "sim/steer/steering.h"

static float stretch_length(const Ribbon *ribbon) {
    return greater(2 * CELL_RADII * ribbon->radius, crowd_width((float)ribbon->members, ribbon->radius) / 4);
}

// Counted from the ribbon's front; NULL for a unit that walks no lane.
static Stretch *stretch_of(const Steering *steering, const Orders *orders, uint32_t unit) {
    const PathCursor *path = &orders->units->path.at[unit];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    if (!ribbon || path->section >= ribbon->sections.count || !ribbon->walkers ||
        orders->units->path.at[unit].in_ranks)
        return NULL;
    const Section *sections = ribbon_sections(&orders->ribbons, ribbon), *own = &sections[path->section];
    const uint32_t *first = &steering->first_stretch.at[path->ribbon - 1];
    float behind =
        own->left - section_past(own, orders->units->position.at[unit]) - sections[ribbon->front].left;
    return &steering->stretches.at[first[0] + (uint32_t)clamp(behind / stretch_length(ribbon), 0,
                                                              (float)(first[1] - first[0] - 1))];
}

static bool lay_stretches(Steering *steering, const Orders *orders) {
    const Ribbons *ribbons = &orders->ribbons;
    if (!array_reset(orders->memory, &steering->first_stretch, ribbons->list.count + 1, 0)) return false;
    for (uint32_t row = 0, total = 0; row < ribbons->list.count; row++) {
        const Ribbon *ribbon = &ribbons->list.at[row];
        const Section *sections = ribbon_sections(ribbons, ribbon);
        if (ribbon->walkers)
            total += 4 + (uint32_t)((sections[ribbon->rear].left - sections[ribbon->front].left) /
                                    stretch_length(ribbon));
        steering->first_stretch.at[row + 1] = total;
    }
    return array_last(&steering->first_stretch) &&
           array_reset(orders->memory, &steering->stretches, array_last(&steering->first_stretch), 0);
}

static uint32_t bin_of(float lane) {
    INVARIANT(lane >= 0 && lane <= 1 + 1e-5f);
    return (uint32_t)lesser(lane * LANE_BINS, LANE_BINS - 1);
}

void lanes_balance(Steering *steering, const Orders *orders) {
    const Units *units = orders->units;
    if (!lay_stretches(steering, orders)) return;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        Stretch *stretch = stretch_of(steering, orders, units->awake.at[i]);
        if (stretch) stretch->below[bin_of(units->path.at[units->awake.at[i]].lane) + 1]++;
    }
    for (Stretch *stretch = steering->stretches.at;
         stretch < steering->stretches.at + steering->stretches.count; stretch++)
        for (int bin = 0; bin < LANE_BINS; bin++) stretch->below[bin + 1] += stretch->below[bin];
    for (uint32_t i = 0; i < units->awake.count; i++) {
        const Stretch *stretch = stretch_of(steering, orders, units->awake.at[i]);
        if (!stretch) continue;
        PathCursor *path = &units->path.at[units->awake.at[i]];
        const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
        uint32_t bin = bin_of(path->lane);
        float count = (float)stretch->below[LANE_BINS], within = path->lane * LANE_BINS - (float)bin;
        float rank =
            (float)stretch->below[bin] + within * (float)(stretch->below[bin + 1] - stretch->below[bin]);
        float width = LANE_LOOSENESS * count * squared(PITCH_RADII * ribbon->radius) / stretch_length(ribbon);
        path->lane += BALANCING * (rank / count - path->lane);
        path->width += BALANCING * (width - path->width);
    }
}
