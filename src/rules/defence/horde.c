// The horde: how it comes in, what it does to the keep, and why every wave ends.
#include "rules/defence/state.h"

#define ENTRANCE_FILL 0.35F // the share of an entrance's ground that bodies may cover before the rest wait
#define SPACING_RADII 2.7F
#define LEAST_PROGRESS 20.0F // summed over the horde

enum { GIVING_UP_TICKS = 40 * MUSTER_TICKS_PER_SECOND, MOST_AT_ONCE = 64 };

static const muster_filter OF_THE_HORDE = {.teams = MUSTER_TEAMS_OWN, .team = HORDE};

uint32_t defence_wave_size(const defence_def *def, uint32_t wave, uint32_t kind) {
    uint32_t count = def->waves[wave].counts[kind];
    return count ? (uint32_t)fmaxf(1, (float)count * def->strength + 0.5F) : 0;
}

static uint32_t entrances_used(const defence_def *def, uint32_t wave) {
    uint32_t used = def->waves[wave].entrances;
    return used > 0 && used < def->entrance_count ? used : def->entrance_count;
}

// Each wave begins its count at the next entrance.
static uint32_t turn_of(const defence_def *def, uint32_t wave, uint32_t entrance) {
    return (entrance + def->entrance_count - wave % def->entrance_count) % def->entrance_count;
}

bool defence_wave_uses(const defence_def *def, uint32_t wave, uint32_t entrance) {
    return turn_of(def, wave, entrance) < entrances_used(def, wave);
}

// How many of a kind the latest wave sends by an entrance.
static uint32_t quota(const defence *self, uint32_t entrance, uint32_t kind) {
    if (self->waves_begun == 0) return 0;
    uint32_t wave = self->waves_begun - 1;
    uint32_t turn = turn_of(&self->def, wave, entrance), used = entrances_used(&self->def, wave);
    return turn < used ? (defence_wave_size(&self->def, wave, kind) + used - 1 - turn) / used : 0;
}

uint32_t horde_to_enter(const defence *self) {
    uint32_t left = 0;
    for (uint32_t entrance = 0; entrance < self->def.entrance_count; entrance++)
        for (uint32_t kind = 0; kind < self->def.kind_count; kind++) {
            uint32_t all = quota(self, entrance, kind), entered = self->entered[entrance][kind];
            left += all > entered ? all - entered : 0;
        }
    return left;
}

static muster_status send_to_keep(const defence *self, const muster_unit_id *units, uint32_t count) {
    if (count == 0) return MUSTER_OK;
    muster_command march = muster_command_default(MUSTER_DO_MOVE);
    march.purpose = PURPOSE_ATTACK;
    march.mode = MUSTER_MODE_ALLOCATION;
    march.units = units;
    march.unit_count = count;
    march.to = self->def.keep;
    march.within = DEFENCE_KEEP_RADIUS / 2;
    return defence_apply(self, &march, NULL);
}

// How many more bodies of a type an entrance has room for. If it took more, they would be put down farther
// along the way, and a full maze would be passed by.
static uint32_t room_at(const defence *self, muster_vec entrance, const muster_type_def *body) {
    muster_filter filter = OF_THE_HORDE;
    filter.has_layer = true;
    filter.layer = body->layer;
    muster_unit_id there[8 * MOST_AT_ONCE];
    uint32_t capacity = sizeof there / sizeof *there;
    uint32_t count = muster_units_in_circle(self->base.host.world, entrance, DEFENCE_ENTRANCE_RADIUS, &filter,
                                            there, capacity);
    if (count > capacity) return 0;
    float room = ENTRANCE_FILL * DEFENCE_ENTRANCE_RADIUS * DEFENCE_ENTRANCE_RADIUS;
    muster_unit_info unit;
    for (uint32_t i = 0; i < count; i++)
        if (muster_unit_read(self->base.host.world, there[i], &unit) == MUSTER_OK)
            room -= unit.radius * unit.radius;
    return (uint32_t)fmaxf(room / (body->radius * body->radius), count == 0 ? 1.0F : 0.0F);
}

static uint32_t due_now(const defence *self, uint32_t entrance, uint32_t kind) {
    uint64_t seconds = self->def.waves[self->waves_begun - 1].seconds, all = quota(self, entrance, kind);
    uint64_t passed = (muster_tick(self->base.host.world) - self->wave_tick) / MUSTER_TICKS_PER_SECOND + 1;
    uint32_t due = (uint32_t)(passed < seconds ? (all * passed + seconds / 2) / seconds : all);
    return due > self->entered[entrance][kind] ? due - self->entered[entrance][kind] : 0;
}

