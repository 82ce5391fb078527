// Gathers sampled walkers into crowds, and pairs those that meet.
#include "sim/traffic/meetings.h"

#define BAND_RADII 16.0f
#define SAME_WAY 0.75f // cosine
#define TOGETHER_RADII 30.0f
#define EXTENT_DEVIATIONS 1.8f // from the middle of a crowd to its edge
#define LEAST_OVERLAP_RADII 40.0f
#define WIDEST_PASS_RADII 80.0f // with more overlap than this, moving over as a whole is too long a way
#define SHIFTING_ROOM 0.75f     // times the overlap: the distance that two crowds need to move over
#define MEETING_RADII 120.0f    // between their fronts
#define WALKING_SHARE 0.3f      // of its speed; nobody waits for one that does not get on
#define MOST_WIDENING 0.3f
#define LEAST_COVER 0.12f // of the ground that a crowd spans, by its bodies; a thinner one needs no bands

enum { PERIOD = 16, LEAST_WALKERS = 200, MOST_HOSTS = 48, LEAST_STRIDE = 3, MOST_SAMPLES = 8192 };

// Sums over the samples of one crowd.
typedef struct Host {
    double count, x, y, xx, xy, yy, radius;
    Vec way;
    Box box;
    float speed, straight_on;
    uint32_t unit; // any of them
} Host;

typedef struct Survey {
    Host hosts[MOST_HOSTS];
    uint32_t count, stride;
} Survey;

static void add_host(Host *host, const Host *other) {
    *host = (Host){host->count + other->count,
                   host->x + other->x,
                   host->y + other->y,
                   host->xx + other->xx,
                   host->xy + other->xy,
                   host->yy + other->yy,
                   host->radius + other->radius,
                   add(host->way, other->way),
                   box_joined(host->box, other->box),
                   host->speed + other->speed,
                   host->straight_on + other->straight_on,
                   host->unit};
}

static bool go_together(const Host *a, const Host *b) {
    return boxes_touch(a->box, box_grown(b->box, TOGETHER_RADII * (float)(b->radius / b->count))) &&
           dot(a->way, b->way) > SAME_WAY * sqrtf(length_squared(a->way) * length_squared(b->way));
}

static void merge_hosts(Survey *survey) {
    for (uint32_t first = 0; first < survey->count; first++)
        for (uint32_t second = first + 1; second < survey->count; second++) {
            if (!go_together(&survey->hosts[first], &survey->hosts[second])) continue;
            add_host(&survey->hosts[first], &survey->hosts[second]);
            survey->hosts[second] = survey->hosts[--survey->count];
            second = first;
        }
}

// When there is no room for another, it takes the place of the smallest.
static void add_walker(Survey *survey, const Units *units, uint32_t unit, Vec way) {
    Vec at = units->position.at[unit];
    double x = at.x, y = at.y;
    Host walker = {1,
                   x,
                   y,
                   x * x,
                   x * y,
                   y * y,
                   units->radius.at[unit],
                   way,
                   {at, at},
                   units->top_speed.at[unit],
                   distance(at, units->path.at[unit].aim),
                   unit},
         *smallest = survey->hosts;
    for (Host *host = survey->hosts; host < survey->hosts + survey->count; host++) {
        if (host->count < smallest->count) smallest = host;
        if (!go_together(host, &walker)) continue;
        add_host(host, &walker);
        return;
    }
    *(survey->count < MOST_HOSTS ? &survey->hosts[survey->count++] : smallest) = walker;
    if (survey->count == MOST_HOSTS) merge_hosts(survey);
}

static Vec middle_of(const Host *host) {
    return vec((float)(host->x / host->count), (float)(host->y / host->count));
}

static float reach_along(const Host *host, Vec way) {
    double mean = (way.x * host->x + way.y * host->y) / host->count, x = way.x, y = way.y;
    double squares = (x * x * host->xx + 2 * x * y * host->xy + y * y * host->yy) / host->count;
    return EXTENT_DEVIATIONS * sqrtf(greater((float)(squares - mean * mean), 0));
}

