// One rule for streams that meet in the open, whether head-on, across or from behind. Seen from one of them,
// the other comes straight along their relative velocity, and the two have to be clear of each other at right
// angles to that by the time that they meet. Each does its share by veering, or by slowing where veering does
// not help.
#include "sim/base/shared.h"
#include "sim/steer/steering.h"

#define MEETING_WIDTHS 4.0f // before they meet, from which two streams mind each other

enum { MOST_STREAMS = 64, GRAIN = 32 };

// Two streams, as the first sees the second.
typedef struct Meeting {
    const Orders *orders;
    const Stream *own, *other;
    float speed, its_speed, radius;
    Vec across;           // the direction in which the first has to shift
    float width;          // from middle to middle, when they just clear each other
    float overlap;        // by how much the two have to shift between them; 0 if they will miss each other
    float seconds;        // until they are level
    float contact;        // until their fronts meet
    float sine;           // of the angle between their ways
    float to_crossing[2]; // of their ways, from each; FAR_AWAY if one of them turns off before that
} Meeting;

static bool is_open(const Meeting *meeting, Vec from, Vec to) {
    return small_obstacles_passable(orders_walls(meeting->orders, meeting->own->unit),
                                    (Stepper){0, meeting->width / 2, meeting->radius, true}, from, to);
}

// False if the two are too far apart to matter, or move alike.
static bool measure(Meeting *meeting) {
    const Stream *own = meeting->own, *other = meeting->other;
    Vec relative = sub(own->velocity, other->velocity), offset = sub(other->at, own->at);
    float closing = length(relative);
    meeting->speed = length(own->velocity);
    meeting->its_speed = length(other->velocity);
    meeting->radius = greater(stream_radius(own), stream_radius(other));
    if (closing < SLACK_RADII * greater(meeting->speed, meeting->its_speed)) return false;
    Vec way = scale(relative, 1 / closing), right = right_of(way);
    float depth = stream_reach(own, way) + stream_reach(other, way), along = dot(offset, way),
          aside = dot(offset, right);
    meeting->width = stream_reach(own, right) + stream_reach(other, right) + meeting->radius;
    if (length(offset) > depth + HORIZON_RADII * meeting->radius + MEETING_WIDTHS * meeting->width)
        return false;
    // They keep right, unless the left is much nearer. One that is in the midst of the other just walks on.
    float side = aside > meeting->width / 4 ? -1.0f : 1.0f;
    bool collides = fabsf(aside) < meeting->width && along > -depth / 2 &&
                    length(offset) > stream_reach(other, normalized(offset));
    meeting->across = scale(right, side);
    meeting->overlap = collides ? meeting->width + side * aside : 0;
    meeting->seconds = greater(along - depth / 2, depth / 4) / closing;
    meeting->contact = greater(along - depth, 0) / closing;
    float sine = meeting->sine =
        cross(own->velocity, other->velocity) / (meeting->speed * meeting->its_speed);
    float mine = cross(offset, other->velocity) / meeting->its_speed,
          its = cross(offset, own->velocity) / meeting->speed;
    float spare = lesser(fabsf(sine) * own->sight - copysignf(1, sine) * mine,
                         fabsf(sine) * other->sight - copysignf(1, sine) * its);
    meeting->to_crossing[0] = spare > meeting->width / 2 ? mine / sine : FAR_AWAY;
    meeting->to_crossing[1] = spare > meeting->width / 2 ? its / sine : FAR_AWAY;
    return true;
}

static bool share_ribbon(const Meeting *meeting) {
    const PathCursor *paths = meeting->orders->units->path.at;
    return paths[meeting->own->unit].ribbon &&
           paths[meeting->own->unit].ribbon == paths[meeting->other->unit].ribbon;
}

