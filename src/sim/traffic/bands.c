// Two crowds that meet head-on, and are too wide to move over for each other, each gather into alternate
// bands before they touch. All members of both must agree on where the bands lie, so a meeting is worked out
// once for the two orders, from the mean and spread of their walkers.
#include "sim/traffic/rank.h"
#include "sim/traffic/streams.h"

#define BAND_RADII 16.0f
#define EDGE_RADII 1.15f  // kept from a band's edge
#define HEAD_ON (-0.75f)  // cosine
#define ON_THE_AXIS 0.75f // cosine
#define COHERENCE 0.8f
#define EXTENT_DEVIATIONS 1.9f // from the middle of a crowd to its edge
#define LEAST_OVERLAP_RADII 40.0f
#define WIDEST_PASS_RADII 120.0f // with more overlap than this, moving over as a whole is too long a way
#define SHIFTING_ROOM 1.5f       // times the overlap: the distance that two crowds need to move over
#define MEETING_RADII 120.0f     // between their fronts
#define GATHERING_RADII 90.0f    // from the other's front, a unit makes for its band
#define MOST_WIDENING 0.3f
#define AHEAD_RADII 6.0f
#define STEEPEST 0.9f

enum { LEAST_MEMBERS = 300, MOST_CROWDS = 2 * MOST_MEETINGS, SAMPLE_STRIDE = 4, LEAST_SAMPLES = 30 };

// Sums over some of the walkers of one order.
typedef struct Host {
    uint32_t order;
    double count, x, y, xx, xy, yy, radius;
    Vec way;
} Host;

static uint32_t list_hosts(const Orders *orders, Host *hosts) {
    uint32_t count = 0;
    for (uint32_t row = 1; row < orders->list.count && count < MOST_CROWDS; row++) {
        const Order *order = &orders->list.at[row];
        uint32_t walking = orders->units->tallies.at[row].in_state[MUSTER_MOVING] +
                           orders->units->tallies.at[row].in_state[MUSTER_QUEUED];
        if (order->members >= LEAST_MEMBERS && order->mode != MUSTER_MODE_FORMATION &&
            walking >= LEAST_SAMPLES * SAMPLE_STRIDE)
            hosts[count++] = (Host){.order = row};
    }
    return count;
}

static void sample_hosts(const Units *units, Host *hosts, uint32_t count) {
    for (uint32_t i = 0; i < units->awake.count; i += SAMPLE_STRIDE) {
        uint32_t unit = units->awake.at[i];
        Host *host = hosts;
        while (host < hosts + count && host->order != units->journey.at[unit].order) host++;
        if (host == hosts + count) continue;
        double x = units->position.at[unit].x, y = units->position.at[unit].y;
        *host = (Host){host->order,
                       host->count + 1,
                       host->x + x,
                       host->y + y,
                       host->xx + x * x,
                       host->xy + x * y,
                       host->yy + y * y,
                       host->radius + units->radius.at[unit],
                       add(host->way, normalized(units->wanted.at[unit]))};
    }
}

static Vec middle_of(const Host *host) {
    return vec((float)(host->x / host->count), (float)(host->y / host->count));
}

static float reach_along(const Host *host, Vec way) {
    double mean = (way.x * host->x + way.y * host->y) / host->count, x = way.x, y = way.y;
    double squares = (x * x * host->xx + 2 * x * y * host->xy + y * y * host->yy) / host->count;
    return EXTENT_DEVIATIONS * sqrtf(greater((float)(squares - mean * mean), 0));
}

static Vec in_frame(const Meeting *meeting, Vec point) {
    Vec offset = sub(point, meeting->origin);
    return vec(dot(offset, meeting->axis), cross(meeting->axis, offset));
}

// Returns false once they are past each other.
static bool measure(Meeting *meeting, const Host *first, const Host *second) {
    for (int side = 0; side < 2; side++) {
        const Host *host = side ? second : first;
        if (!host || host->count < LEAST_SAMPLES) return false;
        Vec middle = in_frame(meeting, middle_of(host)),
            reach = vec(reach_along(host, meeting->axis), reach_along(host, right_of(meeting->axis)));
        meeting->extents[side] = (Box){sub(middle, reach), add(middle, reach)};
    }
    return meeting->extents[0].low.x < meeting->extents[1].high.x;
}

