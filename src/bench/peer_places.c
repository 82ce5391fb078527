// Handing the peer Muster's places, and telling when it has reached them.
#include "bench/peer_state.h"

#include <math.h>

// DetourCrowd has no states, and its agents never quite rest, so the peer is judged more kindly than Muster.
static const float ARRIVAL_RADII = 1, LEAVING_RADII = 2, HEADWAY_RADII = 0.5F;

static bool is_same(muster_vec a, muster_vec b) {
    return a.x == b.x && a.y == b.y;
}

void peer_send(peer *other, uint32_t row) {
    peer_unit *unit = &other->units[row];
    if (other->has_goal[row])
        other->lacked_memory |= !crowd_send(other->agents, unit->agent, other->goal[row]);
    else
        crowd_stop(other->agents, unit->agent);
    unit->nearest = INFINITY;
    unit->nearest_tick = other->tick;
    other->state[row] = other->has_goal[row] ? MUSTER_MOVING : MUSTER_IDLE;
}

static void swap_heirs(peer *other, uint32_t a, uint32_t b) {
    uint32_t heir = other->units[a].heir;
    other->units[a].heir = other->units[b].heir;
    other->units[b].heir = heir;
}

// Heirs form cycles, so its own is found by going round.
static void take_own_place(peer *other, uint32_t row) {
    uint32_t holder = row;
    while (other->units[holder].heir != row) holder = other->units[holder].heir;
    swap_heirs(other, holder, row);
}

// Muster's units trade places to suit where they stand, which the peer's must not be made to copy.
static void undo_trades(peer *other, uint32_t count) {
    place_change *changes = other->changes;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t giver = i + 1;
        while (giver < count && !is_same(changes[giver].from, other->units[changes[i].row].place)) giver++;
        if (giver == count) continue;
        swap_heirs(other, changes[i].row, changes[giver].row);
        changes[giver].from = changes[i].from;
    }
}

void peer_follow_places(peer *other) {
    uint32_t changed = 0;
    for (uint32_t row = 0; row < other->count; row++) {
        peer_unit *unit = &other->units[row];
        muster_unit_info info = {0};
        (void)muster_unit_read(session_world(other->play), other->id[row], &info);
        if (info.revision != unit->revision || !info.has_goal)
            take_own_place(other, row);
        else if (unit->has_place && !unit->is_planning && !is_same(unit->place, info.goal))
            other->changes[changed++] = (place_change){row, unit->place};
        unit->holds = info.state == MUSTER_HOLDING || (unit->holds && info.revision == unit->revision);
        unit->revision = info.revision;
        unit->has_place = info.has_goal;
        unit->is_planning = info.state == MUSTER_PLANNING;
        unit->place = info.goal;
        unit->speed_factor = info.speed_factor > 0 ? info.speed_factor : 1;
    }
    undo_trades(other, changed);
    for (const peer_unit *unit = other->units; unit < other->units + other->count; unit++) {
        uint32_t row = unit->heir;
        if (!other->id[row].serial || (other->has_goal[row] == unit->has_place &&
                                       (!unit->has_place || is_same(other->goal[row], unit->place))))
            continue;
        other->has_goal[row] = unit->has_place;
        other->goal[row] = unit->place;
        peer_send(other, row);
    }
}

void peer_note_headway(peer *other, uint32_t row) {
    peer_unit *unit = &other->units[row];
    if (!other->has_goal[row]) return;
    float left = crowd_way_left(other->agents, unit->agent);
    if (left >= unit->nearest - HEADWAY_RADII * unit->type.radius) return;
    unit->nearest = left;
    unit->nearest_tick = other->busy_tick = other->tick;
}

void peer_judge(peer *other, uint32_t row, uint32_t patience_ticks) {
    peer_unit *unit = &other->units[row];
    uint8_t *state = &other->state[row];
    if (!other->has_goal[row]) {
        bool is_blocked = muster_inspect_bodies(session_world(other->play)).state[row] == MUSTER_BLOCKED;
        *state = unit->holds ? MUSTER_HOLDING : is_blocked ? MUSTER_BLOCKED : MUSTER_IDLE;
        return;
    }
    float radius = unit->type.radius, away = hypotf(other->goal[row].x - other->position[row].x,
                                                    other->goal[row].y - other->position[row].y);
    if (crowd_is_jumping(other->agents, unit->agent))
        *state = MUSTER_JUMPING;
    else if (away <= radius * (*state == MUSTER_ARRIVED ? LEAVING_RADII : ARRIVAL_RADII))
        *state = MUSTER_ARRIVED;
    else
        *state = other->tick - unit->nearest_tick > patience_ticks ? MUSTER_STALLED : MUSTER_MOVING;
}
