// Creates and destroys worlds.
#include "sim/world/world.h"

#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/world/reserved.h"
#include "sim/world/state.h"

enum { MOST_IDLE_EVENTS = 16384 };

muster_world_def muster_world_def_default(void) {
    return (muster_world_def){.threads = 1};
}

muster_type_def muster_type_def_default(void) {
    return (muster_type_def){.radius = 10, .speed = 100, .acceleration = 600};
}

static muster_status set_up(muster_world *world, const muster_world_def *def, muster_error *error) {
    Memory *memory = &world->memory;
    world->settings = settings_default();
    world->movement.kernels = kernels_choose(def->portable);
    world->nav = (Nav){.memory = memory, .progress = def->progress};
    world->units = (Units){.memory = memory,
                           .settings = &world->settings,
                           .now.least_cooldown = world->settings.repath_cooldown};
    world->orders = (Orders){.memory = memory,
                             .settings = &world->settings,
                             .nav = &world->nav,
                             .units = &world->units,
                             .field = &world->field};

    muster_status status = nav_init(&world->nav, def, error);
    if (status == MUSTER_OK) status = formations_init(&world->formations, &world->orders, def, error);
    if (status == MUSTER_OK) status = reserved_check_world(def, error);
    if (status != MUSTER_OK) return status;
    if (!orders_init(&world->orders) ||
        !array_push(
            memory, &world->units.types,
            (UnitType){.def = muster_type_def_default(), .size_class = NONE, .own = NO_OWN_SETTINGS}) ||
        !world_reserve(world, 0) || memory->failed)
        return refuse_memory(error);
    return MUSTER_OK;
}

muster_world *muster_world_create(const muster_world_def *def, muster_error *error) {
    if (!def) {
        refuse(error, MUSTER_ERROR_INVALID, "the definition is missing");
        return NULL;
    }
    Memory memory = {.allocator = def->allocator};
    muster_world *world = memory_resize(&memory, NULL, sizeof *world);
    if (!world) {
        refuse_memory(error);
        return NULL;
    }
    memset(world, 0, sizeof *world);
    world->memory = memory;
    if (set_up(world, def, error) == MUSTER_OK) return world;
    muster_world_destroy(world);
    return NULL;
}

void muster_world_destroy(muster_world *world) {
    if (!world) return;
    Memory memory = world->memory;
    workers_destroy(world->nav.workers, &memory);
    state_free(world);
    nav_free(&world->nav);
    formations_free(&world->formations, &memory);
    movement_free(&world->movement, &memory);
    contact_free(&world->contact, &memory);
    heaps_free(&world->heaps, &memory);
    disc_grid_free(&world->put_down, &memory);
    disc_grid_free(&world->awake_bodies.grid, &memory);
    query_room_free(&world->query_room, &memory);
    memory_free(&memory, world);
}

bool world_reserve(muster_world *world, uint32_t rows) {
    Memory *memory = &world->memory;
    uint32_t words = rows / MARKS_IN_A_WORD + 1;
    return disc_grid_reserve(&world->orders.claims, memory, rows) &&
           steering_reserve(&world->steering, memory, rows) && queues_reserve(&world->queues, memory, rows) &&
           (!world->formations.posts.count || formations_reserve_posts(&world->formations, rows)) &&
           query_room_reserve_units(&world->query_room, memory, rows) &&
           movement_reserve(&world->movement, memory, rows) &&
           (words <= world->marks.count || array_resize(memory, &world->marks, words, 0));
}

void world_follow_with_queries(muster_world *world) {
    world->query_room.movers.fresh = false;
    query_room_follow_meshes(&world->query_room, &world->nav);
}

void world_begin_change(muster_world *world, uint32_t read) {
    Units *units = &world->units;
    if (!world->events_read) return;
    world->events_read = false;
    units->events.count -= read;
    if (units->events.count)
        memmove(units->events.at, units->events.at + read, units->events.count * sizeof(muster_event));
    // The room is kept only for a burst that goes on from step to step.
    if (units->events.capacity > MOST_IDLE_EVENTS)
        array_trim(&world->memory, &units->events, read < world->former_events ? read : world->former_events);
    world->former_events = read;
    orders_forget_closed(&world->orders);
}

void world_begin_step(muster_world *world) {
    world_begin_change(world, world->units.events.count);
    world_clear_members(world);
    array_release(&world->memory, &world->members);
    heaps_rest(&world->heaps, &world->memory);
    bodies_rest(&world->awake_bodies, &world->units);
}

bool world_add_member(muster_world *world, uint32_t unit) {
    if (world_is_member(world, unit)) return true;
    if (!array_push(&world->memory, &world->members, unit)) return false;
    world->marks.at[unit / MARKS_IN_A_WORD] |= 1u << unit % MARKS_IN_A_WORD;
    return true;
}

void world_drop_member(muster_world *world, uint32_t unit) {
    if (!world_is_member(world, unit)) return;
    uint32_t *member = world->members.at;
    while (*member != unit) member++;
    *member = world->members.at[--world->members.count];
    world->marks.at[unit / MARKS_IN_A_WORD] &= ~(1u << unit % MARKS_IN_A_WORD);
}

void world_clear_members(muster_world *world) {
    while (world->members.count)
        world->marks.at[world->members.at[--world->members.count] / MARKS_IN_A_WORD] = 0;
}
