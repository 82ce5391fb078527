// The things that can be drawn and selected: where each is in the scenario, and its entry in the tree.
#ifndef GAME_EDITOR_ITEMS_H
#define GAME_EDITOR_ITEMS_H

#include "game/draw/geometry.h"
#include "game/editor/draft.h"
#include "game/model/blocks.h"

// A layout is drawn on a ground of its own, with its anchor in the middle, facing up.
#define LAYOUT_SHEET_SIDE 2000.0F
#define SLOT_RADIUS 10.0F

// From the bottom up, as they lie on the map.
typedef enum item_kind {
    ITEM_AREA,
    ITEM_ZONE,
    ITEM_GOAL,   // a region of any step
    ITEM_HAZARD, // ground, or the range round a group
    ITEM_POINT,  // of a skirmish
    ITEM_WALL,
    ITEM_LINK,
    ITEM_BLOCK,
    ITEM_START,    // of a skirmish's side
    ITEM_KEEP,     // its entry is the whole of the `defence`
    ITEM_ENTRANCE, // its entry is a bare [x, y]
    ITEM_SLOT,
    ITEM_KIND_COUNT
} item_kind;

typedef struct item {
    item_kind kind;
    uint32_t index;
} item;

// What is being edited: the map, or with a name, that layout.
typedef struct sheet {
    const draft *work;
    const char *layout;
    uint32_t step; // of the goals, to which new regions go
} sheet;

extern const char *const ITEM_LISTS[ITEM_KIND_COUNT]; // their keys in the file and on the clipboard
extern const char *const ITEM_NAMES[ITEM_KIND_COUNT];

// It has a place, and no size to change.
static inline bool item_is_marker(item_kind kind) {
    return kind >= ITEM_START && kind <= ITEM_ENTRANCE;
}

// Its match has just so many, so it is neither copied nor deleted.
static inline bool item_is_fixed(item_kind kind) {
    return kind == ITEM_START || kind == ITEM_KEEP;
}

uint32_t item_count(sheet page, item_kind kind);

// A link is a polygon of two points, and a block the rectangle that its grid fills.
muster_shape item_shape(sheet page, item thing);

// The top one within `reach`. False if there is none.
bool item_at(sheet page, vec place, float reach, item *found);

// A wall that is drawn as ground, and so lies under all else.
bool item_is_land(sheet page, item thing);

const scenario_layout *sheet_layout(sheet page); // NULL for the map

// The list in the tree. With `makes` it is made if need be, and else it may be NULL.
cJSON *item_list(sheet page, item_kind kind, bool makes);
cJSON *item_node(sheet page, item thing);

// A goal's list is its own step's, so these two differ from the kind's list and that list's length.
cJSON *item_parent(sheet page, item thing);
uint32_t item_next_index(sheet page, item_kind kind); // that one appended to item_list would have

// The entries of many, in a list that the caller frees. NULL for want of memory.
cJSON **item_nodes(sheet page, const item *things, uint32_t count);

// Lengths go into the tree to a hundredth, so that files stay readable.
cJSON *tree_point(vec point);
cJSON *tree_place(item_kind kind, vec place); // a slot's is from the anchor

void tree_shift(cJSON *list, vec by); // any list that begins with x and y
void node_move(cJSON *node, item_kind kind, vec by);
void node_set_shape(cJSON *node, const muster_shape *shape);

// Gives a block as many columns and rows as fit the box.
void node_fill_box(cJSON *node, box area, float pitch);

#endif
