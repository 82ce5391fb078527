// Makes, counts and drops ribbons.
#include "sim/route/ribbons.h"

#include "sim/base/shared.h"
#include "sim/route/tolls.h"
#include "sim/units/update_rate.h"

enum { COUNTING_GRAIN = 4096, HEADCOUNTS = 64 };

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

// What one thread has counted of a ribbon. Sums and extremes do not depend on the order of the threads.
typedef struct Headcount {
    uint32_t ribbon, walkers, rear, front;
} Headcount;

typedef struct Counting {
    const Ribbons *ribbons;
    const Units *units;
} Counting;

static void hand_in(const Ribbons *ribbons, const Headcount *count) {
    if (!count->walkers) return;
    Ribbon *ribbon = &ribbons->list.at[count->ribbon - 1];
    shared_add(&ribbon->walkers, count->walkers);
    shared_lower(&ribbon->rear, count->rear);
    shared_raise(&ribbon->front, count->front);
}

static void count_run(void *context, uint32_t begin, uint32_t end) {
    const Counting *job = context;
    const Units *units = job->units;
    Sweep sweep = update_rate_sweep(units);
    Headcount counts[HEADCOUNTS] = {{0}};
    for (uint32_t i = begin, unit; i < end; i++) {
        if (!sweep_finds(sweep, i, &unit)) continue;
        const PathCursor *path = &units->path.at[unit];
        const Ribbon *ribbon = ribbons_of(job->ribbons, path);
        if (!ribbon || path->section >= ribbon->sections.count || path->crowding == CROWDING_UNDER_WAY ||
            units->state.at[unit] == MUSTER_PLANNING)
            continue;
        Headcount *count = &counts[path->ribbon % HEADCOUNTS];
        if (count->ribbon != path->ribbon) {
            hand_in(job->ribbons, count);
            *count = (Headcount){path->ribbon, 0, path->section, path->section};
        }
        count->walkers++;
        if (path->section < count->rear) count->rear = path->section;
        if (path->section > count->front) count->front = path->section;
    }
    for (int i = 0; i < HEADCOUNTS; i++) hand_in(job->ribbons, &counts[i]);
}

void ribbons_count(Ribbons *ribbons, const Units *units, Workers *workers) {
    if (!ribbons->list.count) return;
    Ribbon *first = ribbons->list.at, *end = first + ribbons->list.count;
    for (Ribbon *ribbon = first; ribbon < end; ribbon++) {
        ribbon->walkers = ribbon->front = 0;
        ribbon->rear = ribbon->sections.count - 1;
    }
    workers_run(workers, count_run, &(Counting){ribbons, units}, update_rate_sweep(units).count,
                COUNTING_GRAIN);
    for (Ribbon *ribbon = first; ribbon < end; ribbon++)
        if ((float)ribbon->walkers >= greater(SPREADING * (float)ribbon->members, LEAST_CROWD) &&
            !ribbon->staleness)
            ribbon->staleness = CROWDING_NEW_ROUTE;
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
    Sweep sweep = update_rate_sweep(units);
    for (uint32_t i = 0, unit; any && i < sweep.count; i++) {
        const Ribbon *own = sweep_finds(sweep, i, &unit) ? ribbons_of(ribbons, &units->path.at[unit]) : NULL;
        if (own && own->mark) units_ask_crowding(units, unit, own->mark);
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