// Two that go about one way only follow each other, or merge, unless their ways cross or one is much faster.
static bool will_collide(const Meeting *meeting) {
    float margin = 2 * NEAR_RADII * meeting->radius;
    bool merge =
        (share_ribbon(meeting) || (meeting->to_crossing[0] == FAR_AWAY &&
                                   dot(meeting->own->velocity, meeting->other->velocity) > 0)) &&
        greater(meeting->speed, meeting->its_speed) < SPREADING * lesser(meeting->speed, meeting->its_speed);
    return meeting->overlap > 0 && !merge &&
           meeting->seconds * meeting->speed + margin < meeting->own->sight &&
           meeting->seconds * meeting->its_speed + margin < meeting->other->sight;
}

static bool has_room(const Meeting *meeting) {
    const Stream *own = meeting->own, *other = meeting->other;
    Vec middle = mix(own->at, other->at, 0.5f),
        flank = scale(meeting->across, lesser(meeting->width, LOOK_RADII * meeting->radius));
    return 2 * own->gated < own->count && 2 * other->gated < other->count &&
           is_open(meeting, own->at, other->at) &&
           (is_open(meeting, middle, add(middle, flank)) || is_open(meeting, middle, sub(middle, flank)));
}

// What veering and slowing a stream does for the shift, over what it costs.
static Vec leverage(const Stream *stream, Vec across) {
    Vec way = normalized(stream->velocity);
    return vec(cross(way, across), SLOWING_WORTH * lesser(dot(way, across), 0));
}

// The one that runs nearer the major axis goes first, and that axis turns a quarter now and then, like
// traffic lights.
static void stop_for_cross_traffic(const Meeting *meeting, Dodge *dodge) {
    const Units *units = meeting->orders->units;
    const Stream *own = meeting->own, *other = meeting->other;
    Vec way = normalized(own->velocity), its_way = normalized(other->velocity), axis = vec(0.96f, 0.28f);
    if (units->now.tick / ticks_of(units->settings->gate_turn) % 2) axis = right_of(axis);
    float reach = stream_reach(other, its_way) + stream_reach(own, its_way), away = meeting->to_crossing[1];
    if (fabsf(dot(way, axis)) > fabsf(dot(its_way, axis)) || away < -reach ||
        away > reach + meeting->its_speed * CONTEST_SECONDS / 2 ||
        units_ticks_stuck(units, other->unit) > STUCK_TICKS)
        return;
    Vec crossing = add_scaled(other->at, its_way, away),
        before = scale(right_of(its_way), copysignf(1, meeting->sine));
    Vec stop = add_scaled(other->at, before, stream_reach(other, before) + PITCH_RADII * stream_radius(own));
    bool is_nearer = dodge->stops_for == NONE ||
                     dot(sub(own->at, stop), before) < dot(sub(own->at, dodge->stop), dodge->before);
    if (!is_nearer || !is_open(meeting, own->at, crossing) || !is_open(meeting, other->at, crossing)) return;
    dodge->stop = stop;
    dodge->before = before;
    dodge->stops_for = other->unit;
}

// The lighter and the faster does more.
static void take_share(const Meeting *meeting, Dodge *dodge, float *left_veer) {
    Vec mine = leverage(meeting->own, meeting->across),
        theirs = leverage(meeting->other, scale(meeting->across, -1));
    float weight = meeting->speed / meeting->own->area,
          its_weight = meeting->its_speed / meeting->other->area;
    float whole = weight * (squared(mine.x) + squared(mine.y) / SLOWING_WORTH) +
                  its_weight * (squared(theirs.x) + squared(theirs.y) / SLOWING_WORTH);
    float effort = meeting->overlap / meeting->seconds * weight / greater(whole * meeting->speed, 1e-12f);
    dodge->veer = greater(dodge->veer, effort * mine.x);
    *left_veer = lesser(*left_veer, effort * mine.x);
    dodge->pace = lesser(dodge->pace, 1 + effort * mine.y);
}

