// The scenario being edited. It is the file's own JSON, so whatever the editor has no tool for is kept.
//
// Change `root`, and then commit. A commit writes the tree as text and reads that as any file is read, so a
// draft that could not be saved and opened again never exists.
#ifndef GAME_EDITOR_DRAFT_H
#define GAME_EDITOR_DRAFT_H

#include "files/scenario/scenario.h"
#include "game/editor/tree.h"

// One step of the history: the stretch of the text that it replaced.
#define USUAL_SETTINGS "{\"narrow_to\": " USUAL_NARROW_TO "}" // of a new file

typedef struct splice {
    size_t at;
    char *before, *after;
} splice;

// Zeroed, it is none.
typedef struct draft {
    char *path; // that names in it are relative to; it need not exist
    cJSON *root;
    scenario *plan;    // as last tried or committed
    uint32_t revision; // grows whenever `plan` is replaced
    char *text;        // as last committed
    char *saved;       // as last saved, or NULL
    splice *steps;
    uint32_t step_count, step_capacity, steps_done;
} draft;

// These replace the draft and its history. On failure it is as it was.
bool draft_from_text(draft *work, const char *text, const char *path, problem *error);
bool draft_from_file(draft *work, const char *path, const map_options *options, bool *is_muster_map,
                     problem *error);
void draft_free(draft *work);

// Puts `root` back as it was last committed. `plan` stays.
void draft_rewind(draft *work);

// Makes `plan` from `root`, for a look at a change under way. On failure `plan` stays.
bool draft_try(draft *work, problem *error);

// Adds a step to the history, if anything changed. On failure the change is dropped.
bool draft_commit(draft *work, problem *error);

// `direction` is -1 to undo and 1 to redo.
bool draft_can_step(const draft *work, int direction);
bool draft_step(draft *work, int direction, problem *error);

bool draft_is_saved(const draft *work);
void draft_note_saved(draft *work);

// It has nothing that a map's file could not hold.
bool draft_is_only_a_map(const draft *work);

// The text of its file, which the caller frees; as a bare map if it is only one and `prefers_map`.
char *draft_file_text(const draft *work, bool prefers_map);

#endif
