// Formations on the map: anchors, their routes, moving slots and the slots' names.
#include "game/view/marks.h"
#include "game/view/scene.h"

#define MOST_ORDERS 256
#define MOST_ROUTE_POINTS 256
#define DASH 6.0F
#define LEAST_SLOT_RADIUS 2.5F
#define LEAST_NAMED_RADIUS 3.0F
#define MOST_NAMED 40U // the names of more would be a wall of text

static bool read_formation(const scene *view, muster_order_id order, muster_formation_info *formation) {
    return muster_formation_read(view->world, order, formation) == MUSTER_OK;
}

static uint32_t list_formations(const scene *view, muster_order_id orders[MOST_ORDERS]) {
    uint32_t listed = muster_order_list(view->world, orders, MOST_ORDERS);
    uint32_t count = 0;
    muster_order_info info;
    for (uint32_t i = 0; i < listed && i < MOST_ORDERS; i++)
        if (muster_order_read(view->world, orders[i], &info) == MUSTER_OK && !info.closed &&
            info.mode == MUSTER_MODE_FORMATION)
            orders[count++] = orders[i];
    return count;
}

bool scene_has_formations(const scene *view) {
    muster_order_id orders[MOST_ORDERS];
    return list_formations(view, orders) > 0;
}

static bool is_under_way(const muster_formation_info *formation) {
    return formation->state != MUSTER_FORMATION_VALIDATING && formation->state != MUSTER_FORMATION_ARRIVED &&
           formation->state != MUSTER_FORMATION_FAILED;
}

static vec heading_of(const muster_formation_info *formation) {
    return vec_from_degrees(formation->heading);
}

// What to add to the anchor or a slot, to draw it between the last two ticks.
static vec lag_of(const scene *view, const muster_formation_info *formation) {
    return vec_scale(heading_of(formation), -formation->speed * view->lag);
}

static vec anchor_point(const scene *view, const muster_formation_info *formation) {
    return scene_point(view, vec_add(formation->anchor, lag_of(view, formation)));
}

static void draw_anchor_route(const scene *view, muster_order_id order, vec anchor) {
    vec places[MOST_ROUTE_POINTS];
    uint32_t count = muster_inspect_anchor_route(view->world, order, places, MOST_ROUTE_POINTS);
    colour paint = colour_fade(COLOUR_ANCHOR, 0.45F);
    vec from = anchor;
    for (uint32_t i = 1; i < count; i++) {
        vec to = scene_point(view, places[i]);
        draw_line(view->target, from, to, 1.5F, paint);
        from = to;
    }
    if (count > 1) draw_disc(view->target, from, 2.5F, paint);
}

// Only the gaps in the ranks show.
static void draw_slot(const scene *view, uint32_t row) {
    const muster_bodies *bodies = &view->bodies;
    float radius = bodies->radius[row] * scene_zoom(view);
    if (vec_distance(bodies->position[row], bodies->goal[row]) < bodies->radius[row]) return;
    if (radius < LEAST_SLOT_RADIUS || !scene_shows(view, scene_point(view, bodies->goal[row]), radius))
        return;
    muster_unit_info unit;
    muster_formation_info formation;
    muster_slot_info slot;
    if (muster_unit_read(view->world, bodies->id[row], &unit) != MUSTER_OK ||
        !read_formation(view, unit.order, &formation) || !is_under_way(&formation) ||
        muster_slot_read(view->world, bodies->id[row], &slot) != MUSTER_OK)
        return;
    vec point = scene_point(view, vec_add(slot.at, lag_of(view, &formation)));
    bool is_dormant = formation.state == MUSTER_FORMATION_RELEASED;
    draw_disc(view->target, point, radius * 0.4F, colour_fade(COLOUR_ANCHOR, is_dormant ? 0.25F : 0.6F));
}