// They last until the two, drawn out as they will be, are past each other.
static Bands bands_for(const Meeting *meeting) {
    const Stream *own = meeting->own, *other = meeting->other;
    Vec relative = sub(own->velocity, other->velocity), way = normalized(relative);
    const Stream *narrower =
        stream_reach(own, meeting->across) < stream_reach(other, meeting->across) ? own : other;
    Vec middle = mix(own->at, other->at, 0.5f);
    float depth =
        dot(sub(other->at, own->at), way) + SPREADING * (stream_reach(own, way) + stream_reach(other, way));
    float period = LOOK_RADII * meeting->radius;
    return (Bands){add_scaled(middle, meeting->across, dot(sub(narrower->at, middle), meeting->across)),
                   way,
                   vec(depth / 2 + period, stream_reach(narrower, meeting->across) + period / 2),
                   period,
                   meeting->orders->units->now.tick +
                       ticks_of(lesser(SPREADING * depth / length(relative), FRUITLESS_TICKS * TICK_SECONDS)),
                   own->layer};
}

// Returns whether the two have to pass in bands.
static bool plan_meeting(const Steering *steering, const Meeting *meeting, Dodge *dodge, float *left_veer) {
    const Stream *own = meeting->own, *other = meeting->other;
    if (dot(own->velocity, other->velocity) > STREAM_COSINE * meeting->speed * meeting->its_speed &&
        !speeds_are_alike(own->top_speed, other->top_speed)) {
        if (meeting->speed > OVERTAKING * meeting->its_speed) overtaking_plan(own, other, dodge);
        return false;
    }
    bool collides = will_collide(meeting), crosses = meeting->to_crossing[0] < FAR_AWAY &&
                                                     fabsf(meeting->sine) > 0.7f && !share_ribbon(meeting);
    if ((!collides && !crosses) || bands_at(steering, own->layer, own->at, own->velocity)) return false;
    bool is_too_wide =
        meeting->overlap > meeting->seconds * 2 * STEEPEST * (meeting->speed + meeting->its_speed) &&
        lesser(stream_reach(own, meeting->across), stream_reach(other, meeting->across)) >
            LOOK_RADII * meeting->radius * 0.75f;
    bool is_roomy = has_room(meeting);
    if (crosses && (is_too_wide || !is_roomy)) {
        stop_for_cross_traffic(meeting, dodge);
    } else if (collides && is_roomy && is_too_wide && dot(own->velocity, other->velocity) < 0) {
        return true;
    } else if (collides && is_roomy) {
        dodge->away = lesser(dodge->away, meeting->contact * meeting->speed);
        take_share(meeting, dodge, left_veer);
    }
    return false;
}

// One that is thinner can be walked through.
static bool is_solid(const Stream *stream) {
    // Along its own axes, since a long front need not face quite the way that it walks.
    float half = (stream->xx - stream->yy) / 2, root = sqrtf(squared(half) + squared(stream->xy));
    Vec way = root == 0 ? vec(1, 0)
                        : normalized(half > 0 ? vec(half + root, stream->xy) : vec(stream->xy, root - half));
    return stream->area > SOLID_DENSITY * 4 * stream_reach(stream, way) * stream_reach(stream, right_of(way));
}

// Every stream minds the largest few of its layer.
static uint32_t list_largest(const Field *field, uint32_t layer, uint64_t *largest) {
    uint32_t count = 0;
    for (uint32_t stream = 0; stream < field->streams.count; stream++) {
        const Stream *own = &field->streams.at[stream];
        if (own->layer != layer || own->count < LEAST_CROWD || !is_solid(own)) continue;
        uint64_t key = key_of_whole(field->streams.at[stream].count, stream);
        for (uint32_t i = 0; i < count; i++)
            if (key > largest[i]) SWAP(uint64_t, key, largest[i]);
        if (count < MOST_STREAMS) largest[count++] = key;
    }
    return count;
}

