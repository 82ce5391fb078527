// What the game and its web page ask of each other. The page's side is in ports/web.
#ifndef GAME_SHELL_WEB_PAGE_H
#define GAME_SHELL_WEB_PAGE_H

#include <stdbool.h>
#include <stdint.h>

// ---- The page does these ------------------------------------------------------------------------------

int page_width(void); // in the screen's pixels
int page_height(void);

// Shows `rows` whole rows of RGBA pixels, from row `top` of a picture of that size.
void page_show(const uint32_t *pixels, int width, int height, int top, int rows);

void page_set_full_screen(bool is_full_screen);
int32_t page_key_typed(int scancode); // a code point, or 0 if it types nothing
void page_copy(const char *text);
void page_show_files(void);

// ---- The game does these, once game_open has returned -------------------------------------------------

// False once the game is over.
bool game_frame(void);

// A page gets no warning of its end, so it asks for the preferences to be saved now and then. When it goes
// out of sight, the game and the editor's work are saved too.
void game_keep(bool is_leaving);

void game_drop(const char *path);
void game_warn(const char *text);
bool game_is_typing(void);
void game_paste(const char *text);
void game_note_layout(void);
void game_note_full_screen(bool is_full_screen);

#endif
