// Marks each doorway across itself, with its width and who fits through.
#include "game/draw/figures.h"
#include "game/editor/state.h"

#include "files/map/shapes.h"

#include <string.h>

#define LEAST_GAP_POINTS 4.0F
#define NEAR_POINTS 10.0F
#define NARROW_RADII 8.0F
#define TOUCH 0.5F

static phrase names_of(const editor *ed, unsigned rows) {
    phrase names = {{0}};
    preview_body body;
    for (uint32_t row = 0; row < MOST_NAMED_TYPES; row++)
        if (rows >> row & 1U && preview_type(ed->work.plan, row, &body))
            names = phrase_of("%s%s%s", names.text, names.text[0] ? ", " : "", body.name);
    return names;
}

// Away from the pointer a label is short, and names the shorter list.
static phrase verdict_of(const editor *ed, const gap *found, bool is_pointed) {
    if (!found->fitting || !found->barred) return phrase_of("%s", found->barred ? "none fits" : "all fit");
    phrase fitting = names_of(ed, found->fitting), barred = names_of(ed, found->barred);
    if (is_pointed) return phrase_of("%s, but not %s", fitting.text, barred.text);
    return strlen(barred.text) <= strlen(fitting.text) ? phrase_of("all but %s", barred.text)
                                                       : phrase_of("only %s", fitting.text);
}

// The one whose middle is nearest, of those that the pointer is in. NULL if there is none.
static const gap *pointed_gap(const editor *ed) {
    vec place = camera_to_world(&ed->lens, ed->input->mouse.at);
    float near = NEAR_POINTS / ed->lens.now.zoom, least = INFINITY;
    const gap *nearest = NULL;
    for (uint32_t i = 0; i < ed->gaps.count; i++) {
        const doorway *way = &ed->gaps.items[i].way;
        vec across = vec_direction(vec_subtract(way->ends[1], way->ends[0]));
        vec offset = vec_subtract(place, vec_between(way->ends[0], way->ends[1], 0.5F));
        if (fabsf(vec_dot(offset, across)) > way->width / 2 + near ||
            fabsf(vec_dot(offset, vec_right(across))) > way->length / 2 + near || vec_length(offset) >= least)
            continue;
        least = vec_length(offset);
        nearest = &ed->gaps.items[i];
    }
    return nearest;
}

static bool is_at_chosen_wall(const editor *ed, const doorway *way) {
    if (ed->chosen_count != 1 || ed->chosen[0].kind != ITEM_WALL) return false;
    muster_shape wall = item_shape(editor_sheet(ed), ed->chosen[0]);
    return lesser(shape_distance(&wall, way->ends[0]), shape_distance(&wall, way->ends[1])) < TOUCH;
}

// A gap that all fit through is quiet, and so is a chink that nobody would take for a way.
static void draw_gap(const editor *ed, const scene *view, const gap *found, bool is_pointed) {
    const doorway *way = &found->way;
    vec ends[2] = {scene_point(view, way->ends[0]), scene_point(view, way->ends[1])};
    box area = box_grow(box_between(ends[0], ends[1]), 2);
    bool is_narrow = way->width <= NARROW_RADII * found->largest;
    bool is_chink = !found->fitting && (way->length == 0 || way->width < found->smallest);
    bool is_named = is_pointed || (is_narrow && is_at_chosen_wall(ed, way)) ||
                    (found->barred && !is_chink && way->width * scene_zoom(view) >= LEAST_GAP_POINTS);
    if (!box_overlaps(area, view->lens->view) || (!is_named && (!is_narrow || is_chink))) return;
    colour paint = found->fitting ? COLOUR_WARNING : COLOUR_BAD;
    if (!found->barred) paint = COLOUR_GOOD;
    draw_dashes(view->target, ends[0], ends[1], 1.6F, 3, colour_fade(paint, is_named ? 1 : 0.45F));
    if (is_named)
        labels_add(view->tags, view->faces, area, paint,
                   phrase_of("%.0f wide%s: %s", (double)way->width, found->is_door ? " when open" : "",
                             verdict_of(ed, found, is_pointed).text)
                       .text);
}

void editor_draw_gaps(const editor *ed, const scene *view) {
    const gap *pointed = editor_points_at_map(ed) ? pointed_gap(ed) : NULL;
    if (pointed) draw_gap(ed, view, pointed, true);
    for (uint32_t i = 0; i < ed->gaps.count; i++)
        if (&ed->gaps.items[i] != pointed) draw_gap(ed, view, &ed->gaps.items[i], false);
}
