// The panels around and over the map. Those that take no `app` also serve pictures made with no window.
#ifndef GAME_HUD_HUD_H
#define GAME_HUD_HUD_H

#include "game/app.h"
#include "game/view/overlays.h"

// `view` is the chosen side, and `pointed` the one under the pointer.
void hud_draw(app *game, const scene *view, const scene *pointed);
void scorecards_draw(app *game);
void time_line_draw(app *game);
uint32_t time_line_tick_at(const app *game, float x, bool snaps); // to a mark that is near

// Draws the bar and the logo, and returns the row that is left.
box top_bar_begin(ui *widgets, box bar);
void top_bar_draw(app *game);

// Cuts the button's width from one end of the row, and draws it there.
void add_button(ui *widgets, box *row, text_align end, ui_button button);

void side_panel_draw(app *game, const scene *view);

// What the open tab shows on the map.
void side_panel_mark_map(const app *game, const scene *view);

// The scenario's description and a card for each order, cut from the top of `rest`.
void cards_draw(ui *widgets, const scene *view, box *rest);

// The order's number, its mode and who follows it, cut from the left of the row.
void order_title_draw(ui *widgets, const scene *view, box *row, text_style style, const order_story *story);

phrase formation_state_title(muster_formation_state state);
const char *formation_cause_text(muster_cause cause);

// Whom it waits for, or else how many are where they should be.
phrase formation_progress(const muster_world *world, const muster_formation_info *formation);

float formation_card_height(void);
void formation_card_draw(ui *widgets, const scene *view, box area, const order_story *story);

// The least width that shows every word.
phrase formation_narrowing_text(muster_narrowing narrowing, uint32_t files);
float life_strip_width(ui *widgets, const life_cycle *life);
void life_strip_draw(ui *widgets, box row, const life_cycle *life);

// At the bottom of `room`, which it outgrows a little for a life cycle. Returns the height that it took.
float strips_draw(ui *widgets, const scene *view, box room);

// One bar, split between the states in proportion: from the left, or from the bottom if it is upright.
void draw_state_shares(canvas *target, box area, const state_counts *counts, bool is_upright);

// These cut what they use from `room`.
void command_bar_draw(app *game, const scene *view, box *room);
void more_orders_draw(app *game, box *room);
void tool_options_draw(app *game, box *room);
void layout_picker_draw(app *game, box *room);
void minimap_draw(app *game, const scene *view, box *room);

// In the top left and the top right corner of `room`.
void legend_draw(ui *widgets, const scene *view, box room);
void timings_draw(app *game, box room);

vec minimap_place(const app *game, vec point);

// An overlay's swatches and their meanings, in one row. With no `draws`, only measures. Returns the width.
float legend_entries(ui *widgets, box row, const overlay *subject, bool draws);

void unit_tip_draw(ui *widgets, const scene *view);

// Dims all else, and returns the inside below the title.
box dialog_begin(ui *widgets, float width, float height, const char *title, const char *subtitle);
void menu_draw(app *game);
void help_draw(app *game);
void browser_draw(app *game);
void browser_move(app *game, int across, int down);
void goal_panel_draw(app *game, box *room); // cuts what it covers from `room`
void result_draw(app *game);

// A progress bar over a dimmed copy of `behind`.
void curtain_draw(canvas *target, const canvas *behind, fonts *faces, const char *title, float fraction);

#endif
