// The scenarios that the browser offers, a category at a time.
#ifndef GAME_MODEL_CATALOGUE_H
#define GAME_MODEL_CATALOGUE_H

#include "files/scenario/bundle.h"
#include "files/user/user_store.h"
#include "game/draw/canvas.h"

typedef enum category {
    CATEGORY_SCENARIOS,
    CATEGORY_TOUR,
    CATEGORY_CHALLENGES,
    CATEGORY_OWN,
    CATEGORY_RECENT,
    CATEGORY_SAVED,
    CATEGORY_MAPS,
    CATEGORY_COUNT
} category;

// Zeroed, it is empty.
typedef struct catalogue {
    category kind;
    bundle_list list;   // where there are headings, the entries under each are together
    canvas *thumbnails; // one for each entry; empty until it is first seen
    int cursor;
} catalogue;

static inline bool category_has_headings(category kind) {
    return kind == CATEGORY_SCENARIOS || kind == CATEGORY_OWN;
}

// `store` may be NULL. On failure the catalogue is as it was.
bool catalogue_load(catalogue *library, category kind, const user_store *store, problem *error);
void catalogue_free(catalogue *library);

// The index of the entry for that file, or -1.
int catalogue_find(const catalogue *library, const char *path);

#endif
