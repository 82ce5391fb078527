// Sets memory aside for the queries, and keeps their grid of moving units.
#include "sim/world/query_room.h"

bool query_room_reserve_units(QueryRoom *room, Memory *memory, uint32_t rows) {
    Movers *movers = &room->movers;
    return disc_grid_set_aside(&movers->grid, memory, rows) && array_reserve(memory, &movers->units, rows) &&
           (rows <= movers->entry_of.count || array_resize(memory, &movers->entry_of, rows, 0));
}

#define HAS_ROOM(array, wanted)                                                                              \
    ((wanted) <= (array)->capacity || (memory && array_reserve(memory, array, wanted)))

bool query_room_fits(QueryRoom *room, Memory *memory, const Nav *nav, const Mesh *mesh) {
    size_t nodes = (size_t)mesh->nodes.count + 2; // and the two ends of a walk
    size_t tiles = (size_t)mesh->columns * mesh->rows, jumps = 2 * (size_t)nav->links.list.count;
    return HAS_ROOM(&room->visits, nodes) && HAS_ROOM(&room->open, 2 * nodes) &&
           HAS_ROOM(&room->line, nodes) && HAS_ROOM(&room->seen, mesh->polygons.count + jumps) &&
           HAS_ROOM(&room->polygons, mesh->polygons.count) && HAS_ROOM(&room->tiles, tiles) &&
           HAS_ROOM(&room->rims, tiles) && HAS_ROOM(&room->landings, jumps + 1) &&
           (nodes <= room->visit_of.count || (memory && array_resize(memory, &room->visit_of, nodes, 0)));
}

void query_room_follow_meshes(QueryRoom *room, const Nav *nav) {
    Memory memory = {.allocator = nav->memory->allocator};
    for (uint32_t size = 0; size < nav->state.size_count; size++)
        (void)query_room_fits(room, &memory, nav, &nav->meshes[size]);
}

void query_room_free(QueryRoom *room, Memory *memory) {
    disc_grid_free(&room->movers.grid, memory);
    void *arrays[] = {&room->movers.units, &room->movers.entry_of,
                      &room->visits,       &room->visit_of,
                      &room->open,         &room->line,
                      &room->seen,         &room->polygons,
                      &room->tiles,        &room->rims,
                      &room->landings};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
}

static bool is_entered(const Movers *movers, uint32_t unit) {
    uint32_t entry = movers->entry_of.at[unit];
    return entry < movers->units.count && movers->units.at[entry] == unit;
}

static void enter(Movers *movers, const Units *units, uint32_t unit) {
    if (!is_entered(movers, unit)) {
        movers->entry_of.at[unit] = movers->units.count;
        movers->units.at[movers->units.count++] = unit;
    }
    if (movers->units.count > movers->grid.discs.count) // in the room that was set aside
        (void)disc_grid_reserve(&movers->grid, units->memory, movers->units.count);
    disc_grid_put(&movers->grid, movers->entry_of.at[unit], units->position.at[unit], units->radius.at[unit],
                  0);
}

static void enter_woken(Movers *movers, const Units *units) {
    while (movers->awake < units->awake.count) enter(movers, units, units->awake.at[movers->awake++]);
}

void movers_refresh(Movers *movers, const Units *units) {
    if (movers->fresh) return;
    movers->fresh = true;
    movers->awake = movers->units.count = 0;
    disc_grid_clear(&movers->grid);
    (void)disc_grid_reserve(&movers->grid, units->memory, units->awake.count);
    enter_woken(movers, units);
    for (uint32_t i = 0; i < units->flights.count; i++) enter(movers, units, units->flights.at[i].unit);
}

void movers_follow(Movers *movers, const Units *units, const Indices *members) {
    if (!movers->fresh) return;
    enter_woken(movers, units);
    for (uint32_t i = 0; i < members->count; i++) enter(movers, units, members->at[i]);
}
