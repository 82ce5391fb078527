// A short queue of events.
#include "game/shell/backlog.h"

#include <stdlib.h>
#include <string.h>

void backlog_add(backlog *waiting, const SDL_Event *event, float to_points) {
    bool follows_motion =
        waiting->count > 0 && waiting->items[waiting->count - 1].event.type == SDL_MOUSEMOTION;
    if (event->type == SDL_MOUSEMOTION && follows_motion) waiting->count--;
    if (waiting->count == BACKLOG_CAPACITY || (event->type == SDL_KEYDOWN && event->key.repeat)) return;
    waiting_event item = {*event, to_points};
    if (event->type == SDL_DROPFILE) item.event.drop.file = strdup(event->drop.file);
    if (event->type != SDL_DROPFILE || item.event.drop.file) waiting->items[waiting->count++] = item;
}

static void remove_at(backlog *waiting, int index) {
    waiting->count--;
    memmove(&waiting->items[index], &waiting->items[index + 1],
            (size_t)(waiting->count - index) * sizeof(waiting_event));
}

waiting_event backlog_take(backlog *waiting) {
    waiting_event oldest = waiting->items[0];
    remove_at(waiting, 0);
    return oldest;
}

void waiting_event_free(waiting_event *item) {
    if (item->event.type == SDL_DROPFILE) free(item->event.drop.file);
}

void backlog_clear(backlog *waiting) {
    while (waiting->count > 0) waiting_event_free(&waiting->items[--waiting->count]);
}

bool backlog_take_cancel(backlog *waiting) {
    bool cancels = false;
    for (int i = waiting->count; i-- > 0;) {
        const SDL_Event *event = &waiting->items[i].event;
        bool is_escape = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
        cancels |= is_escape || event->type == SDL_QUIT;
        if (is_escape) remove_at(waiting, i);
    }
    return cancels;
}

void backlog_drop_clicks(backlog *waiting) {
    for (int i = waiting->count; i-- > 0;) {
        Uint32 type = waiting->items[i].event.type;
        if (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEWHEEL) remove_at(waiting, i);
    }
}
