// Ribbons: the ground that each crowd is expected to cover, its middle line, and the lanes of selected units.
#include "game/view/scene.h"

#define FILL_OPACITY 0.17F
#define EDGE_OPACITY 0.6F
#define FADE_RADII 10.0F
#define LEAST_FADE_POINTS 18.0F
#define FADE_STEP_POINTS 3.0F
#define MOST_FADE_STEPS 32.0F
#define DASH 7.0F
#define DASHES_TO_A_CHEVRON 6
#define CHEVRON 5.0F
#define LEAST_MIDDLE_POINTS 9.0F    // a narrower band has no room for a line
#define LEAST_LABELLED_POINTS 70.0F // of length
#define LABEL_MARGIN 16.0F
#define LANE_SPACING 22.0F    // points of a crowd's width for each lane that is drawn
#define MOST_FILLED_SCREENS 3 // past this, ribbons lie so thick that their edges say more

enum { MOST_RIBBONS = 192, MOST_LABELLED = 16, MOST_LANES = 12, MOST_LANE_POINTS = 256 };

typedef struct band {
    const scene *view;
    const muster_ribbon *ribbon;
    colour paint;
    int64_t *pixels_left; // to fill, shared by all ribbons
    float fade;           // the length over which each end fades
    muster_section last;
    bool has_begun;
    vec label_spot;
    float label_width; // of the band there; infinite until a spot is found
} band;

// A crowd's first branch has its colour, and the others are tinted away from that.
static colour branch_colour(const scene *view, const muster_ribbon *ribbon) {
    static const colour TINTS[] = {0xFF5CF2B0U, 0xFFFF8AD8U, 0xFFFFE27AU, 0xFFB9A0FFU};
    muster_unit_info unit = {0};
    (void)muster_unit_read(view->world, ribbon->walker, &unit); // it was there a moment ago
    colour own = scene_colour(view, unit.team, unit.tag);
    return ribbon->branch == 0 ? own : colour_mix(own, TINTS[(ribbon->branch - 1) % COUNT_OF(TINTS)], 0.7F);
}

// On the screen, but for `to_go`.
static muster_section section_at(const scene *view, const muster_section *from, const muster_section *to,
                                 float to_go) {
    float share = saturate((from->to_go - to_go) / (from->to_go - to->to_go));
    return (muster_section){scene_point(view, vec_between(from->middle, to->middle, share)),
                            {scene_point(view, vec_between(from->edges[0], to->edges[0], share)),
                             scene_point(view, vec_between(from->edges[1], to->edges[1], share))},
                            to_go};
}

static void draw_chevron(canvas *target, vec tip, vec way, colour paint) {
    vec back = vec_advance(tip, way, -CHEVRON);
    for (int side = -1; side <= 1; side += 2)
        draw_stroke(target, tip, vec_advance(back, vec_right(way), (float)side * CHEVRON), 1.7F, paint);
}

// Dashes are counted from the ribbon's end, so that they stand still and run on from piece to piece.
static void draw_middle(const band *job, const muster_section *from, const muster_section *to, colour paint) {
    float zoom = scene_zoom(job->view);
    float start = from->to_go * zoom;
    float end = to->to_go * zoom;
    vec way = vec_direction(vec_subtract(to->middle, from->middle));
    for (int dash = floor_int(end / (2 * DASH)); (float)dash * 2 * DASH < start; dash++) {
        float tip = (float)dash * 2 * DASH;
        vec head = vec_advance(from->middle, way, start - greater(tip, end));
        if (dash % DASHES_TO_A_CHEVRON == 0) {
            if (tip >= end) draw_chevron(job->view->target, head, way, paint);
        } else if (tip + DASH > end) {
            draw_line(job->view->target, vec_advance(from->middle, way, greater(start - tip - DASH, 0)), head,
                      1.3F, paint);
        }
    }
}

static void draw_piece(const band *job, const muster_section *from, const muster_section *to, float opacity) {
    canvas *target = job->view->target;
    if (*job->pixels_left > 0) {
        colour fill = colour_fade(job->paint, FILL_OPACITY * opacity);
        *job->pixels_left -= draw_facet(target, from->edges[0], from->edges[1], to->edges[0], fill) +
                             draw_facet(target, from->edges[1], to->edges[1], to->edges[0], fill);
    }
    for (int side = 0; side < 2; side++)
        draw_line(target, from->edges[side], to->edges[side], 1.2F,
                  colour_fade(job->paint, EDGE_OPACITY * opacity));
    if (vec_distance(to->edges[0], to->edges[1]) >= LEAST_MIDDLE_POINTS)
        draw_middle(job, from, to, colour_fade(colour_mix(job->paint, COLOUR_WHITE, 0.4F), 0.8F * opacity));
}

// Branches lie furthest apart where they are narrowest, as at their gates, so that is where labels go.
static void offer_label_spot(band *job, const muster_section *at) {
    float width = vec_distance(at->edges[0], at->edges[1]);
    if (at->to_go > job->ribbon->front || width > job->label_width + 1 ||
        !box_contains(box_grow(job->view->lens->focus, -LABEL_MARGIN), at->middle))
        return;
    job->label_spot = at->middle;
    job->label_width = lesser(width, job->label_width);
}