// Writes up to 2 MOST_AT_ONCE ids.
static muster_status spawn_kind(defence *self, uint32_t entrance, uint32_t kind, muster_unit_id *ids,
                                uint32_t *count) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    muster_block *block = &spawn.block;
    muster_type_def body;
    block->type = self->def.kinds[kind].type;
    block->at = self->def.entrances[entrance];
    block->count = due_now(self, entrance, kind);
    if (block->count == 0 || muster_type_read(self->base.host.world, block->type, &body) != MUSTER_OK)
        return MUSTER_OK;
    uint32_t room = room_at(self, block->at, &body);
    if (room > 2 * MOST_AT_ONCE) room = 2 * MOST_AT_ONCE;
    if (block->count > room) block->count = room;
    if (block->count == 0) return MUSTER_OK;
    block->spacing = SPACING_RADII * body.radius;
    block->team = HORDE;
    block->tag = self->def.horde_tag;
    muster_outcome outcome;
    muster_status status = defence_apply(self, &spawn, &outcome);
    if (status != MUSTER_OK) return status == MUSTER_ERROR_NO_ROOM ? MUSTER_OK : status;
    for (uint32_t i = 0; i < block->count; i++) ids[(*count)++].serial = outcome.first_unit.serial + i;
    self->entered[entrance][kind] += block->count;
    self->on_map += block->count;
    self->progress_tick = muster_tick(self->base.host.world);
    return MUSTER_OK;
}

muster_status horde_let_in(defence *self) {
    muster_status status = MUSTER_OK;
    for (uint32_t entrance = 0; status == MUSTER_OK && entrance < self->def.entrance_count; entrance++) {
        muster_unit_id ids[DEFENCE_MOST_KINDS * 2 * MOST_AT_ONCE];
        uint32_t count = 0;
        for (uint32_t kind = 0; status == MUSTER_OK && kind < self->def.kind_count; kind++)
            status = spawn_kind(self, entrance, kind, ids, &count);
        if (status == MUSTER_OK) status = send_to_keep(self, ids, count);
    }
    return status;
}

static muster_status take_away(defence *self, const muster_unit_id *units, uint32_t count) {
    muster_command removal = muster_command_default(MUSTER_DO_REMOVE);
    removal.units = units;
    removal.unit_count = count;
    self->on_map -= count < self->on_map ? count : self->on_map;
    self->progress_tick = muster_tick(self->base.host.world);
    return defence_apply(self, &removal, NULL);
}

static uint32_t lives_cost(const defence_def *def, muster_type_id type) {
    for (uint32_t kind = 0; kind < def->kind_count; kind++)
        if (def->kinds[kind].type.serial == type.serial) return def->kinds[kind].lives;
    return 1;
}

// A wall of the map may run through the keep's circle, and nobody gets in across it.
muster_status horde_enter_keep(defence *self) {
    const muster_world *world = self->base.host.world;
    muster_unit_id ids[MOST_AT_ONCE];
    uint32_t near =
        muster_units_in_circle(world, self->def.keep, DEFENCE_KEEP_RADIUS, &OF_THE_HORDE, ids, MOST_AT_ONCE);
    uint32_t count = 0;
    for (uint32_t i = 0; i < near && i < MOST_AT_ONCE; i++) {
        muster_unit_info unit;
        muster_hit sight;
        if (muster_unit_read(world, ids[i], &unit) != MUSTER_OK ||
            muster_cast_ray(world, unit.type, unit.position, self->def.keep, &sight) != MUSTER_OK ||
            (sight.hit && vec_distance(unit.position, self->def.keep) > DEFENCE_KEEP_RADIUS / 2))
            continue;
        ids[count++] = ids[i];
        uint32_t cost = self->end_tick ? 0 : lives_cost(&self->def, unit.type);
        self->lives -= cost < self->lives ? cost : self->lives;
        self->breach_tick = muster_tick(world);
    }
    return count > 0 ? take_away(self, ids, count) : MUSTER_OK;
}

static bool has_lost_its_way(const defence *self, muster_unit_id id, const muster_unit_info *unit) {
    fighter_info fighter;
    bool is_fighting = battle_unit_read(self->base.host.fight, id, &fighter) && fighter.target.serial;
    return !is_fighting && unit->state == MUSTER_IDLE;
}

// Nothing that the player may do brings a wave to a halt. But a map's script might, or a keep that is out of
// reach, and the game has to go on even so.
static muster_status withdraw(defence *self) {
    for (uint32_t entrance = 0; entrance < self->def.entrance_count; entrance++)
        for (uint32_t kind = 0; kind < self->def.kind_count; kind++)
            self->entered[entrance][kind] = quota(self, entrance, kind);
    uint32_t count = 0;
    const muster_unit_id *ids = defence_list_team(self, HORDE, &count);
    return ids ? take_away(self, ids, count) : MUSTER_ERROR_NO_MEMORY;
}

muster_status horde_drive_on(defence *self) {
    uint32_t tick = muster_tick(self->base.host.world), lost = 0;
    muster_unit_id *ids = defence_list_team(self, HORDE, &self->on_map);
    if (!ids) return MUSTER_ERROR_NO_MEMORY;
    float distance = 0;
    for (uint32_t i = 0; i < self->on_map; i++) {
        muster_unit_info unit;
        if (muster_unit_read(self->base.host.world, ids[i], &unit) != MUSTER_OK) continue;
        distance += unit.route_left;
        if (has_lost_its_way(self, ids[i], &unit)) ids[lost++] = ids[i];
    }
    bool has_got_on = distance < self->least_distance - LEAST_PROGRESS;
    if (has_got_on) self->progress_tick = tick;
    if (has_got_on || tick - self->progress_tick <= 2 * MUSTER_TICKS_PER_SECOND)
        self->least_distance = distance;
    return tick - self->progress_tick > GIVING_UP_TICKS ? withdraw(self) : send_to_keep(self, ids, lost);
}
