// A way to play a battle, such as a skirmish: what it adds to each tick, what it allows, and who has won.
#ifndef RULES_MATCH_MATCH_H
#define RULES_MATCH_MATCH_H

#include "rules/combat/battle.h"

// A match and its computer players change the world only as a player does, by commands to their host. They
// give the same ones in every run, so the host does not record them.
typedef struct match_host {
    const muster_world *world;
    const battle *fight;
    muster_status (*apply)(void *context, const muster_command *command, muster_outcome *outcome,
                           muster_error *error);
    void *context;
} match_host;

typedef struct match_verdict {
    bool is_over, is_draw;
    uint32_t winner; // a team
    uint32_t tick;
    const char *cause; // in plain words
    uint32_t score;    // the player's; more is better
} match_verdict;

typedef struct match match;

typedef struct match_kind {
    const char *name; // as files spell it
    // Refuses what the player may not do, such as spawning, or ordering the enemy about.
    muster_status (*admit)(const match *self, const muster_command *command, muster_error *error);
    muster_status (*obey)(match *self, const muster_command *command, muster_error *error); // MUSTER_DO_HOST
    muster_status (*step)(match *self); // after each battle_step
    void (*archive)(match *self, archive *walk);
    void (*destroy)(match *self);
    // May be NULL. Whether a unit of the player's team can be selected and ordered about.
    bool (*takes_orders)(const match *self, const muster_unit_info *unit);
    // May be NULL. It is called once, when the scenario's units stand, and not for a match that is resumed.
    muster_status (*begin)(match *self, muster_error *error);
} match_kind;

// The first member of each kind's own struct.
struct match {
    const match_kind *kind;
    match_host host;
    match_verdict verdict;
};

// Fills `error`, which may be NULL, and returns MUSTER_ERROR_INVALID.
muster_status match_refuse(muster_error *error, const char *cause);

// What a player may ask of its own units in any match, as against the sandbox's powers.
bool match_is_order(muster_verb verb);

#endif
