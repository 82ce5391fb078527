// The terms that the player chooses for orders, each from a few steps.
#ifndef GAME_MODEL_ORDER_OPTIONS_H
#define GAME_MODEL_ORDER_OPTIONS_H

#include "play/order_terms.h"

typedef enum option_id {
    OPTION_SCOPE,
    OPTION_PAUSE,
    OPTION_REACH,
    OPTION_THEN,
    OPTION_SPEED,
    OPTION_ROUTE_LIMIT,
    OPTION_WALL_KIND, // its steps are the map's kinds
    OPTION_COUNT
} option_id;

// Whom an approach goes for, given the unit that was clicked.
typedef enum target_scope { SCOPE_UNIT, SCOPE_GROUP, SCOPE_TEAM } target_scope;

enum { OPTION_MOST_STEPS = 8 };

typedef struct option_step {
    const char *label;
    float value;
} option_step;

typedef struct option {
    const char *name, *tip;
    bool shows_all; // its steps side by side, and not one between two arrows
    int usual;
    option_step steps[OPTION_MOST_STEPS]; // up to the first with no label
} option;

extern const option OPTIONS[OPTION_COUNT];

typedef struct order_options {
    int steps[OPTION_COUNT];
} order_options;

order_options options_at_start(void);
int option_step_count(option_id id);

static inline float option_value(const order_options *options, option_id id) {
    return OPTIONS[id].steps[options->steps[id]].value;
}

#endif
