// The events that came during a job, and wait for its end.
#ifndef GAME_SHELL_BACKLOG_H
#define GAME_SHELL_BACKLOG_H

#include <SDL_events.h>
#include <stdbool.h>

enum { BACKLOG_CAPACITY = 256 };

typedef struct waiting_event {
    SDL_Event event; // it owns the name of a dropped file
    float to_points;
} waiting_event;

// Zeroed, it is empty.
typedef struct backlog {
    waiting_event items[BACKLOG_CAPACITY]; // oldest first
    int count;
} backlog;

// A key's repeats are left out, and so is what finds no room.
void backlog_add(backlog *waiting, const SDL_Event *event, float to_points);

// The oldest, of a backlog that is not empty. Free it when it has been handled.
waiting_event backlog_take(backlog *waiting);
void waiting_event_free(waiting_event *item);
void backlog_clear(backlog *waiting);

// Takes out Esc. True if it was there, or the window is to close.
bool backlog_take_cancel(backlog *waiting);

// For those that were aimed at a frozen picture.
void backlog_drop_clicks(backlog *waiting);

#endif
