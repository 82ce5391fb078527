// What the computer knows of the enemy: whom it has seen and where, and how much more there must be.
#include "rules/opponent/steps.h"

#include "rules/skirmish/vision.h"

#include <string.h>

#define BAND_RADIUS 200.0F
#define LEAD_SECONDS 1.5F // one that vanishes is taken to have gone on for this long

static sighting sighting_of(const seen_unit *unit, uint32_t tick) {
    return (sighting){unit->id, unit->type, unit->at, unit->velocity, unit->health, tick, false};
}

// Updates one that is not in sight. False if it is taken for dead: it was wounded, and vanished in plain
// view.
static bool miss(situation *now, sighting *seen) {
    bool has_just_vanished = now->view->tick - seen->tick <= COMMANDER_THINK_TICKS;
    if (has_just_vanished) seen->at = vec_advance(seen->at, seen->velocity, LEAD_SECONDS);
    if (!vision_sees(now->view->sight, seen->at)) return true;
    const unit_kind *kind = &now->table.kinds[kinds_index(&now->table, now->view, seen->type)];
    seen->has_left = true;
    if (!has_just_vanished || seen->health >= kind->figures.health) return true;
    now->self->enemy_worth -= kind->cost;
    return false;
}

// Merges the two lists from their ends, so that it is the oldest units that are forgotten if room runs out.
static void remember(situation *now) {
    opponent *self = now->self;
    const seen_unit *enemies = now->view->enemies;
    sighting merged[MOST_SIGHTINGS];
    uint32_t first = MOST_SIGHTINGS, old = self->sighting_count, fresh = now->view->enemy_count;
    while (first > 0 && old + fresh > 0) {
        uint32_t old_serial = old ? self->sightings[old - 1].unit.serial : 0;
        if (fresh > 0 && enemies[fresh - 1].id.serial >= old_serial) {
            old -= enemies[fresh - 1].id.serial == old_serial;
            merged[--first] = sighting_of(&enemies[--fresh], now->view->tick);
        } else if (miss(now, &self->sightings[--old])) {
            merged[--first] = self->sightings[old];
        }
    }
    self->sighting_count = MOST_SIGHTINGS - first;
    memcpy(self->sightings, merged + first, self->sighting_count * sizeof *merged);
}

// How sure it is that the unit is still about where it was.
static float certainty(const situation *now, const sighting *seen) {
    float memory = now->skill->memory_seconds;
    return seen->has_left ? 0 : fading(seconds_since(now, seen->tick), memory / 3, memory);
}

static band *band_near(situation *now, const sighting *seen) {
    band *nearest = NULL;
    float least = now->band_count < MOST_BANDS ? BAND_RADIUS : INFINITY;
    for (band *each = now->bands; each < now->bands + now->band_count; each++) {
        float distance = vec_distance(each->at, seen->at);
        if (distance >= least) continue;
        least = distance;
        nearest = each;
    }
    if (nearest) return nearest;
    now->bands[now->band_count] = (band){.at = seen->at, .type = seen->type};
    return &now->bands[now->band_count++];
}

static void join_band(situation *now, const sighting *seen, uint32_t kind, float weight) {
    band *joined = band_near(now, seen);
    force_add_units(&joined->units, kind, weight, seen->health);
    float share = weight / force_count(&joined->units);
    joined->at = vec_between(joined->at, seen->at, share);

    joined->speed += (now->table.kinds[kind].speed - joined->speed) * share;
    joined->is_in_sight |= seen->tick == now->view->tick;
}

// The sides start alike, and everybody knows who owns what, so the enemy's income is no secret.
static void count_enemy_worth(situation *now) {
    opponent *self = now->self;
    if (!self->has_begun) self->enemy_worth = force_cost(&now->table, &now->army) + (float)now->view->funds;
    self->enemy_worth +=
        (float)now->view->enemy_income * COMMANDER_THINK_TICKS / (60 * MUSTER_TICKS_PER_SECOND);
}

// What it has paid for and not shown is taken to be an even mix of the offers.
static void add_unseen(situation *now) {
    float seen_worth = force_cost(&now->table, &now->enemy);
    now->self->enemy_worth = fmaxf(now->self->enemy_worth, seen_worth);
    for (uint32_t i = 0; i < now->view->offer_count; i++) {
        uint32_t index = kinds_index(&now->table, now->view, now->view->offers[i].type);
        const unit_kind *kind = &now->table.kinds[index];
        float count = (now->self->enemy_worth - seen_worth) / (float)now->view->offer_count / kind->cost;
        force_add_units(&now->enemy, index, count, kind->figures.health);
        force_add_units(&now->unplaced, index, count, kind->figures.health);
    }
}

void sightings_update(situation *now) {
    opponent *self = now->self;
    count_enemy_worth(now);
    remember(now);
    for (const sighting *seen = self->sightings; seen < self->sightings + self->sighting_count; seen++) {
        uint32_t kind = kinds_index(&now->table, now->view, seen->type);
        float sure = certainty(now, seen);
        force_add_units(&now->enemy, kind, 1, seen->health);
        force_add_units(&now->unplaced, kind, 1 - sure, seen->health);
        if (sure > 0) join_band(now, seen, kind, sure);
    }
    add_unseen(now);
    for (uint32_t i = 0; i < now->view->point_count; i++) {
        if (now->view->points[i].is_in_sight) self->points[i].seen_tick = now->view->tick;
    }
}
