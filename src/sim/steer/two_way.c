// Where a ribbon is to meet a stream that comes the other way, that stream's flank counts as a wall. So both
// keep to one side, and neither gives up more than half of the room. One on a thin route just leaves a lane
// free on its left.
#include "sim/orders/path.h"
#include "sim/steer/steering.h"

enum { LOOKS = 5, GRAIN = 8 };

// Across a section, to the right of its middle line.
typedef struct Extent {
    float edge[2], sum, area;
} Extent;

static Extent find_oncoming(const Field *field, const Ribbon *ribbon, const Section *section) {
    float side = field->now.moving_cell[ribbon->layer], reach = section->width + side;
    float first = -lesser(section->room[LEFT], reach), last = lesser(section->room[RIGHT], reach);
    float looks = side > 0 ? ceilf((last - first) / side + 0.5f) : 0;
    Extent extent = {{FAR_AWAY, -FAR_AWAY}, 0, 0};
    for (int look = 0; (float)look < looks; look++) {
        Vec at =
            add_scaled(section->at, section->across, first + (last - first) * ((float)look + 0.5f) / looks);
        for (uint32_t index = field_flows_at(field, ribbon->layer, at); index != NONE;
             index = field_next_flow(field, index)) {
            const Flow *flow = &field->flows.at[index];
            if (dot(flow->velocity_sum, section_way(section)) > ONCOMING * length(flow->velocity_sum) ||
                field_company(field, flow) < (ribbon->members < 8 * LEAST_CROWD ? 2 : LEAST_CROWD))
                continue;
            float aside = section_aside(section, flow_middle(flow));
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
                                  lesser(section->room[LEFT], section->room[RIGHT]) <
                                      section->width + LOOK_RADII / 2 * ribbon->radius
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

static void share_run(void *context, uint32_t begin, uint32_t end) {
    const Orders *orders = context;
    for (uint32_t row = begin; row < end; row++)
        if (orders->ribbons.list.at[row].walkers) share_ribbon(orders, &orders->ribbons.list.at[row]);
}

void two_way_share(Orders *orders) {
    workers_run(orders->nav->workers, share_run, orders, orders->ribbons.list.count, GRAIN);
}

static bool is_oncoming_at(const Field *field, uint32_t layer, Vec at, Vec way) {
    for (uint32_t index = field_flows_at(field, layer, at); index != NONE;
         index = field_next_flow(field, index))
        if (dot(field->flows.at[index].velocity_sum, way) <
            ONCOMING * length(field->flows.at[index].velocity_sum))
            return true;
    return false;
}

// It looks along its leg, and round the next corner.
static bool meets_anybody(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    PathCursor ahead = units->path.at[unit];
    Vec at = units->position.at[unit], corner = ahead.aim, way = direction(at, corner);
    path_advance(&orders->routes, &ahead);
    Vec onward = direction(corner, path_leg_end(&orders->routes, &ahead, units->goal.at[unit]));
    uint32_t layer = units_body_layer(units, unit);
    float leg = distance(at, corner), stride = orders->field->now.moving_cell[layer] / 2;
    for (uint32_t look = 0; look < LOOKS; look++) {
        float walk = (float)look * stride;
        if (walk < leg ? is_oncoming_at(orders->field, layer, add_scaled(at, way, walk), way)
                       : is_oncoming_at(orders->field, layer, add_scaled(corner, onward, walk - leg), onward))
            return true;
    }
    return false;
}

float two_way_veer(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Walls *walls = orders_walls(orders, unit);
    float radius = units->radius.at[unit], lane = PITCH_RADII * radius;
    if (units->clearance.at[unit] > lane || units->path.at[unit].beyond == 0 ||
        units->now.tick - units->clocks.at[unit].record > STUCK_TICKS || !meets_anybody(orders, unit))
        return 0;
    Vec at = units->position.at[unit], way = direction(at, units->path.at[unit].aim), right = right_of(way);
    Vec next = add_scaled(at, way, NEAR_RADII * radius);
    // The nearer a wall is on its left, the more of a lane it lacks.
    int lack = LOOKS;
    while (lack > 0 &&
           walls_fit(walls, add_scaled(next, right, (float)(lack - LOOKS - 1) / LOOKS * lane), radius))
        lack--;
    float share = (float)lack / LOOKS, veer = KEEPING_RIGHT * share;
    Vec probe = add_scaled(at, normalized(add_scaled(way, right, veer)), lane);
    return lack && walls_fit(walls, add_scaled(next, right, share * lane), radius) &&
                   walls_fit(walls, probe, radius)
               ? veer
               : 0;
}
