// Sorts an army's free units into bands that stand together, and sends each at its nearest enemy.
#include "rules/sandbox/assault.h"

#include "rules/base/plane.h"

#include <stdlib.h>

#define BAND_GAP 220.0F        // units farther apart than this go their own ways
#define NEAR_ENOUGH 150.0F     // an order that ends this near to the enemy will find it
#define ON_COURSE_COSINE 0.85F // and so will one that passes it
#define SAME_PLACE 30.0F

enum {
    MOST_BANDS = 16,
    LOOK_TICKS = MUSTER_TICKS_PER_SECOND / 2,
    STEER_TICKS = 2 * MUSTER_TICKS_PER_SECOND, // a new order costs a formation some of its order
    RETRY_TICKS = 5 * MUSTER_TICKS_PER_SECOND, // for those who did not get there the last time
};

typedef struct band {
    muster_vec low, high, sum;
    uint32_t count;
    uint32_t layers; // that some member can hit
    muster_order_id order;
} band;

typedef struct assault {
    const match_host *host;
    uint32_t team, tick;
    muster_unit_id *units, *members; // the whole army, and room for one band
    uint8_t *band_of;                // MOST_BANDS for none
    uint32_t unit_count;
    band bands[MOST_BANDS];
    uint32_t band_count;
    uint32_t layers; // of the band that is looking for an enemy
} assault;

static float gap_to(const band *group, muster_vec at) {
    muster_vec nearest = {fminf(fmaxf(at.x, group->low.x), group->high.x),
                          fminf(fmaxf(at.y, group->low.y), group->high.y)};
    return vec_distance(at, nearest);
}

static uint8_t join_band(assault *work, muster_vec at, const weapon_def *weapon, muster_order_id order) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < work->band_count; i++)
        if (gap_to(&work->bands[i], at) < gap_to(&work->bands[best], at)) best = i;
    if (work->band_count == 0 ||
        (gap_to(&work->bands[best], at) > BAND_GAP && work->band_count < MOST_BANDS)) {
        best = work->band_count++;
        work->bands[best] = (band){at, at, .order = order};
    }
    band *group = &work->bands[best];
    group->low = (muster_vec){fminf(group->low.x, at.x), fminf(group->low.y, at.y)};
    group->high = (muster_vec){fmaxf(group->high.x, at.x), fmaxf(group->high.y, at.y)};
    group->sum = vec_add(group->sum, at);
    group->count++;
    group->layers |= weapon->layers ? weapon->layers : UINT32_MAX;
    return (uint8_t)best;
}

// Of those on the march, or else of those at rest. Those who fight are left to it.
static void form_bands(assault *work, bool is_marching) {
    work->band_count = 0;
    for (uint32_t i = 0; i < work->unit_count; i++) {
        muster_unit_info unit;
        fighter_info fighter;
        work->band_of[i] = MOST_BANDS;
        if (muster_unit_read(work->host->world, work->units[i], &unit) != MUSTER_OK ||
            !battle_unit_read(work->host->fight, work->units[i], &fighter) || fighter.target.serial)
            continue;
        const weapon_def *weapon = &battle_type(work->host->fight, unit.type)->weapon;
        bool is_active = muster_state_is_active(unit.state);
        if (weapon->damage > 0 && is_active == is_marching && (!is_active || fighter.task == TASK_ADVANCING))
            work->band_of[i] = join_band(work, unit.position, weapon, fighter.order);
    }
}

static bool can_be_hit(void *context, muster_unit_id id) {
    const assault *work = context;
    muster_unit_info unit;
    muster_type_def type;
    return muster_unit_read(work->host->world, id, &unit) == MUSTER_OK &&
           battle_type(work->host->fight, unit.type)->health > 0 &&
           muster_type_read(work->host->world, unit.type, &type) == MUSTER_OK &&
           (work->layers >> type.layer & 1U);
}

static bool needs_order(const assault *work, const band *group, muster_vec centre, muster_vec enemy,
                        bool is_marching) {
    muster_order_info order;
    if (muster_order_read(work->host->world, battle_world_order(work->host->fight, group->order), &order) !=
        MUSTER_OK)
        return true;
    float miss = vec_distance(order.to, enemy);
    if (!is_marching) return miss > SAME_PLACE || work->tick - order.tick >= RETRY_TICKS;
    return miss > NEAR_ENOUGH &&
           vec_dot(vec_toward(centre, order.to), vec_toward(centre, enemy)) < ON_COURSE_COSINE;
}

static muster_status send_band(assault *work, uint32_t index, bool is_marching) {
    const match_host *host = work->host;
    const band *group = &work->bands[index];
    muster_vec centre = vec_scale(group->sum, 1 / (float)group->count);
    work->layers = group->layers;
    muster_filter enemies = {MUSTER_TEAMS_OTHERS, work->team, .accept = can_be_hit, .context = work};
    muster_unit_info enemy;
    if (muster_unit_read(host->world, muster_nearest_unit(host->world, centre, INFINITY, &enemies), &enemy) !=
            MUSTER_OK ||
        !needs_order(work, group, centre, enemy.position, is_marching))
        return MUSTER_OK;
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.purpose = PURPOSE_ATTACK;
    command.to = enemy.position;
    command.units = work->members;
    for (uint32_t i = 0; i < work->unit_count; i++)
        if (work->band_of[i] == index) work->members[command.unit_count++] = work->units[i];
    muster_error ignored;
    return host->apply(host->context, &command, NULL, &ignored);
}

static muster_status send_bands(assault *work, bool is_marching) {
    muster_status status = MUSTER_OK;
    form_bands(work, is_marching);
    for (uint32_t i = 0; i < work->band_count && status == MUSTER_OK; i++)
        status = send_band(work, i, is_marching);
    return status;
}

muster_status assault_press(const match_host *host, uint32_t team) {
    assault work = {host, team, .tick = muster_tick(host->world)};
    if (work.tick % LOOK_TICKS != 1) return MUSTER_OK;
    uint32_t most = muster_unit_count(host->world) + 1;
    work.units = calloc(2 * (size_t)most, sizeof *work.units);
    work.band_of = calloc(most, sizeof *work.band_of);
    muster_status status = work.units && work.band_of ? MUSTER_OK : MUSTER_ERROR_NO_MEMORY;
    if (status == MUSTER_OK) {
        work.members = work.units + most;
        work.unit_count =
            muster_units_in_circle(host->world, (muster_vec){0, 0}, 2 * MUSTER_MAX_MAP_SIDE,
                                   &(muster_filter){MUSTER_TEAMS_OWN, .team = team}, work.units, most);
        if (work.tick % STEER_TICKS == 1) status = send_bands(&work, true);
    }
    if (status == MUSTER_OK) status = send_bands(&work, false);
    free(work.units);
    free(work.band_of);
    return status;
}
