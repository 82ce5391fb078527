// The list of the player's commands, and its edits. It knows no world; what_if.c plays it.
#ifndef PLAY_TRACK_H
#define PLAY_TRACK_H

#include "files/scenario/script_event.h"

typedef enum track_fate { FATE_GIVEN, FATE_SKIPPED } track_fate;

// Its ids are the world's own. A door is worked as a whole, by `door` and the verb.
typedef struct track_entry {
    scenario_event event;
    uint32_t made;   // how many units, types or walls it adds
    track_fate fate; // when it was last due
    bool is_void;    // it failed to add them, and later ids have closed the gap, so it is never tried again
    bool is_own;     // given by hand in this session, and not taken from another
} track_entry;

// Zeroed, it is empty.
typedef struct track {
    track_entry *entries; // by tick
    uint32_t count, capacity;
    uint32_t next;    // the first that the end of the record has not reached
    uint32_t first;   // those before it came before a saved game's tick, so no rewind undoes them
    bool lacks_start; // of the run
    bool has_played;  // an order was given from it, and not by the player's hand
} track;

// These two are false for want of memory. The copy is at its start, and must be freed even then.
bool track_reserve(track *list);
bool track_copy(track *copy, const track *list);

// Takes a command that has just been given, for which there must be room. Tuning overrules the entries to
// come, and an order drops them.
void track_insert(track *list, track_entry entry);
void track_drop_rest(track *list);
void track_remove(track *list, uint32_t index); // one that is to come

// Takes out of a later event what would undo this tuning. False if nothing of it is left.
bool track_overrule(scenario_event *later, const scenario_event *tuning);

// For the entries to come: this many ids from `first` on were never made by a command with this verb.
void track_close_gap(track *list, muster_verb maker, uint32_t first, uint32_t count);

// How many entries had been reached before this tick's commands.
uint32_t track_count_before(const track *list, uint32_t tick);
void track_free(track *list);

#endif
