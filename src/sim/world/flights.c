// Moves and lands the units that cross links.
#include "sim/world/flights.h"

#include "sim/avoid/heading.h"
#include "sim/orders/path.h"
#include "sim/world/footing.h"
#include "sim/world/movement.h"

#define PATIENT_RADII 4.0f // it hovers for as long as it would take to walk this far

#define BESIDE_RADII 2.5f // a landing farther than this from a taken one is the last resort

enum { LOOK_PERIOD = 8, LAST_RESORT_TICKS = 150, MOST_STRIDES_SHORT = 10 };

static Vec end_of(const muster_world *world, const Flight *flight, uint32_t jump) {
    const Mesh *mesh = &world->nav.meshes[units_type(&world->units, flight->unit)->size_class];
    return mesh_link_ends(mesh)[jump].at;
}

// Free ground under the link, as near as can be to a landing and with no wall between.
static bool find_ground_short(muster_world *world, const Flight *flight, Footing *footing) {
    const Nav *nav = &world->nav;
    float radius = world->units.radius.at[flight->unit];
    Vec end = end_of(world, flight, flight->jump ^ 1),
        back = direction(end, end_of(world, flight, flight->jump));
    for (int strides = 1; strides <= MOST_STRIDES_SHORT; strides++)
        for (int flank = 0; flank < 3; flank++) {
            Vec at = add_scaled(add_scaled(end, back, (float)strides * radius), right_of(back),
                                (float)((flank + 1) % 3 - 1) * BESIDE_RADII * radius);
            if (!walls_fit(orders_walls(&world->orders, flight->unit), at, radius) ||
                !walls_passable(orders_walls(&world->orders, flight->unit), end, at, radius) ||
                !footing_is_free(world, footing->layer, at, radius))
                continue;
            footing->at = at;
            footing->region = nav_region_at(nav, footing->size_class, at);
            return true;
        }
    return false;
}

static void choose_other_landing(muster_world *world, Flight *flight, bool anywhere) {
    uint32_t unit = flight->unit;
    Journey *journey = &world->units.journey.at[unit];
    Vec end = end_of(world, flight, flight->jump ^ 1);
    Footing footing = {.at = end,
                       .size_class = units_type(&world->units, unit)->size_class,
                       .layer = units_body_layer(&world->units, unit)};
    muster_status status = footing_find(world, &footing, 1, NULL);
    if (status == MUSTER_ERROR_NO_ROOM && anywhere) {
        // The far side is full, so it turns back.
        footing.at = end_of(world, flight, flight->jump);
        if (footing_find(world, &footing, 1, NULL) != MUSTER_OK) return;
        flight->turned_back = true;
    } else if (status != MUSTER_OK ||
               (distance(footing.at, end) > BESIDE_RADII * world->units.radius.at[unit] &&
                !find_ground_short(world, flight, &footing) && !anywhere)) {
        return;
    }
    world->units.upset.at[unit].landing = footing.at;
    journey->displacements += footing.region != journey->region;
    journey->region = footing.region;
}

// Gives an idle unit that stands on the landing a spot beside it. False if it cannot be moved.
static bool send_off(muster_world *world, uint32_t sleeper, uint32_t flier) {
    Units *units = &world->units;
    if (units->has_goal.at[sleeper] || units_fixed(units, sleeper) || !units_yields(units, sleeper, flier))
        return false;
    Vec landing = units->upset.at[flier].landing, away = direction(landing, units->position.at[sleeper]);
    if (is_zero(away)) away = right_of(units->heading.at[flier]);
    float room = units->radius.at[sleeper] + units->radius.at[flier] + units_place_gap(units, sleeper);
    Footing footing = {.at = add_scaled(landing, away, room),
                       .size_class = units_type(units, sleeper)->size_class,
                       .layer = units->layer.at[sleeper]};
    if (!walls_passable(orders_walls(&world->orders, sleeper), landing, footing.at, 0)) footing.at = landing;
    if (footing_find(world, &footing, 1, NULL) != MUSTER_OK) return false;
    units->goal.at[sleeper] = footing.at;
    progress_disturb(&world->orders, sleeper, MUSTER_REASON_MAKING_WAY);
    world->awake_bodies.fresh = false;
    return true;
}

