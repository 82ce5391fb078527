// Draws the script on the map. What is in force at the playhead is bright, and the rest is faint.
#include "game/draw/figures.h"
#include "game/editor/orders.h"
#include "game/editor/script_map.h"
#include "game/view/features.h"

#include <stdlib.h>

#define HEAD_POINTS 11.0F
#define END_POINTS 4.0F
#define DASH_POINTS 6.0F
#define FAINT 0.42F

enum { MOST_DOOR_TIMES = 3 };

static void draw_head(canvas *target, vec from, vec tip, colour paint) {
    vec way = vec_direction(vec_subtract(tip, from));
    tip = vec_advance(tip, way, -END_POINTS);
    vec base = vec_advance(tip, way, -HEAD_POINTS), side = vec_scale(vec_right(way), HEAD_POINTS / 2.4F);
    draw_triangle(target, tip, vec_add(base, side), vec_subtract(base, side), paint);
}

static void draw_way(canvas *target, entry_verb verb, vec from, vec to, float width, colour paint) {
    if (vec_distance(from, to) < HEAD_POINTS) return;
    bool comes_back = verb == MUSTER_DO_PATROL || verb == MUSTER_DO_SHUTTLE;
    if (verb == MUSTER_DO_MOVE || verb == ENTRY_ATTACK_MOVE || comes_back)
        draw_line(target, from, to, width, paint);
    else
        draw_dashes(target, from, to, width, DASH_POINTS, paint);
    draw_head(target, from, to, paint);
    if (comes_back) draw_head(target, to, from, paint);
}

static void draw_ends(const scene *view, const leg *part, bool is_chosen, colour paint) {
    const muster_command *command = &part->event->command;
    float reach = greater(command->range, command->within) * scene_zoom(view);
    if (reach > 0) draw_ring(view->target, scene_point(view, part->to), reach, 1, paint);
    for (uint32_t i = 0; i < entry_end_count(part->event); i++) {
        vec end = scene_point(view, leg_end(part, i));
        if (i > 0) draw_line(view->target, scene_point(view, leg_end(part, i - 1)), end, 2, paint);
        draw_disc(view->target, end, END_POINTS + 1.5F + (float)is_chosen, COLOUR_SHADOW);
        draw_disc(view->target, end, END_POINTS + (float)is_chosen, paint);
    }
}

// A move at the start is plain without words.
static void label_leg(const scene *view, const leg *part, colour paint) {
    const scenario_event *event = part->event;
    bool is_move = entry_verb_of(event) == MUSTER_DO_MOVE;
    vec end = scene_point(view, part->to);
    if ((is_move && (event->tick == 0 || event->command.queue)) || !scene_shows(view, end, 0)) return;
    labels_add(view->tags, view->faces, box_around(end, END_POINTS + 2), paint,
               (is_move ? phrase_time(entry_seconds(event)) : entry_title(event)).text);
}

static void draw_spawn(const editor *ed, const scene *view, const scenario_event *event, bool is_chosen) {
    const scenario *plan = ed->work.plan;
    const muster_block *block = &event->command.block;
    muster_shape bounds = shape_of_box(block_grid_of(plan, block).bounds);
    colour paint = plan_group_colour(plan, block->tag);
    editor_draw_block(view, plan, block, paint, true);
    box area = draw_outline(view, &bounds, is_chosen ? 2 : 1.2F, is_chosen ? 0 : 4,
                            is_chosen ? COLOUR_ACCENT : paint);
    if (box_overlaps(area, view->lens->view))
        labels_add(view->tags, view->faces, area, paint,
                   phrase_of("%s × %s at %s", plan->groups.names[block->tag], phrase_count(block->count).text,
                             phrase_time(entry_seconds(event)).text)
                       .text);
}

static bool is_in_force(const editor *ed, const leg_list *list, const leg *part) {
    uint32_t now = playhead_tick(ed);
    for (const leg *later = part + 1; later < list->legs + list->count && later->event->tick <= now;
         later++) {
        const muster_command *command = &later->event->command;
        if (later->group == part->group && later->event != part->event && !command->queue &&
            (verb_describe(command->verb).is_order || command->verb == MUSTER_DO_REMOVE))
            return false;
    }
    return part->event->tick <= now;
}

