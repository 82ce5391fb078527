// Gates: where they are, which way each is serving, who queues there and how fast they pass.
#include "game/view/scene.h"

#define LEAST_IDLE_POINTS 6.0F // an idle gate that looks narrower than this is left out
#define LEAST_ARROW_POINTS 20.0F
#define MOST_ARROW_POINTS 44.0F
#define DASH 4.0F

static vec mouth_middle(vec ends[2]) {
    return vec_between(ends[0], ends[1], 0.5F);
}

static void draw_way(const scene *view, vec middle, vec inward, float length) {
    vec from = vec_advance(middle, inward, -length / 2);
    vec to = vec_advance(middle, inward, length / 2);
    draw_arrow(view->target, vec_advance(from, inward, -1), vec_advance(to, inward, 4), 5, COLOUR_SHADOW);
    draw_arrow(view->target, from, to, 3, COLOUR_GOOD);
}

static void draw_side(const scene *view, const muster_gate *gate, int side, vec ends[2]) {
    if (gate->bound[side] == 0) return;
    vec inward = gate->inward[side];
    float width = gate->width * scene_zoom(view);
    float length = clamp(width, LEAST_ARROW_POINTS, MOST_ARROW_POINTS);
    vec middle = mouth_middle(ends);
    if (gate->sharing == MUSTER_SHARING_TURNS && gate->serving != side) {
        vec before = vec_scale(inward, -length * 0.8F);
        draw_line(view->target, vec_add(ends[0], before), vec_add(ends[1], before), 4, COLOUR_BAD);
        return;
    }
    if (gate->sharing == MUSTER_SHARING_LANES) middle = vec_advance(middle, vec_right(inward), width / 4);
    draw_way(view, middle, inward, length);
}

static void label_gate(const scene *view, const muster_gate *gate, vec mouths[2][2]) {
    box area = box_include(box_include(box_between(mouths[0][0], mouths[0][1]), mouths[1][0]), mouths[1][1]);
    if (gate->link >= 0) { // its queue is at one end, which may be far from the middle
        int side = gate->bound[1] > gate->bound[0];
        area = box_between(mouths[side][0], mouths[side][1]);
    }
    phrase queued = phrase_count(gate->queued[0] + gate->queued[1]);
    if (gate->queued[0] > 0 && gate->queued[1] > 0)
        queued = phrase_of("%s + %s", phrase_count(gate->queued[0]).text, phrase_count(gate->queued[1]).text);
    labels_add(view->tags, view->faces, box_grow(area, LEAST_ARROW_POINTS / 2), COLOUR_GATE,
               phrase_of("%s queued  ·  %.1f/s", queued.text, (double)gate->flow).text);
}

static void draw_gate(void *context, const muster_gate *gate) {
    const scene *view = context;
    bool is_busy = gate->bound[0] + gate->bound[1] > 0;
    if (!is_busy && gate->width * scene_zoom(view) < LEAST_IDLE_POINTS) return;
    vec mouths[2][2];
    for (int side = 0; side < 2; side++)
        for (int end = 0; end < 2; end++) mouths[side][end] = scene_point(view, gate->mouths[side][end]);
    colour paint = colour_fade(gate->link >= 0 ? COLOUR_LINK : COLOUR_GATE, is_busy ? 1 : 0.5F);
    for (int side = 0; side < (gate->length > 0 ? 2 : 1); side++) {
        draw_dashes(view->target, mouths[side][0], mouths[side][1], is_busy ? 2 : 1.2F, DASH, paint);
        for (int end = 0; end < 2; end++)
            draw_disc(view->target, mouths[side][end], is_busy ? 3.5F : 2, paint);
    }
    for (int side = 0; side < 2; side++) draw_side(view, gate, side, mouths[side]);
    if (gate->queued[0] + gate->queued[1] > 0 || (is_busy && gate->flow > 0)) label_gate(view, gate, mouths);
}

void draw_gates(const scene *view) {
    if (muster_inspect_size_count(view->world) == 0) return;
    box seen = camera_box_to_world(view->lens, view->lens->view);
    scene context = *view;
    muster_inspect_gates(view->world, scene_size_class(view), box_corner(seen), box_far_corner(seen),
                         draw_gate, &context);
}
