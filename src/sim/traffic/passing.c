// A stream that sees another coming, or a slower one ahead, measures both across and veers by their overlap.
// All its members get about the same answer, so it moves over as a whole.
#include "sim/traffic/streams.h"

#define LOOK_RADII 45.0f   // how far a lone unit looks, and a stream
#define LOOK_WIDTHS 2.0f   // this many times its width more
#define PASSING_RADII 0.8f // kept between two streams
#define RIGHT_BIAS 0.4f    // of the two streams' widths: the left must be this much nearer to be taken
#define OWN_SHARE 0.6f     // of the overlap with an oncoming stream, which moves over too
#define STEEPEST 0.8f
#define WALL_LOOK_RADII 5.0f
#define LEAST_VEER 0.005f

#define PARKED_LOOK_RADII 25.0f
#define STRIDE_RADII 1.5f
#define STEEPEST_AROUND 1.5f

enum { MOST_CELLS_ACROSS = 36, MOST_STRIDES_AROUND = 12, LEAST_STRIDES_AHEAD = 3 };

// The nearest unit to pass, straight ahead or ahead of the stream's middle or edges.
static Kind look_ahead(const View *view, Extent own, float range, uint32_t *met) {
    const Streams *streams = view->streams;
    float lines[] = {0, own.left, own.right, (own.left + own.right) / 2};
    for (int cells = 0; (float)cells * streams->cell < range; cells++)
        for (size_t line = 0; line < COUNT_OF(lines); line++) {
            Vec point = add_scaled(add_scaled(view->at, view->ahead, (float)cells * streams->cell),
                                   view->right, lines[line]);
            Kind kind = streams_kind(view, point, met);
            if (kind >= KIND_ONCOMING &&
                dot(sub(streams->units->position.at[*met], view->at), view->ahead) > 0)
                return kind;
        }
    return KIND_OTHER;
}

// A unit at rest that is in the viewer's way, and is not one of those that it is to stand among.
static bool is_stranger(void *context, uint32_t sleeper) {
    const View *view = context;
    const Units *units = view->streams->units;
    return units->journey.at[sleeper].order != units->journey.at[view->unit].order &&
           units->state.at[sleeper] != MUSTER_HOLDING && units_yields(units, sleeper, view->unit);
}

static uint32_t parked_at(const View *view, Vec point) {
    View viewer = *view;
    return disc_grid_find(&view->streams->units->sleepers, point, (1 + PASSING_RADII) * view->radius,
                          is_stranger, &viewer);
}

// How far aside a parked crowd ends, or FAR_AWAY if it reaches a wall or goes on too far.
static float way_around(const View *view, Vec blocked_at, float flank) {
    const Walls *walls = &view->streams->orders->nav->walls;
    for (int strides = 1; strides <= MOST_STRIDES_AROUND; strides++) {
        float aside = (float)strides * STRIDE_RADII * view->radius;
        Vec point = add_scaled(blocked_at, view->right, flank * aside);
        if (parked_at(view, point) != NONE ||
            parked_at(view, add_scaled(point, view->ahead, 2 * STRIDE_RADII * view->radius)) != NONE)
            continue;
        bool open = walls_passable(walls, view->at, point, view->radius) &&
                    walls_clearance(walls, point, 2 * view->radius) >= 2 * view->radius;
        return open ? aside : FAR_AWAY;
    }
    return FAR_AWAY;
}

