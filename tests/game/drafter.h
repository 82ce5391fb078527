// Works the editor with made-up events.
#ifndef TESTS_GAME_DRAFTER_H
#define TESTS_GAME_DRAFTER_H

#include "game/editor/types.h"
#include "game/reader.h"

// The player's group has to cross the field, past a guard and a door that it may open.
#define GUARDED_LEVEL                                                                                        \
    "{'map': {'size': [900, 600], 'walls': [{'rect': [400, 0, 40, 80], 'id': 'hatch'}]},"                    \
    " 'units': [{'group': 'a', 'at': [150, 300], 'count': 4}, {'group': 'guard', 'at': [450, 550]}],"        \
    " 'goals': {'player': 'a', 'doors': ['hatch'], 'avoid': [{'group': 'guard', 'range': 60}],"              \
    " 'steps': [{'text': 'Go', 'reach': [{'rect': [600, 200, 200, 200], 'name': 'Camp', 'group': 'a'}]}],"   \
    " 'stars': [{'time': 30}, {'time': 20}], 'solution': [{'do': 'move', 'group': 'a', 'to': [700, 300]}]}}"

// Opens the editor on this scenario, with the user's folder at "user" in the scratch folder.
editor *start_editing(const char *json);

app *game_of(const editor *ed);

vec on_sheet(const editor *ed, float x, float y);
void drag_on_sheet(editor *ed, vec from, vec to);
void click_on_sheet(editor *ed, float x, float y);
void click_edit(editor *ed, action_id id, int argument);
void scroll_and_edit(editor *ed, action_id id, int argument); // wherever it is in the side panel
void press_control(editor *ed, SDL_Keycode key);
void type_text(editor *ed, const char *text);

// The shown field of this label: clicks it, replaces its text and presses Enter.
void fill_in(editor *ed, const char *label, const char *text);
int field_row_of(const editor *ed, const char *label);
int type_number_of(const editor *ed, const char *key); // its index
void save_as(editor *ed, const char *path);

#endif
