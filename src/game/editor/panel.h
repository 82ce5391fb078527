// What the side panel's tabs are made of. Each of these cuts its height from the top of `rest`.
#ifndef GAME_EDITOR_PANEL_H
#define GAME_EDITOR_PANEL_H

#include "game/editor/fields.h"
#include "game/ui/controls.h"

#define FIELD_HEIGHT 25.0F

enum { MOST_CHIPS = 40 };

// field_rows.c. Chips and plain numbers share lines: `line` is what is left of the present one, or zeroed.
void panel_add_chip(ui *widgets, box *rest, box *line, ui_button chip);
void panel_draw_field(const editor *ed, box *rest, box *line, int row);
void panel_draw_fields(const editor *ed, box *rest, int owner); // those of its fields that are shown
void panel_add_note(const editor *ed, box *rest, const char *text);

// level_tabs.c
void panel_draw_level_tab(const editor *ed, box *rest);
void panel_draw_goals_tab(const editor *ed, box *rest);
void panel_draw_part_in_level(const editor *ed, box *rest); // of the selection
bool panel_asks_for_goal(const editor *ed, box *rest);      // if there are no goals yet

// battle_goals.c
void panel_draw_defeat(const editor *ed, box *rest); // of the open step
void panel_draw_wards(const editor *ed, box *rest);

// stars_tab.c
void panel_draw_stars_tab(const editor *ed, box *rest);

// entry_panel.c
void panel_draw_orders(const editor *ed, box *rest);        // that the selection can be given
void panel_draw_rest_of_entry(const editor *ed, box *rest); // its keys that have no field

// types_tab.c
void panel_draw_type_choice(const editor *ed, box *rest); // of the selected block or spawn
void panel_draw_types_tab(const editor *ed, box *rest);

#endif
