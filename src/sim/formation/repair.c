// What a change of the map means for a formation.
#include "sim/formation/formations.h"

bool formations_repair(Formations *formations, uint32_t order, Box changed) {
    Formation *formation = formations_of_order(formations, order);
    const Orders *orders = formations->orders;
    if (!formation_is_running(formation) || !formation_muster(formations, formation)) return false;
    formation->checked = formation->travelled;
    for (uint32_t i = 0; i < formations->members.count; i++) {
        uint32_t unit = formations->members.at[i];
        const Post *post = &formations->posts.at[unit];
        float radius = orders->units->radius.at[unit];
        if (post->slot == NONE || !boxes_touch(changed, box_around(post->place, radius)) ||
            walls_fit(&orders->nav->walls, post->place, radius))
            continue;
        formation_ask_revision(formations, formation, MUSTER_CAUSE_INVALID_SLOT);
        return true;
    }
    return false;
}
