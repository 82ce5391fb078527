// Corridor mode. A member reserves a position a few rows ahead in its file, and heads for it. It needs no
// sight lines, funnel or gates. Where those are needed it falls out, and walks its lane.
#include "sim/orders/path.h"
#include "sim/route/flow_around.h"
#include "sim/steer/steering.h"
#include "sim/units/update_rate.h"

enum { LEAD_ROWS = 2 };

// Ranks are for walking: one that has to wait at a gate, or to get past others, does so by the ordinary
// rules.
static bool is_fit_to_march(const Steering *steering, const Orders *orders, uint32_t unit,
                            const Ribbon *ribbon) {
    const Units *units = orders->units;
    const PathCursor *path = &units->path.at[unit];
    uint32_t stream = field_stream_of(orders->field, unit);
    return path->section < ribbon->sections.count && units->state.at[unit] == MUSTER_MOVING &&
           !units->wait.at[unit].minds_gate && !units_is_vehicle(units, unit) && !units_frozen(units, unit) &&
           units->journey.at[unit].knocked_until <= units->now.tick &&
           units_ticks_stuck(units, unit) < STUCK_TICKS &&
           units->top_speed.at[unit] * TICK_SECONDS < rows_pitch(ribbon) / 2 &&
           !bands_at(steering, units_body_layer(units, unit), units->position.at[unit],
                     units->preferred.at[unit]) &&
           (stream >= steering->dodges.count || (steering->dodges.at[stream].away == FAR_AWAY &&
                                                 steering->dodges.at[stream].overtakes.half_size.x == 0));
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
    float shift = flow_around(orders_walls(orders, unit), ribbon_stepper(ribbon, ribbon->radius), at,
                              scale(right_of(row->across), -1), FAR_AWAY)
                      .shift;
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

static bool reserve(Steering *steering, const Orders *orders, uint32_t unit, const Ribbon *ribbon) {
    const Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];
    uint32_t *own = &steering->rows.at[unit];
    const Section *sections = ribbon_sections(&orders->ribbons, ribbon), *section = &sections[path->section];
    Vec at = units->position.at[unit];
    float pitch = rows_pitch(ribbon),
          rows = (sections[0].left - section->left + section_past(section, at)) / pitch +
                 (float)ribbon->rows_behind;
    uint32_t number = (uint32_t)clamp(rows + LEAD_ROWS + 1, 0, (float)ribbon->rows.count);
    if (path->in_ranks && *own == number) return sees_position(orders, unit, path->aim);
    const Row *row = &orders->ribbons.rows.at[ribbon->rows.first + number];
    if (number == ribbon->rows.count || !row->files ||
        sections[row->section].own[LEFT] != sections[row->section].room[LEFT] ||
        nears_its_place(units, unit, ribbon, row, sections) ||
        (!path->in_ranks && !choose_lane(orders, unit, ribbon, row)))
        return false;
    uint32_t file = (uint32_t)lesser(path->lane * (float)row->files, (float)(row->files - 1));
    Position *position = rows_position(&orders->ribbons, ribbon, number, file);
    // Whoever is just ahead in its file may have that one still.
    if (path->in_ranks && *own + 1 == number && position->holder != NONE &&
        units->path.at[position->holder].in_ranks && steering->rows.at[position->holder] == number)
        return sees_position(orders, unit, path->aim);
    if (isnan(position->shift))
        position->shift = rows_shift(nav_walls(orders->nav, ribbon->size_class), ribbon, row, file);
    Vec aim = row_point(row, file, position->shift);
    if (fabsf(dot(sub(aim, at), row->across)) > LEAD_ROWS * pitch || !sees_position(orders, unit, aim))
        return false;
    *own = number;
    position->holder = unit;
    path->in_ranks = true;
    path->from = at;
    path->aim = aim;
    path->waypoint = ribbon->waypoint - sections[row->section].leg;
    path->beyond = row->left + path->depth.x;
    path->sight = scale(
        section_way(section),
        greater(dot(sub(orders->routes.waypoints.at[path->waypoint].at, at), section_way(section)), pitch));
    return true;
}

// One after another, since reservations are first come, first served.
void ranks_reserve(Steering *steering, Orders *orders) {
    const Units *units = orders->units;
    if (!orders->ribbons.rows.count) return;
    if (steering->rows.count < units->slots.counts.rows &&
        !array_resize(orders->memory, &steering->rows, units->slots.counts.rows, 0))
        return;
    for (uint32_t i = 0; i < units->due.count; i++) {
        uint32_t unit = units->due.at[i];
        if (i + PREFETCH_AHEAD < units->due.count)
            update_rate_prefetch(units, units->due.at[i + PREFETCH_AHEAD]);
        const Ribbon *ribbon = ribbons_of(&orders->ribbons, &units->path.at[unit]);
        if (!ribbon || !ribbon->files || !lane_is_walked(&units->path.at[unit])) continue;
        lane_pass_sections(orders, unit);
        if (!(is_fit_to_march(steering, orders, unit, ribbon) && reserve(steering, orders, unit, ribbon)) &&
            units->path.at[unit].in_ranks)
            path_look(orders, unit);
    }
}
