// Marks each doorway across itself, with its width and who fits through.
#include "game/draw/figures.h"
#include "game/editor/state.h"

#include "files/map/shapes.h"

#include <string.h>

#define NEAR_POINTS 10.0F
#define NARROW_RADII 8.0F
#define TOUCH 0.5F

enum { MOST_UNASKED = 4 };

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

static bool is_narrow(const gap *found) {
    return found->way.width <= NARROW_RADII * found->largest;
}

// The one whose middle is nearest, of those that the pointer is in. NULL if there is none.
static const gap *pointed_gap(const editor *ed) {
    vec place = camera_to_world(&ed->lens, ed->input->mouse.at);
    float near = NEAR_POINTS / ed->lens.now.zoom, least = INFINITY;
    const gap *nearest = NULL;
    for (uint32_t i = 0; i < ed->gaps.count; i++) {
        const doorway *way = &ed->gaps.items[i].way;
        if (way->is_at_edge && !is_narrow(&ed->gaps.items[i])) continue; // it is only open ground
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

// The kinds of gap, from those that matter least.
typedef enum gap_rank { GAP_CHINK, GAP_OPEN, GAP_IN_SCENERY, GAP_IN_WALL, GAP_RANK_COUNT } gap_rank;

static gap_rank rank_of(const gap *found) {
    const doorway *way = &found->way;
    if (!found->barred) return GAP_OPEN;
    if (!found->fitting && (way->length == 0 || way->width < found->smallest)) return GAP_CHINK;
    return way->length > 0 && !way->is_at_edge ? GAP_IN_WALL : GAP_IN_SCENERY;
}

static box area_of(const scene *view, const doorway *way) {
    return box_grow(box_between(scene_point(view, way->ends[0]), scene_point(view, way->ends[1])), 2);
}

static void draw_gap(const editor *ed, const scene *view, const gap *found, bool is_named, bool is_pointed) {
    const doorway *way = &found->way;
    colour paint = found->fitting ? COLOUR_WARNING : COLOUR_BAD;
    if (!found->barred) paint = COLOUR_GOOD;
    draw_dashes(view->target, scene_point(view, way->ends[0]), scene_point(view, way->ends[1]), 1.6F, 3,
                colour_fade(paint, is_named || found->barred ? 1 : 0.35F));
    if (is_named)
        labels_add(view->tags, view->faces, area_of(view, way), paint,
                   phrase_of("%.0f wide%s: %s", (double)way->width, found->is_door ? " when open" : "",
                             verdict_of(ed, found, is_pointed).text)
                       .text);
}

// Gaps that bar somebody are labelled unasked while they are few enough to leave the map in sight.
static gap_rank least_named_rank(const editor *ed, const scene *view) {
    uint32_t counts[GAP_RANK_COUNT] = {0};
    for (uint32_t i = 0; i < ed->gaps.count; i++)
        counts[rank_of(&ed->gaps.items[i])] +=
            box_overlaps(area_of(view, &ed->gaps.items[i].way), view->lens->focus);
    if (counts[GAP_IN_WALL] + counts[GAP_IN_SCENERY] <= MOST_UNASKED) return GAP_IN_SCENERY;
    return counts[GAP_IN_WALL] <= MOST_UNASKED ? GAP_IN_WALL : GAP_RANK_COUNT;
}

void editor_draw_gaps(const editor *ed, const scene *view) {
    const gap *pointed = editor_points_at_map(ed) ? pointed_gap(ed) : NULL;
    if (pointed) draw_gap(ed, view, pointed, true, true);
    gap_rank least = least_named_rank(ed, view);
    for (uint32_t i = 0; i < ed->gaps.count; i++) {
        const gap *found = &ed->gaps.items[i];
        if (found == pointed || !is_narrow(found) ||
            !box_overlaps(area_of(view, &found->way), view->lens->view))
            continue;
        bool is_named = rank_of(found) >= least || is_at_chosen_wall(ed, &found->way);
        if (is_named || rank_of(found) != GAP_CHINK) draw_gap(ed, view, found, is_named, false);
    }
}
