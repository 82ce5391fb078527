// How a wall is drawn: by its `look`, or else by what the name of its kind suggests.
#ifndef GAME_MODEL_WALL_STYLES_H
#define GAME_MODEL_WALL_STYLES_H

#include "files/scenario/scenario.h"
#include "game/draw/colour.h"

// The looks come first.
typedef enum wall_style {
    STYLE_STONE = LOOK_STONE,
    STYLE_WATER = LOOK_WATER,
    STYLE_TREE = LOOK_TREE,
    STYLE_HOUSE = LOOK_HOUSE,
    STYLE_BUILDING, // a plain wall that came after the map's own
    STYLE_LAND,     // a wall only to boats
    STYLE_GATE,
    STYLE_BARRIER, // of any other kind
} wall_style;

// Sets of styles, with a bit for each.
enum {
    STYLES_ROOFED = 1 << STYLE_HOUSE | 1 << STYLE_BUILDING,
    STYLES_SOLID = 1 << STYLE_STONE | 1 << STYLE_TREE | STYLES_ROOFED,
    STYLES_OPENWORK = 1 << STYLE_GATE | 1 << STYLE_BARRIER,
};

static inline bool style_is_among(wall_style style, uint32_t styles) {
    return styles >> style & 1;
}

wall_style style_of_kind(const map_data *map, uint32_t kind);
wall_style style_of_map_wall(const map_data *map, uint32_t index);
wall_style style_of_wall(const map_data *map, const muster_world *world, muster_wall_id wall);

// Those that the map's walls and its kinds have.
uint32_t styles_of_map(const map_data *map);

// A gate has the colour of the team that passes it.
colour kind_colour(const scenario *plan, uint32_t kind);

// The types that pass this kind, as in "boat, frog". It is empty if there are none.
problem kind_passers(const scenario *plan, uint32_t kind);

enum { MOST_LISTED_KINDS = 64 };

typedef struct kind_list {
    uint32_t kinds[MOST_LISTED_KINDS];
    uint32_t count;
} kind_list;

// Those that are drawn as land, which any walker must pass; and those that a type passes.
kind_list kinds_of_land(const map_data *map);
kind_list kinds_passed(const map_data *map, const muster_world *world, muster_type_id type);

// It passes water, and land stops it.
bool type_is_boat(const map_data *map, const type_traits *traits);

#endif
