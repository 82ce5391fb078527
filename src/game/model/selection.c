// Keeps a set of units both as a list, for orders, and as flags, for drawing.
#include "game/model/selection.h"

#include <stdlib.h>
#include <string.h>

void selection_free(selection *set) {
    free(set->units);
    free(set->is_member);
    *set = (selection){0};
}

void selection_clear(selection *set) {
    for (uint32_t i = 0; i < set->count; i++) set->is_member[set->units[i].serial] = false;
    set->count = 0;
}

static bool make_room(selection *set, uint32_t serial) {
    if (serial < set->capacity) return true;
    if (serial >= UINT32_MAX / 2) return false;
    uint32_t capacity = 2 * serial + 1;
    muster_unit_id *units = realloc(set->units, capacity * sizeof *units);
    if (!units) return false;
    set->units = units;
    bool *is_member = realloc(set->is_member, capacity * sizeof *is_member);
    if (!is_member) return false;
    memset(is_member + set->capacity, 0, (capacity - set->capacity) * sizeof *is_member);
    set->is_member = is_member;
    set->capacity = capacity;
    return true;
}

bool selection_add(selection *set, muster_unit_id unit) {
    if (!unit.serial || selection_has(set, unit)) return true;
    if (!make_room(set, unit.serial)) return false;
    set->is_member[unit.serial] = true;
    set->units[set->count++] = unit;
    return true;
}

bool selection_add_all(selection *set, const selection *others) {
    for (uint32_t i = 0; i < others->count; i++)
        if (!selection_add(set, others->units[i])) return false;
    return true;
}

static void drop_unflagged(selection *set) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < set->count; i++)
        if (set->is_member[set->units[i].serial]) set->units[kept++] = set->units[i];
    set->count = kept;
}

bool selection_toggle(selection *set, const selection *others) {
    for (uint32_t i = 0; i < others->count; i++)
        if (!selection_has(set, others->units[i])) return selection_add_all(set, others);
    for (uint32_t i = 0; i < others->count; i++) set->is_member[others->units[i].serial] = false;
    drop_unflagged(set);
    return true;
}

bool selection_add_area(selection *set, const muster_bodies *bodies, box area, const muster_type_id *type) {
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!bodies->id[row].serial || (type && bodies->type[row].serial != type->serial)) continue;
        vec place = bodies->position[row];
        bool touches = vec_distance(place, box_nearest(area, place)) <= bodies->radius[row];
        if (touches && !selection_add(set, bodies->id[row])) return false;
    }
    return true;
}

bool selection_keep_one_team(selection *set, const muster_bodies *bodies, muster_unit_id like) {
    uint32_t *votes = calloc(MUSTER_MAX_TEAM + 1, sizeof *votes);
    if (!votes) return false;
    uint16_t kept = 0;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!selection_has(set, bodies->id[row])) continue;
        uint16_t team = bodies->team[row];
        votes[team] += bodies->id[row].serial == like.serial ? set->count : 1;
        if (votes[team] > votes[kept]) kept = team;
    }
    free(votes);
    for (uint32_t row = 0; row < bodies->count; row++)
        if (selection_has(set, bodies->id[row]) && bodies->team[row] != kept)
            set->is_member[bodies->id[row].serial] = false;
    drop_unflagged(set);
    return true;
}

void selection_prune(selection *set, const muster_world *world) {
    for (uint32_t i = 0; i < set->count; i++)
        set->is_member[set->units[i].serial] = muster_unit_exists(world, set->units[i]);
    drop_unflagged(set);
}

uint32_t selection_living(const selection *set, const muster_world *world) {
    uint32_t living = 0;
    for (uint32_t i = 0; i < set->count; i++) living += muster_unit_exists(world, set->units[i]);
    return living;
}

vec selection_centre(const selection *set, const muster_bodies *bodies, float lag) {
    double x = 0;
    double y = 0;
    uint32_t found = 0;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!selection_has(set, bodies->id[row])) continue;
        vec place = vec_advance(bodies->position[row], bodies->velocity[row], -lag);
        x += (double)place.x;
        y += (double)place.y;
        found++;
    }
    return found ? (vec){(float)(x / found), (float)(y / found)} : (vec){0, 0};
}

muster_unit_id unit_at(const muster_bodies *bodies, vec place, float reach) {
    muster_unit_id nearest = {0};
    float least = reach;
    uint8_t top = 0; // the highest layer that has a body on the place
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (fabsf(place.x - bodies->position[row].x) > bodies->radius[row] + reach || !bodies->id[row].serial)
            continue;
        float gap = vec_distance(place, bodies->position[row]) - bodies->radius[row];
        uint8_t layer = gap <= 0 ? bodies->layer[row] : 0;
        if (layer < top || (layer == top && gap > least)) continue;
        least = gap;
        top = layer;
        nearest = bodies->id[row];
    }
    return nearest;
}
