// A battle to test on. Places are given from the middle of the map, in a frame that can be turned.
#ifndef TESTS_RULES_BATTLEFIELD_H
#define TESTS_RULES_BATTLEFIELD_H

#include "rules/base/plane.h"
#include "rules/combat/battle.h"
#include "support/support.h"

enum { FIELD_SIDE = 3200, FIELD_MOST_UNITS = 512, FIELD_WATER = 1 };

typedef struct battlefield {
    muster_world *world;
    battle *fight;
    float degrees;
    uint32_t reversals; // turns of over 120 degrees, by all units so far
    muster_vec marks[FIELD_MOST_UNITS + 1], ways[FIELD_MOST_UNITS + 1];
} battlefield;

// Units of consecutive ids.
typedef struct troop {
    uint32_t first, count;
} troop;

// The gauntlet's foot and bows.
#define FIELD_FOOT ((combat_def){.health = 100, .weapon = {.reach = 6, .damage = 10, .cooldown = 1}})
#define FIELD_BOW ((combat_def){.health = 50, .weapon = {.reach = 180, .damage = 6, .cooldown = 1.5F}})
#define FIELD_DUMMY ((combat_def){.health = 100})

battlefield *field_open(float degrees);
void field_close(battlefield *field);
muster_vec field_at(const battlefield *field, float x, float y);
muster_outcome field_apply(battlefield *field, muster_command command);
void field_wall(battlefield *field, float left, float top, float right, float bottom, uint32_t kind);

// Across the whole field at that x, with a door of that width at y = 0.
void field_barrier(battlefield *field, float x, float door);

muster_type_id field_type(battlefield *field, combat_def def); // on the default body
muster_type_id field_type_on(battlefield *field, muster_type_def body, combat_def def);
muster_type_id field_stock_type(battlefield *field, const char *name, uint32_t *cost); // from the roster

// A block that is centred there. Team 0 faces east, and the others west.
troop field_spawn(battlefield *field, muster_type_id type, uint32_t team, float x, float y, uint32_t count,
                  uint32_t abreast);
troop troops_joined(troop first, troop next);

// To those of the troop that are alive.
muster_order_id field_order(battlefield *field, troop units, muster_command command);
muster_command field_move(const battlefield *field, float x, float y, muster_mode mode);
muster_command field_attack_move(const battlefield *field, float x, float y, muster_mode mode);
muster_order_id field_attack(battlefield *field, troop units, troop targets, muster_mode mode, bool queues);
void field_hold(battlefield *field, troop units);

void field_step(battlefield *field);
void field_run(battlefield *field, float seconds);

// Until nobody fights or moves, which must be within that time. It returns how long that took.
float field_settle(battlefield *field, float most_seconds);

uint32_t troop_alive(const battlefield *field, troop units);
float troop_health(const battlefield *field, troop units);
uint32_t troop_count_in(const battlefield *field, troop units, muster_state state);
float troop_farthest_from(const battlefield *field, troop units, float x, float y);
muster_unit_info troop_body(const battlefield *field, troop units, uint32_t index);
fighter_info troop_fighter(const battlefield *field, troop units, uint32_t index);

#endif
