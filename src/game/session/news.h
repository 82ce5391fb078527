// What an owner has done that others may have to follow up. It posts a bit, and knows nothing of who hears
// it: the shell hands the bits round after each event and each frame.
#ifndef GAME_SESSION_NEWS_H
#define GAME_SESSION_NEWS_H

typedef enum news {
    NEWS_OPENED = 1 << 0,         // another scenario; it comes with NEWS_STARTED
    NEWS_STARTED = 1 << 1,        // the runs are new
    NEWS_WALLS_REPLACED = 1 << 2, // so that pictures of the map cannot be patched
    NEWS_SPLIT = 1 << 3,
    NEWS_WHOLE = 1 << 4, // it is split no longer
    NEWS_LEVEL_ENDED = 1 << 5,
    NEWS_SELECTED = 1 << 6,
    NEWS_RECALLED_TWICE = 1 << 7, // the last control group
    NEWS_ORDERED = 1 << 8,
    NEWS_TRIED_ANOTHER_MODE = 1 << 9,
    NEWS_DREW_FRONT = 1 << 10,
    NEWS_DREW_LINE = 1 << 11,
    NEWS_ASKED_WHY = 1 << 12,
    NEWS_EDITOR_OPENED = 1 << 13,
} news;

#endif
