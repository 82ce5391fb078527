// Corridor mode. A member reserves a position a few rows ahead in its file, and heads for it. It needs no
// sight lines, funnel or gates. Where those are needed it falls out, and walks its lane.
#include "sim/orders/path.h"
#include "sim/route/flow_around.h"
#include "sim/steer/steering.h"
#include "sim/units/update_rate.h"

enum { LEAD_ROWS = 2, GRAIN = 256, MOST_AT_ONCE = 8192 };

// In Reservation.wishes. One that is granted none of the first two falls out.
enum {
    MAY_TAKE = 1,    // the new position
    MAY_KEEP = 2,    // the one that it has
    MAY_BE_HELD = 4, // whoever is just ahead in its file may have the new one still
    WAS_IN_RANKS = 8,
    KNOWS_SHIFT = 16, // it has worked that out for the position
};

typedef struct Job {
    Steering *steering;
    const Orders *orders;
    const uint32_t *due;
} Job;

// Ranks are for walking: one that has to wait at a gate, or to get past others, does so by the ordinary
// rules.
static bool is_fit_to_march(const Steering *steering, const Orders *orders, uint32_t unit,
                            const Ribbon *ribbon) {
    const Units *units = orders->units;
    const PathCursor *path = &units->path.at[unit];
    const Dodge *dodge = passing_dodge_of(steering, orders->field, unit);
    return path->section < ribbon->sections.count && units->state.at[unit] == MUSTER_MOVING &&
           !units->wait.at[unit].minds_gate && !units_is_vehicle(units, unit) && !units_frozen(units, unit) &&
           !units_is_knocked(units, unit) && units_ticks_stuck(units, unit) < STUCK_TICKS &&
           units->top_speed.at[unit] * TICK_SECONDS < rows_pitch(ribbon) / 2 &&
           !bands_at(steering, units_body_layer(units, unit), units->position.at[unit],
                     units->preferred.at[unit]) &&
           (!dodge || (dodge->away == FAR_AWAY && dodge->overtakes.half_size.x == 0));
}

// It leaves in time to make for its own place at a gentle slant.
static bool nears_its_place(const Units *units, uint32_t unit, const Ribbon *ribbon, const Row *row,
                            const Section *sections) {
    const PathCursor *path = &units->path.at[unit];
    Vec rest = sub(units->goal.at[unit], units->position.at[unit]);
    float slant = sections[row->section].leg == sections[ribbon->sections.count - 1].leg && path->tail == NONE
                      ? fabsf(dot(rest, row->across)) / STEEPEST
                      : ribbon->spread;
    return row->left + lesser(path->depth.x, 0) < slant + 2 * LEAD_ROWS * rows_pitch(ribbon);
}

// It falls in where it stands. False if that is beside the row.
static bool choose_lane(const Orders *orders, uint32_t unit, const Ribbon *ribbon, const Row *row) {
    Vec at = orders->units->position.at[unit];
    float shift = flow_around_shift(orders_walls(orders, unit), ribbon_stepper(ribbon, ribbon->radius), at,
                                    scale(right_of(row->across), -1));
    float files = (dot(sub(at, row->first), row->across) - shift) / row->spacing + 0.5f;
    if (files < -1 || files > (float)row->files + 1) return false;
    orders->units->path.at[unit].lane = clamp(files / (float)row->files, 0, 1);
    return true;
}

// Only one that is close to a wall has to look.
static bool sees_position(const Orders *orders, uint32_t unit, Vec position) {
    const Units *units = orders->units;
    float radius = units->radius.at[unit];
    return units->clearance.at[unit] >= radius ||
           walls_passable(orders_walls(orders, unit), units->position.at[unit], position, radius / 2);
}

// How far it walks from one steering to the next.
static float stride_of(const Units *units, uint32_t unit) {
    return units->top_speed.at[unit] * TICK_SECONDS * (float)update_rate_ranks_stride(units);
}

