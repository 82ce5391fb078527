// A member's thought: fall in, reserve the next position, keep its distance, or fall out.
#include "sim/corridor/corridors.h"
#include "sim/orders/path.h"
#include "sim/units/update_rate.h"

#define SPACING_RADII 1.15f // times the two radii, behind the one ahead
#define CLOSING_RATE 1.5f   // speed for each unit of spare distance
#define FOLLOWED_PITCHES 4.0f
#define JOINING_PITCHES 1.5f
#define LONGEST_LEAD 2.5f // pitches
#define ABREAST_PITCHES 0.7f
#define LAST_PITCHES 5.0f  // before its place, and
#define LAST_SLANT 2.0f    // this many times as far as that lies to one side, it leaves the ranks
#define ALONG_THE_ROW 0.6f // cosine
#define CRUISE 0.97f       // of its speed; the rest keeps it in its rank where its lane bends
#define HELD_SHARE 0.9f

// What a lane is worth, against a free way ahead.
#define CHANGE_PRICE 0.6f
#define ABREAST_PRICE 1.0f
#define PRESSURE_PRICE 3.0f
#define HOMING_GAIN (CHANGE_PRICE + 0.02f)
#define ROOMY_PITCHES 1.5f

enum { RETRY_TICKS = 16, SHUNNED_TICKS = 120, STUCK_TICKS = 40, MOST_STRIDES = 4, MOST_PASSED = 4 };

typedef struct Marcher {
    Corridors *corridors;
    Corridor *corridor;
    Units *units;
    uint32_t unit;
    PathCursor *path;
    File *file;
    Vec at;
    float speed;
} Marcher;

static const Row *laid_row(const Marcher *marcher, uint32_t index) {
    const Row *row = corridor_row(marcher->corridors, marcher->corridor, index);
    if (row->laid != marcher->corridor->revision) corridor_lay(marcher->corridors, marcher->corridor, index);
    return row;
}

static int pressure_at(const Marcher *marcher, uint32_t row, int32_t lane) {
    const Corridor *corridor = marcher->corridor;
    return lane < -corridor->flank || lane > corridor->flank
               ? SHUT
               : marcher->corridors->pressures.at[corridor_position(corridor, row, lane)];
}

static uint32_t *holder_of(const Marcher *marcher, uint32_t row, int32_t lane) {
    return &marcher->corridors->holders.at[corridor_position(marcher->corridor, row, lane)];
}

// How far ahead another member of the ranks is; FAR_AWAY if it is none, or of no concern.
static float lead_of(const Marcher *marcher, uint32_t other, Vec way) {
    const Units *units = marcher->units;
    if (other == NONE || other == marcher->unit || !units->path.at[other].in_ranks) return FAR_AWAY;
    Vec offset = sub(units->position.at[other], marcher->at);
    return length_squared(offset) < squared(FOLLOWED_PITCHES * marcher->corridor->pitch) ? dot(offset, way)
                                                                                         : FAR_AWAY;
}

// It goes by what the other means to do, since a lane that goes by what it sees breaks up into waves.
static float speed_behind(const Marcher *marcher, uint32_t other, Vec way) {
    const Units *units = marcher->units;
    float lead = lead_of(marcher, other, way);
    if (lead == FAR_AWAY || lead < 0) return marcher->speed;
    float spacing = SPACING_RADII * (units->radius.at[marcher->unit] + units->radius.at[other]);
    return clamp(dot(units->regulated.at[other], way) + CLOSING_RATE * (lead - spacing), 0, marcher->speed);
}

// Those who share a position take it in the order in which they stand, so nobody waits for one behind it.
static void reserve(const Marcher *marcher, uint32_t row, int32_t lane) {
    Vec way = corridor_row(marcher->corridors, marcher->corridor, row)->way;
    uint32_t *link = holder_of(marcher, row, lane);
    for (int passed = 0; passed < MOST_PASSED && lead_of(marcher, *link, way) < 0; passed++)
        link = &marcher->corridors->files.at[*link].ahead;
    if (*link != marcher->unit) marcher->file->ahead = *link;
    *link = marcher->unit;
    marcher->file->row = row;
    marcher->file->lane = (int16_t)lane;
}

