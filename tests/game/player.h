// Plays the game with made-up events and no window, in scratch tests.
#ifndef TESTS_GAME_PLAYER_H
#define TESTS_GAME_PLAYER_H

#include "game/shell/app.h"
#include "game/shell/events.h"
#include "support/playing.h"

// Units 1 to 4 stand at (200, 200), and two large ones, 5 and 6, at (200, 500). East of x = 1000 is walled
// off.
#define FIELD                                                                                                \
    "{'map': {'size': [1200, 700], 'walls': [{'rect': [1000, 0, 20, 700]}]},"                                \
    " 'types': {'large': {'radius': 15}}, 'units': [{'group': 'a', 'at': [200, 200], 'count': 4},"           \
    " {'group': 'b', 'at': [200, 500], 'count': 2, 'type': 'large'}]}"

// In the least window, at a scale of 1. The text is as for write_json.
app *start_game(const char *json);

// Runs frames in which no time passes, until no job and no waiting input is left, and draws.
void settle(app *game);

// Each of these does that afterwards, as the main loop does. Points are on the screen.
void press_key(app *game, SDL_Keycode key, Uint16 modifiers);
void hold_shift(app *game, bool is_down);
void move_mouse(app *game, vec point);
void drag_mouse(app *game, Uint8 button, vec from, vec to);
void set_button(app *game, Uint8 button, vec point, bool is_down);
void click(app *game, Uint8 button, vec point, Uint8 clicks);
void click_widget(app *game, action_id id, int argument);
void drop_file(app *game, const char *path);
void select_first_four(app *game); // as they stand on FIELD

void play_ticks(app *game, uint32_t ticks);
void play_until_rest(app *game);

vec on_screen(const app *game, float x, float y);
muster_unit_info unit_of(const app *game, uint32_t serial);
vec point_of(const app *game, uint32_t serial); // that unit, on the screen
uint32_t tick_of(const app *game);
const char *last_notice(const app *game);
bool has_label(const app *game, const char *text);  // on the map, in the last frame
colour pixel_at(const app *game, float x, float y); // at a place on the map

#endif
