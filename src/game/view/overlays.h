// The one table of overlays, from which their checkboxes and legend entries all come.
#ifndef GAME_VIEW_OVERLAYS_H
#define GAME_VIEW_OVERLAYS_H

#include "game/view/scene.h"

typedef enum overlay_id {
    OVERLAY_TRAILS,
    OVERLAY_CLAIMS,
    OVERLAY_ROUTES,
    OVERLAY_RIBBONS,
    OVERLAY_FIELD,
    OVERLAY_NAVMESH,
    OVERLAY_VELOCITY,
    OVERLAY_HEAT,
    OVERLAY_GATES,
    OVERLAY_CORRIDORS,
    OVERLAY_ANCHORS,
    OVERLAY_SLOT_NAMES,
    OVERLAY_NAMES,
    OVERLAY_TIMINGS,
    OVERLAY_STRIPS,
    OVERLAY_COUNT,
} overlay_id;

// All the others are instruments.
#define PLAIN_OVERLAYS (1U << OVERLAY_TRAILS | 1U << OVERLAY_NAMES)

// All the others would tell of the enemy.
#define OVERLAYS_IN_FOG (1U << OVERLAY_NAVMESH)

typedef enum overlay_layer {
    LAYER_GROUND,
    LAYER_UNDER_UNITS,
    LAYER_OVER_UNITS,
    LAYER_PANEL, // not on the map: it has a panel, and no `draw`
} overlay_layer;

typedef enum swatch {
    SWATCH_NONE,
    SWATCH_LINE,
    SWATCH_FADING_LINE,
    SWATCH_DASHES,
    SWATCH_ARROW,
    SWATCH_RING,
    SWATCH_DISC,
    SWATCH_PATCH,
    SWATCH_HEAT,
    SWATCH_ANCHOR,
    SWATCH_HOP,
} swatch;

enum { LEGEND_ENTRIES = 3 };

typedef struct legend_entry {
    swatch shape; // SWATCH_NONE ends the legend
    colour paint;
    const char *meaning;
} legend_entry;

typedef struct overlay {
    const char *name;
    action_id toggle; // which has its key and its tip
    bool starts_on;
    overlay_layer layer;
    void (*draw)(const scene *view);
    legend_entry legend[LEGEND_ENTRIES];
    void (*draw_ground)(const scene *view); // the part of it that lies below all layers; may be NULL
} overlay;

extern const overlay OVERLAYS[OVERLAY_COUNT];

static inline bool overlay_is_on(uint32_t overlays, overlay_id id) {
    return overlays >> id & 1U;
}
uint32_t overlays_at_start(void);

// From 0 (a little delay) to 1 (a standing jam).
colour heat_colour(float level);

#endif
