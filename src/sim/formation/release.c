// Searches along the track for where the footprint fits.
#include "sim/formation/release.h"

#include "sim/formation/dealing.h"
#include "sim/formation/echelons.h"
#include "sim/formation/meeting.h"
#include "sim/formation/narrowing.h"
#include "sim/formation/vehicles.h"

#define PASSING_WIDTHS 4.0f   // half widths, for it and for those who come the other way
#define SPREADING_WIDTHS 0.7f // room past a gate, in half widths, for the members to fan out in
#define CRAWL_SHARE 0.5f      // of its cruise
#define LONGEST_CRAWL 1.5f    // seconds at a standstill; it lasts longer the nearer it is to that share

// A track to where the anchor already stands has no stride.
static uint32_t stop_before(const Formation *formation, float along) {
    return formation->stride > 0 ? (uint32_t)(along / formation->stride) : 0;
}

static bool footprint_is_aloft(const Formations *formations, const Formation *formation, float along) {
    return track_is_aloft(formations, formation, along + formation->footprint.low.y,
                          along + formation->footprint.high.y);
}

static float lookahead_of(const Formations *formations, const Formation *formation) {
    return formations->orders->settings->release_lookahead +
           SPREADING_WIDTHS * footprint_half_width(formation);
}

float release_open_ground(const Formations *formations, const Formation *formation) {
    return lookahead_of(formations, formation) +
           formations->orders->settings->reform_hold * cruise_of(formations, formation);
}

// Breaking ranks neither thaws a straggler nor turns a vehicle any faster. One that is running to its slot
// will soon be there, but a column would wait for each such member in turn.
static bool has_cause_to_wait(const Formations *formations, const Formation *formation) {
    const Units *units = formations->orders->units;
    uint32_t laggard = formation->waits_for;
    if (laggard == NONE) return formation->stiffest < FAR_AWAY && !formation_is_narrowed(formation);
    return units_frozen(units, laggard) || vehicle_is_turning(units, laggard) ||
           (!formation_is_narrowed(formation) &&
            length(units->velocity.at[laggard]) > CRAWL_SHARE * formation->slowest);
}

// In a wheel only the members move, and in a column that falls in little but the anchor. Either will do.
void release_note_pace(const Formations *formations, Formation *formation) {
    const Units *units = formations->orders->units;
    if (has_cause_to_wait(formations, formation)) return;
    float sum = 0;
    for (uint32_t i = 0; i < formations->members.count; i++)
        sum += length(units->velocity.at[formations->members.at[i]]);
    float speed = greater(formation->speed, sum / (float)formations->members.count),
          crawl = CRAWL_SHARE * cruise_of(formations, formation);
    formation->crawled = greater(formation->crawled + (1 - speed / crawl) * TICK_SECONDS, 0);
}

static bool is_held_up(const Formations *formations, const Formation *formation) {
    return formation->crawled > LONGEST_CRAWL || meeting_has_no_room(formations, formation);
}

static bool starts_out_of_order(Formations *formations, const Formation *formation) {
    return formation->marched_revision != formation->revision &&
           formation->state == MUSTER_FORMATION_FORMING && echelons_are_out_of_order(formations, formation);
}

static bool column_passes(const Formations *formations, Formation *formation, float until) {
    while (formation->checked < until) {
        formation->checked = lesser(formation->checked + formation->stride, track_length(formation));
        if (!narrowing_passes(formations, formation, formation->checked + formation->footprint.high.y))
            return false;
    }
    return true;
}

static bool has_room_to_end(const Formations *formations, const Formation *formation) {
    return formation_has_further_orders(formations, formation) || last_turn_fits(formations, formation);
}

// It looks farther for a street than for a door, since narrowing takes more ground than breaking ranks.
static bool ground_serves(Formations *formations, Formation *formation, float until) {
    if (is_held_up(formations, formation) || starts_out_of_order(formations, formation)) return false;
    if (formation_is_narrowed(formation)) return column_passes(formations, formation, until);
    float length = track_length(formation),
          horizon = clamp(formation->travelled + narrowing_notice(formations, formation), until, length);
    while (formation->checked < horizon) {
        float next = lesser(formation->checked + formation->stride, length);
        bool fits = footprint_fits(formations, formation, next) &&
                    (next < length || has_room_to_end(formations, formation)),
             is_near = formation->checked < until;
        if (next != formation->no_street && (!fits || narrowing_is_wanted(formations, formation, next)) &&
            narrowing_begin(formations, formation, next))
            return true;
        if (fits || is_near) formation->checked = next;
        if (fits) continue;
        formation->no_street = next;
        return !is_near;
    }
    return true;
}

muster_trigger anchor_check_ahead(Formations *formations, Formation *formation) {
    float length = track_length(formation);
    bool is_automatic = formations->orders->settings->auto_release != 0;
    if (formation->travelled >= length)
        return is_automatic && is_held_up(formations, formation) ? MUSTER_TRIGGER_CLEARANCE
                                                                 : MUSTER_TRIGGER_NONE;
    if (is_in_zone(formations, MUSTER_ZONE_RELEASE, formation->pose.at)) return MUSTER_TRIGGER_ZONE;
    float until = lesser(formation->travelled + lookahead_of(formations, formation), length);
    if (track_is_aloft(formations, formation, formation->travelled, until + formation->footprint.high.y))
        return MUSTER_TRIGGER_LINK;
    return !is_automatic || ground_serves(formations, formation, until) ? MUSTER_TRIGGER_NONE
                                                                        : MUSTER_TRIGGER_CLEARANCE;
}

