// Layouts, fronts, and the commands that change a formation's members.
#include "game/drill.h"

#include "game/actions.h"
#include "game/orders.h"
#include "game/repeat.h"

#include <stdlib.h>

#define FREEZE_SECONDS 4.0F

bool formation_of(const app *game, muster_unit_id unit, muster_formation_info *formation) {
    muster_unit_info info;
    return muster_unit_read(app_world(game), unit, &info) == MUSTER_OK &&
           muster_formation_read(app_world(game), info.order, formation) == MUSTER_OK &&
           formation->state != MUSTER_FORMATION_FAILED;
}

muster_layout_id layout_in_use(const app *game) {
    muster_formation_info formation;
    bool is_formed = game->chosen.count > 0 && formation_of(game, game->chosen.units[0], &formation);
    muster_layout_id shape = is_formed ? formation.layout : game->next_layout;
    const order_log *orders = &game->shown.past->orders;
    for (uint32_t i = orders->count; i-- > 0 && !shape.serial;)
        if (!orders->stories[i].info.closed &&
            orders->stories[i].formation.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED)
            shape = orders->stories[i].formation.layout;
    return shape.serial ? shape : (muster_layout_id){MUSTER_LAYOUT_BOX};
}

bool companies_in_use(const app *game) {
    muster_formation_info formation;
    return game->keeps_companies ||
           (game->chosen.count > 0 && formation_of(game, game->chosen.units[0], &formation) &&
            formation.companies);
}

void order_layout(app *game, muster_layout_id shape) {
    if (!order_set_mode(game, MUSTER_MODE_FORMATION)) return;
    const char *title = session_layout_name_of(game->shown.play, shape);
    game->next_layout = shape;
    app_log(game, "layout %s", title);
    if (order_repeat(game, shape) == 0)
        app_tell(game, NOTICE_NEWS, "New orders use the %s layout. Right-click or right-drag to give one.",
                 title);
}

bool front_make(const app *game, vec left, vec right, front *made) {
    const selection *chosen = &game->chosen;
    vec across = vec_direction(vec_subtract(right, left));
    vec ahead = vec_scale(vec_right(across), -1);
    *made = (front){.stance = {.layout = layout_in_use(game),
                               .has_facing = true,
                               .facing = vec_degrees(ahead),
                               .width = vec_distance(left, right),
                               .companies = companies_in_use(game)},
                    .ahead = ahead};
    // An authored layout may have more slots than there are members.
    uint32_t capacity = chosen->count + MUSTER_MAX_SLOTS;
    made->slots = calloc(capacity, sizeof *made->slots);
    if (!made->slots) return false;
    vec middle = vec_between(left, right, 0.5F);
    uint32_t count = muster_move_preview(app_world(game), &made->stance, middle, chosen->units, chosen->count,
                                         made->slots, capacity);
    made->slot_count = count < capacity ? count : capacity;
    float foremost = made->slots[0].offset.y;
    for (uint32_t i = 1; i < made->slot_count; i++) foremost = greater(foremost, made->slots[i].offset.y);
    made->anchor = app_nearest_on_map(game, vec_advance(middle, ahead, -foremost));
    return true;
}

vec front_place(const front *made, uint32_t slot) {
    vec offset = made->slots[slot].offset;
    return vec_advance(vec_advance(made->anchor, vec_right(made->ahead), offset.x), made->ahead, offset.y);
}

void order_front(app *game, vec left, vec right) {
    front made;
    if (!order_needs_selection(game) || !app_check_memory(game, front_make(game, left, right, &made))) return;
    free(made.slots);
    if (!order_set_mode(game, MUSTER_MODE_FORMATION)) return;
    game->has_drawn_front = true;
    app_log(game, "front facing %.0f, %.0f wide", (double)made.stance.facing, (double)made.stance.width);
    order_go_as(game, MUSTER_DO_MOVE, made.anchor, made.stance, game->shift_is_down);
}

void order_freeze(app *game) {
    muster_command command = muster_command_default(MUSTER_DO_FREEZE);
    command.seconds = FREEZE_SECONDS;
    if (order_selection(game, command))
        app_tell(game, NOTICE_NEWS, "Frozen for %g seconds.", (double)FREEZE_SECONDS);
}

void order_remove(app *game) {
    if (!order_selection(game, muster_command_default(MUSTER_DO_REMOVE))) return;
    selection_clear(&game->chosen);
    for (int i = 0; i < CONTROL_GROUPS; i++) selection_prune(&game->groups[i], app_world(game));
    selection_changed(game);
}

void order_join(app *game, muster_unit_id member) {
    muster_command command = muster_command_default(MUSTER_DO_JOIN);
    command.with = member;
    if (member.serial)
        order_selection(game, command);
    else
        app_tell(game, NOTICE_NEWS, "There is no other formation to join. Right-drag with some units first.");
}
