// Surveys a street. A column has one width, that of the narrowest place, from where the ground closes in to
// where it stays open.
#include "sim/formation/narrowing.h"

#include "sim/formation/dealing.h"
#include "sim/formation/echelons.h"
#include "sim/formation/falling_in.h"
#include "sim/formation/folding.h"
#include "sim/formation/release.h"
#include "sim/formation/room.h"

#define TAPER_WIDTHS 2.0f // along the track, for each unit that the flank moves in
#define TAPER_DEPTHS 2.2f // and for each that a rank grows deeper: over less, its last row would walk back
#define TAPER_RADII 6.0f
#define TIGHT_RADII 0.2f    // that a flank gives to a wall before files are given up
#define GENTLE_BEND 0.94f   // cosine, over half of its width
#define WORTH_WIDENING 3.0f // times the length that narrowing again would cost

typedef struct Street {
    float from, until, room;
    bool ends_at_door; // at `until`
} Street;

static float least_taper(const Formation *formation, float rank_depth) {
    return TAPER_DEPTHS * rank_depth + TAPER_RADII * formation->radius;
}

static float taper_of(const Formation *formation, float half_width, float rank_depth) {
    return greater(TAPER_WIDTHS * (footprint_half_width(formation) - half_width) +
                       TAPER_RADII * formation->radius,
                   least_taper(formation, rank_depth)) +
           half_width;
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
    for (uint32_t i = 0; i < formations->members.count; i++)
        if (formation_has_slot(formations, formations->members.at[i]))
            back = lesser(
                back,
                dot(sub(formations->posts.at[formations->members.at[i]].place, formation->end.at), way));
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

// Whether ranks of the full width would crowd together there, on the inside of a bend.
static bool is_sharp_bend(const Formations *formations, const Formation *formation, float along) {
    float reach = footprint_half_width(formation) / 2;
    return dot(column_spine(formations, formation, along - reach).heading,
               column_spine(formations, formation, along + reach).heading) < GENTLE_BEND;
}

// The ground that a taper and the wide part of the formation beside it take.
static float taper_ground(const Formation *formation, float room) {
    return taper_of(formation, room, 0) + formation->footprint.high.y - formation->footprint.low.y;
}

// It narrows before a bend that lies just ahead of the street, if there is still ground for that.
static float start_before_bends(const Formations *formations, const Formation *formation, Street street) {
    float soonest = column_head(formation) + taper_of(formation, street.room, 0) / 2, along = street.from;
    while (along > greater(soonest, street.from - taper_ground(formation, street.room))) {
        if (is_sharp_bend(formations, formation, along)) street.from = along;
        along -= formation->stride;
    }
    return street.from;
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
        if (room < needs.whole - TIGHT_RADII * formation->radius) {
            street.from = lesser(street.from, along - formation->radius);
            street.until = greater(street.until, along + formation->radius);
            street.room = lesser(street.room, room);
        }
        if (along < street.until + taper_ground(formation, street.room) &&
            is_sharp_bend(formations, formation, along)) {
            street.until = greater(street.until, along);
            // A column that is wider than it is long would be sheared apart there.
            street.room =
                lesser(street.room, greater(sqrtf(needs.ground) / 2 + formation->radius, needs.least));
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

// Whether a bend lies on the site, which the survey leaves out, where the column would still be widening.
static bool site_is_bent(const Formations *formations, const Formation *formation) {
    const Column *column = &formation->column;
    float end = lesser(column->until + taper_ground(formation, column->room), track_length(formation));
    for (uint32_t i = 0; column->site + formation->stride * (float)i < end; i++)
        if (is_sharp_bend(formations, formation, column->site + formation->stride * (float)i)) return true;
    return false;
}

// Where the ground is too short to widen on the march, or to stand or wheel on after that, each member leaves
// the column for its place.
static void fit_ending(const Formations *formations, Formation *formation) {
    Column *column = &formation->column;
    float taper = taper_of(formation, column->half_width, column->rank_depth),
          left = track_length(formation) + formation->footprint.low.y - column->until - column->rank_depth -
                 formation->stride;
    column->site = site_begins(formations, formation);
    column->widening = clamp(left, taper / 2, taper);
    if (left >= column->widening &&
        !(formation->site.scattered && left < 2 * taper_ground(formation, column->room)) &&
        !site_is_bent(formations, formation) && last_turn_fits(formations, formation))
        return;
    column->ends_at = clamp(column->until, column->site - footprint_half_width(formation), column->site);
    column->until = FAR_AWAY;
}

static bool open_column(Formations *formations, Formation *formation, Street street) {
    formation->column = (Column){.room = street.room,
                                 .from = street.from,
                                 .until = street.ends_at_door ? FAR_AWAY : street.until,
                                 .layout_half_width = footprint_half_width(formation),
                                 .ends_at = FAR_AWAY,
                                 .strain = 1};
    if (!folding_fit(formations, formation)) {
        formation->column = (Column){0};
        return false;
    }
    for (uint32_t i = 0; i < formations->members.count; i++) {
        Post *post = &formations->posts.at[formations->members.at[i]];
        post->column = (InColumn){.fold = post->column.fold};
    }
    Column *column = &formation->column;
    column->narrowing =
        clamp(column->from - column_head(formation), least_taper(formation, column->rank_depth),
              taper_of(formation, column->half_width, column->rank_depth));
    fit_ending(formations, formation);
    column_place(formations, formation, 0);
    return true;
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

bool narrowing_is_wanted(const Formations *formations, const Formation *formation, float along) {
    float snug = footprint_half_width(formation) + (1 - TIGHT_RADII) * formation->radius;
    return narrowing_notice(formations, formation) > 0 &&
           room_beside(formations, formation, along + formation->footprint.high.y, snug) < snug;
}

bool narrowing_begin(Formations *formations, Formation *formation, float misfit) {
    // In a column no block could get past another.
    if (narrowing_notice(formations, formation) == 0 || echelons_are_out_of_order(formations, formation))
        return false;
    const Box *footprint = &formation->footprint;
    Needs needs = folding_needs(formations, formation);
    Street street = {misfit + footprint->high.y - formation->stride, misfit + footprint->low.y, needs.whole,
                     false};
    street = survey(formations, formation, needs, street,
                    greater(misfit + footprint->low.y, formation->travelled));
    if (!is_worth_a_column(formations, formation, needs, street, street.from)) return false;
    bool is_inside = street.from <= column_head(formation) + formation->stride;
    street.from = is_inside ? -FAR_AWAY : start_before_bends(formations, formation, street);
    if (!open_column(formations, formation, street)) return false;
    if (street.from - column_head(formation) < formation->column.narrowing - formation->stride &&
        !falling_in_begin(formations, formation,
                          is_inside && formation->marched_revision != formation->revision)) {
        formation->column = (Column){0};
        return false;
    }
    formation->checked = formation->travelled;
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
            if (!open_column(formations, formation, street)) return false;
            formation->finished = false;
            formation->gate_exit = track_point(formations, formation, after);
            column_draw_up(formations, formation, after + TAPER_RADII * formation->radius);
            return true;
        }
        after = street.until + formation->stride;
    }
    return false;
}

bool narrowing_passes(const Formations *formations, const Formation *formation, float along) {
    float needed = formation->column.half_width + SQUEEZE_RADII * formation->radius;
    return along >= lesser(formation->column.ends_at, formation->column.site) ||
           room_at(formations, formation, along, needed) >= needed;
}

// For a layout of another width the street is surveyed again, from the middle of the members.
static void give_up_column(const Formations *formations, Formation *formation) {
    formation->travelled = formation->checked =
        clamp((column_head(formation) + formation->column.tail) / 2, 0, track_length(formation));
    formation->pose = track_pose(formations, formation, formation->travelled);
    formation->column = (Column){0};
}

void narrowing_refit(Formations *formations, Formation *formation) {
    if (!formation_is_narrowed(formation)) return;
    // A snapshot leaves the scratch out.
    if (formation_is_in_column(formation) &&
        array_reserve(formations->orders->memory, &formations->ranks, formation->column.ranks))
        return;
    bool is_same_width =
        fabsf(footprint_half_width(formation) - formation->column.layout_half_width) < formation->radius;
    if (cause_assigns_afresh(formation->cause) || !is_same_width || !folding_fit(formations, formation)) {
        give_up_column(formations, formation);
    } else {
        fit_ending(formations, formation);
        column_place(formations, formation, 0);
    }
    resend_members(formations, formation);
}

// It stays in its file until it sees its place. If it never does, it needs a route.
static void fall_out(Formations *formations, const Formation *formation, uint32_t unit) {
    Post *post = &formations->posts.at[unit];
    bool sees = formation_sees(formations, formation, post->at, post->place,
                               formations->orders->units->radius.at[unit]);
    post->column.fallen_out = sees || post->column.along >= formation->column.site;
    if (!post->column.fallen_out) return;
    post->column.run_up = 0;
    post->column.at = sees ? post->at : post->place;
    if (!sees) formation_retarget(formations, formation, unit);
}

bool narrowing_follow(Formations *formations, Formation *formation, float advance) {
    Column *column = &formation->column;
    column_place(formations, formation, advance);
    bool widens = column->ends_at == FAR_AWAY;
    if ((widens && column->overrun > 0) ||
        (!column->falling_in && column->tail - column->rank_depth >= column->until + column->widening)) {
        *column = (Column){0};
        formation->checked = formation->travelled;
        return false;
    }
    // One that is still here past the end has members with no order to go on to.
    bool all_out = true, ends = !formation_has_further_orders(formations, formation) || column->overrun > 0;
    if (ends && !column->has_dealt_places && column_head(formation) >= column->ends_at) {
        column->has_dealt_places = true;
        Pose entry = column_spine(formations, formation, column->ends_at);
        entry.at = pose_place(entry, vec(0, -2 * column->half_width));
        dealing_deepest_first(formations, formation, entry);
    }
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        const Post *post = &formations->posts.at[unit];
        if (!formation_has_slot(formations, unit) || post->column.fallen_out) continue;
        if (ends && post->column.along >= column->ends_at) fall_out(formations, formation, unit);
        all_out &= post->column.fallen_out;
    }
    return all_out;
}
