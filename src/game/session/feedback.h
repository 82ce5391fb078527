// How any part of the game answers the player: notices, ripples, sounds and the log. It also carries the
// news.
#ifndef GAME_SESSION_FEEDBACK_H
#define GAME_SESSION_FEEDBACK_H

#include "game/session/news.h"
#include "game/ui/notices.h"
#include "game/view/din.h"
#include "game/view/ripples.h"

#include <stdio.h>

// Of several in one frame, the last in this list is played.
typedef enum cue {
    CUE_NONE,
    CUE_SELECT,
    CUE_ORDER,
    CUE_ARRIVAL,
    CUE_REFUSAL,
    CUE_ALERT,
    CUE_DEFEAT,
    CUE_VICTORY,
    CUE_COUNT
} cue;

// Zeroed, it has nothing to say.
typedef struct feedback_state {
    const keymap *keys; // may be NULL
    notices messages;
    uint32_t told; // how many notices there have ever been
    ripples clicks;
    cue heard;  // for the window to play, and clear
    din noises; // likewise
    bool is_muted;
    bool exports_are_downloads;
    FILE *log;       // gets a line for each thing that happens; may be NULL
    unsigned posted; // news that the shell has yet to hand round
} feedback_state;

// The format may name keys, as in key_text.h.
void feedback_tell(feedback_state *feedback, notice_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void feedback_log(const feedback_state *feedback, const char *format, ...) PRINTF_LIKE(2, 3);

// A notice with a button, whose label must outlast it.
void feedback_offer(feedback_state *feedback, action_request request, const char *label, const char *format,
                    ...) PRINTF_LIKE(4, 5);

// Tells the player if `succeeded` is false, and returns it.
bool feedback_check_memory(feedback_state *feedback, bool succeeded);

void feedback_age(feedback_state *feedback, float seconds);

static inline void feedback_sound(feedback_state *feedback, cue heard) {
    if (!feedback->is_muted && heard > feedback->heard) feedback->heard = heard;
}

static inline void feedback_post(feedback_state *feedback, unsigned items) {
    feedback->posted |= items;
}

#endif
