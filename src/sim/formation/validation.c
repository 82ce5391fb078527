// Finds each member's place at the end, from one snapshot of the world. Slots that lie on free ground are
// kept first. The others move to the nearest free ground on the anchor's side of any wall.
#include "sim/formation/formations.h"

#define PITCH_ROUNDING 0.03f
#define AUTHORED_SLACK 0.05f // slots exactly a pitch apart must not be moved by rounding

enum { HALVINGS = 6 };

typedef struct Validator {
    Formations *formations;
    const Formation *formation;
    const Orders *orders;
} Validator;

static bool is_outsider(void *context, uint32_t unit) {
    const Validator *validator = context;
    return validator->orders->units->journey.at[unit].order !=
           formation_row(validator->formations, validator->formation);
}

static bool is_free(Validator *validator, Vec at, float radius) {
    const Orders *orders = validator->orders;
    float room = radius + settings_place_gap(orders->settings) - AUTHORED_SLACK;
    return disc_grid_find(&validator->formations->taken, at, room, NULL, NULL) == NONE &&
           disc_grid_find(&orders->claims, at, room, is_outsider, validator) == NONE &&
           disc_grid_find(&orders->units->sleepers, at, radius + orders->settings->arrival_tolerance,
                          is_outsider, validator) == NONE;
}

static bool is_on_anchors_side(const Validator *validator, Vec at, float radius) {
    const Nav *nav = validator->orders->nav;
    Stepper stepper = formation_stepper(validator->formations, validator->formation);
    stepper.radius = radius;
    return walls_clearance(&nav->walls, at, radius) >= radius && !walls_contain(&nav->walls, at) &&
           (walls_passable(&nav->walls, validator->formation->end.at, at, radius) ||
            islets_passable(&nav->islets, &nav->walls, stepper, validator->formation->end.at, at));
}

// The flood starts where the line from the anchor to the slot leaves the ground.
static Vec last_ground_toward(const Validator *validator, Vec wanted, float radius) {
    if (is_on_anchors_side(validator, wanted, radius)) return wanted;
    float open = 0, shut = 1;
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (open + shut) / 2;
        *(is_on_anchors_side(validator, mix(validator->formation->end.at, wanted, middle), radius) ? &open
                                                                                                   : &shut) =
            middle;
    }
    return mix(validator->formation->end.at, wanted, open);
}

static bool find_other_ground(Validator *validator, uint32_t unit, Post *post) {
    const Orders *orders = validator->orders;
    const Units *units = orders->units;
    float radius = units->radius.at[unit],
          pitch = 2 * radius + settings_place_gap(orders->settings) + PITCH_ROUNDING;
    FloodAim aim = {.size_class = units_type(units, unit)->size_class,
                    .pitch = pitch,
                    .rings =
                        1 + (int32_t)((orders->settings->slot_reach +
                                       formation_order(validator->formations, validator->formation)->spread) /
                                      pitch)};
    Vec from = last_ground_toward(validator, post->wanted, radius);
    aim.origin = nav_snap(orders->nav, aim.size_class, from, units->journey.at[unit].region);
    if (aim.origin.polygon == NONE || distance(aim.origin.at, from) > 2 * radius ||
        !flood_start(&validator->formations->flood, orders->nav, aim))
        return false;
    int64_t budget = INT64_MAX;
    for (Spot spot; flood_next(&validator->formations->flood, orders->nav, &budget, &spot) == FLOOD_FOUND;) {
        post->place = spot.at;
        if (is_free(validator, spot.at, radius)) return true;
    }
    return false;
}

// Whether the member can walk to where the anchor ends.
static bool shares_the_ground(const Validator *validator, uint32_t unit, uint32_t regions[MUSTER_MAX_RADII],
                              uint32_t *known) {
    const Nav *nav = validator->orders->nav;
    uint32_t size = units_type(validator->orders->units, unit)->size_class;
    if (!(*known >> size & 1))
        regions[size] =
            mesh_region(&nav->meshes[size], nav_snap(nav, size, validator->formation->end.at, NONE).polygon);
    *known |= 1u << size;
    return regions[size] == validator->orders->units->journey.at[unit].region;
}

uint32_t formation_validate(Formations *formations, const Formation *formation) {
    Validator validator = {formations, formation, formations->orders};
    const Units *units = formations->orders->units;
    const Indices *members = &formations->members;
    uint32_t regions[MUSTER_MAX_RADII], known = 0;
    disc_grid_clear(&formations->taken);
    if (!disc_grid_reserve(&formations->taken, formations->orders->memory, members->count))
        return members->at[0];
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < members->count; i++) {
            uint32_t unit = members->at[i];
            Post *post = &formations->posts.at[unit];
            float radius = units->radius.at[unit];
            if (post->slot == NONE || disc_grid_has(&formations->taken, i)) continue;
            post->place = post->wanted = pose_place(formation->end, post->offset);
            bool found = shares_the_ground(&validator, unit, regions, &known) &&
                         (pass ? find_other_ground(&validator, unit, post)
                               : is_on_anchors_side(&validator, post->wanted, radius) &&
                                     is_free(&validator, post->wanted, radius));
            if (found) disc_grid_put(&formations->taken, i, post->place, radius);
            if (found || !pass) continue;
            if (formation_requires(formations, unit)) return unit;
            post->slot = NONE;
        }
    return NONE;
}
