// A world with the draft's map and no units, for its picture, its navmeshes and its gates.
#ifndef GAME_EDITOR_PREVIEW_H
#define GAME_EDITOR_PREVIEW_H

#include "files/scenario/scenario.h"
#include "game/model/wall_styles.h"
#include "muster_inspect.h"
#include "play/doorways.h"

#define MESH_GAP_RADII 2.4F // a gap this wide is open in any navmesh

enum { PREVIEW_BODIES = 6 }; // each costs a navmesh

// A type, as far as its navmesh depends on it.
typedef struct preview_body {
    const char *name;
    float radius;
    const uint32_t *passes;
    uint32_t pass_count;
} preview_body;

typedef struct baked_body {
    uint64_t hash;
    muster_type_id type;
} baked_body;

typedef struct preview_wall {
    uint64_t hash;
    muster_wall_id id;
} preview_wall;

// Zeroed, it is empty.
typedef struct preview {
    muster_world *world;   // may be NULL
    bool outdates_picture; // a picture of its ground cannot be patched; whoever drops that clears this
    preview_wall *walls;   // one for each of the map's
    uint32_t wall_count;
    uint8_t *looks; // by serial, since a wall that is changed gets a new one
    uint32_t look_count, look_capacity;
    baked_body baked[PREVIEW_BODIES + 1];
    uint32_t baked_count;
    bool is_baking;
    uint32_t bodies_seen; // by the baking under way
    bool has_kinds;
    uint64_t frame_hash;   // of all that only a new world can change
    uint64_t painted_hash; // likewise, as the terrain shows it
} preview;

// Walls that differ are swapped in the world, which bakes only their tiles. Anything else needs a new world,
// and waits while `is_hurried`. The `wanted` body is sure to get a navmesh.
bool preview_follow(preview *model, const scenario *plan, const preview_body *wanted, bool is_hurried,
                    problem *error);

// After that, while it `is_baking`: bakes a piece of a navmesh, and returns the fraction of all that is done.
float preview_bake(preview *model, const scenario *plan, const preview_body *wanted);
void preview_stop_baking(preview *model);

void preview_free(preview *model);

// A borrowed copy as the terrain must see it: with a look for every wall that the world has had.
scenario preview_plan(const preview *model, const scenario *plan);

// The types that gaps are measured for. Row 0 is the default type; false if no unit would have it.
bool preview_type(const scenario *plan, uint32_t row, preview_body *body);

// Its type in the preview's world. False if it has no navmesh there.
bool preview_find(const preview *model, const preview_body *body, muster_type_id *type);

// Gaps are nothing to it there: it passes every wall, or that is land or water that it cannot be on.
bool preview_is_apart(const preview *model, const map_data *map, const preview_body *body, vec place);

// Whether the navmesh for this body leads through the doorway.
bool preview_fits(const preview *model, const doorway *way, const preview_body *body);

#endif
