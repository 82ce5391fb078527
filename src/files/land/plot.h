// The ground on which a land is laid out. Places are measured from the middle of the map, and whatever is put
// down gets a twin on the far side of the middle.
#ifndef FILES_LAND_PLOT_H
#define FILES_LAND_PLOT_H

#include "files/land/land.h"
#include "rules/base/dice.h"
#include "rules/base/plane.h"

enum { OUTLINE_MOST_CORNERS = 128, PLOT_MOST_CLEARINGS = 16 };

static const muster_vec PLOT_MIDDLE = {0, 0};
static const muster_vec PLOT_CORNER = {LAND_WIDTH / 2.0F, LAND_HEIGHT / 2.0F};

// A polygon, or with a radius a circle round its one corner.
typedef struct outline {
    muster_vec corners[OUTLINE_MOST_CORNERS];
    uint32_t count;
    float radius;
} outline;

typedef enum ground_kind {
    GROUND_ROAD,
    GROUND_BRIDGE,
    GROUND_FORD,
    GROUND_FIELD,
    GROUND_MARSH,
    GROUND_REEDS,
    GROUND_SCREE,
    GROUND_RUBBLE,
} ground_kind;

typedef struct plot {
    map_data *map;
    dice luck;
    bool is_flipped; // north for south, so that one plan gives two maps
    bool has_failed; // for want of memory
    uint32_t area_capacity;
    muster_shape clearings[PLOT_MOST_CLEARINGS];
    uint32_t clearing_count;
} plot;

// Each rolls the dice, so an expression may call only one of them.
float plot_roll(plot *ground, float least, float most);
bool plot_chance(plot *ground, float share);
muster_vec plot_near(plot *ground, muster_vec middle, muster_vec reach);

outline outline_circle(muster_vec at, float radius);
outline outline_bar(muster_vec from, muster_vec to, float width);
outline outline_box(muster_vec middle, muster_vec size);

// An oval with bays and headlands. `roughness` is the share of its radius by which each corner strays.
outline outline_blob(plot *ground, muster_vec middle, muster_vec radii, float turns, float roughness);

muster_vec plot_to_map(const plot *ground, muster_vec place);

void plot_wall(plot *ground, const outline *shape, wall_look look);
void plot_area(plot *ground, const outline *shape, ground_kind kind);
void plot_clearing(plot *ground, muster_vec at, float radius); // nothing that looks for room comes into it

// A smooth road that is drawn towards each of up to 8 places, from the first to the last.
void plot_road(plot *ground, const muster_vec *places, uint32_t count);

// Whether it keeps `gap` from the walls and from its own twin, and `verge` from areas and clearings.
bool plot_has_room(const plot *ground, const outline *shape, float gap, float verge);
bool plot_is_inside(const outline *shape, float margin); // of the map's edge

#endif
