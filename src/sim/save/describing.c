// Reads a world into a description. A push that finds no memory is noted in `memory`, and checked at the end.
#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/nav/rebuild.h"
#include "sim/save/description.h"
#include "sim/world/world.h"

#define THINNEST 1e-30f

typedef struct Scribe {
    const muster_world *world;
    Description *to;
    Memory *memory;
} Scribe;

#define NOTE(list, ...) (void)array_push(scribe->memory, &scribe->to->list, __VA_ARGS__)
#define SINCE(list, first) ((Span){first, scribe->to->list.count - (first)})

static Span note_text(const Scribe *scribe, const char *text) {
    uint32_t first = scribe->to->letters.count;
    for (; *text; text++) NOTE(letters, *text);
    return SINCE(letters, first);
}

// The shape that gives this outline again.
static SavedShape shape_of(const Scribe *scribe, const Wall *wall, const EdgeList *all_edges) {
    const Edge *edges = all_edges->at + wall->first_edge;
    if (edges->radius > 0) return (SavedShape){MUSTER_SHAPE_CIRCLE, edges->a, .radius = edges->radius};
    // A rectangle so thin that rounding has left it no area is no polygon.
    Vec size = sub(wall->bounds.high, wall->bounds.low);
    if (wall->edge_count < 3)
        return (SavedShape){MUSTER_SHAPE_RECT, wall->bounds.low,
                            .size = {greater(size.x, THINNEST), greater(size.y, THINNEST)}};
    uint32_t first = scribe->to->points.count;
    for (uint32_t i = 0; i < wall->edge_count; i++) NOTE(points, edges[i].a);
    return (SavedShape){MUSTER_SHAPE_POLYGON, .points = SINCE(points, first)};
}

static void note_ground(const Scribe *scribe, const Wall *wall, const EdgeList *edges, uint32_t kind,
                        float cost) {
    SavedGround ground = {shape_of(scribe, wall, edges), kind, wall->serial, cost};
    NOTE(grounds, ground);
}

static void describe_map(const Scribe *scribe) {
    const Nav *nav = &scribe->world->nav;
    Description *to = scribe->to;
    to->size = nav->walls.size;
    for (uint32_t i = 0; i < nav->map.list.count; i++)
        note_ground(scribe, &nav->map.list.at[i], &nav->map.edges, nav->map.list.at[i].kind, 0);
    to->map_walls = SINCE(grounds, 0);

    uint32_t first = to->grounds.count;
    for (uint32_t kind = 0; kind < COUNT_OF(scribe->world->formations.zones); kind++) {
        const Walls *zones = &scribe->world->formations.zones[kind];
        for (uint32_t i = 0; i < zones->list.count; i++)
            note_ground(scribe, &zones->list.at[i], &zones->edges, kind, 0);
    }
    to->zones = SINCE(grounds, first);

    first = to->grounds.count;
    const Walls *outlines = &nav->areas.outlines;
    for (uint32_t i = 0; i < outlines->list.count; i++)
        note_ground(scribe, &outlines->list.at[i], &outlines->edges, nav->areas.list.at[i].kind,
                    nav->areas.list.at[i].cost);
    to->areas = SINCE(grounds, first);

    for (uint32_t i = 0; i < nav->links.list.count; i++) {
        const Link *link = &nav->links.list.at[i];
        NOTE(links, (muster_link){link->ends[0], link->ends[1], .both_ways = link->both_ways});
    }
}

// From the walls as they are now, whether they have been baked or not.
static void describe_wall_changes(const Scribe *scribe) {
    const Nav *nav = &scribe->world->nav;
    uint32_t first = scribe->to->numbers.count;
    for (uint32_t serial = 1; serial <= nav->map.list.count; serial++)
        if (nav_find_wall(nav, serial) == NONE) NOTE(numbers, serial);
    scribe->to->removed_walls = SINCE(numbers, first);
    first = scribe->to->grounds.count;
    for (uint32_t i = 0; i < nav->walls.list.count; i++) {
        const Wall *wall = &nav->walls.list.at[i];
        if (wall->serial > nav->map.list.count && nav_find_wall(nav, wall->serial) == i)
            note_ground(scribe, wall, &nav->walls.edges, wall->kind, 0);
    }
    scribe->to->added_walls = SINCE(grounds, first);
}

static void note_setting(const Scribe *scribe, const char *key, float value) {
    SavedSetting setting = {note_text(scribe, key), value};
    NOTE(settings, setting);
}