// Parked units would make way, but a short way around them disturbs nobody.
static float veer_around_parked(const View *view, float before) {
    const Units *units = view->streams->units;
    if (units->awake.count == units->slots.counts.living) return 0;
    float stride = 2 * STRIDE_RADII * view->radius;
    float range = lesser(lesser(PARKED_LOOK_RADII * view->radius, view->route_left - stride),
                         distance(view->at, units->path.at[view->unit].aim) + stride);
    for (int strides = 1; (float)strides * stride < range; strides++) {
        float away = (float)strides * stride;
        Vec point = add_scaled(view->at, view->ahead, away);
        if (parked_at(view, point) == NONE) continue;
        if (before == 0 && strides < LEAST_STRIDES_AHEAD) return 0; // it is among them already
        float to_right = way_around(view, point, 1), to_left = way_around(view, point, -1);
        float shift =
            to_left * (before < 0 ? 0.5f : 1) < to_right * (before > 0 ? 0.5f : 1) ? -to_left : to_right;
        return fabsf(shift) < (view->route_left - away) / 2
                   ? clamp(shift / greater(away - stride, stride), -STEEPEST_AROUND, STEEPEST_AROUND)
                   : 0;
    }
    return 0;
}

static float look_range(const View *view, float width) {
    return lesser(view->route_left, LOOK_RADII * view->radius + LOOK_WIDTHS * width);
}

static float within_walls(const View *view, float veer) {
    const Walls *walls = &view->streams->orders->nav->walls;
    for (int tries = 0; tries < 2; tries++) {
        Vec end =
            add_scaled(view->at, add_scaled(view->ahead, view->right, veer), WALL_LOOK_RADII * view->radius);
        if (walls_passable(walls, view->at, end, view->radius) &&
            walls_clearance(walls, end, view->radius) >= view->radius)
            return veer;
        veer /= 2;
    }
    return 0;
}

static float choose_veer(const View *view, float before) {
    const Streams *streams = view->streams;
    const Units *units = streams->units;
    Vec far = add_scaled(view->at, view->ahead,
                         look_range(view, 2 * orders_of(streams->orders, view->unit)->spread));
    if (!streams_may_walk(view, view->at, far, scale(view->ahead, -1)) &&
        !streams_may_be_slower(view, view->at, far))
        return 0;
    Extent own = streams_measure(view, view->unit, KIND_OWN, MOST_CELLS_ACROSS);
    uint32_t met;
    Kind kind = look_ahead(view, own, look_range(view, own.right - own.left), &met);
    if (kind == KIND_OTHER ||
        !walls_passable(&streams->orders->nav->walls, view->at, units->position.at[met], 0))
        return 0;
    bool oncoming = kind == KIND_ONCOMING;
    float away = dot(sub(units->position.at[met], view->at), view->ahead),
          its_speed = units->top_speed.at[met];
    float meets_in = away * view->speed / (oncoming ? view->speed + its_speed : view->speed - its_speed);
    if (meets_in > view->route_left || (oncoming && away - meets_in > units_route_left(units, met))) return 0;
    Extent other = streams_measure(view, met, kind, MOST_CELLS_ACROSS);
    float gap = PASSING_RADII * view->radius, to_right = other.right - own.left + gap,
          to_left = own.right - other.left + gap;
    if (lesser(to_right, to_left) <= 0) return 0;
    float bias = RIGHT_BIAS * (to_right + to_left) * (before < 0 ? -1.0f : 1.0f);
    float shift = (to_left + bias < to_right ? -to_left : to_right) * (oncoming ? OWN_SHARE : 1);
    return within_walls(
        view, clamp(shift / greater(meets_in - 2 * view->radius, 4 * view->radius), -STEEPEST, STEEPEST));
}

void passing_decide(const View *view, Passage *passage) {
    float veer = rocks_veer(view);
    if (veer == 0) veer = choose_veer(view, passage->veer);
    if (veer == 0) veer = veer_around_parked(view, passage->veer);
    veer = (veer + passage->veer) / 2;
    passage->veer = fabsf(veer) < LEAST_VEER ? 0 : veer;
}

void passing_apply(Units *units, uint32_t unit, const Passage *passage) {
    if (passage->veer == 0) return;
    Vec desired = units->regulated.at[unit];
    units->regulated.at[unit] =
        scale(add_scaled(desired, right_of(desired), passage->veer), 1 / sqrtf(1 + squared(passage->veer)));
}
