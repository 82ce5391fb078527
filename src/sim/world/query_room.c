// Sets memory aside for the queries, and keeps their grid of moving units.
#include "sim/world/query_room.h"

bool query_room_reserve_units(QueryRoom *room, Memory *memory, uint32_t rows) {
    return disc_index_reserve(&room->movers.index, memory, rows);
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
    disc_index_free(&room->movers.index, memory);
    void *arrays[] = {&room->visits,   &room->visit_of, &room->open, &room->line,    &room->seen,
                      &room->polygons, &room->tiles,    &room->rims, &room->landings};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
}

static void enter(Movers *movers, const Units *units, uint32_t unit) {
    disc_index_put(&movers->index, unit, units->position.at[unit], units->radius.at[unit]);
}

static void enter_woken(Movers *movers, const Units *units) {
    while (movers->awake < units->awake.count) enter(movers, units, units->awake.at[movers->awake++]);
}

static void refresh(Movers *movers, const Units *units) {
    if (movers->fresh) return;
    movers->fresh = true;
    movers->awake = 0;
    disc_index_clear(&movers->index, units->awake.count);
    enter_woken(movers, units);
    for (uint32_t i = 0; i < units->flights.count; i++) enter(movers, units, units->flights.at[i].unit);
}

void movers_follow(Movers *movers, const Units *units, const Indices *members) {
    movers->fresh &=
        disc_index_has_cells_for(&movers->index, members->count + units->awake.count - movers->awake);
    if (!movers->fresh) return;
    enter_woken(movers, units);
    for (uint32_t i = 0; i < members->count; i++) enter(movers, units, members->at[i]);
}

typedef struct Visitor {
    const Units *units;
    void (*visit)(void *, uint32_t);
    void *context;
} Visitor;

static void visit_mover(void *context, uint32_t unit) {
    const Visitor *visitor = context;
    if (visitor->units->id.at[unit].serial && !disc_grid_has(&visitor->units->sleepers, unit))
        visitor->visit(visitor->context, unit);
}

void query_room_scan_units(QueryRoom *room, const Units *units, Box box, void (*visit)(void *, uint32_t),
                           void *context) {
    refresh(&room->movers, units);
    disc_grid_scan(&units->sleepers, box, visit, context);
    disc_index_scan(&room->movers.index, units->position.at, units->radius.at, box, visit_mover,
                    &(Visitor){units, visit, context});
}
