// What the mouse does on the map. Every tool has the same small interface, and a file of its own.
#ifndef GAME_TOOLS_TOOL_H
#define GAME_TOOLS_TOOL_H

#include "game/session/commander.h"
#include "game/view/viewport.h"

typedef struct tool_state tool_state;

// Places are in the world.
typedef struct tool {
    const char *hint; // shown while the tool is active; may be NULL
    void (*release)(tool_state *tools, vec pressed, vec released); // the left button, after a click or a drag
    void (*right_release)(tool_state *tools, vec pressed, vec released);
    void (*minimap_click)(tool_state *tools, vec place); // may be NULL, and then the click moves the camera
    void (*draw)(const tool_state *tools, const scene *view);
    // For a tool that sets `spawn_is_due`. The first bakes a piece of the navmesh that the spawn needs, on
    // every side, and returns the fraction done.
    float (*prepare)(tool_state *tools);
    void (*carry_out)(tool_state *tools);
    // Its settings, cut from the top of `rest`; may be NULL.
    void (*panel)(const tool_state *tools, ui *widgets, box *rest);
    uint32_t options; // a bit for each option_id that shows while it is active
    bool works_doors; // a click on one opens or shuts it
} tool;

extern const tool SELECT_TOOL, PATROL_TOOL, SPAWN_TOOL, JOIN_TOOL, BUILD_TOOL, RANGE_TOOL;
extern const tool ATTACK_TOOL, APPROACH_TOOL, SHUTTLE_TOOL, WITHIN_TOOL, RALLY_TOOL;
extern const tool PAINT_TOOL, ERASE_TOOL;

typedef enum spawn_duty { DUTY_REQUIRED, DUTY_OPTIONAL, DUTY_COMMANDER, DUTY_COUNT } spawn_duty;

enum { BRUSH_SIZES = 5 };
extern const uint32_t BRUSH_COUNTS[BRUSH_SIZES];

// What the sandbox's brush paints.
typedef struct army_brush {
    int row, size; // of the palette, and of BRUSH_COUNTS
    uint32_t team;
    muster_block due;
} army_brush;

struct tool_state {
    command_state *commander;
    run_state *runs;
    feedback_state *feedback;
    const view_state *viewport;
    input_state *input; // a change of tool ends the drag

    const tool *active;
    float range, within;                    // as those tools last had them
    muster_wall_id stops[TERMS_MOST_WALLS]; // of the shuttle that is being clicked together
    uint32_t stop_count;
    int spawn_type, spawn_count, spawn_team, spawn_duty; // rows of the palette
    bool spawn_is_due;                                   // it was clicked for, and waits for its navmesh
    vec spawn_place;
    int tower; // which of a defence's is being built
    army_brush brush;
    bool rests_after_order; // the pointer has stayed at `ordered_at`, on the screen
    vec ordered_at;
};

void tools_init(tool_state *tools, command_state *commander, const view_state *viewport, input_state *input);

// False if the action is not theirs.
bool tools_act(tool_state *tools, action_request request);
void tools_hear(tool_state *tools, unsigned items);

static inline bool tool_paints(const tool *which) {
    return which == &PAINT_TOOL || which == &ERASE_TOOL;
}

void tool_choose(tool_state *tools, const tool *next);
void tool_toggle(tool_state *tools, const tool *which); // puts it away if it is the active one

// The right-click of a tool that has no other use for it.
void tool_put_away(tool_state *tools, vec pressed, vec released);

// How far the pointer has been dragged from its press, in world units; `usual` for a click.
float tool_dragged_radius(const tool_state *tools, float usual);

#endif