static void describe_type(const Scribe *scribe, const UnitType *type) {
    const Nav *nav = &scribe->world->nav;
    SavedType saved = {.def = type->def, .is_baked = type->size_class != NONE};
    uint32_t first = scribe->to->costs.count;
    const uint32_t *ends = nav->areas.profile_ends.at;
    for (uint32_t i = type->profile > 1 ? ends[type->profile - 2] : 0;
         type->profile && i < ends[type->profile - 1]; i++)
        NOTE(costs, nav->areas.costs.at[i]);
    saved.costs = SINCE(costs, first);

    first = scribe->to->numbers.count;
    Span passed = passes_span(&nav->passes, type->passes);
    for (uint32_t i = 0; i < passed.count; i++) NOTE(numbers, nav->passes.kinds.at[passed.first + i]);
    saved.passes = SINCE(numbers, first);

    first = scribe->to->settings.count;
    const OwnSettings *own = &type->own;
    if (own->patience >= 0) note_setting(scribe, "patience", own->patience);
    if (own->arrival_tolerance >= 0) note_setting(scribe, "arrival_tolerance", own->arrival_tolerance);
    if (own->repath_cooldown >= 0) note_setting(scribe, "repath_cooldown", own->repath_cooldown);
    saved.settings = SINCE(settings, first);
    NOTE(types, saved);
}

static void describe_rules(const Scribe *scribe) {
    const muster_world *world = scribe->world;
    for (int setting = 0; setting < muster_setting_count(); setting++)
        note_setting(scribe, muster_setting_describe(setting)->key,
                     (float)settings_get(&world->settings, setting));
    scribe->to->world_settings = SINCE(settings, 0);
    for (uint32_t type = 0; type < world->units.types.count; type++)
        describe_type(scribe, &world->units.types.at[type]);
    const Layouts *layouts = &world->formations.layouts;
    for (uint32_t i = 0; i < layouts->authored.count; i++)
        NOTE(layouts, (Span){layouts->authored.at[i].first, layouts->authored.at[i].count});
    for (uint32_t i = 0; i < layouts->slots.count; i++) {
        const AuthoredSlot *slot = &layouts->slots.at[i];
        SavedSlot saved = {note_text(scribe, slot->name), slot->at, slot->role};
        NOTE(slots, saved);
    }
}

static void describe_unit(const Scribe *scribe, uint32_t unit) {
    const Units *units = &scribe->world->units;
    const Orders *orders = &scribe->world->orders;
    const Journey *journey = &units->journey.at[unit];
    int state = units_ground_state(units, unit);
    bool is_out = orders_of(orders, unit)->verb == MUSTER_DO_PATROL && !orders_heads_home(orders, unit);
    NOTE(units,
         (SavedUnit){.id = units->id.at[unit].serial,
                     .type = units->type.at[unit].serial,
                     .tag = units->tag.at[unit],
                     .team = units->team.at[unit],
                     .role = units_duty(units, unit).role,
                     .revision = journey->revision,
                     .frozen_ticks =
                         units_frozen(units, unit) ? units->upset.at[unit].frozen_until - units->now.tick : 0,
                     .stop = journey->chase ? units->chases.at[unit].stop : 0,
                     .position = units_footing(units, unit),
                     .goal = is_out ? journey->other_end : units->goal.at[unit],
                     .heading = angle_of(units->heading.at[unit]),
                     .speed_factor = units_speed_factor(units, unit),
                     .optional = units_duty(units, unit).optional,
                     .commander = units_duty(units, unit).commander,
                     .hosted = journey->hosted,
                     .holds = state == MUSTER_HOLDING,
                     .has_arrived = state == MUSTER_ARRIVED ||
                                    (state == MUSTER_YIELDING && journey->rest_state == MUSTER_ARRIVED),
                     .journey_has_ended = !journey->is_open,
                     .is_ghostly = units_is_ghostly(units, unit),
                     .was_jumping = units->state.at[unit] == MUSTER_JUMPING});
}

static void describe_quarry(const Scribe *scribe, const Quarry *quarry, SavedOrder *saved) {
    uint32_t first = scribe->to->numbers.count;
    for (uint32_t i = 0; i < quarry->listed.count; i++)
        NOTE(numbers, key_whole(scribe->world->orders.quarries.at[quarry->listed.first + i]));
    *(quarry->kind == QUARRY_WALLS ? &saved->walls : &saved->targets) = SINCE(numbers, first);
    *(quarry->kind == QUARRY_POINT ? &saved->within : &saved->reach) = quarry->reach;
    saved->target = quarry->kind == QUARRY_TEAM    ? MUSTER_TARGET_TEAM
                    : quarry->kind == QUARRY_WALLS ? MUSTER_TARGET_WALL
                                                   : MUSTER_TARGET_UNITS;
    saved->team = quarry->team;
    saved->then = quarry->removes ? MUSTER_THEN_REMOVE : MUSTER_THEN_STAY;
    saved->seconds = quarry->pause;
}