static void mark_straggler(const scene *view, const muster_formation_info *formation) {
    muster_unit_info unit;
    if (muster_unit_read(view->world, formation_straggler(formation), &unit) != MUSTER_OK) return;
    vec point = scene_unit_point(view, &unit);
    float reach = unit.radius * scene_zoom(view) + DASH;
    draw_dashes(view->target, point, anchor_point(view, formation), 1.2F, DASH / 2,
                colour_fade(COLOUR_WARNING, 0.7F));
    draw_ring(view->target, point, reach, 1.5F, COLOUR_WARNING);
    labels_add(view->tags, view->faces, box_around(point, reach), COLOUR_WARNING, "straggler");
}

void draw_anchors(const scene *view) {
    muster_order_id orders[MOST_ORDERS];
    uint32_t count = list_formations(view, orders);
    bool shows_slots = count > 0 && scene_largest_radius(view) >= LEAST_SLOT_RADIUS;
    for (uint32_t row = 0; row < view->bodies.count && shows_slots; row++)
        if (view->bodies.id[row].serial && view->bodies.has_goal[row]) draw_slot(view, row);
    for (uint32_t i = 0; i < count; i++) {
        muster_formation_info formation;
        if (!read_formation(view, orders[i], &formation) || !is_under_way(&formation)) continue;
        vec point = anchor_point(view, &formation);
        draw_anchor_route(view, orders[i], point);
        mark_straggler(view, &formation);
        draw_anchor(view->target, point, heading_of(&formation), clamp(9 * scene_zoom(view), 7, 14),
                    formation.state == MUSTER_FORMATION_RELEASED);
    }
}

typedef struct named_member {
    muster_unit_id id;
    vec point;
    float radius;
} named_member;

// The selection's formation, or else the newest.
static const order_story *story_to_name(const scene *view) {
    const order_story *stories[LOG_ORDERS];
    int count = order_log_rank(&view->past->orders, scene_chosen_unit(view).order, stories);
    for (int i = 0; i < count; i++)
        if (stories[i]->formation.members > 0 && !stories[i]->info.closed) return stories[i];
    return NULL;
}

// By serial, since rows are reordered as units move, and names would then trade places.
static uint32_t list_named(const scene *view, const order_story *story, named_member *members) {
    bool names_all = story->formation.members <= MOST_NAMED;
    if (!names_all && view->chosen->count > MOST_NAMED) return 0;
    uint32_t count = 0;
    for (uint32_t row = 0; row < view->bodies.count && count < MOST_NAMED; row++) {
        named_member member = {view->bodies.id[row], scene_body_point(view, row),
                               view->bodies.radius[row] * scene_zoom(view)};
        muster_unit_info unit;
        if (member.radius < LEAST_NAMED_RADIUS || !scene_shows(view, member.point, 0) ||
            (!names_all && !selection_has(view->chosen, member.id)) ||
            muster_unit_read(view->world, member.id, &unit) != MUSTER_OK ||
            unit.order.serial != story->info.id.serial)
            continue;
        uint32_t at = count++;
        for (; at > 0 && members[at - 1].id.serial > member.id.serial; at--) members[at] = members[at - 1];
        members[at] = member;
    }
    return count;
}

void draw_slot_names(const scene *view) {
    const order_story *story = story_to_name(view);
    if (!story || story->formation.state == MUSTER_FORMATION_RELEASED) return;
    named_member members[MOST_NAMED];
    box bodies[MOST_NAMED];
    uint32_t count = list_named(view, story, members);
    for (uint32_t i = 0; i < count; i++) bodies[i] = box_around(members[i].point, members[i].radius);
    vec ahead = heading_of(&story->formation);
    for (uint32_t i = 0; i < count; i++) {
        muster_slot_info slot;
        if (muster_slot_read(view->world, members[i].id, &slot) != MUSTER_OK) continue;
        // Away from the middle file, which is where there is most room.
        vec outward = ahead;
        if (fabsf(slot.offset.x) > 1) outward = vec_scale(vec_right(ahead), slot.offset.x > 0 ? 1 : -1);
        labels_add_name(view->tags, view->faces, box_grow(bodies[i], 1), outward,
                        (box_list){bodies, (int)count}, slot.commander ? COLOUR_ACCENT : COLOUR_SLOT_NAME,
                        slot.name);
    }
}
