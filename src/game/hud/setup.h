// The dialog that sets up a match: its way to play, its map and its strength, with a preview.
#ifndef GAME_HUD_SETUP_H
#define GAME_HUD_SETUP_H

#include "files/user/match_results.h"
#include "game/model/catalogue.h"
#include "game/model/match_recipe.h"
#include "game/session/runs.h"
#include "game/ui/text_field.h"
#include "platform/task.h"
#include "rules/base/dice.h"

// The rows of the list of maps. The bundled maps follow these, and then the recent files.
enum { SETUP_ROW_NONE = -1, SETUP_ROW_SEED, SETUP_ROW_OPEN_MAP, SETUP_FIRST_FILE_ROW };

// The argument of ACTION_SETUP_SEED, besides a step of 1 or -1.
enum { SETUP_SEED_TYPED = 0, SETUP_SEED_ROLLED = 2 };

typedef struct setup_preview {
    match_recipe recipe;
    canvas picture;
    vec map_size; // 0 if the map could not be read
    match_sites sites;
    problem refusal; // empty if it can be played
    bool has_identity;
    match_identity identity;
} setup_preview;

typedef struct setup_state {
    const run_state *runs;
    feedback_state *feedback;

    uint32_t seeds[WAY_COUNT], levels[WAY_COUNT]; // that were last played
    bool was_generated;                           // the map of the last match
    match_recipe chosen;
    int row; // SETUP_ROW_NONE for a file that was dropped on the dialog
    catalogue bundled, recent;
    text_field typing;
    dice luck;

    setup_preview shown;
    match_record record; // of the match that is shown
    bool is_stale;       // `chosen` has changed since the last preview was begun
    bool is_working;     // on `coming`, which the worker has to itself
    setup_preview coming;
    task *worker;
} setup_state;

typedef struct way_look {
    const char *portrait; // the name of a silhouette
    colour paint;
    const char *blurb, *about;
} way_look;

extern const way_look WAY_LOOKS[WAY_COUNT];

void setup_init(setup_state *setup, const run_state *runs, feedback_state *feedback);
void setup_free(setup_state *setup);

// The seeds and the strengths, among the preferences. False for want of memory.
void setup_recall(setup_state *setup, const user_store *store);
bool setup_remember(const setup_state *setup, user_store *store);

way_to_play setup_way_being_played(const setup_state *setup); // WAY_COUNT if what is open is no match

// Gets ready to be shown, for WAY_COUNT on the way that is being played or else the last one.
// It offers the open map if that is a bare one, or one that was chosen for a match.
void setup_open(setup_state *setup, way_to_play way);

// The dialog's own actions. False if it is none of them.
bool setup_act(setup_state *setup, action_request request);

// False for a key that means nothing here. Digits type a seed, whether or not its field is open.
bool setup_press(setup_state *setup, const SDL_Keysym *key);
void setup_type(setup_state *setup, const char *text);
void setup_choose_file(setup_state *setup, const char *path);

// These two make `chosen` what one click plays: the way's last seed, or the next after that.
void setup_choose_usual(setup_state *setup, way_to_play way);
void setup_choose_next_map(setup_state *setup);

// Notes `chosen` as played, and copies it. False for want of memory.
bool setup_take(setup_state *setup, match_recipe *recipe);

// NULL unless the row is a file's.
const bundle_entry *setup_entry(const setup_state *setup, int row);

static inline bool setup_is_current(const setup_state *setup) {
    return !setup->is_stale && !setup->is_working;
}

// ---- setup_preview.c

// Works on a picture of this size, in points, if one is wanted. True when a new one is ready.
bool setup_advance_preview(setup_state *setup, vec size, float scale, bool is_wanted);
void setup_preview_free(setup_preview *preview);

// ---- setup_dialog.c

vec setup_picture_size(box window);
void setup_draw(const setup_state *setup, ui *widgets);

#endif
