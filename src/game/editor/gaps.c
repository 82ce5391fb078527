// The gates of the draft's map, each with its width and the types that fit through it.
#include "game/draw/figures.h"
#include "game/editor/state.h"

#include <string.h>

#define LEAST_GAP_POINTS 5.0F
#define NEAR_POINTS 12.0F
#define WIDEST_NAMED_RADII 8.0F

enum { MOST_GAPS = 200, MOST_NAMED_TYPES = 8 };

typedef struct survey {
    const editor *ed;
    const scene *view;
    uint32_t seen[MOST_GAPS];
    int count;
} survey;

typedef struct verdict {
    phrase fitting, barred;
    float largest;
} verdict;

static verdict judge_gap(const editor *ed, const muster_gate *gate) {
    verdict found = {0};
    vec middle = vec_between(gate->mouths[0][0], gate->mouths[0][1], 0.5F);
    middle = vec_between(middle, vec_between(gate->mouths[1][0], gate->mouths[1][1], 0.5F), 0.5F);
    for (uint32_t row = 0; row <= ed->work.plan->type_names.count && row < MOST_NAMED_TYPES; row++) {
        preview_body body;
        if (!preview_type(ed->work.plan, row, &body) ||
            preview_is_apart(&ed->model, &ed->work.plan->map, &body, middle))
            continue;
        phrase *list = preview_fits(&ed->model, gate, &body) ? &found.fitting : &found.barred;
        *list = phrase_of("%s%s%s", list->text, list->text[0] ? ", " : "", body.name);
        found.largest = greater(found.largest, body.radius);
    }
    return found;
}

// A gap that every type fits through is quiet, but for those at the pointer or beside the selected wall.
static bool is_of_interest(const editor *ed, box area, bool is_narrow) {
    bool has_wall = ed->chosen_count == 1 && ed->chosen[0].kind == ITEM_WALL;
    muster_shape wall = has_wall ? item_shape(editor_sheet(ed), ed->chosen[0]) : (muster_shape){0};
    area = box_grow(area, NEAR_POINTS);
    return box_contains(area, ed->input->mouse.at) ||
           (has_wall && is_narrow &&
            box_overlaps(area, camera_box_to_screen(&ed->lens, shape_bounds(&wall))));
}

static void draw_gap(void *context, const muster_gate *gate) {
    survey *job = context;
    const scene *view = job->view;
    if (job->count == MOST_GAPS || gate->dead_end || gate->width * scene_zoom(view) < LEAST_GAP_POINTS)
        return;
    for (int i = 0; i < job->count; i++)
        if (job->seen[i] == gate->number) return;
    job->seen[job->count++] = gate->number;
    verdict found = judge_gap(job->ed, gate);
    if (found.largest == 0) return;
    vec ends[4];
    box area = box_around(scene_point(view, gate->mouths[0][0]), 0);
    for (int i = 0; i < COUNT_OF(ends); i++) {
        ends[i] = scene_point(view, gate->mouths[i / 2][i % 2]);
        area = box_include(area, ends[i]);
    }
    bool is_narrow = gate->width <= WIDEST_NAMED_RADII * found.largest;
    bool is_named = found.barred.text[0] || is_of_interest(job->ed, area, is_narrow);
    colour paint = found.fitting.text[0] ? COLOUR_WARNING : COLOUR_BAD;
    if (!found.barred.text[0]) paint = COLOUR_GOOD;
    for (int i = 0; i < COUNT_OF(ends) && (is_named || is_narrow); i += 2)
        draw_dashes(view->target, ends[i], ends[i + 1], 1.6F, 3, colour_fade(paint, is_named ? 1 : 0.45F));
    if (!is_named) return;
    // A label is short, so it names the shorter list.
    phrase words = strlen(found.barred.text) <= strlen(found.fitting.text)
                       ? phrase_of("all but %s", found.barred.text)
                       : phrase_of("only %s", found.fitting.text);
    if (!found.fitting.text[0] || !found.barred.text[0])
        words = phrase_of("%s", found.barred.text[0] ? "none fits" : "all fit");
    labels_add(view->tags, view->faces, box_grow(area, 2), paint,
               phrase_of("%.0f wide: %s", (double)gate->width, words.text).text);
}

void editor_draw_gaps(const editor *ed, const scene *view) {
    box seen = camera_box_to_world(view->lens, view->lens->view);
    survey job = {ed, view, .count = 0};
    for (uint32_t size = 0; size < muster_inspect_size_count(view->world); size++)
        muster_inspect_gates(view->world, size, box_corner(seen), box_far_corner(seen), draw_gap, &job);
}
