// Finds units by where they are, and reads them in bulk. No answer depends on the order of a grid, so the
// peers of a lockstep game get the same ones whatever else each has asked.
#include "sim/base/angle.h"
#include "sim/query/asking.h"
#include "sim/world/reserved.h"

#define FIRST_LOOK 32.0f // for the nearest unit; each look after it goes twice as far

typedef struct Scan Scan;

// Takes or leaves a unit that has passed the filter, but for `accept`.
typedef void (*Judge)(Scan *scan, uint32_t unit);

struct Scan {
    const Units *units;
    const muster_filter *filter;
    Judge judge;
    Box box; // the range is all that is within `reach` of it,
    float reach;
    const muster_shape *shape; // or else this
    muster_unit_id *ids;       // a heap, with the youngest on top
    uint32_t capacity, count;
    muster_unit_id best;
};

static void visit_unit(void *context, uint32_t unit) {
    Scan *scan = context;
    const Units *units = scan->units;
    const muster_filter *filter = scan->filter;
    if (filter->teams != MUSTER_TEAMS_ANY &&
        (units->team.at[unit] == filter->team) != (filter->teams == MUSTER_TEAMS_OWN))
        return;
    if (filter->has_layer && units->layer.at[unit] != filter->layer) return;
    if (units->id.at[unit].serial != filter->except.serial) scan->judge(scan, unit);
}

static void scan_box(const muster_world *world, Scan *scan, Box box) {
    static const muster_filter EVERYBODY = {0};
    scan->units = &world->units;
    if (!scan->filter) scan->filter = &EVERYBODY;
    Box map = nav_bounds(&world->nav);
    box = (Box){box_clamp(map, box.low), box_clamp(map, box.high)};
    query_room_scan_units(query_room(world), &world->units, box, visit_unit, scan);
}

static bool is_accepted(const Scan *scan, uint32_t unit) {
    return !scan->filter->accept || scan->filter->accept(scan->filter->context, scan->units->id.at[unit]);
}

static float gap_to(const Scan *scan, uint32_t unit) {
    Vec at = scan->units->position.at[unit];
    return distance(at, box_clamp(scan->box, at)) - scan->units->radius.at[unit];
}

// Puts an id in the place of the heap's top.
static void sink(muster_unit_id *heap, uint32_t count, muster_unit_id id) {
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count && heap[child + 1].serial > heap[child].serial;
        if (heap[child].serial < id.serial) break;
        heap[hole] = heap[child];
    }
    heap[hole] = id;
}

static void keep_if_in_range(Scan *scan, uint32_t unit) {
    if (gap_to(scan, unit) > scan->reach || !is_accepted(scan, unit)) return;
    muster_unit_id id = scan->units->id.at[unit], *heap = scan->ids;
    uint32_t hole = scan->count++;
    if (hole >= scan->capacity) {
        if (scan->capacity && id.serial < heap[0].serial) sink(heap, scan->capacity, id);
        return;
    }
    for (; hole && heap[(hole - 1) / 2].serial < id.serial; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = id;
}

static uint32_t list_units(const muster_world *world, Box box, float reach, const muster_filter *filter,
                           muster_unit_id *ids, uint32_t capacity) {
    if (!(box.low.x <= box.high.x && box.low.y <= box.high.y && reach >= 0) || !filter_is_sound(filter))
        return 0;
    Scan scan = {.filter = filter,
                 .judge = keep_if_in_range,
                 .box = box,
                 .reach = reach,
                 .ids = ids,
                 .capacity = ids ? capacity : 0};
    scan_box(world, &scan, box_grown(box, reach));
    for (uint32_t left = scan.count < scan.capacity ? scan.count : scan.capacity; ids && left-- > 1;) {
        muster_unit_id last = ids[left];
        ids[left] = ids[0];
        sink(ids, left, last);
    }
    return scan.count;
}

uint32_t muster_units_in_circle(const muster_world *world, muster_vec at, float radius,
                                const muster_filter *filter, muster_unit_id *ids, uint32_t capacity) {
    return is_finite(at) ? list_units(world, (Box){at, at}, radius, filter, ids, capacity) : 0;
}

uint32_t muster_units_in_box(const muster_world *world, muster_vec low, muster_vec high,
                             const muster_filter *filter, muster_unit_id *ids, uint32_t capacity) {
    return list_units(world, (Box){low, high}, 0, filter, ids, capacity);
}

static void keep_if_nearer(Scan *scan, uint32_t unit) {
    float gap = gap_to(scan, unit);
    muster_unit_id id = scan->units->id.at[unit];
    if (gap > scan->reach || (gap == scan->reach && scan->best.serial && id.serial > scan->best.serial) ||
        !is_accepted(scan, unit))
        return;
    scan->best = id;
    scan->reach = gap;
}

muster_unit_id muster_nearest_unit(const muster_world *world, muster_vec at, float range,
                                   const muster_filter *filter) {
    Scan scan = {.filter = filter, .judge = keep_if_nearer, .box = {at, at}};
    if (!point_is_sound(at) || !(range >= 0) || !filter_is_sound(filter)) return scan.best;
    Box map = nav_bounds(&world->nav);
    range = lesser(range, distance(at, box_clamp(map, at)) + length(map.high));
    for (float look = FIRST_LOOK;;) {
        // A look that would leave little over takes that in too.
        bool is_last = 2 * look > range;
        scan.reach = is_last ? range : look;
        scan_box(world, &scan, box_around(at, scan.reach));
        if (scan.best.serial || is_last) return scan.best;
        look *= 2;
    }
}

static void keep_if_older(Scan *scan, uint32_t unit) {
    const Units *units = scan->units;
    if ((!scan->best.serial || units->id.at[unit].serial < scan->best.serial) &&
        signed_distance(scan->shape, units->position.at[unit]) < units->radius.at[unit] - TOUCHING &&
        is_accepted(scan, unit))
        scan->best = units->id.at[unit];
}

muster_unit_id oldest_unit_under(const muster_world *world, const muster_shape *shape,
                                 const muster_filter *filter) {
    Scan scan = {.filter = filter, .judge = keep_if_older, .shape = shape};
    scan_box(world, &scan, bounds_of_shape(shape));
    return scan.best;
}

uint32_t muster_units_read(const muster_world *world, const muster_unit_arrays *arrays, uint32_t capacity) {
    const Units *units = &world->units;
    if (!arrays) return units->slots.counts.living;
    if (!RESERVED_IS_CLEAR(*arrays)) return 0;
    for (uint32_t unit = 0, count = 0; unit < units->slots.counts.rows && count < capacity; unit++) {
        if (!units->id.at[unit].serial) continue;
        if (arrays->ids) arrays->ids[count] = units->id.at[unit];
        if (arrays->positions) arrays->positions[count] = units->position.at[unit];
        if (arrays->headings) arrays->headings[count] = angle_of(units->heading.at[unit]);
        if (arrays->states) arrays->states[count] = units->state.at[unit];
        count++;
    }
    return units->slots.counts.living;
}
