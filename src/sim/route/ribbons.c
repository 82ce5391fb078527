// Makes, counts and drops ribbons.
#include "sim/route/ribbons.h"

#include "sim/route/tolls.h"

static uint32_t vacant_row(Ribbons *ribbons, Memory *memory) {
    for (uint32_t row = 0; row < ribbons->list.count; row++)
        if (!ribbons->list.at[row].crowd) return row;
    return ribbons->list.count < UINT16_MAX && array_push(memory, &ribbons->list, (Ribbon){0})
               ? ribbons->list.count - 1
               : NONE;
}

uint32_t ribbons_add(Ribbons *ribbons, Routes *routes, const Fit *fit, const Points *line, Ribbon made) {
    Memory *memory = fit->walker.nav->memory;
    Waypoint end = routes->waypoints.at[made.end];
    made.waypoint = made.end = routes_add(routes, memory, end.at, end.next);
    if (made.end != NONE) routes->waypoints.at[made.end].jump = end.jump;
    for (uint32_t i = line->count - 2; i > 0 && made.waypoint != NONE; i--)
        made.waypoint = routes_add(routes, memory, line->at[i], made.waypoint);
    made.sections.first = ribbons->sections.count;
    uint32_t row = made.waypoint != NONE && sections_measure(fit, line, &ribbons->sections)
                       ? vacant_row(ribbons, memory)
                       : NONE;
    made.sections.count = ribbons->sections.count - made.sections.first;
    if (row == NONE || made.sections.count >= OFF_RIBBON) {
        ribbons->sections.count = made.sections.first;
        return NO_RIBBON;
    }
    ribbons->list.at[row] = made;
    return row + 1;
}

uint32_t ribbon_nearest_section(const Ribbons *ribbons, const Ribbon *ribbon, Vec at) {
    const Section *sections = ribbon_sections(ribbons, ribbon);
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < ribbon->sections.count; i++)
        if (distance_squared(sections[i].at, at) < distance_squared(sections[nearest].at, at)) nearest = i;
    return nearest;
}

void ribbons_count(Ribbons *ribbons, const Units *units) {
    for (Ribbon *ribbon = ribbons->list.at; ribbon && ribbon < ribbons->list.at + ribbons->list.count;
         ribbon++) {
        ribbon->walkers = ribbon->front = 0;
        ribbon->rear = ribbon->sections.count - 1;
    }
    for (uint32_t i = 0; ribbons->list.count && i < units->awake.count; i++) {
        const PathCursor *path = &units->path.at[units->awake.at[i]];
        Ribbon *ribbon = ribbons_of(ribbons, path);
        if (!ribbon || path->section >= ribbon->sections.count || path->crowding == CROWDING_UNDER_WAY ||
            units->state.at[units->awake.at[i]] == MUSTER_PLANNING)
            continue;
        if ((float)++ribbon->walkers >= greater(SPREADING * (float)ribbon->members, LEAST_CROWD) &&
            !ribbon->staleness)
            ribbon->staleness = CROWDING_NEW_ROUTE;
        if (path->section < ribbon->rear) ribbon->rear = path->section;
        if (path->section > ribbon->front) ribbon->front = path->section;
    }
}

// A few do not make a far larger crowd plan again.
static bool renews_with(const Routes *routes, const Ribbon *a, const Ribbon *b) {
    return a->crowd == b->crowd ||
           (a->kind == b->kind && b->walkers <= LEAST_CROWD * a->walkers &&
            distance(routes->waypoints.at[a->end].at, routes->waypoints.at[b->end].at) <
                greater(a->spread, b->spread));
}

