// The properties that the side panel shows. One table says where each is in the tree, and how it is set.
#ifndef GAME_EDITOR_FIELDS_H
#define GAME_EDITOR_FIELDS_H

#include "game/editor/state.h"

// The kinds of item come first.
typedef enum field_owner {
    OF_TYPE = ITEM_KIND_COUNT,
    OF_WEAPON, // a type's
    OF_COSTS,  // likewise
    OF_ENTRY,  // of the script
    OF_LAYOUT,
    OF_SCENARIO,
    OF_MAP,
    OF_SETTINGS,
    OF_SKIRMISH,
    OF_DEFENCE,
    OF_GOALS, // this and the rest lie in the goals
    OF_SECOND_STAR,
    OF_THIRD_STAR,
    OF_STEP,  // the one that is being edited
    OF_DEEDS, // likewise: what the player must do in it
    OF_STATES,
    OF_ORDER,
    OF_DEFEAT,
    OF_WARD, // the open entry of those who must live
} field_owner;

typedef enum field_kind {
    FIELD_TEXT,
    FIELD_PROSE,
    FIELD_NUMBER,
    FIELD_SWITCH,
    FIELD_CHOICE,
    FIELD_ONE_OF,  // chips, of which one or none is lit
    FIELD_SOME_OF, // chips for a list
} field_kind;

typedef struct field {
    int owner; // an item_kind or a field_owner; OF_SHAPE for any item that has this key
    field_kind kind;
    const char *label, *key;
    int part;          // one more than its index if the key holds a list, or 0
    const char *usual; // shown while it is absent
    word_list choices;
    const char *mentions; // the keys under which the script names it, between spaces
    float first;          // if it is not 0, the number has buttons for less and more, which start from this
    const char *(*word)(const editor *ed, int choice); // of a chip; NULL past the last
    bool (*is_usual)(const editor *ed, int choice);    // whether it is lit while the list is absent
    float stride;                                      // of its buttons, if that is not to go by its size
    uint32_t verbs, verbs_if_given; // bit v: entries of that verb show it; or only those that have its key
    bool is_for_battles;            // elsewhere it shows only if it is set
    bool counts_to_zero;            // 0 is not the same as none
} field;

enum { OF_SHAPE = -1 };

extern const field FIELDS[];
extern const int FIELD_COUNT;

bool field_is_shown(const editor *ed, int row);

// Of the first selected item. `number` holds the text if it is one.
const char *field_text(const editor *ed, int row, phrase *number);
bool field_is_on(const editor *ed, int row, int choice);

// Setting takes over `value`, and does not commit. NULL is a key that is left out.
const cJSON *field_value(const editor *ed, const field *row);
void field_set(editor *ed, const field *row, cJSON *value);

// field_buttons.c
bool field_chip_is_lit(const editor *ed, const field *row, int choice);
void field_toggle_chip(editor *ed, const field *row, int choice);
void field_count(editor *ed, int row_and_choice);

// The argument of EDIT_CHOICE. A switch's choices are off and on.
int field_choice(int row, int choice);
void field_choose(editor *ed, int row_and_choice);

void field_begin_typing(editor *ed, int row);
void field_end_typing(editor *ed);
void field_type_next(editor *ed, int direction);

// Sets a key in every selected item, if all are of this kind, as one edit. NULL leaves the key out.
void field_set_in_chosen(editor *ed, item_kind kind, const char *key, const char *text);

#endif
