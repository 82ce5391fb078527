// Reads the screen, and finds widgets in the side panel's list as a player would.
#ifndef TESTS_GAME_READER_H
#define TESTS_GAME_READER_H

#include "game/player.h"

// Draws a frame, and returns all its text in the order drawn, with single spaces. Valid until the next call.
const char *screen_text(app *game);

// Turns the wheel over the side panel until the widget is wholly in view.
box scroll_to_widget(app *game, action_id id, int argument);
void scroll_and_click(app *game, action_id id, int argument);

#endif
