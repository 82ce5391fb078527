// What the Why tab draws on the map: the subject's route and wait chain, and an order's candidates and slots.
#include "game/lab/why.h"
#include "game/view/marks.h"

#define LEAST_MARK_RADIUS 2.5F
#define VELOCITY_POINTS 34.0F // at top speed

enum { MOST_CORNERS = 256 };

colour finding_colour(muster_finding finding) {
    static const colour COLOURS[MUSTER_FINDING_COUNT] = {
        [MUSTER_FINDING_KEPT] = COLOUR_GOOD,          [MUSTER_FINDING_NO_GROUND] = COLOUR_BAD,
        [MUSTER_FINDING_TOO_NEAR] = COLOUR_MUTED,     [MUSTER_FINDING_CLAIMED] = COLOUR_ACCENT,
        [MUSTER_FINDING_OCCUPIED] = COLOUR_GATE,      [MUSTER_FINDING_PASSER_BY] = COLOUR_INFO,
        [MUSTER_FINDING_OFF_THE_RING] = COLOUR_RANGE, [MUSTER_FINDING_WALLED_IN] = COLOUR_HEAT_MIDDLE};
    return COLOURS[finding];
}

// A tick or a cross, so that the verdict does not hang on colour.
void draw_finding(canvas *target, vec centre, float radius, muster_finding finding) {
    colour paint = finding_colour(finding);
    float reach = clamp(radius * 0.55F, LEAST_MARK_RADIUS, 6);
    vec strokes[2][2] = {{{-1, -1}, {1, 1}}, {{1, -1}, {-1, 1}}};
    if (finding == MUSTER_FINDING_KEPT) {
        strokes[0][0] = (vec){-1.1F, 0};
        strokes[0][1] = strokes[1][1] = (vec){-0.3F, 0.9F};
        strokes[1][0] = (vec){1.1F, -0.9F};
    }
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < 2; i++)
            draw_stroke(target, vec_advance(centre, strokes[i][0], reach),
                        vec_advance(centre, strokes[i][1], reach), pass ? 1.7F : 3.7F,
                        pass ? paint : colour_fade(COLOUR_SHADOW, 0.7F));
}

// While the pointer is on a finding's row, only its candidates show.
static void mark_candidates(const scene *view, muster_order_id order) {
    muster_candidate candidates[MOST_CANDIDATES];
    uint32_t count = muster_inspect_candidates(view->world, order, candidates, MOST_CANDIDATES);
    action_request hovered = view->tags->widgets->hovered;
    for (uint32_t i = 0; i < count; i++) {
        vec point = scene_point(view, candidates[i].at);
        float radius = candidates[i].radius * scene_zoom(view);
        if (hovered.action == ACTION_WHY_FINDING && (uint32_t)hovered.argument != candidates[i].finding)
            continue;
        if (scene_shows(view, point, radius))
            draw_finding(view->target, point, radius, candidates[i].finding);
    }
}

static void mark_slots(const scene *view, const formation_record *record) {
    for (uint32_t i = 0; i < record->slot_count; i++) {
        const muster_slot_info *slot = &record->slots[i].slot;
        vec wanted = scene_point(view, slot->wanted);
        vec place = scene_point(view, slot->place);
        if (!scene_shows(view, wanted, UI_MARGIN) && !scene_shows(view, place, UI_MARGIN)) continue;
        if (vec_distance(wanted, place) > 1) {
            draw_dashes(view->target, wanted, place, 1.2F, 3, COLOUR_WARNING);
            draw_finding(view->target, wanted, UI_MARGIN * scene_zoom(view), MUSTER_FINDING_NO_GROUND);
        }
        draw_finding(view->target, place, UI_MARGIN * scene_zoom(view), MUSTER_FINDING_KEPT);
    }
}

static void mark_order(const scene *view, uint32_t index) {
    formation_record record = session_formation(view->play, index);
    mark_candidates(view, session_order(view->play, index).id);
    mark_slots(view, &record);
}

static void mark_route(const scene *view, muster_unit_id id, const muster_unit_info *unit) {
    if (!unit->has_goal || unit->state == MUSTER_ARRIVED) return;
    vec points[MOST_CORNERS];
    uint32_t count = muster_route_read(view->world, id, points, MOST_CORNERS);
    vec from = scene_unit_point(view, unit);
    for (uint32_t i = 1; i < count; i++) {
        vec to = scene_point(view, points[i]);
        draw_dashes(view->target, to, from, 1.6F, 5, COLOUR_ROUTE);
        if (route_bends_at(points, count, i)) draw_disc(view->target, to, 2.5F, COLOUR_ROUTE);
        from = to;
    }
    draw_ring(view->target, scene_point(view, unit->goal), greater(unit->radius * scene_zoom(view), 4), 2,
              COLOUR_ROUTE);
}

