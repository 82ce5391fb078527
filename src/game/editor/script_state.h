// What the editor remembers of the script's time line. None of it is in the file.
#ifndef GAME_EDITOR_SCRIPT_STATE_H
#define GAME_EDITOR_SCRIPT_STATE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct script_state {
    bool is_unfolded, offers_all_verbs;
    double playhead;                   // in seconds; new entries get this time
    double first_second, span_seconds; // the stretch in view
    float first_lane;
    uint32_t chosen;       // one more than the selected entry's index in the file, or 0
    uint32_t entries_then; // how many there were: with more or fewer, that index may be another's
    int aimed;             // one more than the verb that waits for a click on the map, or 0
} script_state;

#endif
