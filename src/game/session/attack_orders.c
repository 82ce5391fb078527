// Turns clicks into attacks and attack-moves.
#include "game/session/attack_orders.h"

#include "game/session/contact_orders.h"
#include "game/session/formation_orders.h"
#include "game/session/orders.h"

#define FELLOW_RADII 14.0F // how far from the clicked unit its fellows may stand

enum { FIGHTERS_FOR_A_TARGET = 4 };

typedef struct arms {
    uint32_t armed, hand_to_hand;
} arms;

static arms arms_of_selection(const command_state *commander) {
    const battle *fight = session_battle(runs_play(commander->runs));
    arms found = {0};
    for (uint32_t i = 0; i < commander->chosen.count && battle_is_armed(fight); i++) {
        muster_unit_info unit;
        if (muster_unit_read(runs_world(commander->runs), commander->chosen.units[i], &unit) != MUSTER_OK)
            continue;
        const weapon_def *weapon = &battle_type(fight, unit.type)->weapon;
        found.armed += weapon->damage > 0;
        found.hand_to_hand += weapon->damage > 0 && weapon->missile_speed <= 0;
    }
    return found;
}

command_purpose attack_purpose(const command_state *commander) {
    return arms_of_selection(commander).armed > 0 ? PURPOSE_ATTACK : PURPOSE_NONE;
}

bool can_attack(const command_state *commander, muster_unit_id unit) {
    muster_unit_info info;
    return is_enemy(commander, unit) &&
           muster_unit_read(runs_world(commander->runs), unit, &info) == MUSTER_OK &&
           battle_type(session_battle(runs_play(commander->runs)), info.type)->health > 0 &&
           attack_purpose(commander) == PURPOSE_ATTACK;
}

// Keeps the list in order of distance, and no longer than `wanted`.
static void keep_if_near(attack_targets *targets, float *distances, uint32_t wanted, muster_unit_id unit,
                         float distance) {
    if (targets->count == wanted && distance >= distances[wanted - 1]) return;
    if (targets->count < wanted) targets->count++;
    uint32_t at = targets->count - 1;
    for (; at > 0 && distances[at - 1] > distance; at--) {
        targets->units[at] = targets->units[at - 1];
        distances[at] = distances[at - 1];
    }
    targets->units[at] = unit;
    distances[at] = distance;
}

attack_targets attack_targets_for(const command_state *commander, muster_unit_id clicked) {
    muster_unit_info unit;
    if (muster_unit_read(runs_world(commander->runs), clicked, &unit) != MUSTER_OK)
        return (attack_targets){0};
    attack_targets targets = {{clicked}, 1};
    float distances[MOST_ATTACK_TARGETS] = {0};
    uint32_t wanted = (uint32_t)clamp_int(
        (int)(arms_of_selection(commander).hand_to_hand / FIGHTERS_FOR_A_TARGET), 1, MOST_ATTACK_TARGETS);
    muster_bodies bodies = stage_bodies(runs_shown(commander->runs));
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (!bodies.id[row].serial || bodies.id[row].serial == clicked.serial ||
            bodies.team[row] != unit.team || bodies.type[row].serial != unit.type.serial)
            continue;
        float distance = vec_distance(bodies.position[row], unit.position);
        if (distance <= FELLOW_RADII * unit.radius)
            keep_if_near(&targets, distances, wanted, bodies.id[row], distance);
    }
    return targets;
}

void order_attack(command_state *commander, muster_unit_id clicked) {
    muster_unit_info unit;
    if (muster_unit_read(runs_world(commander->runs), clicked, &unit) != MUSTER_OK) return;
    attack_targets targets = attack_targets_for(commander, clicked);
    muster_command command = muster_command_default(MUSTER_DO_APPROACH);
    command.purpose = PURPOSE_ATTACK;
    command.target = MUSTER_TARGET_UNITS;
    command.targets = targets.units;
    command.target_count = targets.count;
    order_send_selection(commander, command, unit.position, commander->input->shift_is_down);
}

void order_attack_move(command_state *commander, vec place) {
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.purpose = attack_purpose(commander);
    command.stance.layout = layout_in_use(commander);
    order_send_selection(commander, command, place, commander->input->shift_is_down);
}