static void draw_leg(const editor *ed, const scene *view, const leg_list *list, const leg *part,
                     bool is_chosen) {
    if (part->event->command.verb == MUSTER_DO_SPAWN) {
        draw_spawn(ed, view, part->event, is_chosen);
        return;
    }
    colour own = is_chosen ? COLOUR_ACCENT : plan_group_colour(ed->work.plan, part->group);
    colour paint = colour_fade(own, is_chosen || is_in_force(ed, list, part) ? 0.95F : FAINT);
    draw_way(view->target, part->event->command.verb, scene_point(view, part->from),
             scene_point(view, part->to), is_chosen ? 2.5F : 1.6F, paint);
    draw_ends(view, part, is_chosen, paint);
    if (part == list->legs || part[-1].event != part->event) label_leg(view, part, own);
}

static void draw_door_times(const editor *ed, const scene *view, uint32_t door) {
    const scenario *plan = ed->work.plan;
    const scenario_event *chosen = entry_chosen(ed);
    phrase words = {{0}};
    int count = 0;
    bool is_open = false;
    for (const scenario_event *event = plan->script; event < plan->script + plan->event_count; event++) {
        if (event->door != door + 1) continue;
        bool opens = event->command.verb == MUSTER_DO_REMOVE_WALL;
        if (event->tick <= playhead_tick(ed)) is_open = opens;
        if (++count <= MOST_DOOR_TIMES)
            words = phrase_of("%s%s%s %s", words.text, count > 1 ? ", " : "", opens ? "opens" : "shuts",
                              phrase_time(entry_seconds(event)).text);
    }
    const muster_shape *shape = count > 0 ? door_shape(plan, door) : NULL;
    if (!shape) return;
    if (count > MOST_DOOR_TIMES) words = phrase_of("%s and %d more", words.text, count - MOST_DOOR_TIMES);
    if (is_open) draw_tint(view, shape, &(fill_style){.ground = colour_fade(COLOUR_GROUND, 0.85F)});
    bool is_chosen = chosen && chosen->door == door + 1;
    box area = draw_outline(view, shape, is_chosen ? 2 : 1.2F, is_chosen ? 0 : 4,
                            is_chosen ? COLOUR_ACCENT : COLOUR_DOOR);
    if (box_overlaps(area, view->lens->view))
        labels_add(view->tags, view->faces, area, COLOUR_DOOR, words.text);
}

static void draw_built_wall(const editor *ed, const scene *view, const scenario_event *event) {
    float strength = event->tick <= playhead_tick(ed) ? 0.8F : 0.25F;
    draw_tint(view, &event->command.shape, &(fill_style){.ground = colour_fade(COLOUR_WALL_RIM, strength)});
    box area = draw_outline(view, &event->command.shape, 1.2F, 4,
                            event == entry_chosen(ed) ? COLOUR_ACCENT : COLOUR_WALL_LIT);
    if (!event->door && box_overlaps(area, view->lens->view))
        labels_add(view->tags, view->faces, area, COLOUR_WALL_LIT, entry_title(event).text);
}

static void draw_aim(const editor *ed, const scene *view, const leg_list *list) {
    const scenario *plan = ed->work.plan;
    entry_verb verb;
    if (!orders_aimed(ed, &verb) || !editor_points_at_map(ed)) return;
    uint32_t before = playhead_tick(ed) + (ed->input->shift_is_down || !verb_describe(verb).is_order);
    for (uint32_t group = 0; group < plan->groups.count; group++)
        if (orders_go_to(ed, group))
            draw_way(view->target, verb, scene_point(view, legs_place_before(plan, list, group, before)),
                     ed->input->mouse.at, 2, colour_fade(COLOUR_ACCENT, 0.7F));
}

void script_map_draw(const editor *ed, const scene *view) {
    const scenario *plan = ed->work.plan;
    const scenario_event *chosen = entry_chosen(ed);
    leg_list list;
    if (!legs_find(plan, &list)) ed->screen->lacked_memory = true;
    for (uint32_t i = 0; i < plan->event_count; i++)
        if (plan->script[i].has_shape) draw_built_wall(ed, view, &plan->script[i]);
    for (uint32_t door = 0; plan->event_count > 0 && door < plan->doors.count; door++)
        draw_door_times(ed, view, door);
    for (uint32_t i = 0; i < list.count; i++)
        if (list.legs[i].event != chosen) draw_leg(ed, view, &list, &list.legs[i], false);
    for (uint32_t i = 0; i < list.count; i++)
        if (list.legs[i].event == chosen) draw_leg(ed, view, &list, &list.legs[i], true);
    draw_aim(ed, view, &list);
    free(list.legs);
}