static void come_down(muster_world *world, uint32_t unit) {
    Units *units = &world->units;
    Vec at = units->position.at[unit];
    PathCursor *path = &units->path.at[unit];
    if (!units->has_goal.at[unit] && path->waypoint == NONE) {
        bool heads_for_click =
            units_ground_state(units, unit) == MUSTER_PLANNING && !is_zero(sub(path->from, path->aim));
        if (units_ground_state(units, unit) != MUSTER_YIELDING) {
            units->goal.at[unit] = at;
            *path = path_straight(at, heads_for_click ? path->aim : at);
        }
    }
    units_land(units, unit);
    if (state_is_awake(units->state.at[unit]))
        disc_grid_put(&world->awake_bodies.grid, unit, at, units->radius.at[unit],
                      units_body_layer(units, unit));
    if (units->has_goal.at[unit]) path_look(&world->orders, unit);
}

// It goes on when whoever stands on the far end moves.
static void give_up(muster_world *world, const Flight *flight) {
    Units *units = &world->units;
    uint32_t unit = flight->unit;
    if (units->state.at[unit] != MUSTER_MOVING) return;
    Vec end = end_of(world, flight, flight->jump ^ 1);
    uint32_t occupant = units_find_sleeper(units, unit, end, 2 * units->radius.at[unit], NULL, NULL);
    if (occupant == NONE)
        occupant = disc_grid_find(&world->awake_bodies.grid, units_body_layer(units, unit), end,
                                  2 * units->radius.at[unit], NULL, NULL);
    progress_stall(units, unit, occupant, MUSTER_REASON_WAY_HELD);
}

// False while it is still on its way.
static bool fly(Units *units, uint32_t unit) {
    const muster_type_def *type = &units_type(units, unit)->def;
    Vec *at = &units->position.at[unit], *velocity = &units->velocity.at[unit],
        landing = units->upset.at[unit].landing;
    float speed = units_frozen(units, unit) ? 0
                                            : lesser(units_speed(units, unit),
                                                     length(*velocity) + type->acceleration * TICK_SECONDS);
    Vec way = sub(landing, *at);
    bool turns = speed > 0 && units_is_vehicle(units, unit) && !is_zero(way);
    if (turns) {
        Vec before = units->heading.at[unit];
        heading_turn(units, unit, normalized(way));
        speed = length(heading_allow(units, unit, before, scale(normalized(way), speed)));
    }
    Vec step = at_most(way, speed * TICK_SECONDS);
    bool there = speed > 0 && length(way) <= speed * TICK_SECONDS;
    *at = there ? landing : add(*at, step);
    *velocity = units->preferred.at[unit] = units->avoidance.at[unit] = scale(step, MUSTER_TICKS_PER_SECOND);
    if (is_zero(step)) return there;
    if (!turns) heading_follow(units, unit, *velocity);
    progress_note_flight(units, unit);
    return there;
}

void flights_run(muster_world *world) {
    Units *units = &world->units;
    world->awake_bodies.fresh = false;
    for (uint32_t i = 0; i < units->flights.count; i++) {
        Flight *flight = &units->flights.at[i];
        uint32_t unit = flight->unit;
        float radius = units->radius.at[unit];
        bool there = fly(units, unit);
        Vec landing = units->upset.at[unit].landing;
        uint32_t sleeper = units_find_sleeper(units, unit, landing, radius - WALL_ALLOWANCE, NULL, NULL);
        bool stays_taken =
            sleeper != NONE || (there && !walls_fit(orders_walls(&world->orders, unit), landing, radius));
        if (there && !stays_taken && bodies_refresh(&world->awake_bodies, units) &&
            footing_is_free(world, units_body_layer(units, unit), landing, radius)) {
            Flight ended = *flight;
            come_down(world, unit);
            if (ended.turned_back) give_up(world, &ended);
            i--;
            continue;
        }
        flight->hover_ticks = there ? flight->hover_ticks + 1 : 0;
        uint32_t patience = 1 + ticks_of(PATIENT_RADII * radius / units_speed(units, unit));
        bool looks = stays_taken ? (units->now.tick + unit) % LOOK_PERIOD == 0
                                 : there && flight->hover_ticks % patience == 0;
        if (looks &&
            (sleeper == NONE || flight->hover_ticks > LAST_RESORT_TICKS || !send_off(world, sleeper, unit)))
            choose_other_landing(world, flight, stays_taken || flight->hover_ticks > LAST_RESORT_TICKS);
    }
}
