// Whether new walls would shut the way: from an entrance, for any size that walks, or for any enemy on the
// map.
#include "rules/defence/state.h"

enum { MOST_SPOTS = 128 };

static const char NO_MEMORY[] = "there is no memory left to check the way";

// Spots from which a body of some radius is known to have a way. Asking the library takes a flood, so whoever
// can walk straight to one of these is spared it.
typedef struct open_spots {
    muster_vec at[MOST_SPOTS];
    float radius[MOST_SPOTS];
    uint32_t count, latest;
} open_spots;

// A flyer passes even the wall that it is asked about, and so could not be kept from where it stands.
bool horde_kind_walks(const defence *self, muster_type_id type) {
    muster_type_def body;
    return muster_type_read(self->base.host.world, type, &body) == MUSTER_OK && body.layer == 0;
}

static bool cuts_off(const defence *self, muster_type_id type, const muster_shape *wall, muster_vec from) {
    bool cuts = false;
    return muster_would_cut(self->base.host.world, type, wall, self->def.wall_kind, from, self->def.keep,
                            &cuts) == MUSTER_OK &&
           cuts;
}

static const char *entrance_refusal(const defence *self, const muster_shape *wall) {
    const defence_def *def = &self->def;
    uint32_t walkers = 0, shut_out = 0;
    for (uint32_t kind = 0; kind < def->kind_count; kind++) {
        bool is_cut = false;
        for (uint32_t i = 0; !is_cut && i < def->entrance_count; i++)
            is_cut = cuts_off(self, def->kinds[kind].type, wall, def->entrances[i]);
        walkers += horde_kind_walks(self, def->kinds[kind].type);
        shut_out += is_cut;
    }
    if (shut_out == 0) return NULL;
    return shut_out < walkers ? "that would leave too narrow a way for the largest enemies"
                              : "that would shut the way to the keep";
}

// Whether the box round a line keeps clear of the wall, or the line passes to one side of it.
static bool line_misses(const muster_shape *wall, float margin, muster_vec from, muster_vec to) {
    muster_vec half = vec_add(vec_scale(wall->size, 0.5F), (muster_vec){margin, margin});
    muster_vec along = vec_scale(vec_subtract(to, from), 0.5F);
    muster_vec apart = vec_subtract(vec_add(from, along), vec_advance(wall->at, wall->size, 0.5F));
    return fabsf(apart.x) > half.x + fabsf(along.x) || fabsf(apart.y) > half.y + fabsf(along.y) ||
           fabsf(vec_dot(apart, vec_right(along))) > half.x * fabsf(along.y) + half.y * fabsf(along.x);
}

static bool sees_open_spot(const defence *self, open_spots *spots, const muster_shape *wall,
                           const muster_unit_info *unit) {
    for (uint32_t tried = 0; tried < spots->count; tried++) {
        uint32_t spot = (spots->latest + tried) % spots->count;
        muster_hit hit;
        if (spots->radius[spot] < unit->radius ||
            !line_misses(wall, unit->radius, unit->position, spots->at[spot]) ||
            muster_cast_body(self->base.host.world, unit->type, unit->position, spots->at[spot], &hit) !=
                MUSTER_OK ||
            hit.hit)
            continue;
        spots->latest = spot;
        return true;
    }
    return false;
}

static const char *trap_refusal(const defence *self, const muster_shape *wall) {
    uint32_t count = 0;
    const muster_unit_id *ids = defence_list_team(self, HORDE, &count);
    if (!ids) return NO_MEMORY;
    open_spots spots = {0};
    for (uint32_t i = 0; i < count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(self->base.host.world, ids[i], &unit) != MUSTER_OK ||
            !horde_kind_walks(self, unit.type) || sees_open_spot(self, &spots, wall, &unit))
            continue;
        if (cuts_off(self, unit.type, wall, unit.position)) return "that would trap enemies";
        spots.latest = spots.count < MOST_SPOTS ? spots.count++ : (spots.latest + 1) % MOST_SPOTS;
        spots.at[spots.latest] = unit.position;
        spots.radius[spots.latest] = unit.radius;
    }
    return NULL;
}

const char *blockade_refusal(const defence *self, cell_box cells) {
    muster_shape wall = cell_box_shape(&self->def, cells);
    muster_filter on_foot = {.teams = MUSTER_TEAMS_OWN, .team = HORDE, .has_layer = true};
    const char *refusal = entrance_refusal(self, &wall);
    if (refusal || self->on_map == 0) return refusal;
    if (muster_units_in_box(self->base.host.world, wall.at, vec_add(wall.at, wall.size), &on_foot, NULL, 0))
        return "enemies are standing there";
    return trap_refusal(self, &wall);
}
