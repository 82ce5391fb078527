// Places a column's slots. A rank that folds pushes those behind it back, so the wide part marches more
// slowly than the narrow one, as water does.
#include "sim/formation/column.h"

#define PHASE 0.8f            // of a taper: ranks open over its first part, and files close in over its last
#define ROUNDING_WIDTHS 0.5f  // of the layout's half width, before and after a corner
#define DRESSING_WIDTHS 12.0f // of the column's half width: files that slip in a corner make it up over this
#define MOST_STRAIN 30.0f

enum { SLIP_ROUNDS = 3, DRAW_UP_HALVINGS = 16 };

static Vec point_along(const Formations *formations, const Formation *formation, float along) {
    float on_track = clamp(along, 0, track_length(formation));
    Vec at = track_point(formations, formation, on_track);
    return along == on_track
               ? at
               : add_scaled(at, track_pose(formations, formation, on_track).heading, along - on_track);
}

static float rounding_of(const Formation *formation) {
    return greater(ROUNDING_WIDTHS * footprint_half_width(formation), 3 * formation->radius);
}

static Vec heading_over(const Formations *formations, const Formation *formation, float along, float look) {
    return direction(point_along(formations, formation, along - look),
                     point_along(formations, formation, along + look));
}

Pose column_spine(const Formations *formations, const Formation *formation, float along) {
    return (Pose){point_along(formations, formation, along),
                  heading_over(formations, formation, along, rounding_of(formation))};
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
        const Fold *fold = &formations->posts.at[formations->members.at[i]].fold;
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

// Each file keeps its own pace round a corner, so the outer one is ahead before it and behind after it.
static float slip_of(const Formations *formations, const Formation *formation, float along, float aside) {
    Vec dressed = heading_over(formations, formation, along,
                               rounding_of(formation) + DRESSING_WIDTHS / 2 * formation->column.half_width);
    float slip = 0;
    for (int round = 0; round < SLIP_ROUNDS; round++)
        slip =
            aside * cross(dressed, heading_over(formations, formation, along + slip, rounding_of(formation)));
    return slip;
}

// `bend` is how far the formation has given up its rigid frame for the track's.
static Vec place_slot(const Formations *formations, const Formation *formation, Post *post, float bend) {
    const RankNow *rank = &formations->ranks.at[post->fold.rank];
    float aside = post->offset.x + rank->closed * (post->fold.offset.x - post->offset.x),
          behind = post->offset.y - post->fold.front;
    post->along = rank->along + behind + rank->opened * (post->fold.offset.y - behind);
    float slip = rank->closed > 0 ? rank->closed * slip_of(formations, formation, post->along, aside) : 0;
    post->abreast = column_spine(formations, formation, post->along + slip);
    Vec at = pose_place(post->abreast, vec(aside + formation->sidestep, 0));
    if (bend >= 1) return at;
    Vec bent = pose_place(column_spine(formations, formation, formation->travelled + post->offset.y),
                          vec(post->offset.x + formation->sidestep, 0));
    return add_scaled(at, sub(pose_place(formation->pose, post->offset), bent), 1 - bend);
}

void column_place(Formations *formations, Formation *formation, float advance) {
    Column *column = &formation->column;
    float anchor = formation->travelled + column->overrun, fastest = 0;
    gather_ranks(formations, formation);
    column->tail = anchor + formation->footprint.low.y - place_ranks(formations, column, anchor);
    float bend =
        eased(1 - greater((column->from - column_head(formation)) / column->narrowing,
                          (anchor + formation->footprint.low.y - column->rank_depth - column->until) /
                              column->widening));
    column->bounds = box_empty();
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        Post *post = &formations->posts.at[unit];
        if (!formation_has_slot(formations, unit) || post->fallen_out) continue;
        Vec before = post->in_column;
        post->in_column = place_slot(formations, formation, post, bend);
        column->bounds = box_with(column->bounds, post->in_column);
        column->tail = lesser(column->tail, post->along);
        Vec step = sub(post->in_column, before);
        if (advance <= 0) post->course = post->abreast.heading;
        if (advance <= 0 || formation->speed < SLIGHT_SHARE * formation->slowest / column->strain) continue;
        post->course = scale(step, 1 / advance);
        fastest = greater(fastest, length(post->course));
    }
    if (fastest > 0) column->strain = clamp(fastest, 1, MOST_STRAIN);
}

void column_draw_up(Formations *formations, Formation *formation, float tail) {
    Column *column = &formation->column;
    float near = greater(tail - formation->footprint.low.y, formation->travelled), far = near;
    gather_ranks(formations, formation);
    for (uint32_t rank = 0; rank < column->ranks; rank++) far += formations->ranks.at[rank].fold.opens;
    for (int i = 0; i < DRAW_UP_HALVINGS; i++) {
        float anchor = (near + far) / 2, last = anchor - place_ranks(formations, column, anchor);
        *(last + formation->footprint.low.y < tail ? &near : &far) = anchor;
    }
    float anchor = near;
    if (anchor > formation->travelled + formation->stride) {
        formation->travelled = lesser(anchor, track_length(formation));
        column->overrun = anchor - formation->travelled;
        formation->pose = track_pose(formations, formation, formation->travelled);
    }
    column->strain = 1;
    column_place(formations, formation, 0);
}
