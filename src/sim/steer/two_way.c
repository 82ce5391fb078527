// Where a ribbon is to meet a stream that comes the other way, that stream's flank counts as a wall. So both
// keep to one side, and neither gives up more than half of the room.
#include "sim/steer/steering.h"

// Across a section, to the right of its middle line.
typedef struct Extent {
    float edge[2], sum, area;
} Extent;

static Extent find_oncoming(const Field *field, const Ribbon *ribbon, const Section *section) {
    float side = field->now.moving_cell, reach = section->width + side;
    float first = -lesser(section->room[LEFT], reach), last = lesser(section->room[RIGHT], reach);
    float looks = ceilf((last - first) / side + 0.5f);
    Extent extent = {{FAR_AWAY, -FAR_AWAY}, 0, 0};
    for (float look = 0.5f; look < looks; look++) {
        Vec at = add_scaled(section->at, section->across, first + (last - first) * look / looks);
        for (uint32_t index = field_flows_at(field, at); index != NONE; index = field->flows.at[index].next) {
            const Flow *flow = &field->flows.at[index];
            if (dot(flow->velocity, section_way(section)) > ONCOMING * length(flow->velocity) ||
                field->streams.at[flow->stream].count < (ribbon->members < 8 * LEAST_CROWD ? 2 : LEAST_CROWD))
                continue;
            float aside = section_aside(section, flow->at);
            extent.edge[LEFT] = lesser(extent.edge[LEFT], aside - side / 2);
            extent.edge[RIGHT] = greater(extent.edge[RIGHT], aside + side / 2);
            extent.sum += aside * flow->area;
            extent.area += flow->area;
        }
    }
    return extent;
}

// From the far end back, so that what is seen ahead also holds for the ground before it.
static void share_ribbon(const Orders *orders, Ribbon *ribbon) {
    Section *sections = ribbon_sections(&orders->ribbons, ribbon);
    float look = HORIZON_RADII * ribbon->radius + 2 * sections[ribbon->front].width, flank = 0,
          seen_at = -FAR_AWAY, right = FAR_AWAY;
    uint32_t last = ribbon->front;
    while (last + 1 < ribbon->sections.count && sections[last].left > sections[ribbon->front].left - look)
        last++;
    for (uint32_t i = last + 1; i-- > ribbon->rear;) {
        Section *section = &sections[i];
        float room = section->room[LEFT] + section->room[RIGHT];
        bool is_door = room + 2 * ribbon->radius < ROOMY_RADII * ribbon->radius;
        Extent oncoming = orders->settings->stream_rules != 0 && !is_door &&
                                  lesser(section->room[LEFT], section->room[RIGHT]) < FAR_AWAY / 2
                              ? find_oncoming(orders->field, ribbon, section)
                              : (Extent){0};
        if (oncoming.area > 0) {
            flank = section->left < seen_at + section->width
                        ? greater(oncoming.edge[RIGHT], flank - STEEPEST * (section->left - seen_at))
                        : oncoming.edge[RIGHT];
            seen_at = section->left;
        }
        // It does not give way into a side street, only to come out again.
        right = lesser(section->room[RIGHT],
                       right + (i < last ? STEEPEST / 2 * (section->left - section[1].left) : 0));
        section->own[LEFT] = section->room[LEFT];
        section->own[RIGHT] = section->room[RIGHT];
        if (is_door || section->left > seen_at + look) continue;
        float half = lesser(section->width, (room - PITCH_RADII * ribbon->radius) / 2);
        section->own[LEFT] = lesser(section->room[LEFT], greater(-flank - ribbon->radius, half - right));
    }
}

void two_way_share(const Orders *orders) {
    for (uint32_t row = 0; row < orders->ribbons.list.count; row++)
        if (orders->ribbons.list.at[row].walkers) share_ribbon(orders, &orders->ribbons.list.at[row]);
}