static float worth_of(const Marcher *marcher, const Row *row, int32_t lane) {
    const File *file = marcher->file;
    int pressure = pressure_at(marcher, file->row + 1, lane);
    if (pressure == SHUT) return -FAR_AWAY;
    float worth = speed_behind(marcher, *holder_of(marcher, file->row + 1, lane), row->way) / marcher->speed -
                  PRESSURE_PRICE * (float)pressure / SHUT;
    if (lane == file->lane) return worth;
    float room = FAR_AWAY; // to the nearest in that lane
    for (uint32_t index = file->row - (file->row > 1 ? 2 : file->row); index <= file->row + 1; index++)
        room = lesser(room, fabsf(lead_of(marcher, *holder_of(marcher, index, lane), row->way)) /
                                marcher->corridor->pitch);
    bool abreast = room < ABREAST_PITCHES;
    bool homeward = room > ROOMY_PITCHES && (lane - file->lane) * (file->home - file->lane) > 0;
    return worth - CHANGE_PRICE - (abreast ? ABREAST_PRICE : 0) + (homeward ? HOMING_GAIN : 0);
}

// False where the ranks end.
static bool reserve_next(const Marcher *marcher) {
    const File *file = marcher->file;
    if (file->row + 1 >= marcher->corridor->rows.count) return false;
    const Row *row = laid_row(marcher, file->row + 1);
    if (row->loose) return false;
    int32_t best = file->lane;
    float most = worth_of(marcher, row, best);
    for (int32_t lane = file->lane - 1;
         (most < 1 - CHANGE_PRICE || file->home != file->lane) && lane <= file->lane + 1; lane += 2) {
        float worth = worth_of(marcher, row, lane);
        if (worth > most) best = lane;
        most = greater(most, worth);
    }
    if (most > -FAR_AWAY) reserve(marcher, file->row + 1, best);
    return most > -FAR_AWAY;
}

// The march that is left from a row before the member makes for its own place.
static float ranks_left(const Marcher *marcher, const Row *row, Vec from) {
    const Corridor *corridor = marcher->corridor;
    float last = LAST_PITCHES * corridor->pitch;
    if (!corridor->ends_straight || marcher->path->tail != NONE || row->leg != corridor->last_leg)
        return row->left - orders_of(marcher->corridors->orders, marcher->unit)->spread - last;
    Vec rest = sub(marcher->units->goal.at[marcher->unit], from);
    return dot(rest, row->way) - LAST_SLANT * fabsf(cross(row->way, rest)) - last;
}

// Progress is measured by the route left, so a change in how that is counted must not pass for any.
static void keep_progress(const Marcher *marcher, float left_before) {
    Progress *progress = &marcher->units->progress.at[marcher->unit];
    float shift = units_route_left(marcher->units, marcher->unit) - left_before;
    progress->best_left += shift;
    progress->record_left += shift;
}

static uint32_t waypoint_of(const Marcher *marcher, const Row *row) {
    bool own_end = row->leg == marcher->corridor->last_leg && marcher->corridor->ends_straight &&
                   marcher->path->tail == NONE;
    return own_end ? NONE : corridor_clump(marcher->corridors, marcher->corridor)->waypoint - row->leg;
}

static void fall_out(const Marcher *marcher, uint32_t ticks) {
    const Orders *orders = marcher->corridors->orders;
    PathCursor *path = marcher->path;
    float left = units_route_left(marcher->units, marcher->unit);
    path->in_ranks = false;
    const Row *row = corridor_row(marcher->corridors, marcher->corridor, marcher->file->row);
    if (row->left > 0)
        path->waypoint = corridor_clump(marcher->corridors, marcher->corridor)->waypoint - row->leg;
    path->from = path->waypoint == NONE ? marcher->at : row->at;
    path->aim = path_leg_end(&orders->routes, path, marcher->units->goal.at[marcher->unit]);
    path_measure(&orders->routes, path, marcher->units->goal.at[marcher->unit]);
    keep_progress(marcher, left);
    path_look(orders, marcher->unit);
    marcher->file->falls_in_at = marcher->units->now.tick + ticks;
}