// Returns where the last one stands, who waits for nobody.
static box mark_chain(const scene *view, const wait_chain *chain) {
    muster_unit_info waiter = {0};
    muster_unit_info keeper = {0};
    for (int i = 0; i < chain->count && muster_unit_read(view->world, chain->units[i], &keeper) == MUSTER_OK;
         i++) {
        if (i > 0) {
            vec from = scene_unit_point(view, &waiter);
            vec to = scene_unit_point(view, &keeper);
            draw_line(view->target, from, to, 4.5F, colour_fade(COLOUR_SHADOW, 0.8F));
            draw_arrow(view->target, from, to, 2, COLOUR_WHITE);
        }
        waiter = keeper;
    }
    return box_around(scene_unit_point(view, &waiter), ring_radius(waiter.radius * scene_zoom(view)));
}

static void mark_velocity(const scene *view, vec centre, float radius, vec share, float width, colour paint) {
    float length = lesser(vec_length(share), 1) * VELOCITY_POINTS;
    vec from = vec_advance(centre, vec_direction(share), radius);
    if (length > 2)
        draw_arrow(view->target, from, vec_advance(from, vec_direction(share), length), width, paint);
}

typedef struct gate_naming {
    const scene *view;
    uint32_t gate;
    colour paint;
} gate_naming;

static void name_gate(void *context, const muster_gate *gate) {
    const gate_naming *wanted = context;
    if (gate->number != wanted->gate) return;
    const scene *view = wanted->view;
    vec left = scene_point(view, gate->mouths[0][0]);
    vec right = scene_point(view, gate->mouths[0][1]);
    draw_line(view->target, left, right, 2, colour_fade(wanted->paint, 0.8F));
    labels_add(view->tags, view->faces, box_grow(box_between(left, right), UI_MARGIN), wanted->paint,
               phrase_of("gate %u", gate->number).text);
}

void mark_gate(const scene *view, uint32_t gate, colour paint) {
    visit_all_gates(view->world, name_gate, &(gate_naming){view, gate, paint});
}

// In a crowd of labels, it stands off on a leader.
static void name_unit(const scene *view, box body, colour paint, muster_unit_id unit) {
    phrase name = phrase_of("unit %u", unit.serial - 1);
    if (!labels_add(view->tags, view->faces, body, paint, name.text))
        labels_add_name(view->tags, view->faces, body, (vec){0, 1}, (box_list){&body, 1}, paint, name.text);
}

static void mark_unit(const scene *view, muster_unit_id id) {
    muster_unit_info unit;
    muster_mind mind;
    if (muster_unit_read(view->world, id, &unit) != MUSTER_OK ||
        muster_inspect_mind(view->world, id, &mind) != MUSTER_OK)
        return;
    vec centre = scene_unit_point(view, &unit);
    float radius = ring_radius(unit.radius * scene_zoom(view)) + 3;
    wait_chain chain = wait_chain_from(view->world, id);
    mark_route(view, id, &unit);
    draw_ring(view->target, centre, radius, 2, COLOUR_WHITE);
    mark_velocity(view, centre, radius, vec_scale(mind.wanted, 1 / greater(mind.top_speed, 1)), 3,
                  COLOUR_WANTED);
    mark_velocity(view, centre, radius, vec_scale(unit.velocity, 1 / greater(mind.top_speed, 1)), 1.8F,
                  COLOUR_ACTUAL);
    box last = mark_chain(view, &chain);
    name_unit(view, box_around(centre, radius), COLOUR_TEXT, id);
    if (mind.gate >= 0) mark_gate(view, (uint32_t)mind.gate, COLOUR_GATE);
    if (chain.count > 1) name_unit(view, last, COLOUR_MUTED, chain.units[chain.count - 1]);
}

void why_mark_planning(const scene *view) {
    mark_candidates(view, muster_inspect_planner(view->world).order);
}

void why_mark_map(const lab_state *lab, const scene *view) {
    if (lab->page == WHY_UNIT) why_mark_fight(view, why_subject(lab));
    uint32_t index = 0;
    if (lab->page == WHY_UNIT) mark_unit(view, why_subject(lab));
    if (lab->page == WHY_ORDER && why_order(lab, &index)) mark_order(view, index);
    if (lab->page == WHY_PLANNER) why_mark_planning(view);
}
