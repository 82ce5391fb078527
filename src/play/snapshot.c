// Copying a session's state, and putting it back. Names only ever grow, so they need no copy.
#include "play/snapshot.h"

#include "play/rules_state.h"
#include "play/session_state.h"

#include <stdlib.h>

struct session_snapshot {
    void *world;
    size_t world_size;
    session_clock clock;
    door_table doors;
    order_history orders;
    uint32_t type_count;
    rules_copy rules;
};

size_t session_snapshot_size(const session *play) {
    return sizeof(session_snapshot) + muster_snapshot_size(play->world) + door_table_size(&play->doors) +
           order_history_size(&play->orders) + rules_copy_size(play);
}

session_snapshot *session_snapshot_take(const session *play) {
    session_snapshot *snapshot = malloc(sizeof *snapshot);
    if (!snapshot) return NULL;
    size_t size = muster_snapshot_size(play->world);
    *snapshot = (session_snapshot){malloc(size), size, play->clock, .type_count = play->names.type_count};
    if (snapshot->world && muster_snapshot_save(play->world, snapshot->world, size) == MUSTER_OK &&
        door_table_copy(&snapshot->doors, &play->doors) &&
        order_history_copy(&snapshot->orders, &play->orders) && rules_copy_take(play, &snapshot->rules))
        return snapshot;
    session_snapshot_free(snapshot);
    return NULL;
}

// A unit's tag is its group, so the world itself says who is in which.
bool session_refill_groups(session *play) {
    roster *names = &play->names;
    for (uint32_t i = 0; i < names->group_names.count; i++) names->groups[i].units.count = 0;
    for (muster_unit_id id = {1}; id.serial <= play->clock.units_created; id.serial++) {
        muster_unit_info unit;
        if (muster_unit_read(play->world, id, &unit) != MUSTER_OK) continue;
        if (!roster_reserve(names, unit.tag, 1, id.serial)) return false;
        roster_enlist(names, unit.tag, id, 1);
    }
    return true;
}

bool session_snapshot_restore(session *play, const session_snapshot *snapshot, problem *error) {
    muster_error refusal;
    if (muster_snapshot_restore(play->world, snapshot->world, snapshot->world_size, &refusal) != MUSTER_OK)
        return FAIL(error, "%s", refusal.message);
    play->clock = snapshot->clock;
    play->names.type_count = snapshot->type_count;
    door_table_free(&play->doors);
    order_history_free(&play->orders);
    return (door_table_copy(&play->doors, &snapshot->doors) &&
            order_history_copy(&play->orders, &snapshot->orders) && session_refill_groups(play) &&
            rules_copy_restore(play, &snapshot->rules, ARCHIVE_VERSION)) ||
           FAIL_NO_MEMORY(error);
}

void session_snapshot_free(session_snapshot *snapshot) {
    if (!snapshot) return;
    free(snapshot->world);
    free(snapshot->rules.words);
    door_table_free(&snapshot->doors);
    order_history_free(&snapshot->orders);
    free(snapshot);
}
