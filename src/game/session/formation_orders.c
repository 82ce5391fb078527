// Layouts, fronts, and the commands that change a formation's members.
#include "game/session/formation_orders.h"

#include "game/session/orders.h"
#include "game/session/repeat.h"

#include <stdlib.h>

#define FREEZE_SECONDS 4.0F

bool formation_of(const run_state *runs, muster_unit_id unit, muster_formation_info *formation) {
    muster_unit_info info;
    return muster_unit_read(runs_world(runs), unit, &info) == MUSTER_OK &&
           muster_formation_read(runs_world(runs), info.order, formation) == MUSTER_OK &&
           formation->state != MUSTER_FORMATION_FAILED;
}

muster_layout_id layout_in_use(const command_state *commander) {
    muster_formation_info formation;
    bool is_formed =
        commander->chosen.count > 0 && formation_of(commander->runs, commander->chosen.units[0], &formation);
    muster_layout_id shape = is_formed ? formation.layout : commander->next_layout;
    const order_log *orders = &runs_history(commander->runs)->orders;
    for (uint32_t i = orders->count; i-- > 0 && !shape.serial;)
        if (!orders->stories[i].info.closed &&
            orders->stories[i].formation.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED)
            shape = orders->stories[i].formation.layout;
    return shape.serial ? shape : (muster_layout_id){MUSTER_LAYOUT_BOX};
}

bool companies_in_use(const command_state *commander) {
    muster_formation_info formation;
    return commander->keeps_companies ||
           (commander->chosen.count > 0 &&
            formation_of(commander->runs, commander->chosen.units[0], &formation) && formation.companies);
}

void order_layout(command_state *commander, muster_layout_id shape) {
    if (!runs_set_mode(commander->runs, MUSTER_MODE_FORMATION)) return;
    const char *title = session_layout_name_of(runs_play(commander->runs), shape);
    commander->next_layout = shape;
    feedback_log(commander->feedback, "layout %s", title);
    if (order_repeat(commander, shape) == 0)
        feedback_tell(commander->feedback, NOTICE_NEWS,
                      "New orders use the %s layout. Right-click or right-drag to give one.", title);
}

bool front_make(const command_state *commander, vec left, vec right, front *made) {
    const selection *chosen = &commander->chosen;
    vec across = vec_direction(vec_subtract(right, left));
    vec ahead = vec_scale(vec_right(across), -1);
    *made = (front){.stance = {.layout = layout_in_use(commander),
                               .has_facing = true,
                               .facing = vec_degrees(ahead),
                               .width = vec_distance(left, right),
                               .companies = companies_in_use(commander)},
                    .ahead = ahead};
    // An authored layout may have more slots than there are members.
    uint32_t capacity = chosen->count + MUSTER_MAX_SLOTS;
    made->slots = calloc(capacity, sizeof *made->slots);
    if (!made->slots) return false;
    vec middle = vec_between(left, right, 0.5F);
    uint32_t count = muster_move_preview(runs_world(commander->runs), &made->stance, middle, chosen->units,
                                         chosen->count, made->slots, capacity);
    made->slot_count = count < capacity ? count : capacity;
    float foremost = made->slots[0].offset.y;
    for (uint32_t i = 1; i < made->slot_count; i++) foremost = greater(foremost, made->slots[i].offset.y);
    made->anchor = runs_nearest_on_map(commander->runs, vec_advance(middle, ahead, -foremost));
    return true;
}

vec front_place(const front *made, uint32_t slot) {
    vec offset = made->slots[slot].offset;
    return vec_advance(vec_advance(made->anchor, vec_right(made->ahead), offset.x), made->ahead, offset.y);
}

void order_front(command_state *commander, vec left, vec right, command_purpose purpose) {
    front made;
    if (!order_needs_own_units(commander) ||
        !feedback_check_memory(commander->feedback, front_make(commander, left, right, &made)))
        return;
    free(made.slots);
    if (!runs_set_mode(commander->runs, MUSTER_MODE_FORMATION)) return;
    feedback_post(commander->feedback, NEWS_DREW_FRONT);
    feedback_log(commander->feedback, "front facing %.0f, %.0f wide", (double)made.stance.facing,
                 (double)made.stance.width);
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.stance = made.stance;
    command.purpose = purpose;
    order_send_selection(commander, command, made.anchor, commander->input->shift_is_down);
}

void order_freeze(command_state *commander) {
    muster_command command = muster_command_default(MUSTER_DO_FREEZE);
    command.seconds = FREEZE_SECONDS;
    if (order_selection(commander, command))
        feedback_tell(commander->feedback, NOTICE_NEWS, "Frozen for %g seconds.", (double)FREEZE_SECONDS);
}

void order_remove(command_state *commander) {
    if (!order_selection(commander, muster_command_default(MUSTER_DO_REMOVE))) return;
    selection_clear(&commander->chosen);
    selection_changed(commander);
}

void order_join(command_state *commander, muster_unit_id member) {
    muster_command command = muster_command_default(MUSTER_DO_JOIN);
    command.with = member;
    if (member.serial)
        order_selection(commander, command);
    else
        feedback_tell(commander->feedback, NOTICE_NEWS,
                      "There is no other formation to join. Right-drag with some units first.");
}

muster_unit_id join_target(const command_state *commander, vec place) {
    muster_bodies bodies = muster_inspect_bodies(runs_world(commander->runs));
    muster_unit_id nearest = {0};
    float least = INFINITY;
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (!bodies.id[row].serial || !bodies.has_goal[row]) continue;
        float distance = vec_distance(bodies.position[row], place);
        muster_formation_info formation;
        if (distance >= least || selection_has(&commander->chosen, bodies.id[row]) ||
            !formation_of(commander->runs, bodies.id[row], &formation))
            continue;
        least = distance;
        nearest = bodies.id[row];
    }
    return nearest;
}
