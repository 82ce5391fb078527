// Messages that show for a while over the map.
#ifndef GAME_UI_NOTICES_H
#define GAME_UI_NOTICES_H

#include "files/text/problem.h"
#include "game/ui/ui.h"

enum { MOST_NOTICES = 3 };

// An offer is news with a button. It stays longer, and only another offer replaces it.
typedef enum notice_kind { NOTICE_NEWS, NOTICE_WARNING, NOTICE_ERROR, NOTICE_OFFER } notice_kind;

typedef struct notice {
    notice_kind kind;
    float seconds_left;
    problem message;
    action_request request;
    const char *button; // its label, or NULL
} notice;

// Zeroed, there are none.
typedef struct notices {
    notice items[MOST_NOTICES]; // oldest first
    int count;
} notices;

void notices_add(notices *all, notice_kind kind, const problem *message);

// To the newest. The label must outlast it.
void notices_add_button(notices *all, action_request request, const char *label);
void notices_withdraw_offer(notices *all);

// The newest stays until it is dismissed, or another is pinned.
void notices_pin_newest(notices *all);

void notices_remove(notices *all, int index);
void notices_age(notices *all, float seconds);

// Stacks them from the bottom of `room`. A click on a warning or an error asks to dismiss it.
void notices_draw(const notices *all, ui *widgets, box room);

#endif