// False if it is too small or too thin to count.
static bool measure(const Survey *survey, const Host *host, const Meeting *meeting, Box *extent) {
    Vec middle = meeting_frame(meeting, middle_of(host)),
        reach = vec(reach_along(host, meeting->axis), reach_along(host, right_of(meeting->axis)));
    float walkers = (float)host->count * (float)survey->stride,
          body = squared(2 * (float)(host->radius / host->count));
    *extent = (Box){sub(middle, reach), add(middle, reach)};
    return walkers >= LEAST_WALKERS && walkers * body > LEAST_COVER * 4 * reach.x * reach.y;
}

static bool meet_head_on(const Survey *survey, const Host *first, const Host *second, Meeting *meeting) {
    float radius = (float)((first->radius + second->radius) / (first->count + second->count));
    *meeting = (Meeting){.origin = mix(middle_of(first), middle_of(second), 0.5f),
                         .axis = direction(normalized(second->way), normalized(first->way)),
                         .crosser = NONE,
                         .band_width = BAND_RADII * radius};
    meeting->second_way = scale(meeting->axis, -1);
    Box *extents = meeting->extents;
    if (!measure(survey, first, meeting, &extents[0]) || !measure(survey, second, meeting, &extents[1]) ||
        extents[0].low.x >= extents[1].high.x)
        return false;
    float gap = extents[1].low.x - extents[0].high.x,
          overlap = lesser(extents[0].high.y - extents[1].low.y, extents[1].high.y - extents[0].low.y);
    meeting->widening = 1 + clamp(gap / greater(overlap, 1) / 2, 0, MOST_WIDENING);
    return gap < MEETING_RADII * radius + lesser(overlap, 2 * MEETING_RADII * radius) &&
           overlap > LEAST_OVERLAP_RADII * radius &&
           (overlap > WIDEST_PASS_RADII * radius || (gap > 0 && gap < SHIFTING_ROOM * overlap));
}

// The stretch of the axis over which the second crowd will cross it.
static Vec crossing_stretch(const Meeting *meeting) {
    const Box *extents = meeting->extents;
    float sine = fabsf(cross(meeting->axis, meeting->second_way)),
          cosine = dot(meeting->axis, meeting->second_way);
    float near = meeting_room(meeting) * cosine,
          far = near + (extents[0].high.y - extents[0].low.y) / sine * cosine;
    return vec(extents[1].low.x + lesser(near, far), extents[1].high.x + greater(near, far));
}

// How long the second would wait for the first, or FAR_AWAY if it cannot or need not.
static float wait_to_cross(const Survey *survey, const Host *first, const Host *second, Meeting *meeting) {
    float radius = (float)(second->radius / second->count),
          speeds[2] = {first->speed / (float)first->count, second->speed / (float)second->count};
    *meeting = (Meeting){middle_of(first), normalized(first->way), normalized(second->way), first->unit,
                         .band_width = BAND_RADII * radius};
    Box *extents = meeting->extents;
    if (!measure(survey, first, meeting, &extents[0]) || !measure(survey, second, meeting, &extents[1]))
        return FAR_AWAY;
    float room = meeting_room(meeting), sine = fabsf(cross(meeting->axis, meeting->second_way));
    float through =
        room + (extents[0].high.y - extents[0].low.y + extents[1].high.y - extents[1].low.y) / sine;
    Vec stretch = crossing_stretch(meeting);
    float wait = (stretch.y - extents[0].low.x) / speeds[0] - room / speeds[1];
    bool both_go_through = first->straight_on / (float)first->count > stretch.y &&
                           stretch.x > extents[0].low.x &&
                           second->straight_on / (float)second->count > (room + through) / 2;
    bool clash = wait > 0 && (stretch.x - extents[0].high.x) / speeds[0] < through / speeds[1];
    return room > -meeting->band_width / 2 && room < MEETING_RADII * radius && both_go_through && clash
               ? wait
               : FAR_AWAY;
}