// Ranks are for walking: one that has to queue does so by the ordinary rules.
static bool is_fit_to_march(const Marcher *marcher) {
    const Units *units = marcher->units;
    const Journey *journey = &units->journey.at[marcher->unit];
    const Progress *progress = &units->progress.at[marcher->unit];
    return units->state.at[marcher->unit] == MUSTER_MOVING && !marcher->path->strangers_near &&
           journey->knocked_until <= units->now.tick && !units_frozen(units, marcher->unit) &&
           progress->cornered_by == NONE && units->now.tick < progress->served_tick + STUCK_TICKS;
}

// Moves its row to the one that it stands in, if it can tell.
static const Row *find_own_row(const Marcher *marcher) {
    const Corridor *corridor = marcher->corridor;
    uint32_t *index = &marcher->file->row;
    for (int stride = 0; stride < MOST_STRIDES; stride++) {
        const Row *row = corridor_row(marcher->corridors, corridor, *index);
        Vec way =
            is_zero(row->way) && *index + 1 < corridor->rows.count ? direction(row->at, row[1].at) : row->way;
        float rows = floorf(dot(sub(marcher->at, row->at), way) / corridor->pitch + 0.5f);
        if (rows == 0) return laid_row(marcher, *index);
        *index = (uint32_t)clamp((float)*index + rows, 0, (float)(corridor->rows.count - 1));
    }
    return NULL;
}

// Its own route must lead the same way, and have no less to go.
static bool fall_in(const Marcher *marcher) {
    const Units *units = marcher->units;
    const Corridor *corridor = marcher->corridor;
    File *file = marcher->file;
    file->falls_in_at = units->now.tick + RETRY_TICKS;
    const Row *row = find_own_row(marcher);
    if (!row || row->loose || !is_fit_to_march(marcher) ||
        ranks_left(marcher, row, marcher->at) < LAST_PITCHES * corridor->pitch)
        return false;
    float spread = orders_of(marcher->corridors->orders, marcher->unit)->spread,
          lateral = cross(row->way, sub(marcher->at, row->at));
    int32_t lane = corridor_lane_near(marcher->corridors, corridor, file->row, lateral);
    Vec position = row_point(marcher->corridors, corridor, file->row, lane);
    if (pressure_at(marcher, file->row, lane) == SHUT ||
        distance(marcher->at, position) > JOINING_PITCHES * corridor->pitch ||
        units_route_left(units, marcher->unit) < row->left - 2 * spread ||
        dot(direction(marcher->at, marcher->path->aim), row->way) < ALONG_THE_ROW ||
        !walls_passable(&marcher->corridors->orders->nav->walls, marcher->at, position, 0))
        return false;
    if (file->home == INT16_MIN) file->home = (int16_t)lane;
    file->ahead = NONE;
    reserve(marcher, file->row, lane);
    return reserve_next(marcher);
}

static void head_for_position(const Marcher *marcher) {
    Units *units = marcher->units;
    uint32_t unit = marcher->unit, ahead = marcher->file->ahead;
    const Row *row = corridor_row(marcher->corridors, marcher->corridor, marcher->file->row);
    float left = units_route_left(units, unit), speed = speed_behind(marcher, ahead, row->way);
    PathCursor *path = marcher->path;
    path->in_ranks = true;
    path->from = marcher->at;
    path->aim = row_point(marcher->corridors, marcher->corridor, marcher->file->row, marcher->file->lane);
    path->waypoint = waypoint_of(marcher, row);
    path->beyond = path->waypoint == NONE ? distance(path->aim, units->goal.at[unit]) : row->left;
    keep_progress(marcher, left);
    Vec way = direction(marcher->at, path->aim);
    units->top_speed.at[unit] = marcher->speed;
    units->preferred.at[unit] = scale(way, marcher->speed);
    units->regulated.at[unit] =
        scale(way, lesser(lesser(speed, CRUISE * marcher->speed) / greater(dot(way, row->way), ALONG_THE_ROW),
                          marcher->speed));
    Progress *progress = &units->progress.at[unit];
    progress->traffic_reason = speed < HELD_SHARE * marcher->speed ? MUSTER_REASON_BEHIND_OTHERS : 0;
    if (!progress->traffic_reason) return;
    progress->waits_for = ahead;
    progress->cause_at = units->position.at[ahead];
}

