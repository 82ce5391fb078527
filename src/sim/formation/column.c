// Places a column's slots. A rank that folds pushes those behind it back, so the wide part marches more
// slowly than the narrow one, as water does.
#include "sim/formation/column.h"

#define PHASE 0.8f           // of a taper: ranks open over its first part, and files close in over its last
#define ROUNDING_WIDTHS 0.5f // of the layout's half width, before and after a corner
#define COLUMN_ROUNDING_WIDTHS 1.25f // and of the column's, so that its inner file never turns back
#define CUT_SHARE 0.6f               // of that too: the spine is the mean of the track over this much
#define DRESSING_WIDTHS 12.0f // of the column's half width: files that slip in a corner make it up over this
#define COURSE_RADII 2.0f // a slot's course is its mean over this much ground: its member evens out the rest
#define MOST_STRAIN 30.0f

enum { SLIP_ROUNDS = 3, DRAW_UP_HALVINGS = 16 };

static Vec point_in_wake(const Formations *formations, const Formation *formation, float back) {
    const Column *column = &formation->column;
    uint32_t point = (uint32_t)lesser(back / column->wake_stride, WAKE_POINTS - 1);
    return mix(point ? column->wake[point - 1] : track_point(formations, formation, 0), column->wake[point],
               back / column->wake_stride - (float)point);
}

static Vec point_along(const Formations *formations, const Formation *formation, float along) {
    if (along < 0 && formation->column.wake_stride > 0) return point_in_wake(formations, formation, -along);
    float on_track = clamp(along, 0, track_length(formation));
    Vec at = track_point(formations, formation, on_track);
    return along == on_track
               ? at
               : add_scaled(at, track_pose(formations, formation, on_track).heading, along - on_track);
}

static float rounding_of(const Formation *formation) {
    return greater(greater(ROUNDING_WIDTHS * footprint_half_width(formation), 3 * formation->radius),
                   COLUMN_ROUNDING_WIDTHS * formation->column.half_width);
}

static Vec heading_over(const Formations *formations, const Formation *formation, float along, float look) {
    return direction(point_along(formations, formation, along - look),
                     point_along(formations, formation, along + look));
}

Pose column_spine(const Formations *formations, const Formation *formation, float along) {
    float rounding = rounding_of(formation),
          cut = CUT_SHARE * greater(formation->column.half_width, formation->radius);
    Vec beside = mix(point_along(formations, formation, along - cut),
                     point_along(formations, formation, along + cut), 0.5f);
    return (Pose){mix(point_along(formations, formation, along), beside, 0.5f),
                  heading_over(formations, formation, along, rounding)};
}

static float eased(float share) {
    share = clamp(share, 0, 1);
    return share * share * (3 - 2 * share);
}

// How far through its taper a rank is: 0 on open ground, and 1 in the street.
static float fold_at(const Column *column, float along) {
    return 1 - greater((column->from - along) / column->narrowing,
                       (along - column->rank_depth - column->until) / column->widening);
}

static void gather_ranks(Formations *formations, const Formation *formation) {
    formations->ranks.count = formation->column.ranks;
    for (uint32_t rank = 0; rank < formations->ranks.count; rank++) formations->ranks.at[rank] = (RankNow){0};
    for (uint32_t i = 0; i < formations->members.count; i++) {
        const Fold *fold = &formations->posts.at[formations->members.at[i]].column.fold;
        if (formation_has_slot(formations, formations->members.at[i]))
            formations->ranks.at[fold->rank].fold = *fold;
    }
}

// Returns how far the last rank has been pushed back.
static float place_ranks(Formations *formations, const Column *column, float anchor) {
    float trail = 0, opened = 0, closed = 0;
    for (RankNow *rank = formations->ranks.at; rank < formations->ranks.at + formations->ranks.count;
         rank++) {
        trail += opened * rank->fold.opens - closed * rank->fold.closes;
        rank->along = anchor + rank->fold.front - trail;
        float fold = fold_at(column, rank->along);
        rank->opened = opened = eased(fold / PHASE);
        rank->closed = closed = eased((fold - 1) / PHASE + 1);
    }
    return trail;
}

Vec column_dressing(const Formations *formations, const Formation *formation, float along) {
    return heading_over(formations, formation, along,
                        rounding_of(formation) + DRESSING_WIDTHS / 2 * formation->column.half_width);
}

// Each file keeps its own pace round a corner, so the outer one is ahead before it and behind after it.
static float slip_of(const Formations *formations, const Formation *formation, float along, float aside) {
    Vec dressed = column_dressing(formations, formation, along);
    float slip = 0;
    for (int round = 0; round < SLIP_ROUNDS; round++)
        slip =
            aside * cross(dressed, heading_over(formations, formation, along + slip, rounding_of(formation)));
    return slip;
}

void column_place_ranks(Formations *formations, const Formation *formation, float anchor) {
    gather_ranks(formations, formation);
    place_ranks(formations, &formation->column, anchor);
}

Vec column_file_place(const Formations *formations, const Post *post) {
    const Fold *fold = &post->column.fold;
    const RankNow *rank = &formations->ranks.at[fold->rank];
    return vec(fold->wide.x + rank->closed * (fold->narrow.x - fold->wide.x),
               rank->along + fold->wide.y + rank->opened * (fold->narrow.y - fold->wide.y));
}