static uint32_t row_ahead(const Orders *orders, uint32_t unit, const Ribbon *ribbon) {
    const Units *units = orders->units;
    const Section *sections = ribbon_sections(&orders->ribbons, ribbon),
                  *section = &sections[units->path.at[unit].section];
    float rows = (sections[0].left - section->left + section_past(section, units->position.at[unit])) /
                     rows_pitch(ribbon) +
                 (float)ribbon->rows_behind;
    // One that steers seldom walks all the way there, so a far position would cut across the bow waves.
    float lead = units->now.longest_stride == 1
                     ? LEAD_ROWS
                     : clamp(stride_of(units, unit) / rows_pitch(ribbon), LEAD_ROWS - 0.5f, LEAD_ROWS);
    return (uint32_t)lesser(greater(rows + lead + 1, 0), (float)ribbon->rows.count);
}

static const Row *row_of(const Orders *orders, const Ribbon *ribbon, uint32_t number) {
    return &orders->ribbons.rows.at[ribbon->rows.first + number];
}

// Of the members of corridors that walk their lanes; else NULL.
static const Ribbon *corridor_of(const Orders *orders, uint32_t unit) {
    const PathCursor *path = &orders->units->path.at[unit];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    return ribbon && ribbon->files && lane_is_walked(path) ? ribbon : NULL;
}

// Chooses the row and the file. Returns its wishes, and MAY_TAKE before the position has been looked at.
static uint8_t choose_position(const Job *job, uint32_t unit, const Ribbon *ribbon, Reservation *wanted) {
    const Orders *orders = job->orders;
    const PathCursor *path = &orders->units->path.at[unit];
    if (!is_fit_to_march(job->steering, orders, unit, ribbon)) return 0;
    uint32_t number = wanted->row = row_ahead(orders, unit, ribbon), own = job->steering->rows.at[unit];
    if (path->in_ranks && own == number) return sees_position(orders, unit, path->aim) ? MAY_KEEP : 0;
    const Section *sections = ribbon_sections(&orders->ribbons, ribbon);
    const Row *row = row_of(orders, ribbon, number);
    if (number == ribbon->rows.count || !row->files ||
        sections[row->section].own[LEFT] != sections[row->section].room[LEFT] ||
        nears_its_place(orders->units, unit, ribbon, row, sections) ||
        (!path->in_ranks && !choose_lane(orders, unit, ribbon, row)))
        return 0;
    wanted->file = (uint32_t)lesser(path->lane * (float)row->files, (float)(row->files - 1));
    __builtin_prefetch(rows_position(&orders->ribbons, ribbon, number, wanted->file));
    // It can leave the position to another only if its own will do until it steers again.
    bool can_wait = path->in_ranks && own + 1 == number &&
                    distance_squared(orders->units->position.at[unit], path->aim) >
                        squared(stride_of(orders->units, unit));
    return MAY_TAKE | (can_wait ? MAY_BE_HELD : 0);
}

static void look_at_position(const Orders *orders, uint32_t unit, const Ribbon *ribbon, Reservation *wanted) {
    const Units *units = orders->units;
    const Row *row = row_of(orders, ribbon, wanted->row);
    wanted->shift = rows_position(&orders->ribbons, ribbon, wanted->row, wanted->file)->shift;
    if (isnan(wanted->shift)) {
        wanted->shift = rows_shift(nav_walls(orders->nav, ribbon->size_class), ribbon, row, wanted->file);
        wanted->wishes |= KNOWS_SHIFT;
    }
    Vec aim = row_point(row, wanted->file, wanted->shift);
    if (fabsf(dot(sub(aim, units->position.at[unit]), row->across)) > LEAD_ROWS * rows_pitch(ribbon) ||
        !sees_position(orders, unit, aim))
        wanted->wishes &= (uint8_t)~MAY_TAKE;
}

