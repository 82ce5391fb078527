// The panels around and over the map. Those that take no `hud_state` also serve pictures made with no window.
#ifndef GAME_HUD_PANELS_H
#define GAME_HUD_PANELS_H

#include "game/hud/hud.h"
#include "game/ui/chrome.h"
#include "game/view/display.h"
#include "game/view/overlays.h"

// `view` is the chosen side, and `pointed` the one under the pointer.
void hud_draw(const hud_state *hud, display *screen, const scene *view, const scene *pointed);
void scorecards_draw(const hud_state *hud, ui *widgets, bool has_buttons);
void time_line_draw(const hud_state *hud, ui *widgets);

// What is being played again, and what an order would do to it. Empty if there is nothing to say.
phrase time_line_hint(const hud_state *hud);

// `widget` is where the time line takes clicks. It may snap to a mark that is near.
uint32_t time_line_tick_at(const session *play, box widget, float x, bool snaps);

void top_bar_draw(const hud_state *hud, ui *widgets);
void clock_draw(ui *widgets, box area, uint32_t tick); // it covers what was there

void side_panel_draw(const hud_state *hud, ui *widgets, const scene *view);

// What the open tab shows on the map.
void side_panel_mark_map(const hud_state *hud, const scene *view);

// The scenario's description and a card for each order, cut from the top of `rest`.
void cards_draw(ui *widgets, const scene *view, box *rest);

// The order's number, its mode and who follows it, cut from the left of the row.
void order_title_draw(ui *widgets, const scene *view, box *row, text_style style, const order_story *story);

phrase formation_state_title(muster_formation_state state);

// Whom it waits for, or else how many are where they should be.
phrase formation_progress(const muster_world *world, const muster_formation_info *formation);

float formation_card_height(void);
void formation_card_draw(ui *widgets, const scene *view, box area, const order_story *story);

// The least width that shows every word.
phrase formation_narrowing_text(muster_narrowing narrowing, uint32_t files);
float life_strip_width(ui *widgets, const life_cycle *life);
void life_strip_draw(ui *widgets, box row, const life_cycle *life);

// At the bottom of `room`. In a low one it leaves out the key, and then strips.
void strips_draw(ui *widgets, const scene *view, box room);

// One bar, split between the states in proportion: from the left, or from the bottom if it is upright.
void draw_state_shares(canvas *target, box area, const state_counts *counts, bool is_upright);

#define CONSOLE_BUTTON_HEIGHT 26.0F

void console_draw(const hud_state *hud, ui *widgets, const scene *view);
void selection_panel_draw(const hud_state *hud, ui *widgets, const scene *view, box area);
void control_groups_draw(const hud_state *hud, ui *widgets, const scene *view);
void command_bar_draw(const hud_state *hud, ui *widgets, box row);
void hint_draw(const hud_state *hud, ui *widgets, box row);

// These cut what they use from the left. `options` has a bit for each option_id; false if none shows here.
bool options_draw(const hud_state *hud, ui *widgets, box *row, uint32_t options);
void layout_picker_draw(const hud_state *hud, ui *widgets, box *row);
void minimap_draw(const hud_state *hud, display *screen, const scene *view, box *room);

// In the top left and the top right corner of `room`.
void legend_draw(ui *widgets, const scene *view, box room);
void timings_draw(const hud_state *hud, ui *widgets, box room);

// `widget` is where the minimap takes clicks.
vec minimap_place(vec map_size, box widget, vec point);

// An overlay's swatches and their meanings, in one row. With no `draws`, only measures. Returns the width.
float legend_entries(ui *widgets, box row, const overlay *subject, bool draws);

void unit_tip_draw(ui *widgets, const scene *view);

void menu_draw(const hud_state *hud, ui *widgets);
void help_draw(ui *widgets, help_page page);

// The band under the top bar, and the two things that it may hold. Returns its inside.
box band_begin(ui *widgets, box band);
void front_door_draw(const hud_state *hud, ui *widgets);
void defence_band_draw(const hud_state *hud, ui *widgets);
const char *defence_hint(const session *play); // or NULL
void goal_panel_draw(const hud_state *hud, ui *widgets);

void skirmish_band_draw(const hud_state *hud, ui *widgets);
phrase skirmish_warning(const hud_state *hud);         // empty if there is none
const char *skirmish_advice(const hud_state *hud);     // NULL likewise
phrase side_title(const session *play, uint32_t side); // "You", or the computer's strength

phrase minutes_text(uint32_t ticks); // such as "0:42"
void match_card_draw(const hud_state *hud, ui *widgets);
void match_end_buttons_draw(const hud_state *hud, ui *widgets, box *row); // cut from the right of a band

// Who is winning: with words, in the middle of `area`; or as a line along the edge of a band that is taken.
void strength_bar_draw(ui *widgets, const scene *view, box area);
void strength_edge_draw(ui *widgets, const scene *view, box band);

phrase bounds_text(goal_bounds bounds); // such as "27.4 s  ·  3 orders"
void result_draw(const hud_state *hud, ui *widgets);

#endif