static bool are_to_meet(const Survey *survey, const Host *a, const Host *b, Meeting *meeting) {
    float cosine = dot(normalized(a->way), normalized(b->way));
    if (is_zero(a->way) || is_zero(b->way) || cosine > SAME_WAY) return false;
    if (cosine < -SAME_WAY) return meet_head_on(survey, a, b, meeting);
    Meeting other;
    float wait = wait_to_cross(survey, a, b, meeting), other_wait = wait_to_cross(survey, b, a, &other);
    if (other_wait < wait) *meeting = other;
    return lesser(wait, other_wait) < FAR_AWAY;
}

static bool goes_on(const Meeting *meeting) {
    if (meeting->extents[0].low.x > meeting->extents[0].high.x ||
        meeting->extents[1].low.x > meeting->extents[1].high.x)
        return false;
    return meeting->extents[0].low.x <
           (meeting->crosser == NONE ? meeting->extents[1].high.x : crossing_stretch(meeting).y);
}

uint32_t meetings_find(const TrafficState *now, Vec at, Vec way, int *side) {
    for (uint32_t i = 0; i < now->meeting_count; i++) {
        const Meeting *meeting = &now->meetings[i];

        Vec there = meeting_frame(meeting, at);
        *side = dot(way, meeting->second_way) > dot(way, meeting->axis);
        if (dot(way, *side ? meeting->second_way : meeting->axis) > SAME_WAY &&
            boxes_touch(box_grown(meeting->extents[*side], 2 * meeting->band_width), (Box){there, there}))
            return i;
    }
    return NONE;
}

// Follows the meetings that there are, and leaves the other walkers in the survey.
static void sample_walkers(TrafficState *now, const Units *units, Survey *survey) {
    Box extents[MOST_MEETINGS][2];
    for (int i = 0; i < MOST_MEETINGS; i++) extents[i][0] = extents[i][1] = box_empty();
    for (uint32_t i = 0; i < units->awake.count; i += survey->stride) {
        uint32_t unit = units->awake.at[i];
        Vec at = units->position.at[unit], way = normalized(units->preferred.at[unit]);
        if (is_zero(way) || units->journey.at[unit].formation_status) continue;
        int side;
        uint32_t meeting = meetings_find(now, at, way, &side);
        if (meeting == NONE) add_walker(survey, units, unit, way);
        if (meeting == NONE) continue;
        Meeting *own = &now->meetings[meeting];
        bool crosses = own->crosser != NONE && side == 0;
        if (crosses && dot(units->velocity.at[unit], way) < WALKING_SHARE * units->top_speed.at[unit])
            continue;
        if (crosses) own->crosser = unit;
        extents[meeting][side] = box_with(extents[meeting][side], meeting_frame(own, at));
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->meeting_count; i++) {
        now->meetings[kept] = now->meetings[i];
        now->meetings[kept].extents[0] = extents[i][0];
        now->meetings[kept].extents[1] = extents[i][1];
        kept += goes_on(&now->meetings[kept]);
    }
    now->meeting_count = kept;
}

void meetings_survey(TrafficState *now, const Units *units) {
    if (units->now.tick % PERIOD != PERIOD / 4 + 1 ||
        (!now->meeting_count && units->awake.count < 2 * LEAST_WALKERS))
        return;
    Survey survey;
    survey.count = 0;
    survey.stride = LEAST_STRIDE + units->awake.count / MOST_SAMPLES;
    sample_walkers(now, units, &survey);
    merge_hosts(&survey);
    for (Host *first = survey.hosts; first < survey.hosts + survey.count; first++)
        for (Host *second = first + 1;
             second < survey.hosts + survey.count && now->meeting_count < MOST_MEETINGS; second++) {
            Meeting meeting;
            if (!are_to_meet(&survey, first, second, &meeting)) continue;
            now->meetings[now->meeting_count++] = meeting;
            first->way = second->way = vec(0, 0); // each is in one meeting at most
        }
}
