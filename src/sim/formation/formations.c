// Opens and closes formations, and keeps their rosters.
#include "sim/formation/formations.h"

#include <string.h>

#include "sim/base/error.h"
#include "sim/formation/site.h"
#include "sim/nav/shape.h"

enum { SPARE_POOL = 4096, FORMATIONS_PER_ITEM = 4 };

muster_status formations_init(Formations *formations, Orders *orders, const muster_world_def *def,
                              muster_error *error) {
    formations->orders = orders;
    if (def->zone_count && !def->zones) return refuse(error, MUSTER_ERROR_INVALID, "the zones are missing");
    ARRAY(muster_shape) shapes = {0};
    muster_status status = MUSTER_OK;
    for (uint32_t i = 0; i < def->zone_count && status == MUSTER_OK; i++) {
        status = (unsigned)def->zones[i].kind < COUNT_OF(formations->zones)
                     ? shape_check(&def->zones[i].shape, orders->memory, error)
                     : refuse(error, MUSTER_ERROR_INVALID, "unknown kind of zone");
        if (status != MUSTER_OK) blame(error, status, i);
    }
    for (unsigned kind = 0; kind < COUNT_OF(formations->zones) && status == MUSTER_OK; kind++) {
        shapes.count = 0;
        for (uint32_t i = 0; i < def->zone_count; i++)
            if (def->zones[i].kind == kind && !array_push(orders->memory, &shapes, def->zones[i].shape))
                status = refuse_memory(error);
        muster_world_def outlines = {.size = def->size, .walls = shapes.at, .wall_count = shapes.count};
        if (status == MUSTER_OK)
            status = walls_build(&formations->zones[kind], orders->memory, &outlines, error);
    }
    array_free(orders->memory, &shapes);
    return status;
}

void formations_free(Formations *formations, Memory *memory) {
    for (size_t kind = 0; kind < COUNT_OF(formations->zones); kind++)
        walls_free(&formations->zones[kind], memory);
    flood_free(&formations->flood, memory);
    box_tree_free(&formations->meetings, memory);
}

bool formations_restored(Formations *formations) {
    Draft *draft = &formations->draft;
    bool spills = draft->now.stage == DRAFT_MOVE && draft->now.spill_size != NONE &&
                  draft->now.map_revision == formations->orders->nav->state.map_revision;
    return !spills || search_reindex(&draft->spill.search, formations->orders->nav);
}

Formation *formations_of_order(const Formations *formations, uint32_t order) {
    if (order == NO_ORDER || order >= formations->list.count) return NULL;
    Formation *formation = &formations->list.at[order];
    return formation->order_serial && formation->order_serial == formations->orders->list.at[order].serial
               ? formation
               : NULL;
}

Formation *formations_of_unit(const Formations *formations, uint32_t unit) {
    const Units *units = formations->orders->units;
    return units->has_goal.at[unit] ? formations_of_order(formations, units->journey.at[unit].order) : NULL;
}

bool formations_reserve_posts(Formations *formations, uint32_t rows) {
    Orders *orders = formations->orders;
    return rows <= formations->posts.count ||
           (array_resize(orders->memory, &orders->units->slot_heading, rows, 0) &&
            array_resize(orders->memory, &formations->posts, rows, 0));
}

bool formations_reserve(Formations *formations, uint32_t members) {
    size_t rows = (size_t)formations->orders->list.count + 1;
    return array_reserve(formations->orders->memory, &formations->list, rows) &&
           array_reserve(formations->orders->memory, &formations->live, rows) &&
           array_reserve(formations->orders->memory, &formations->rosters,
                         (size_t)formations->rosters.count + members) &&
           array_reserve(formations->orders->memory, &formations->draft.former_slots,
                         (size_t)formations->posts.count + formations->orders->units->slots.counts.rows +
                             1) &&
           array_reserve(formations->orders->memory, &formations->orders->units->slot_heading,
                         (size_t)formations->orders->units->slots.counts.rows + 1) &&
           array_reserve(formations->orders->memory, &formations->posts,
                         (size_t)formations->orders->units->slots.counts.rows + 1);
}

void formation_set_state(Formations *formations, Formation *formation, muster_formation_state state) {
    formation->state = state;
    formation->has_formed |= state == MUSTER_FORMATION_MOVING_FORMED;
    formation->least_left = FAR_AWAY;
    formation->steady_ticks = formation->cleared = 0;
    if (!formation_is_running(formation)) formation->drafting = formation->rerouting = formation->causes = 0;
    muster_event event = {.kind = MUSTER_EVENT_FORMATION,
                          .order = {formation->order_serial},
                          .formation_state = state,
                          .revision = formation->revision};
    units_emit(formations->orders->units, event);
}

