// An arrow from a waiting unit to whom it waits for, and on down the chain.
#include "game/view/scene.h"

#define MOST_SELECTED 12U // the arrows of more would hide the crowd
#define MOST_LINKS 12

// Only for a unit whose state says that it waits. Its mind names the one in its way, and not one that pushes.
static muster_unit_id keeper_of(const scene *view, muster_unit_id id, const muster_unit_info *unit) {
    muster_mind mind;
    bool waits = unit->waits_for.serial && muster_inspect_mind(view->world, id, &mind) == MUSTER_OK;
    return waits ? mind.waits_for : (muster_unit_id){0};
}

static void draw_chain_from(const scene *view, muster_unit_id first, int links) {
    muster_unit_info waiter;
    muster_unit_info keeper;
    if (muster_unit_read(view->world, first, &waiter) != MUSTER_OK) return;
    muster_unit_id id = first;
    for (int link = 0; link < links; link++) {
        id = keeper_of(view, id, &waiter);
        if (muster_unit_read(view->world, id, &keeper) != MUSTER_OK) return;
        vec from = scene_unit_point(view, &waiter);
        vec to = scene_unit_point(view, &keeper);
        draw_line(view->target, from, to, 4, colour_fade(COLOUR_SHADOW, 0.7F));
        draw_arrow(view->target, from, to, 2, state_colour(waiter.state));
        waiter = keeper;
    }
}

void draw_waits(const scene *view) {
    uint32_t count = view->chosen->count;
    for (uint32_t i = 0; i < count && count <= MOST_SELECTED; i++)
        draw_chain_from(view, view->chosen->units[i], count == 1 ? MOST_LINKS : 1);
    draw_chain_from(view, view->hovered, MOST_LINKS);
}
