// The scenarios that the browser offers, a shelf at a time.
#ifndef GAME_MODEL_SHELF_H
#define GAME_MODEL_SHELF_H

#include "files/scenario/bundle.h"
#include "files/user/user_store.h"
#include "game/draw/canvas.h"

typedef enum shelf_kind {
    SHELF_SCENARIOS,
    SHELF_TOUR,
    SHELF_CHALLENGES,
    SHELF_OWN,
    SHELF_RECENT,
    SHELF_SAVED,
    SHELF_COUNT
} shelf_kind;

// Zeroed, it is empty.
typedef struct shelf {
    shelf_kind kind;
    bundle_list list;   // on a shelf with headings, each category is together
    canvas *thumbnails; // one for each entry; empty until it is first seen
    int cursor;
} shelf;

static inline bool shelf_has_headings(shelf_kind kind) {
    return kind == SHELF_SCENARIOS || kind == SHELF_OWN;
}

// `store` may be NULL. On failure the shelf is as it was.
bool shelf_load(shelf *books, shelf_kind kind, const user_store *store, problem *error);
void shelf_free(shelf *books);

// The index of the entry for that file, or -1.
int shelf_find(const shelf *books, const char *path);

#endif
