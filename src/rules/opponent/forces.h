// Who would win a fight, judged from the types' own figures, so that it holds for any roster.
#ifndef RULES_OPPONENT_FORCES_H
#define RULES_OPPONENT_FORCES_H

#include "rules/skirmish/view.h"

enum { MOST_KINDS = 12 };

#define BEST_ODDS 10.0F

// A type of unit, as far as it matters here.
typedef struct unit_kind {
    muster_type_id type;
    combat_def figures;
    float speed, radius;
    float cost; // of one unit
    uint32_t layer;
    bool shoots;
} unit_kind;

typedef struct kind_table {
    unit_kind kinds[MOST_KINDS];
    float harm[MOST_KINDS][MOST_KINDS]; // the health a second that one of the first takes from the second
    uint32_t count;
} kind_table;

// Begins the table with the view's offers, in their order.
void kinds_begin(kind_table *table, const skirmish_view *view);

// Finds a type or adds it. Once the table is full, a new one counts as the last.
uint32_t kinds_index(kind_table *table, const skirmish_view *view, muster_type_id type);

// Some units, by kind. One that may or may not be there counts in part.
typedef struct force {
    float count[MOST_KINDS], health[MOST_KINDS];
} force;

void force_add_units(force *sum, uint32_t kind, float count, float health_each);
void force_add(force *sum, const force *more, float share);
float force_count(const force *units);
float force_cost(const kind_table *table, const force *units);

// How many times its enemy a force is a match for, from 1 / BEST_ODDS to BEST_ODDS.
float force_odds(const kind_table *table, const force *ours, const force *theirs);

#endif