// Its part of a distance beyond which `measure` is surely false.
static float concern_of(const Stream *stream) {
    float radius = stream_radius(stream), reach = STREAM_REACH * sqrtf(stream->xx + stream->yy) + radius;
    return (1 + MEETING_WIDTHS) * (reach + radius) + HORIZON_RADII * radius;
}

typedef struct Job {
    Steering *steering;
    const Orders *orders;
    uint32_t layer, count;
    uint64_t largest[MOST_STREAMS];
    float concerns[MOST_STREAMS];
    uint32_t first_to_open; // bands; or NONE
} Job;

// False if it has to open bands and may not.
static bool plan_stream(const Job *job, uint32_t stream, bool may_open) {
    const Stream *streams = job->orders->field->streams.at, *own = &streams[stream];
    if (own->layer != job->layer) return true;
    Dodge *dodge = &job->steering->dodges.at[stream];
    *dodge = NO_DODGE;
    float left_veer = 0, concern = concern_of(own);
    for (uint32_t i = 0; i < job->count; i++) {
        const Stream *other = &streams[key_index(job->largest[i])];
        if (distance_squared(own->at, other->at) > squared(concern + job->concerns[i])) continue;
        Meeting meeting = {job->orders, own, .other = other};
        if (!measure(&meeting) || !plan_meeting(job->steering, &meeting, dodge, &left_veer)) continue;
        if (!may_open) return false;
        bands_open(job->steering, job->orders, bands_for(&meeting));
    }
    dodge->veer = clamp(dodge->veer + left_veer, -2 * STEEPEST, 2 * STEEPEST);
    dodge->pace = greater(dodge->pace, SLOW_SHARE / 2);
    return true;
}

static void plan_run(void *context, uint32_t begin, uint32_t end) {
    Job *job = context;
    while (begin < end && plan_stream(job, begin, false)) begin++;
    if (begin < end) shared_lower(&job->first_to_open, begin);
}

static bool clear_dodges(Steering *steering, const Orders *orders) {
    if (!array_reset(orders->memory, &steering->dodges, orders->field->streams.count, 0)) return false;
    for (uint32_t stream = 0; stream < steering->dodges.count; stream++)
        steering->dodges.at[stream] = NO_DODGE;
    return true;
}

// New bands change what later streams decide, so from the first that opens some they are planned in order.
static void plan_layer(Steering *steering, const Orders *orders, uint32_t layer) {
    const Field *field = orders->field;
    Job job = {steering, orders, layer, .first_to_open = NONE};
    job.count = list_largest(field, layer, job.largest);
    if (!job.count || (!steering->dodges.count && !clear_dodges(steering, orders))) return;
    for (uint32_t i = 0; i < job.count; i++)
        job.concerns[i] = concern_of(&field->streams.at[key_index(job.largest[i])]);
    workers_run(orders->nav->workers, plan_run, &job, steering->dodges.count, GRAIN);
    for (uint32_t stream = job.first_to_open; stream < steering->dodges.count; stream++)
        plan_stream(&job, stream, true);
}

static bool any_dodges(const Steering *steering) {
    for (uint32_t stream = 0; stream < steering->dodges.count; stream++) {
        const Dodge *dodge = &steering->dodges.at[stream];
        if (dodge->away < FAR_AWAY || dodge->stops_for != NONE || dodge->overtakes.half_size.x > 0)
            return true;
    }
    return false;
}

void passing_plan(Steering *steering, const Orders *orders) {
    bands_expire(steering, orders->units->now.tick);
    steering->dodges.count = 0;
    for (uint32_t layer = 0; orders->settings->stream_rules != 0 && layer <= orders->units->now.highest_layer;
         layer++)
        if (orders->field->now.moving_cell[layer] > 0) plan_layer(steering, orders, layer);
    array_trim(orders->memory, &steering->dodges, 0);
    if (!any_dodges(steering)) steering->dodges.count = 0;
}