// It keeps a position reserved as far ahead as it walks from one thought to the next. False where the ranks
// end.
static bool keep_up_reservation(const Marcher *marcher) {
    const Corridor *corridor = marcher->corridor;
    float lead = clamp(marcher->speed * LONGEST_STRIDE * TICK_SECONDS, corridor->pitch,
                       LONGEST_LEAD * corridor->pitch);
    for (int stride = 0; stride <= MOST_STRIDES; stride++) {
        const Row *row = laid_row(marcher, marcher->file->row);
        Vec position = row_point(marcher->corridors, corridor, marcher->file->row, marcher->file->lane),
            rest = sub(position, marcher->at);
        if (row->loose || pressure_at(marcher, marcher->file->row, marcher->file->lane) == SHUT ||
            length_squared(rest) > squared(lead + 2 * corridor->pitch) ||
            ranks_left(marcher, row, position) < 0)
            return false;
        if (dot(rest, row->way) >= lead) return true;
        if (!reserve_next(marcher)) return false;
    }
    return false;
}

static void think(Marcher *marcher) {
    const Orders *orders = marcher->corridors->orders;
    const UnitType *type = units_type(marcher->units, marcher->unit);
    marcher->speed = orders_top_speed(orders, marcher->unit, marcher->at);
    bool in_ranks = marcher->path->in_ranks;
    if (!in_ranks && (type->def.turn_rate > 0 ||
                      marcher->speed * TICK_SECONDS > marcher->corridor->pitch / 2 || !fall_in(marcher)))
        return;
    bool fit = !in_ranks || is_fit_to_march(marcher);
    if (fit && keep_up_reservation(marcher))
        head_for_position(marcher);
    else if (in_ranks)
        fall_out(marcher, fit ? RETRY_TICKS : SHUNNED_TICKS);
}

// For one whose corridor is gone, or belongs to an order that it has left.
static void dismiss(const Orders *orders, uint32_t unit) {
    PathCursor *path = &orders->units->path.at[unit];
    if (path->in_ranks) {
        path->aim = path_leg_end(&orders->routes, path, orders->units->goal.at[unit]);
        path_measure(&orders->routes, path, orders->units->goal.at[unit]);
        units_reset_progress(orders->units, unit);
    }
    path->in_ranks = false;
}

// One after another, since reservations are first come, first served.
void corridors_drive(Corridors *corridors) {
    Orders *orders = corridors->orders;
    Units *units = orders->units;
    if (!orders->clumps.count) return;
    corridors_review(corridors);
    bool has_files = corridors->files.count >= units->slots.counts.rows ||
                     array_resize(orders->memory, &corridors->files, units->slots.counts.rows, 0);
    for (uint32_t i = 0; i < units->due.count; i++) {
        uint32_t unit = units->due.at[i];
        PathCursor *path = &units->path.at[unit];
        if (path->clump == NO_CLUMP) continue;
        bool belongs = units->has_goal.at[unit] &&
                       orders->clumps.at[path->clump - 1].order_serial == orders_of(orders, unit)->serial;
        bool was_open =
            path->clump <= corridors->list.count && corridors->list.at[path->clump - 1].clump_serial;
        Corridor *corridor = belongs && has_files ? corridor_open(corridors, path->clump - 1u) : NULL;
        if (!corridor || !was_open) dismiss(orders, unit);
        if (!belongs) path->clump = NO_CLUMP;
        if (!corridor) continue;
        File *file = &corridors->files.at[unit];
        if (file->clump_serial != corridor->clump_serial) {
            dismiss(orders, unit);
            *file = (File){.clump_serial = corridor->clump_serial, .home = INT16_MIN, .ahead = NONE};
        }
        if (path->in_ranks || units->now.tick >= file->falls_in_at)
            think(&(Marcher){corridors, corridor, units, unit, path, file, units->position.at[unit], 0});
    }
}

const Corridor *corridors_of_unit(const Corridors *corridors, uint32_t unit) {
    const Units *units = corridors->orders->units;
    const PathCursor *path = &units->path.at[unit];
    if (!path->in_ranks || !state_is_awake(units->state.at[unit]) || path->clump > corridors->list.count)
        return NULL;
    const Corridor *corridor = &corridors->list.at[path->clump - 1];
    return corridor->clump_serial == corridors->files.at[unit].clump_serial ? corridor : NULL;
}