static void describe_formation(const Formation *formation, SavedOrder *saved) {
    saved->stance =
        (muster_stance){{formation->layout}, formation->has_facing, formation->facing,
                        formation->spacing,  formation->width,      .companies = formation->companies};
    if (!formation_is_running(formation) && !formation->patrolled) return;
    if (saved->verb == MUSTER_DO_PATROL) {
        saved->has_home = true;
        saved->home = formation->patrolled ? formation->home : formation->start;
    } else if (!formation->has_facing) {
        // What is left of the route, if anything, would not tell the way that it is to end.
        saved->stance.has_facing = true;
        saved->stance.facing = angle_of(formation->end.heading);
    }
}

static void describe_order(const Scribe *scribe, uint32_t row, Span members) {
    const Orders *orders = &scribe->world->orders;
    const Order *order = &orders->list.at[row];
    uint32_t first = scribe->to->points.count;
    for (uint32_t at = order->line; at != NONE; at = orders->routes.waypoints.at[at].next)
        NOTE(points, orders->routes.waypoints.at[at].at);
    SavedOrder saved = {.id = order->serial,
                        .tick = order->tick,
                        .verb = order->verb,
                        .mode = order->mode,
                        .members = members,
                        .to = order->to,
                        .line = SINCE(points, first),
                        .range = order->range,
                        .route_limit = order->route_limit,
                        .match_speed = order->matched_speed > 0,
                        .is_short = order->is_short,
                        .leader = order->leader_serial,
                        .stance = {.has_facing = !is_zero(order->facing),
                                   .facing = is_zero(order->facing) ? 0 : angle_of(order->facing)}};
    const Formation *formation = formations_of_order(&scribe->world->formations, row);
    if (formation) describe_formation(formation, &saved);
    describe_quarry(scribe, &order->quarry, &saved);
    NOTE(orders, saved);
}

// `parts` gets a key for each part that a unit has in an order: the order's serial, and the unit's.
static void describe_units(const Scribe *scribe, Keys *parts) {
    const Units *units = &scribe->world->units;
    const Orders *orders = &scribe->world->orders;
    for (uint32_t i = 0; i < slots_entry_count(&units->slots); i++) {
        uint32_t unit = slots_at_entry(&units->slots, i);
        if (unit == NONE) continue;
        uint32_t serial = units->id.at[unit].serial;
        describe_unit(scribe, unit);
        if (units->journey.at[unit].order != NO_ORDER)
            (void)array_push(scribe->memory, parts, key_of_whole(orders_of(orders, unit)->serial, serial));
        for (uint32_t at = units->journey.at[unit].queued_order; at != NONE;
             at = orders->queued_orders.at[at].next)
            (void)array_push(
                scribe->memory, parts,
                key_of_whole(orders->list.at[orders->queued_orders.at[at].order].serial, serial));
    }
}

static void describe_orders(const Scribe *scribe, Keys *parts) {
    if (!keys_sort_all(scribe->memory, parts)) return;
    for (uint32_t i = 0; i < parts->count;) {
        uint32_t serial = key_whole(parts->at[i]), first = scribe->to->numbers.count;
        for (; i < parts->count && key_whole(parts->at[i]) == serial; i++)
            NOTE(numbers, key_index(parts->at[i]));
        describe_order(scribe, orders_find(&scribe->world->orders, serial), SINCE(numbers, first));
    }
}

bool describe_world(const muster_world *world, Description *description, Memory *memory) {
    const Scribe scribe = {world, description, memory};
    Keys parts = {0};
    description->tick = world->units.now.tick;
    description->last_unit = world->units.slots.counts.last_serial;
    description->last_order = world->orders.slots.counts.last_serial - 1;
    description->last_wall = world->nav.state.last_wall;
    describe_map(&scribe);
    describe_wall_changes(&scribe);
    describe_rules(&scribe);
    describe_units(&scribe, &parts);
    describe_orders(&scribe, &parts);
    array_free(memory, &parts);
    return !memory->failed;
}
