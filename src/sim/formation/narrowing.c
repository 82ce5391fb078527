// Surveys a street. A column has one width, that of the narrowest place, from where the ground closes in to
// where it stays open.
#include "sim/formation/narrowing.h"

#include "sim/formation/folding.h"
#include "sim/formation/release.h"
#include "sim/formation/room.h"

#define TAPER_WIDTHS 2.0f // along the track, for each unit that the flank moves in
#define TAPER_DEPTHS 2.2f // and for each that a rank grows deeper: over less, its last row would walk back
#define TAPER_RADII 6.0f
#define WORTH_WIDENING 3.0f // times the length that narrowing again would cost

typedef struct Street {
    float from, until, room;
    bool ends_at_door; // at `until`
} Street;

static float taper_of(const Formation *formation, float half_width, float rank_depth) {
    return greater(TAPER_WIDTHS * (footprint_half_width(formation) - half_width), TAPER_DEPTHS * rank_depth) +
           TAPER_RADII * formation->radius;
}

float narrowing_notice(const Formations *formations, const Formation *formation) {
    const Settings *settings = formations->orders->settings;
    if (settings->narrow_to == 0 || settings->auto_release == 0 || formation->sidles ||
        formation->rerouting || formation->pattern.layout >= MUSTER_LAYOUT_FIRST_DEFINED)
        return 0;
    return taper_of(formation, 0, 2 * footprint_half_width(formation) / settings->narrow_to) +
           formation->footprint.high.y - formation->footprint.low.y;
}

// Where the track comes to the ground that the formation will stand on.
static float site_begins(const Formations *formations, const Formation *formation) {
    float length = track_length(formation), back = 0;
    Vec way = track_pose(formations, formation, length).heading;
    for (int i = 0; i < OUTLINE_POINTS; i++)
        back =
            lesser(back, dot(sub(pose_place(formation->end, formation->outline[i]), formation->end.at), way));
    return length + back - 2 * formation->radius;
}

static float column_length(const Formation *formation, Needs needs, float room) {
    return greater(needs.ground / (2 * room), formation->footprint.high.y - formation->footprint.low.y);
}

static float room_at(const Formations *formations, const Formation *formation, float along, float reach) {
    bool is_door = track_is_aloft(formations, formation, along, along) ||
                   is_in_zone(formations, MUSTER_ZONE_RELEASE, track_point(formations, formation, along));
    return is_door ? 0 : room_beside(formations, formation, along, reach);
}

// `street` is the part of it that is known already.
static Street survey(const Formations *formations, const Formation *formation, Needs needs, Street street,
                     float start) {
    const Box *footprint = &formation->footprint;
    float end = site_begins(formations, formation), depth = footprint->high.y - footprint->low.y,
          notice = narrowing_notice(formations, formation);
    for (uint32_t i = 0; start + formation->stride * (float)i < end; i++) {
        float along = start + formation->stride * (float)i,
              extra = column_length(formation, needs, street.room) - depth;
        if (along > greater(street.from, street.until) + 2 * notice + WORTH_WIDENING * extra) break;
        float room = room_at(formations, formation, along, needs.whole);
        if (room < needs.least) return (Street){street.from, along, street.room, true};
        if (room < needs.whole - (1 - SQUEEZE_RADII) * formation->radius) {
            street.from = lesser(street.from, along - formation->radius);
            street.until = greater(street.until, along + formation->radius);
            street.room = lesser(street.room, room);
        }
        if (along + footprint->low.y > street.until && !footprint_fits(formations, formation, along))
            street.until = along + footprint->low.y;
    }
    return street;
}

// A column that would have to break ranks before it had formed gains nothing.
static bool is_worth_a_column(const Formations *formations, const Formation *formation, Needs needs,
                              Street street, float from) {
    return street.ends_at_door ? street.until - from > column_length(formation, needs, street.room) +
                                                           release_open_ground(formations, formation)
                               : from < site_begins(formations, formation);
}

// Where the ground is too short to widen on the march, each member leaves the column for its place.
static void fit_tapers(const Formations *formations, Formation *formation) {
    Column *column = &formation->column;
    float taper = taper_of(formation, column->half_width, column->rank_depth),
          left = track_length(formation) + formation->footprint.low.y - column->until - column->rank_depth -
                 formation->stride;
    column->narrowing =
        clamp(column->from - column_head(formation),
              taper_of(formation, footprint_half_width(formation), column->rank_depth), taper);
    column->widening = clamp(left, taper / 2, taper);
    if (left >= column->widening) return;
    float site = site_begins(formations, formation);
    column->ends_at = clamp(column->until, site - footprint_half_width(formation), site);
    column->until = FAR_AWAY;
}