static bool are_to_meet(const Orders *orders, const Host *first, const Host *second, Meeting *meeting) {
    if (length(first->way) <= COHERENCE * first->count || length(second->way) <= COHERENCE * second->count ||
        dot(normalized(first->way), normalized(second->way)) > HEAD_ON)
        return false;
    float radius = (float)((first->radius + second->radius) / (first->count + second->count));
    *meeting = (Meeting){{orders->list.at[first->order].serial, orders->list.at[second->order].serial},
                         {first->order, second->order},
                         mix(middle_of(first), middle_of(second), 0.5f),
                         direction(normalized(second->way), normalized(first->way)),
                         .band_width = BAND_RADII * radius};
    if (!measure(meeting, first, second)) return false;
    const Box *extents = meeting->extents;
    float gap = extents[1].low.x - extents[0].high.x,
          overlap = lesser(extents[0].high.y - extents[1].low.y, extents[1].high.y - extents[0].low.y);
    meeting->widening = 1 + clamp(gap / greater(overlap, 1), 0, MOST_WIDENING);
    return gap < MEETING_RADII * radius + overlap && overlap > LEAST_OVERLAP_RADII * radius &&
           (overlap > WIDEST_PASS_RADII * radius || (gap > 0 && gap < SHIFTING_ROOM * overlap / 2));
}

static const Host *host_of(const Orders *orders, const Host *hosts, uint32_t count, const Meeting *meeting,
                           int side) {
    for (uint32_t i = 0; i < count; i++)
        if (orders->list.at[hosts[i].order].serial == meeting->serials[side]) return &hosts[i];
    return NULL;
}

static const Meeting *meeting_of(const TrafficState *now, uint32_t order) {
    for (const Meeting *meeting = now->meetings; meeting < now->meetings + now->meeting_count; meeting++)
        if (meeting->orders[0] == order || meeting->orders[1] == order) return meeting;
    return NULL;
}

void bands_survey(Traffic *traffic, const Orders *orders) {
    TrafficState *now = &traffic->now;
    Host hosts[MOST_CROWDS];
    uint32_t count = list_hosts(orders, hosts), kept = 0;
    if (count > 1) sample_hosts(orders->units, hosts, count);
    for (uint32_t i = 0; i < now->meeting_count; i++) {
        Meeting meeting = now->meetings[i];
        if (measure(&meeting, host_of(orders, hosts, count, &meeting, 0),
                    host_of(orders, hosts, count, &meeting, 1)))
            now->meetings[kept++] = meeting;
    }
    now->meeting_count = kept;
    for (uint32_t first = 0; first < count; first++)
        for (uint32_t second = first + 1; second < count; second++) {
            Meeting meeting;
            if (now->meeting_count < MOST_MEETINGS && !meeting_of(now, hosts[first].order) &&
                !meeting_of(now, hosts[second].order) &&
                are_to_meet(orders, &hosts[first], &hosts[second], &meeting))
                now->meetings[now->meeting_count++] = meeting;
        }
}

// Each pair of bands is squeezed into the unit's own, so neighbours stay neighbours.
static float choose_band(const Meeting *meeting, int side, float across, float radius) {
    float width = meeting->band_width, phase = side ? -width / 2 : width / 2;
    float middle = phase + 2 * width * roundf((across - phase) / (2 * width));
    return middle + (across - middle) * greater(0.5f - EDGE_RADII * radius / width, 0);
}

bool bands_decide(const View *view, Passage *passage) {
    const Units *units = view->streams->units;
    uint32_t order = units->journey.at[view->unit].order;
    const Meeting *meeting = meeting_of(&view->streams->traffic->now, order);
    bool had_band = passage->has_band;
    passage->has_band = false;
    if (!meeting) return false;
    int side = meeting->orders[1] == order;
    float forward = side ? -1.0f : 1.0f, gathering = GATHERING_RADII * view->radius * meeting->widening;
    Vec at = in_frame(meeting, view->at), way = scale(meeting->axis, forward);
    Box other = box_grown(meeting->extents[!side], meeting->band_width / 2);
    *(side ? &other.high.x : &other.low.x) -=
        forward * (gathering + (meeting->widening - 1) * 4 * fabsf(at.y));
    if (!boxes_touch(other, (Box){at, at}) || dot(view->ahead, way) < ON_THE_AXIS ||
        view->route_left < meeting->band_width || passage->is_metered)
        return false;
    if (!had_band) passage->band = choose_band(meeting, side, at.y * meeting->widening, view->radius);
    float slope = clamp((passage->band - at.y) / (AHEAD_RADII * view->radius), -STEEPEST, STEEPEST);
    way = add_scaled(way, right_of(meeting->axis), slope);
    if (dot(way, view->ahead) <= 0 ||
        !walls_passable(&view->streams->orders->nav->walls, view->at,
                        add_scaled(view->at, way, AHEAD_RADII * view->radius), view->radius))
        return false;
    passage->veer = cross(view->ahead, way) / dot(view->ahead, way);
    passage->stops_for = NONE;
    passage->rounds_corner = false;
    passage->has_band = true;
    return true;
}
