// What the stock types are.
#include "game/model/stock_types.h"

// Offered on every map, unless the scenario has a type of the same name.
static const palette_type STOCK[] = {
    {"scout", .def = {.radius = 8, .speed = 170, .acceleration = 900, .echelon = -1}},
    {"heavy", .def = {.radius = 16, .speed = 70, .acceleration = 300, .priority = 1, .echelon = 1}},
    {"giant", .def = {.radius = 30, .speed = 50, .acceleration = 150, .priority = 2, .echelon = 4}},
    {"infantry", .def = {.radius = 10, .speed = 100, .acceleration = 600, .looseness = 0.5F}},
    {"truck", .def = {.radius = 16, .speed = 130, .acceleration = 220, .turn_rate = 120, .echelon = 3}},
    {"tank",
     .def = {.radius = 22, .speed = 75, .acceleration = 150, .turn_rate = 60, .priority = 2, .echelon = 2}},
    {"worker", .def = {.radius = 10, .speed = 100, .acceleration = 600, .ghost = 1}},
    {"flyer", .def = {.radius = 14, .speed = 160, .acceleration = 400, .layer = 1}, .passes_all = true}};

const palette_type *stock_type(int index) {
    return index < COUNT_OF(STOCK) ? &STOCK[index] : NULL;
}

kind_list stock_passes(const palette_type *type, const map_data *map) {
    return type->passes_all ? (kind_list){{MUSTER_EVERY_KIND}, 1} : kinds_of_land(map);
}
