// The draft's unit types: choosing one for a block, and the tab that edits them.
#ifndef GAME_EDITOR_TYPES_H
#define GAME_EDITOR_TYPES_H

#include "files/scenario/combat_keys.h"
#include "game/editor/fields.h"

// The default type, the scenario's own, and then those of the stock and the roster that it lacks. NULL past
// the last.
const char *type_choice(const editor *ed, int row);

// The row of the selected block's or spawn's type, or -1 if neither is selected.
int type_of_chosen(const editor *ed);
void types_give_to_chosen(editor *ed, int row);

// Opens the tab on it. A stock type becomes the scenario's own.
void types_show(editor *ed, int row);
void types_show_named(editor *ed, const char *name);

// A copy of the tab's type, or else of the selected block's, which then gets it.
void types_add(editor *ed, int unused);
void types_delete(editor *ed, int unused);
bool types_rename(editor *ed, const char *name); // in the tree

// The tab's type: its row, and its place in the tree, which is NULL for the default type.
int type_shown(const editor *ed);
cJSON *type_node(const editor *ed);

// For OF_TYPE, OF_WEAPON and OF_COSTS.
cJSON *types_holder(const editor *ed, int owner, bool makes);
void types_tidy_weapon(editor *ed); // after one of its numbers was set

// The place in the roster of the type that the tab's is `like`. False if there is none.
bool type_model(const editor *ed, uint32_t *model);

// type_numbers.c. Those of the table of type keys, its own settings, its figures in a fight, and its cost in
// each area. As fields they have the rows from FIELD_COUNT on.
enum {
    FIRST_COMBAT_NUMBER = TYPE_KEY_COUNT + OWN_SETTING_COUNT,
    FIRST_WEAPON_NUMBER = FIRST_COMBAT_NUMBER + COMBAT_KEY_FIRST_OF_WEAPON,
    FIRST_COST_NUMBER = FIRST_COMBAT_NUMBER + COMBAT_KEY_COUNT,
};

typedef struct type_number {
    field row;
    muster_setting_info range; // of its slider
    bool is_offered;           // the default type lacks some
} type_number;

int type_number_count(const editor *ed);
type_number type_number_at(const editor *ed, int index);
double type_number_value(const editor *ed, const type_number *number);

// A press on its slider, its switch, or its button that puts it back.
void types_take_slider(editor *ed, int index);
void types_flip(editor *ed, int index);
void types_reset(editor *ed, int index);

#endif