// `bend` is how far the formation has given up its rigid frame for the track's.
static Vec place_in_file(const Formations *formations, const Formation *formation, Post *post, float along,
                         float bend) {
    float aside = post->column.aside;
    post->column.abreast =
        column_spine(formations, formation, along + bend * slip_of(formations, formation, along, aside));
    Vec at = pose_place(post->column.abreast, vec(aside + formation->sidestep, 0));
    if (bend >= 1) return at;
    Vec bent = pose_place(column_spine(formations, formation, formation->travelled + post->offset.y),
                          vec(post->offset.x + formation->sidestep, 0));
    return add_scaled(at, sub(pose_place(formation->pose, post->offset), bent), 1 - bend);
}

Vec column_point(const Formations *formations, const Formation *formation, float along, float aside) {
    return pose_place(
        column_spine(formations, formation, along + slip_of(formations, formation, along, aside)),
        vec(aside, 0));
}

// One that began on its member waits there, and then goes straight to its entry, to come there with its rank.
static void place_slot(const Formations *formations, Formation *formation, uint32_t unit, float bend) {
    Post *post = &formations->posts.at[unit];
    InColumn *slot = &post->column;
    Vec in_file = column_file_place(formations, post);
    slot->aside = in_file.x;
    slot->along = in_file.y;
    if (slot->along >= slot->entry) slot->run_up = 0;
    slot->at = place_in_file(formations, formation, post, slot->run_up > 0 ? slot->entry : slot->along, bend);
    if (slot->run_up == 0) return;
    formation->column.falling_in++;
    if (slot->is_met_at_entry) return;
    if (post_is_waiting(post)) slot->origin = formations->orders->units->position.at[unit];
    if (!is_zero(sub(slot->at, slot->origin))) slot->abreast.heading = direction(slot->origin, slot->at);
    slot->at = mix(slot->at, slot->origin, lesser((slot->entry - slot->along) / slot->run_up, 1));
}

// A slot that has left the column goes straight to its place, at the column's pace.
static void glide(const Formation *formation, Post *post, float advance) {
    Vec left = sub(post->place, post->column.at);
    if (!is_zero(left)) post->column.abreast.heading = normalized(left);
    post->column.course = scale(normalized(left), formation->column.strain);
    advance = lesser(advance * formation->column.strain,
                     (BRAKING * length(left) + formation->radius) * TICK_SECONDS);
    post->column.at = length(left) > advance ? add(post->column.at, at_most(left, advance)) : post->place;
    post->column.abreast.at = post->column.at;
}

static float bend_of(const Formation *formation) {
    const Column *column = &formation->column;
    float rear = formation->travelled + column->overrun + formation->footprint.low.y;
    return eased(lesser(1 - (column->from - column_head(formation)) / column->narrowing,
                        1 - (rear - column->rank_depth - column->until) / column->widening));
}

void column_place(Formations *formations, Formation *formation, float advance) {
    Column *column = &formation->column;
    float anchor = formation->travelled + column->overrun, fastest = 0, bend = bend_of(formation);
    // Over a shorter step, the anchor's turning and rounding would pass for strain.
    bool measures = advance * column->strain > SLIGHT_SHARE * formation->slowest * TICK_SECONDS;
    float weight = lesser(advance * column->strain / (COURSE_RADII * formation->radius), 1);
    column->falling_in = 0;
    gather_ranks(formations, formation);
    column->tail = anchor + formation->footprint.low.y - place_ranks(formations, column, anchor);
    column->bounds = box_empty();
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        Post *post = &formations->posts.at[unit];
        if (!formation_has_slot(formations, unit)) continue;
        Vec before = post->column.at;
        if (post->column.fallen_out)
            glide(formation, post, advance);
        else
            place_slot(formations, formation, unit, bend);
        column->bounds = box_with(column->bounds, post->column.at);
        if (post->column.fallen_out) continue;
        column->tail = lesser(column->tail, post->column.along);
        if (is_zero(post->column.course)) post->column.course = post->column.abreast.heading;
        if (!measures || post_is_waiting(post)) continue;
        post->column.course =
            mix(post->column.course, scale(sub(post->column.at, before), 1 / advance), weight);
        fastest = greater(fastest, length(post->column.course));
    }
    if (measures) column->strain = clamp(fastest, 1, MOST_STRAIN);
}

void column_move_anchor(Formations *formations, Formation *formation, float along) {
    formation->travelled = formation->checked = clamp(along, 0, track_length(formation));
    formation->column.overrun = along - formation->travelled;
    formation->pose = track_pose(formations, formation, formation->travelled);
    column_place(formations, formation, 0);
}

void column_draw_up(Formations *formations, Formation *formation, float tail) {
    const Column *column = &formation->column;
    float near = tail - formation->footprint.low.y, far = near + column->rank_depth, target = near;
    gather_ranks(formations, formation);
    for (uint32_t rank = 0; rank < column->ranks; rank++) far += formations->ranks.at[rank].fold.opens;
    for (int i = 0; i < DRAW_UP_HALVINGS; i++) {
        float anchor = (near + far) / 2, trail = place_ranks(formations, column, anchor);
        trail += array_last(&formations->ranks).opened * column->last_depth;
        *(anchor - trail < target ? &near : &far) = anchor;
    }
    column_move_anchor(formations, formation, near);
}

muster_narrowing column_phase(const Formation *formation) {
    const Column *column = &formation->column;
    float head = column_head(formation);
    if (!formation_is_narrowed(formation) || !formation_is_running(formation) ||
        formation->state == MUSTER_FORMATION_RELEASED || column->half_width >= column->layout_half_width ||
        head <= column->from - column->narrowing)
        return MUSTER_NARROWING_NONE;
    if (head > lesser(column->until + column->rank_depth, column->ends_at)) return MUSTER_NARROWING_OUT;
    return column->falling_in || column->tail + column->last_depth < column->from ? MUSTER_NARROWING_IN
                                                                                  : MUSTER_NARROWING_COLUMN;
}
