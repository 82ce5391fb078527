// Picks units and doors, and draws the offer of an approach.
#include "game/tools/pointing.h"

#include "game/session/attack_orders.h"
#include "game/session/contact_orders.h"
#include "game/session/level.h"
#include "game/view/aims.h"
#include "game/view/features.h"
#include "game/view/walls.h"
#include "play/goals.h"

#define PICK_POINTS 5.0F
#define DOOR_REACH_POINTS 3.0F
#define MOST_MARKED_TARGETS 400U
#define LEAST_MARKED_RADIUS 1.5F
#define BADGE_RADIUS 10.0F

static const vec BADGE_OFFSET = {19, -13};

muster_bodies pointed_bodies(const tool_state *tools) {
    return stage_bodies(&tools->runs->sides[tools->viewport->pointed]);
}

muster_unit_id unit_under_pointer(const tool_state *tools) {
    muster_bodies bodies = pointed_bodies(tools);
    return unit_at(&bodies, viewport_pointer_place(tools->viewport),
                   PICK_POINTS / tools->viewport->lens.now.zoom);
}

muster_unit_id stranger_under_pointer(const tool_state *tools) {
    muster_unit_id unit = unit_under_pointer(tools);
    return selection_has(&tools->commander->chosen, unit) ? (muster_unit_id){0} : unit;
}

int door_under_pointer(const tool_state *tools) {
    int door = door_at(runs_play(tools->runs), viewport_pointer_place(tools->viewport),
                       DOOR_REACH_POINTS / tools->viewport->lens.now.zoom);
    return door >= 0 && (!level_is_strict(tools->runs) ||
                         goals_may_work_door(runs_play(tools->runs), (uint32_t)door))
               ? door
               : -1;
}

bool pointer_asks(const tool_state *tools) {
    return !tools->input->mouse.held && !tools->rests_after_order && viewport_points_at_map(tools->viewport);
}

void note_hover(const tool_state *tools, scene *view) {
    if (!pointer_asks(tools)) return;
    if (tools->active == &SELECT_TOOL && !view->is_peer) view->hovered = unit_under_pointer(tools);
    if (tools->active->works_doors && !view->hovered.serial) view->hovered_door = door_under_pointer(tools);
    view->pointer = tools->input->mouse.at;
    if (tools->active == &SELECT_TOOL && !view->hovered.serial && view->map->kind_names.count)
        view->hovered_wall =
            wall_at(view->play, viewport_pointer_place(tools->viewport), ~(1U << STYLE_LAND));
    if (selection_has(&tools->commander->chosen, view->hovered)) return;
    view->offer = offer_for_unit(tools->commander, view->hovered);
    if (view->offer == OFFER_MOVE) view->offer_words = phrase_of("Right-click to move here");
    if (view->offer == OFFER_FOLLOW) view->offer_words = phrase_of("Right-click to follow it");
    if (view->offer == OFFER_ATTACK) view->offer_words = phrase_of("Right-click to attack");
    if (view->offer == OFFER_APPROACH)
        view->offer_words = phrase_of("Right-click to approach %s",
                                      scope_words(tools->commander, view->hovered, scope_in_use(tools)).text);
}

target_scope scope_in_use(const tool_state *tools) {
    if (tools->commander->chosen.count == 1 && tools->active != &APPROACH_TOOL) return SCOPE_UNIT;
    return (target_scope)tools->commander->options.steps[OPTION_SCOPE];
}

void draw_catch(const scene *view, box area, int team, colour paint) {
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        float radius = view->bodies.radius[row] * scene_zoom(view);
        if (radius < LEAST_MARKED_RADIUS || !view->bodies.id[row].serial ||
            (team >= 0 && view->bodies.team[row] != team))
            continue;
        vec point = scene_body_point(view, row);
        if (vec_distance(point, box_nearest(area, point)) <= radius)
            draw_disc(view->target, point, radius, colour_fade(COLOUR_WHITE, 0.4F));
    }
    draw_rounded(view->target, area, 2, colour_fade(paint, 0.13F));
    draw_rounded_outline(view->target, area, 2, 1, colour_mix(paint, COLOUR_WHITE, 0.4F));
}

static void draw_badge(const tool_state *tools, const scene *view, icon picture, colour paint) {
    vec centre = vec_add(tools->input->mouse.at, BADGE_OFFSET);
    draw_disc(view->target, centre, BADGE_RADIUS, colour_fade(COLOUR_VOID, 0.9F));
    draw_ring(view->target, centre, BADGE_RADIUS, 1, paint);
    draw_icon(view->target, centre, picture, paint);
}

void draw_attack_badge(const tool_state *tools, const scene *view) {
    draw_badge(tools, view, ICON_ATTACK, COLOUR_ATTACK);
}

void draw_attack_offer(const tool_state *tools, const scene *view, muster_unit_id clicked) {
    attack_targets targets = attack_targets_for(tools->commander, clicked);
    for (uint32_t i = 0; i < targets.count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(view->world, targets.units[i], &unit) != MUSTER_OK) continue;
        if (i == 0)
            draw_target_mark(view, &unit, COLOUR_ATTACK);
        else
            draw_ring(view->target, scene_unit_point(view, &unit), unit.radius * scene_zoom(view) + 1.5F,
                      1.5F, colour_fade(COLOUR_ATTACK, 0.8F));
    }
    draw_attack_badge(tools, view);
}

void draw_unit_offer(const tool_state *tools, const scene *view, muster_unit_id clicked) {
    muster_unit_info unit;
    if (muster_unit_read(runs_world(tools->runs), clicked, &unit) != MUSTER_OK) return;
    target_scope scope = scope_in_use(tools);
    const muster_bodies *bodies = &view->bodies;
    for (uint32_t row = 0, marked = 0;
         scope != SCOPE_UNIT && row < bodies->count && marked < MOST_MARKED_TARGETS; row++) {
        if (!bodies->id[row].serial || bodies->team[row] != unit.team ||
            (scope == SCOPE_GROUP && bodies->tag[row] != unit.tag))
            continue;
        vec point = scene_body_point(view, row);
        if (!scene_shows(view, point, 0) || selection_has(view->chosen, bodies->id[row])) continue;
        draw_ring(view->target, point, bodies->radius[row] * scene_zoom(view) + 1.5F, 1.5F,
                  colour_fade(COLOUR_APPROACH, 0.9F));
        marked++;
    }
    draw_target_mark(view, &unit, COLOUR_APPROACH);
    draw_badge(tools, view, ICON_APPROACH, COLOUR_APPROACH);
}

void draw_wall_offer(const tool_state *tools, const scene *view, muster_wall_id wall, const char *how) {
    box bounds = box_intersect(draw_wall_mark(view, wall, COLOUR_APPROACH, 0.22F), view->lens->view);
    phrase words = phrase_of("%s to approach %s", how, wall_name(view->play, wall).text);
    if (!labels_add(view->tags, view->faces, bounds, COLOUR_APPROACH, words.text))
        labels_add(view->tags, view->faces, box_around(tools->input->mouse.at, 3 * BADGE_RADIUS),
                   COLOUR_APPROACH, words.text);
    draw_badge(tools, view, ICON_APPROACH, COLOUR_APPROACH);
}
