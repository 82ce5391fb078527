// The editor, as the shell sees it. While it is open it has the whole window. It knows nothing of the run
// that is being played: what it wants of the game, it leaves as a wish.
#ifndef GAME_EDITOR_EDITOR_H
#define GAME_EDITOR_EDITOR_H

#include "files/map/map_file.h"
#include "files/user/user_store.h"
#include "game/input/input.h"
#include "game/session/feedback.h"
#include "game/view/display.h"

typedef struct editor editor;

// It borrows these. NULL for want of memory.
editor *editor_create(display *screen, input_state *input, feedback_state *feedback);
void editor_destroy(editor *ed);
void editor_use_store(editor *ed, user_store *store);

// Opens it on the file that is being played. It starts from `lens`, unless that is NULL.
void editor_enter(editor *ed, const char *played, const camera *lens);

// It reads no file to edit by itself. This gives the path that it wants, once, for the caller to free; or
// NULL.
char *editor_take_wanted_path(editor *ed);

// A file made ready to edit, which any thread may do. NULL on failure.
typedef struct editor_file editor_file;
editor_file *editor_file_read(const char *path, const map_options *options, problem *error);
void editor_file_free(editor_file *file); // harmless on NULL

// Opens the editor on it, and leaves it empty. `lens` is as for editor_enter.
void editor_take_file(editor *ed, editor_file *file, const camera *lens);

// Once its draft is being played. It aims `lens` as its own camera was.
void editor_leave(editor *ed, camera *lens);

bool editor_is_open(const editor *ed);
const camera *editor_lens(const editor *ed); // while it is open

// Asks about work that a crash left behind, if there is any.
void editor_offer_recovery(editor *ed);

// Keeps unsaved work for that at once, where editor_update would in a moment.
void editor_keep_for_recovery(editor *ed);

// False if there is unsaved work. It then asks, and wishes for ACTION_QUIT once that is dealt with.
bool editor_may_quit(editor *ed);

// As app_handle.
bool editor_handle(editor *ed, const SDL_Event *event, float to_points);

// What the last event asked for that is not the editor's to do, such as EDIT_PLAY; or ACTION_NONE.
action_request editor_take_wish(editor *ed);

// The draft as a scenario, which the caller owns. NULL on failure.
scenario *editor_make_plan(const editor *ed, problem *error);

// Whether this is its draft, as it is now. If that has been won, the orders are offered as its solution.
bool editor_is_testing(const editor *ed, const scenario *plan);
void editor_note_ending(editor *ed, const session *play);

// The level is checked in the background. The count grows whenever that has something new to show.
bool editor_is_checking(const editor *ed);
uint32_t editor_check_count(const editor *ed);

// Call on every frame, open or not: it also keeps unsaved work safe.
void editor_update(editor *ed, float seconds);
void editor_lay_out(editor *ed);
void editor_draw(const editor *ed, float seconds);

// The navmeshes that it shows are baked a piece at a time. Baking returns the fraction that is done.
bool editor_needs_baking(const editor *ed);
float editor_bake(editor *ed);
void editor_stop_baking(editor *ed);

#endif
