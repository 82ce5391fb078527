// Finds the members along the track, and lays a column around them.
#include "sim/formation/falling_in.h"

#include "sim/formation/dealing.h"
#include "sim/formation/room.h"

#define SLANT 2.0f            // along the track, for each unit that a slot has to move across it
#define WAKE_CONE 0.5f        // cosine; any wider, and the wake would curl up inside a crowd
#define STRUNG_OUT_SHARE 0.3f // of its length: a bent column has ends this far from its middle
#define LEAD_RADII 4.0f

enum { LOOKS = 32, REFINEMENTS = 3, HALVINGS = 12, ENTRY_TRIES = 4 };
enum { STRAY_SHARE = 8 }; // with one in this many outside its width, the members stand as no column

static float length_of(const Formation *formation) {
    return column_head(formation) - formation->column.tail + 2 * formation->radius;
}

static bool is_strung_out(const Formations *formations, const Formation *formation) {
    float farthest = 0;
    for (uint32_t i = 0; i < formations->members.count; i++)
        farthest =
            greater(farthest, distance(formations->orders->units->position.at[formations->members.at[i]],
                                       formation->pose.at));
    return farthest > STRUNG_OUT_SHARE * length_of(formation);
}

// The track starts in the middle of the members. Those behind it may stand round a bend, so the wake follows
// them, from one group to the next.
static void trace_wake(const Formations *formations, Formation *formation) {
    const Units *units = formations->orders->units;
    Column *column = &formation->column;
    Pose pose = track_pose(formations, formation, 0);
    const Walls *walls = formation_walls(formations, formation);
    column->wake_stride = greater(length_of(formation) / 2 / WAKE_POINTS, column->room / 2);
    float sight = 2 * greater(column->wake_stride, column->room);
    for (int point = 0; point < WAKE_POINTS; point++) {
        Vec sum = vec(0, 0);
        for (uint32_t i = 0; i < formations->members.count; i++) {
            Vec at = units->position.at[formations->members.at[i]], back = sub(pose.at, at);
            if (dot(back, pose.heading) > WAKE_CONE * length(back) && length(back) < sight &&
                walls_passable(walls, pose.at, at, 0))
                sum = add(sum, back);
        }
        if (!is_zero(sum)) pose.heading = normalized(add(pose.heading, normalized(sum)));
        Vec next = add_scaled(pose.at, pose.heading, -column->wake_stride);
        if (!walls_contain(walls, next)) {
            Vec centred = direction(walls_keep_off(walls, next, column->room), pose.at);
            if (dot(centred, pose.heading) > SAME_WAY) pose.heading = centred;
        }
        column->wake[point] = pose.at = add_scaled(pose.at, pose.heading, -column->wake_stride);
    }
}

// The nearest of the looks that is in sight, or NONE.
static uint32_t nearest_look(const Formations *formations, const Formation *formation, const Vec *looks,
                             Vec at) {
    uint32_t nearest = 0;
    for (uint32_t look = 1; look <= LOOKS; look++)
        if (distance_squared(looks[look], at) < distance_squared(looks[nearest], at)) nearest = look;
    if (formation_sees(formations, formation, at, looks[nearest], 0)) return nearest;
    nearest = NONE;
    for (uint32_t look = 0; look <= LOOKS; look++)
        if ((nearest == NONE || distance_squared(looks[look], at) < distance_squared(looks[nearest], at)) &&
            formation_sees(formations, formation, at, looks[look], 0))
            nearest = look;
    return nearest;
}

// To the right of the spine, and along it as its rank would be.
static Vec spot_near(const Formations *formations, const Formation *formation, Vec at, float along,
                     float step) {
    for (int round = 0; round < REFINEMENTS; round++)
        along += clamp(pose_offset(column_spine(formations, formation, along), at).y, -step / 2, step / 2);
    Pose abreast = column_spine(formations, formation, along);
    Vec offset = pose_offset(abreast, at);
    return vec(offset.x,
               along + offset.y -
                   offset.x * cross(column_dressing(formations, formation, along), abreast.heading));
}

// The spine is open ground from here on.
static float first_entry(const Formation *formation) {
    return greater(formation->travelled - length_of(formation), -formation->column.wake_stride * WAKE_POINTS);
}

