// What the mouse does on the map. Every tool has this interface, and a file of its own.
#ifndef GAME_TOOLS_TOOL_H
#define GAME_TOOLS_TOOL_H

#include "game/app.h"

// Places are in the world.
struct tool {
    const char *hint;                                      // shown while the tool is active; may be NULL
    void (*release)(app *game, vec pressed, vec released); // the left button, after a click or a drag
    void (*right_release)(app *game, vec pressed, vec released);
    void (*draw)(const app *game, const scene *view);
    void (*panel)(app *game, box *rest); // its settings, cut from the top of `rest`; may be NULL
    uint32_t options;                    // a bit for each option_id that shows while it is active
    bool works_doors;                    // a click on one opens or shuts it
};

extern const tool SELECT_TOOL, PATROL_TOOL, SPAWN_TOOL, JOIN_TOOL, BUILD_TOOL, RANGE_TOOL;
extern const tool APPROACH_TOOL, SHUTTLE_TOOL, WITHIN_TOOL;

enum { FIRST_SPAWN_COUNT = 2 }; // the row of the palette's counts that is chosen at first

void tool_choose(app *game, const tool *next);

// The right-click of a tool that has no other use for it.
void tool_put_away(app *game, vec pressed, vec released);

// How far the pointer has been dragged from its press, in world units; `usual` for a click.
float tool_dragged_radius(const app *game, float usual);

// The formation member that is nearest to a place and is not selected, or else null.
muster_unit_id join_target(const app *game, vec place);

int door_under_pointer(const app *game); // or -1
void toggle_door(app *game, int index);

typedef enum spawn_duty { DUTY_REQUIRED, DUTY_OPTIONAL, DUTY_COMMANDER, DUTY_COUNT } spawn_duty;

typedef struct palette_type {
    const char *name;
    muster_type_def def;
    bool passes_all;
} palette_type;

// The types that are offered on every map. NULL past the last.
const palette_type *stock_type(int index);
kind_list stock_passes(const palette_type *type, const map_data *map);

#endif