static void add_to_roster(Formations *formations, Formation *formation, uint32_t unit) {
    const Units *units = formations->orders->units;
    formations->rosters.at[formations->rosters.count++] =
        (Enlisted){unit, units->id.at[unit].serial, units_duty(units, unit).commander};
    formation->roster.count++;
}

// The roster dates from the order, so that a commander who is lost before it is planned counts too.
void formations_open(Formations *formations, uint32_t order, const muster_stance *stance,
                     const Indices *units) {
    // The room for both is reserved.
    (void)formations_reserve_posts(formations, formations->orders->units->slots.counts.rows + 1);
    if (order >= formations->list.count)
        (void)array_resize(formations->orders->memory, &formations->list, order + 1, 0);
    Formation *formation = &formations->list.at[order];
    if (!formation->order_serial) formations->live.at[formations->live.count++] = order;
    *formation = (Formation){.order_serial = formations->orders->list.at[order].serial,
                             .layout = stance->layout.serial,
                             .has_facing = stance->has_facing,
                             .facing = stance->has_facing ? stance->facing : 0,
                             .spacing = stance->spacing,
                             .width = stance->width,
                             .companies = stance->companies,
                             .roster = {formations->rosters.count, 0},
                             .waits_for = NONE};
    for (uint32_t i = 0; i < units->count; i++)
        if (formations->orders->units->journey.at[units->at[i]].order == order)
            add_to_roster(formations, formation, units->at[i]);
    formation_set_state(formations, formation, MUSTER_FORMATION_VALIDATING);
}

// To look for waste means going through all formations, so a pool must have grown enough to pay for that.
static bool has_grown(const Formations *formations, uint32_t size, uint32_t *next_look) {
    if (size <= SPARE_POOL) *next_look = 0;
    if (size <= SPARE_POOL || size < *next_look) return false;
    *next_look = size + formations->live.count / FORMATIONS_PER_ITEM;
    return true;
}

// Rosters and tracks are only ever appended, so the pools are swept when they are mostly waste.
static void sweep_pools(Formations *formations) {
    Memory *memory = formations->orders->memory;
    if (!has_grown(formations, formations->rosters.count + formations->tracks.count,
                   &formations->sweeping.pools))
        return;
    size_t members = 0, points = 0;
    for (uint32_t i = 0; i < formations->live.count; i++) {
        members += formations->list.at[formations->live.at[i]].roster.count;
        points += formations->list.at[formations->live.at[i]].track.count;
    }
    if (formations->rosters.count + formations->tracks.count < 2 * (members + points) + SPARE_POOL ||
        !array_reserve(memory, &formations->spare_roster, members + 1) ||
        !array_reserve(memory, &formations->spare_track, points + 1))
        return;
    uint32_t next_member = 0, next_point = 0;
    for (uint32_t i = 0; i < formations->live.count; i++) {
        Formation *formation = &formations->list.at[formations->live.at[i]];
        for (uint32_t k = 0; k < formation->roster.count; k++)
            formations->spare_roster.at[next_member + k] =
                formations->rosters.at[formation->roster.first + k];
        for (uint32_t k = 0; k < formation->track.count; k++)
            formations->spare_track.at[next_point + k] = formations->tracks.at[formation->track.first + k];
        formation->roster.first = next_member;
        formation->track.first = next_point;
        next_member += formation->roster.count;
        next_point += formation->track.count;
    }
    if (members) memcpy(formations->rosters.at, formations->spare_roster.at, members * sizeof(Enlisted));
    if (points) memcpy(formations->tracks.at, formations->spare_track.at, points * sizeof(Stop));
    formations->rosters.count = next_member;
    formations->tracks.count = next_point;
    formations->sweeping.pools = 0;
}

static void append_seats(Layouts *layouts, Span *seats, uint32_t swept_from) {
    if (!seats->count) return;
    memcpy(layouts->seats.at + layouts->seats.count, layouts->seats.at + seats->first,
           seats->count * sizeof(Seat));
    seats->first = layouts->seats.count - swept_from;
    layouts->seats.count += seats->count;
}

void formations_sweep_seats(Formations *formations) {
    Layouts *layouts = &formations->layouts;
    uint32_t before = layouts->seats.count;
    if (!has_grown(formations, before, &formations->sweeping.seats)) return;
    size_t used = 0;
    for (uint32_t i = 0; i < formations->live.count; i++) {
        const Formation *formation = &formations->list.at[formations->live.at[i]];
        used += formation->pattern.seats.count + formation->site.former.pattern.seats.count;
    }
    if (before <= 2 * used + SPARE_POOL ||
        !array_reserve(formations->orders->memory, &layouts->seats, before + used))
        return;
    for (uint32_t i = 0; i < formations->live.count; i++) {
        Formation *formation = &formations->list.at[formations->live.at[i]];
        append_seats(layouts, &formation->pattern.seats, before);
        append_seats(layouts, &formation->site.former.pattern.seats, before);
    }
    memmove(layouts->seats.at, layouts->seats.at + before, used * sizeof(Seat));
    layouts->seats.count = (uint32_t)used;
    formations->sweeping.seats = 0;
}