// The first point past the release zone that lies in a reform zone, and a little way into it. Negative if
// none does.
static float reform_by_zone(const Formations *formations, Formation *formation) {
    float length = track_length(formation), found = -1;
    for (uint32_t i = stop_before(formation, formation->travelled); i < formation->track.count; i++) {
        float along = formation->stride * (float)i;
        Vec at = track_point(formations, formation, along);
        bool released = is_in_zone(formations, MUSTER_ZONE_RELEASE, at);
        if (released) formation->gate_exit = at;
        if (!released && along > formation->travelled && !footprint_is_aloft(formations, formation, along) &&
            is_in_zone(formations, MUSTER_ZONE_REFORM, at)) {
            found = lesser(along, length);
            if (footprint_fits(formations, formation, found)) break;
        } else if (found >= 0) {
            break;
        }
    }
    return found;
}

static bool is_open_ground(const Formations *formations, const Formation *formation, float along) {
    float width = formation->reform_width;
    return !is_in_zone(formations, MUSTER_ZONE_RELEASE, track_point(formations, formation, along)) &&
           !footprint_is_aloft(formations, formation, along) &&
           footprint_fits(formations, formation, along) &&
           (width == 0 ||
            ground_width(formations, formation, along + formation->footprint.low.y, width) >= width);
}

// The first open ground that goes on for long enough, so that it cannot flap.
static float reform_by_clearance(const Formations *formations, Formation *formation) {
    float length = track_length(formation),
          spreading = SPREADING_WIDTHS * footprint_half_width(formation) + 2 * formation->radius;
    float needed = spreading + release_open_ground(formations, formation);
    float open_from = greater(formation->checked, formation->travelled);
    for (uint32_t i = stop_before(formation, open_from); i < formation->track.count; i++) {
        float along = formation->stride * (float)i;
        if (along > open_from + needed) break;
        if (!is_open_ground(formations, formation, along))
            open_from = greater(open_from, along + formation->stride);
    }
    if (length - open_from < needed && !has_room_to_end(formations, formation)) open_from = length;
    formation->gate_exit =
        track_point(formations, formation, open_from + formation->footprint.low.y - formation->stride);
    return lesser(open_from + spreading, length);
}

void anchor_go_to_reform(const Formations *formations, Formation *formation) {
    formation->gate_exit = formation->pose.at;
    formation->broke_at = formation_rear(formation);
    formation->column = (Column){0};
    float along = formation->trigger == MUSTER_TRIGGER_ZONE ? reform_by_zone(formations, formation) : -1;
    if (along < 0)
        along = formations->orders->settings->auto_release != 0 || formation->trigger == MUSTER_TRIGGER_LINK
                    ? reform_by_clearance(formations, formation)
                    : track_length(formation);
    formation->speed = formation->sidestep = 0;
    formation->travelled = formation->checked = along;
    formation->pose =
        along >= track_length(formation) ? formation->end : pose_along(formations, formation, along);
    // With no ground to form on before the end, the members make straight for their places.
    formation->finished =
        along >= track_length(formation) && !formation_has_further_orders(formations, formation);
}

void release_break_ranks(Formations *formations, Formation *formation, muster_trigger trigger) {
    bool crawls = formation->crawled > LONGEST_CRAWL,
         is_jumbled = !formation_is_narrowed(formation) && echelons_are_out_of_order(formations, formation);
    // Where the members themselves are the trouble, they need ground to sort themselves out on.
    bool is_disordered = crawls || starts_out_of_order(formations, formation);
    if (is_disordered)
        formation->checked =
            lesser(formation->travelled + distance(formation->footprint.low, formation->footprint.high),
                   track_length(formation));
    float door = greater(formation->checked, formation->travelled) + formation->footprint.high.y;
    // What has stopped a column in its street would stop the next one too.
    bool shares_ground = (crawls && formation_is_narrowed(formation) && !formation->column.falling_in) ||
                         meeting_has_no_room(formations, formation);
    formation->reform_width =
        shares_ground ? PASSING_WIDTHS * (footprint_half_width(formation) + formation->radius) : 0;
    Pose from = formation->pose;
    formation->trigger =
        is_disordered && trigger == MUSTER_TRIGGER_CLEARANCE ? MUSTER_TRIGGER_DISORDER : trigger;
    formation->crawled = 0;
    anchor_go_to_reform(formations, formation);
    if (trigger != MUSTER_TRIGGER_ZONE && !shares_ground && !is_jumbled)
        narrowing_reform(formations, formation, door, formation->travelled);
    if (formation->finished) dealing_deepest_first(formations, formation, from);
    formation_set_state(formations, formation, MUSTER_FORMATION_RELEASED);
    formation_retarget_all(formations, formation);
}