static bool open_column(Formations *formations, Formation *formation, Street street, float tail) {
    formation->column = (Column){.room = street.room,
                                 .from = street.from,
                                 .until = street.ends_at_door ? FAR_AWAY : street.until,
                                 .ends_at = FAR_AWAY};
    if (!folding_fit(formations, formation)) return false;
    for (uint32_t i = 0; i < formations->members.count; i++)
        formations->posts.at[formations->members.at[i]].fallen_out = false;
    fit_tapers(formations, formation);
    column_draw_up(formations, formation, tail);
    formation->checked = formation->travelled;
    return true;
}

// Where the hindmost member is, as far as the ground behind the anchor is open.
static float tail_of(const Formations *formations, const Formation *formation, Needs needs) {
    const Units *units = formations->orders->units;
    float hindmost = 0;
    for (uint32_t i = 0; i < formations->members.count; i++)
        hindmost =
            lesser(hindmost, dot(sub(units->position.at[formations->members.at[i]], formation->pose.at),
                                 formation->pose.heading));
    float tail = formation->travelled;
    while (tail > formation->travelled + hindmost &&
           room_at(formations, formation, tail - formation->stride, needs.least) >= needs.least)
        tail -= formation->stride;
    return tail;
}

// One whose slot has jumped out of its sight needs a way there.
static void resend_members(Formations *formations, const Formation *formation) {
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        Post *post = &formations->posts.at[unit];
        if (!formation_has_slot(formations, unit)) continue;
        Vec before = post->at;
        post->at = formation_slot_now(formations, formation, NULL, unit, true);
        if (distance(before, post->at) > formations->orders->settings->slot_deadband)
            formation_retarget(formations, formation, unit);
    }
}

bool narrowing_begin(Formations *formations, Formation *formation, float misfit) {
    if (narrowing_notice(formations, formation) == 0) return false;
    const Box *footprint = &formation->footprint;
    Needs needs = folding_needs(formations, formation);
    float tail = tail_of(formations, formation, needs);
    Street street = {misfit + footprint->high.y - formation->stride, misfit + footprint->low.y, needs.whole,
                     false};
    street = survey(formations, formation, needs, street, greater(misfit + footprint->low.y, tail));
    if (!is_worth_a_column(formations, formation, needs, street, street.from)) return false;
    if (street.from < formation->travelled) street.from = -FAR_AWAY;
    bool is_in_taper = street.from - column_head(formation) < narrowing_notice(formations, formation) / 2;
    if (!open_column(formations, formation, street, is_in_taper ? tail : -FAR_AWAY)) return false;
    resend_members(formations, formation);
    return true;
}

bool narrowing_reform(Formations *formations, Formation *formation, float after, float before) {
    if (narrowing_notice(formations, formation) == 0) return false;
    Needs needs = folding_needs(formations, formation);
    while (after < before) {
        Street street =
            survey(formations, formation, needs, (Street){after, after, needs.whole, false}, after);
        float head = after + column_length(formation, needs, street.room);
        if (!street.ends_at_door && head + release_open_ground(formations, formation) > before) return false;
        if (is_worth_a_column(formations, formation, needs, street, after)) {
            street.from = -FAR_AWAY;
            formation->travelled = formation->broke_at;
            formation->finished = false;
            formation->gate_exit = track_point(formations, formation, after);
            return open_column(formations, formation, street, after + TAPER_RADII * formation->radius);
        }
        after = street.until + formation->stride;
    }
    return false;
}

bool narrowing_passes(const Formations *formations, const Formation *formation, float along) {
    float needed = formation->column.half_width + SQUEEZE_RADII * formation->radius;
    return along >= lesser(formation->column.ends_at, site_begins(formations, formation)) ||
           room_at(formations, formation, along, needed) >= needed;
}

void narrowing_refit(Formations *formations, Formation *formation) {
    if (!formation_is_narrowed(formation) || formation->column.revision == formation->revision) return;
    if (!folding_fit(formations, formation)) formation->column = (Column){0};
    if (formation_is_narrowed(formation)) column_place(formations, formation, 0);
    resend_members(formations, formation);
}

bool narrowing_follow(Formations *formations, Formation *formation, float advance) {
    Column *column = &formation->column;
    column_place(formations, formation, advance);
    if (column->tail - column->rank_depth >= column->until + column->widening) {
        *column = (Column){0};
        formation->checked = formation->travelled;
        return false;
    }
    bool all_out = true, ends = !formation_has_further_orders(formations, formation);
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        Post *post = &formations->posts.at[unit];
        if (!formation_has_slot(formations, unit) || post->fallen_out) continue;
        post->fallen_out = ends && post->along >= column->ends_at;
        if (post->fallen_out) formation_retarget(formations, formation, unit);
        all_out &= post->fallen_out;
    }
    return all_out;
}
