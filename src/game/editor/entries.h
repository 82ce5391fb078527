// The entries of the draft's script: what each is called, which is selected, and changing them.
#ifndef GAME_EDITOR_ENTRIES_H
#define GAME_EDITOR_ENTRIES_H

#include "game/editor/fields.h"

// A muster_verb, or one of the attacks, which are the library's verbs with a purpose.
typedef int entry_verb;

enum { ENTRY_ATTACK_MOVE = MUSTER_VERB_COUNT, ENTRY_ATTACK, ENTRY_VERB_COUNT };

typedef enum verb_aim { AIM_NONE, AIM_PLACE, AIM_GROUP, AIM_WALL, AIM_GROUP_OR_WALL } verb_aim;

typedef struct verb_info {
    const char *label;
    icon picture;
    verb_aim aim;
    bool is_order;   // it ends the group's last order
    const char *tip; // NULL if the editor does not make such entries
} verb_info;

verb_info verb_describe(entry_verb verb);
const char *verb_word(entry_verb verb); // as files spell it
entry_verb entry_verb_of(const scenario_event *event);

static inline double entry_seconds(const scenario_event *event) {
    return (double)event->tick / MUSTER_TICKS_PER_SECOND;
}

static inline uint32_t playhead_tick(const editor *ed) {
    return (uint32_t)lrint(ed->script.playhead * MUSTER_TICKS_PER_SECOND);
}

phrase phrase_time(double seconds);
phrase entry_title(const scenario_event *event);

// NULL if none is, or if something on the map is.
const scenario_event *entry_chosen(const editor *ed);
const muster_block *entry_chosen_spawn(const editor *ed);
cJSON *entry_chosen_node(const editor *ed);
void entry_choose(editor *ed, uint32_t index);
cJSON *entry_node(const editor *ed, uint32_t index);

// A new entry at this time, which is in the tree and yet to be committed. NULL for want of memory.
cJSON *entry_insert(editor *ed, entry_verb verb, double seconds);

// Commits, and selects the entry that `node` is.
void entry_commit(editor *ed, const cJSON *node, const char *what);

// In the tree. Its group's entries of the same time go along, if they are queued behind it or it is a spawn.
void entry_set_time(cJSON *node, double seconds);

// Runs the request if it is the script's, or is about the selected entry.
bool script_run(editor *ed, action_request request);

// entry_panel.c: for the table of fields.
bool entry_shows_field(const editor *ed, const field *row);
const char *entry_wall_word(const editor *ed, int choice);
const char *entry_layout_word(const editor *ed, int choice);
const char *entry_then_word(const editor *ed, int choice);

#endif