void ribbons_renew_stale(Ribbons *ribbons, const Routes *routes, Units *units) {
    Ribbon *list = ribbons->list.at;
    bool any = false;
    for (uint32_t row = 0; row < ribbons->list.count; row++) list[row].mark = CROWDING_DONE;
    for (uint32_t row = 0; row < ribbons->list.count; row++) {
        if (!list[row].staleness) continue;
        for (Ribbon *other = list; other < list + ribbons->list.count; other++)
            if (other->walkers && other->mark != CROWDING_NEW_WAIT && renews_with(routes, &list[row], other))
                other->mark = list[row].staleness;
        list[row].staleness = CROWDING_DONE;
        // Those who are too scattered to get another stay on this one.
        if (list[row].walkers > list[row].members) list[row].members = list[row].walkers;
        any = true;
    }
    for (uint32_t i = 0; any && i < units->awake.count; i++) {
        const Ribbon *own = ribbons_of(ribbons, &units->path.at[units->awake.at[i]]);
        if (own && own->mark) units_ask_crowding(units, units->awake.at[i], own->mark);
    }
}

typedef struct Column {
    Field *field;
    uint32_t first_mouth;
    float count, rear, front; // the last two are the route left
} Column;

static void expect_at(void *context, uint32_t mouth, float left) {
    const Column *column = context;
    float share = clamp((column->rear - left) / (column->rear - column->front + 1), 0, 1);
    if (share > 0)
        field_expect(column->field, column->first_mouth + mouth, share * column->count,
                     greater(column->front - left, 0));
}

void ribbon_expect(const Ribbons *ribbons, const Ribbon *ribbon, const Routes *routes, const Nav *nav,
                   Field *field, uint32_t first_mouth) {
    if (!ribbon->walkers) return;
    const Section *sections = ribbon_sections(ribbons, ribbon), *rear = &sections[ribbon->rear];
    float beyond = routes->waypoints.at[ribbon->end].left;
    Column column = {field, first_mouth, (float)ribbon->walkers, beyond + rear->left,
                     beyond + sections[ribbon->front].left};
    route_each_mouth(routes, &nav->gates, nav_walls(nav, ribbon->size_class),
                     ribbon_stepper(ribbon, ribbon->radius), rear->at, ribbon->waypoint - rear->leg,
                     expect_at, &column);
}

void ribbons_collect(Ribbons *ribbons, const Units *units, Keys *scratch) {
    for (uint32_t row = 0; row < ribbons->list.count; row++) ribbons->list.at[row].mark = false;
    for (uint32_t unit = 0; ribbons->list.count && unit < units->slots.counts.rows; unit++)
        if (units->path.at[unit].ribbon != NO_RIBBON) ribbons_of(ribbons, &units->path.at[unit])->mark = true;
    scratch->count = 0;
    for (uint32_t row = 0; row < ribbons->list.count; row++) {
        Ribbon *ribbon = &ribbons->list.at[row];
        if (!ribbon->mark)
            *ribbon = (Ribbon){.waypoint = NONE, .end = NONE};
        else if (!array_push(units->memory, scratch, key_of_whole(ribbon->sections.first, row)))
            return;
    }
    if (!keys_sort_all(units->memory, scratch)) return;
    ribbons->sections.count = ribbons->rows.count = ribbons->positions.count = 0;
    for (uint32_t i = 0; i < scratch->count; i++) {
        Ribbon *ribbon = &ribbons->list.at[key_index(scratch->at[i])];
        memmove(ribbons->sections.at + ribbons->sections.count, ribbon_sections(ribbons, ribbon),
                ribbon->sections.count * sizeof(Section));
        ribbon->sections.first = ribbons->sections.count;
        ribbons->sections.count += ribbon->sections.count;
        if (!ribbon->files) continue;
        size_t positions = (size_t)ribbon->rows.count * ribbon->files;
        memmove(ribbons->rows.at + ribbons->rows.count, ribbons->rows.at + ribbon->rows.first,
                ribbon->rows.count * sizeof(Row));
        memmove(ribbons->positions.at + ribbons->positions.count,
                ribbons->positions.at + ribbon->first_position, positions * sizeof(Position));
        ribbon->rows.first = ribbons->rows.count;
        ribbon->first_position = ribbons->positions.count;
        ribbons->rows.count += ribbon->rows.count;
        ribbons->positions.count += (uint32_t)positions;
    }
}