bool formation_enlist(Formations *formations, Formation *formation) {
    const Indices *members = &formations->members;
    sweep_pools(formations);
    if (!array_reserve(formations->orders->memory, &formations->rosters,
                       (size_t)formations->rosters.count + members->count))
        return false;
    formation->roster = (Span){formations->rosters.count, 0};
    for (uint32_t i = 0; i < members->count; i++) add_to_roster(formations, formation, members->at[i]);
    return true;
}

void formation_fail(Formations *formations, Formation *formation, muster_result result) {
    Orders *orders = formations->orders;
    formation_order(formations, formation)->verdict = result;
    muster_failure failure = result == MUSTER_RESULT_TIMEOUT          ? MUSTER_FAILURE_STUCK
                             : result == MUSTER_RESULT_COMMANDER_LOST ? MUSTER_FAILURE_GONE
                                                                      : MUSTER_FAILURE_TOO_FAR;
    for (uint32_t i = 0; i < formation->roster.count; i++) {
        const Enlisted *enlisted = &formations->rosters.at[formation->roster.first + i];
        if (!formation_has(formations, formation, enlisted->unit, enlisted->id)) continue;
        units_end_journey(orders->units, enlisted->unit, MUSTER_ENDING_FAILED, failure);
        orders_leave(orders, enlisted->unit);
        units_set_state(orders->units, enlisted->unit, MUSTER_IDLE, MUSTER_REASON_FORMATION_FAILED);
    }
    formation->roster.count = formations->members.count = 0;
    formation_set_state(formations, formation, MUSTER_FORMATION_FAILED);
}

bool formation_muster(Formations *formations, Formation *formation) {
    Indices *members = &formations->members;
    members->count = 0;
    if (!array_reserve(formations->orders->memory, members, formation->roster.count)) return false;
    bool commander_lost = false, commander_removed = false;
    for (uint32_t i = 0; i < formation->roster.count; i++) {
        Enlisted enlisted = formations->rosters.at[formation->roster.first + i];
        if (formation_has(formations, formation, enlisted.unit, enlisted.id)) {
            formations->rosters.at[formation->roster.first + members->count] = enlisted;
            members->at[members->count++] = enlisted.unit;
        } else if (enlisted.commander && formation->state != MUSTER_FORMATION_ARRIVED) {
            commander_lost = true;
            commander_removed |= formations->orders->units->id.at[enlisted.unit].serial != enlisted.id;
        }
    }
    if (members->count < formation->roster.count)
        formation_ask_revision(formations, formation, MUSTER_CAUSE_MEMBER_LOST);
    formation->roster.count = members->count;
    // A commander that takes everyone along to another order has lost nobody.
    if (commander_lost && (members->count || commander_removed))
        formation_fail(formations, formation, MUSTER_RESULT_COMMANDER_LOST);
    return members->count;
}

void formations_change_layout(Formations *formations, Formation *formation, const muster_stance *stance) {
    formation->layout = stance->layout.serial;
    formation->spacing = stance->spacing;
    formation->width = stance->width;
    formation_ask_revision(formations, formation, MUSTER_CAUSE_LAYOUT);
}

// The newcomers ask for a place like any member that comes late, and the plan takes them in. The roll comes
// first, so that one who left and comes back is a newcomer too.
bool formations_join(Formations *formations, Formation *formation, const Indices *units) {
    Orders *orders = formations->orders;
    Indices *members = &formations->members;
    uint32_t row = formation_row(formations, formation);
    if (!array_reserve(orders->memory, members, (size_t)formation->roster.count + units->count) ||
        !array_reserve(orders->memory, &orders->requests, (size_t)orders->requests.count + units->count) ||
        !orders_reserve(orders, 0))
        return false;
    formation_muster(formations, formation);
    for (uint32_t i = 0; i < units->count && formation->state != MUSTER_FORMATION_FAILED; i++) {
        if (orders->units->journey.at[units->at[i]].order == row) continue;
        orders_join(orders, units->at[i], row);
        // Slots with no ground look for some as far as the whole needs.
        float pitch = layouts_pitch_for(orders->units->radius.at[units->at[i]],
                                        units_place_gap(orders->units, units->at[i]));
        orders->list.at[row].spread =
            sqrtf(squared(orders->list.at[row].spread) + squared(PACKED_RADIUS * pitch));
        members->at[members->count++] = units->at[i];
    }
    return true;
}

void formations_follow_types(Formations *formations) {
    for (uint32_t i = 0; i < formations->live.count; i++) {
        Formation *formation = formations_of_order(formations, formations->live.at[i]);
        if (formation && formation_is_running(formation) && formation_muster(formations, formation))
            formation_measure_pace(formations, formation);
    }
}