static void ask_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Orders *orders = job->orders;
    Reservation *wanted = job->steering->reservations.at;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = job->due[i];
        const Ribbon *ribbon = corridor_of(orders, unit);
        wanted[i].wishes = 0;
        if (!ribbon) continue;
        lane_pass_sections(orders, unit);
        wanted[i].wishes = choose_position(job, unit, ribbon, &wanted[i]) |
                           (orders->units->path.at[unit].in_ranks ? WAS_IN_RANKS : 0);
    }
    for (uint32_t i = begin; i < end; i++) {
        if (!(wanted[i].wishes & MAY_TAKE)) continue;
        const Ribbon *ribbon = ribbons_of(&orders->ribbons, &orders->units->path.at[job->due[i]]);
        wanted[i].position =
            (uint32_t)(rows_position(&orders->ribbons, ribbon, wanted[i].row, wanted[i].file) -
                       orders->ribbons.positions.at);
        look_at_position(orders, job->due[i], ribbon, &wanted[i]);
    }
}

static bool is_held(const Job *job, const Reservation *wanted) {
    uint32_t holder = job->orders->ribbons.positions.at[wanted->position].holder;
    return holder != NONE && job->steering->rows.at[holder] == wanted->row &&
           job->orders->units->path.at[holder].in_ranks;
}

// One after another, since reservations are first come, first served.
static void grant(const Job *job, uint32_t unit, Reservation *wanted) {
    Position *positions = job->orders->ribbons.positions.at;
    PathCursor *path = &job->orders->units->path.at[unit];
    if (wanted->wishes & KNOWS_SHIFT) positions[wanted->position].shift = wanted->shift;
    if (wanted->wishes & MAY_BE_HELD && is_held(job, wanted))
        wanted->wishes = WAS_IN_RANKS | (sees_position(job->orders, unit, path->aim) ? MAY_KEEP : 0);
    if (wanted->wishes & MAY_TAKE) {
        job->steering->rows.at[unit] = wanted->row;
        positions[wanted->position].holder = unit;
    }
    bool is_in_ranks = wanted->wishes & (MAY_TAKE | MAY_KEEP);
    if (is_in_ranks != (bool)(wanted->wishes & WAS_IN_RANKS)) path->in_ranks = is_in_ranks;
}

static void head_for(const Orders *orders, uint32_t unit, const Reservation *granted) {
    PathCursor *path = &orders->units->path.at[unit];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, path);
    const Section *sections = ribbon_sections(&orders->ribbons, ribbon);
    const Row *row = row_of(orders, ribbon, granted->row);
    Vec at = orders->units->position.at[unit], way = section_way(&sections[path->section]);
    path->from = at;
    path->aim = row_point(row, granted->file, granted->shift);
    path->waypoint = ribbon->waypoint - sections[row->section].leg;
    path->beyond = row->left + path->depth.x;
    path->sight = scale(
        way, greater(dot(sub(orders->routes.waypoints.at[path->waypoint].at, at), way), rows_pitch(ribbon)));
}

static void aim_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        const Reservation *granted = &job->steering->reservations.at[i];
        if (granted->wishes & MAY_TAKE)
            head_for(job->orders, job->due[i], granted);
        else if ((granted->wishes & (WAS_IN_RANKS | MAY_KEEP)) == WAS_IN_RANKS)
            path_look(job->orders, job->due[i]);
    }
}

void ranks_reserve(Steering *steering, Orders *orders) {
    const Units *units = orders->units;
    uint32_t all = units->due.count, rows = units->slots.counts.rows;
    if (!orders->ribbons.rows.count ||
        (steering->rows.count < rows && !array_resize(orders->memory, &steering->rows, rows, 0)) ||
        !array_reserve(orders->memory, &steering->reservations, rows < MOST_AT_ONCE ? rows : MOST_AT_ONCE))
        return;
    for (uint32_t first = 0; first < all; first += MOST_AT_ONCE) {
        Job job = {steering, orders, units->due.at + first};
        uint32_t count = all - first < MOST_AT_ONCE ? all - first : MOST_AT_ONCE;
        workers_run(orders->nav->workers, ask_run, &job, count, GRAIN);
        for (uint32_t i = 0; i < count; i++) grant(&job, job.due[i], &steering->reservations.at[i]);
        workers_run(orders->nav->workers, aim_run, &job, count, GRAIN);
    }
}