// Leaves each member's spot in its hand, and returns how many are not within the column's width.
static uint32_t locate_members(Formations *formations, const Formation *formation) {
    float first = first_entry(formation),
          step = (formation->travelled + length_of(formation) - first) / LOOKS;
    Vec looks[LOOKS + 1];
    uint32_t outside = 0;
    for (int look = 0; look <= LOOKS; look++)
        looks[look] = column_spine(formations, formation, first + step * (float)look).at;
    for (Hand *hand = formations->hands.at; hand < formations->hands.at + formations->hands.count; hand++) {
        Vec at = formations->orders->units->position.at[hand->unit];
        uint32_t look = nearest_look(formations, formation, looks, at);
        hand->is_hidden = look == NONE;
        hand->spot[ON_GROUND] = hand->is_hidden
                                    ? vec(0, -FAR_AWAY)
                                    : spot_near(formations, formation, at, first + step * (float)look, step);
        outside += fabsf(hand->spot[ON_GROUND].x) > formation->column.room;
    }
    return outside;
}

// It aims well ahead, so as to come in at a slant, but no farther than it can see.
static void choose_entry(const Formations *formations, const Formation *formation, const Hand *hand) {
    Post *post = &formations->posts.at[hand->unit];
    InColumn *slot = &post->column;
    Vec spot = hand->spot[ON_GROUND];
    if (spot.y > formation->travelled + length_of(formation) && post->joins_at > formation->travelled) return;
    float radius = formations->orders->units->radius.at[hand->unit],
          lead = SLANT * fabsf(spot.x - slot->aside) + LEAD_RADII * formation->radius;
    if (hand->is_hidden)
        spot.y = formation->travelled; // it can get there, since the track starts among the members
    post->joins_at = 0;
    slot->is_met_at_entry = hand->is_hidden;
    slot->origin = formations->orders->units->position.at[hand->unit];
    for (int attempt = 0; attempt < ENTRY_TRIES; attempt++) {
        slot->entry = greater(spot.y + lead / (float)(1 << attempt), first_entry(formation));
        Vec entry = column_point(formations, formation, slot->entry, slot->aside);
        slot->run_up = greater(distance(slot->origin, entry), radius);
        if (formation_sees(formations, formation, slot->origin, entry, SQUEEZE_RADII * radius)) return;
    }
}

static bool leaves_one_behind(const Formations *formations) {
    for (const Hand *hand = formations->hands.at; hand < formations->hands.at + formations->hands.count;
         hand++) {
        const Post *post = &formations->posts.at[hand->unit];
        if (formation_requires(formations, hand->unit) && post->column.run_up > 0 && !hand->is_hidden &&
            column_file_place(formations, post).y >
                post->column.entry - post->column.run_up + formations->orders->settings->formed_distance)
            return true;
    }
    return false;
}

bool falling_in_begin(Formations *formations, Formation *formation, bool deals) {
    if (!dealing_gather(formations, formation)) return false;
    if (is_strung_out(formations, formation)) trace_wake(formations, formation);
    // A crowd that is no column has no line to follow. Its rear makes straight for the track.
    if (locate_members(formations, formation) > formations->hands.count / STRAY_SHARE &&
        formation->column.wake_stride > 0) {
        formation->column.wake_stride = 0;
        locate_members(formations, formation);
    }
    uint32_t hidden = 0;
    for (uint32_t i = 0; i < formations->hands.count; i++) hidden += formations->hands.at[i].is_hidden;
    if (hidden > formations->hands.count / STRAY_SHARE) return false;
    if (deals) dealing_by_standing(formations, formation);
    for (uint32_t i = 0; i < formations->hands.count; i++)
        choose_entry(formations, formation, &formations->hands.at[i]);
    // The column starts as far on as leaves nobody behind.
    float near = formation->travelled - length_of(formation),
          far = formation->travelled + length_of(formation);
    for (int i = 0; i < HALVINGS; i++) {
        column_place_ranks(formations, formation, (near + far) / 2);
        *(leaves_one_behind(formations) ? &far : &near) = (near + far) / 2;
    }
    column_move_anchor(formations, formation, near);
    return true;
}