static void label_branch(const band *job) {
    const scene *view = job->view;
    const muster_ribbon *ribbon = job->ribbon;
    if (ribbon->branch_count < 2 || isinf(job->label_width) ||
        ribbon->rear * scene_zoom(view) < LEAST_LABELLED_POINTS)
        return;
    labels_add(view->tags, view->faces,
               box_around(job->label_spot, lesser(job->label_width / 2, LABEL_MARGIN)), job->paint,
               phrase_of("branch %u of %u  ·  %s", ribbon->branch + 1, ribbon->branch_count,
                         phrase_count(ribbon->walkers).text)
                   .text);
}

// It is cut into short pieces only where it fades: in behind the last walker, and out at the end, where the
// walkers make for their own places.
static void draw_stretch(band *job, const muster_section *from, const muster_section *to) {
    const scene *view = job->view;
    float rear = job->ribbon->rear;
    float fade = job->fade;
    float step = fade / clamp(fade * scene_zoom(view) / FADE_STEP_POINTS, 1, MOST_FADE_STEPS);
    muster_section last = section_at(view, from, to, lesser(from->to_go, rear + fade));
    while (last.to_go > to->to_go) {
        bool fades = last.to_go > rear || last.to_go <= fade;
        float end = greater(fades ? last.to_go - step : fade, to->to_go);
        if (end >= last.to_go) end = to->to_go; // the step was lost in rounding
        muster_section next = section_at(view, from, to, end);
        float middle = (last.to_go + end) / 2;
        draw_piece(job, &last, &next, saturate(lesser(rear + fade - middle, middle) / fade));
        last = next;
    }
    offer_label_spot(job, &last);
}

static box bounds_of(const muster_section *section) {
    return box_include(box_between(section->edges[0], section->edges[1]), section->middle);
}

static void draw_section(void *context, const muster_section *section) {
    band *job = context;
    const scene *view = job->view;
    if (job->has_begun && section->to_go >= job->last.to_go) return;
    box bounds = box_union(bounds_of(&job->last), bounds_of(section));
    if (job->has_begun && section->to_go < job->ribbon->rear + job->fade &&
        box_overlaps(box_grow(camera_box_to_screen(view->lens, bounds), CHEVRON), view->lens->view))
        draw_stretch(job, &job->last, section);
    job->last = *section;
    job->has_begun = true;
}

void draw_ribbons(const scene *view) {
    muster_ribbon ribbons[MOST_RIBBONS];
    box seen = camera_box_to_world(view->lens, view->lens->view);
    uint32_t count =
        muster_inspect_ribbons(view->world, box_corner(seen), box_far_corner(seen), ribbons, MOST_RIBBONS);
    int64_t pixels_left = (int64_t)MOST_FILLED_SCREENS * view->target->width * view->target->height;
    for (const muster_ribbon *ribbon = ribbons; ribbon < ribbons + count; ribbon++) {
        band job = {view,
                    ribbon,
                    branch_colour(view, ribbon),
                    &pixels_left,
                    .fade = greater(FADE_RADII * ribbon->radius, LEAST_FADE_POINTS / scene_zoom(view)),
                    .label_width = INFINITY};
        muster_inspect_sections(view->world, ribbon->number, draw_section, &job);
        if (count <= MOST_LABELLED) label_branch(&job);
    }
}

static void draw_lane(const scene *view, muster_unit_id id, float opacity) {
    muster_unit_info unit;
    muster_lane lane;
    if (!muster_inspect_lane(view->world, id, &lane) || lane.is_in_ranks ||
        muster_unit_read(view->world, id, &unit) != MUSTER_OK)
        return;
    vec places[MOST_LANE_POINTS];
    uint32_t count = muster_route_read(view->world, id, places, MOST_LANE_POINTS);
    vec from = scene_unit_point(view, &unit);
    for (uint32_t i = 1; i < count; i++) {
        vec to = scene_point(view, places[i]);
        draw_line(view->target, from, to, 1 + opacity, colour_fade(COLOUR_LANE, opacity));
        from = to;
    }
    draw_disc(view->target, from, 1.5F + 2 * opacity, colour_fade(COLOUR_LANE, opacity));
}

// Of a large selection, a few lanes stand for the rest: no more than leave the ribbon to be seen.
void draw_lanes(const scene *view) {
    const float crowd_width_in_radii = 1.6F; // for the root of its count
    uint32_t count = view->chosen->count;
    float width =
        crowd_width_in_radii * sqrtf((float)count) * scene_chosen_unit(view).radius * scene_zoom(view);
    uint32_t most = (uint32_t)clamp(width / LANE_SPACING, 1, MOST_LANES);
    float opacity = greater(1 / sqrtf((float)most), 0.4F);
    for (uint32_t i = 0; i < count; i += (count - 1) / most + 1)
        draw_lane(view, view->chosen->units[i], opacity);
}
