// The draft's goal regions and hazards on the map.
#include "game/editor/level.h"
#include "game/view/features.h"

enum { MOST_RANGES = 200 };

static phrase groups_text(const scenario *plan, const goal_names *groups) {
    if (groups->count == 0) return phrase_of("%s", "");
    const char *first = plan->groups.names[groups->items[0]];
    return groups->count == 1 ? phrase_of("%s", first)
                              : phrase_of("%s and %u more", first, groups->count - 1);
}

phrase level_goal_text(const scenario *plan, const goal_region *region) {
    phrase who = groups_text(plan, &region->groups);
    if (region->count)
        who = phrase_of("%u %s", region->count,
                        who.text[0]          ? who.text
                        : region->count == 1 ? "unit"
                                             : "units");
    return phrase_of("%s%s%s%s", region->name[0] ? region->name : "Goal", who.text[0] ? "  ·  " : "",
                     who.text, region->must_be_clear ? "  ·  clear" : "");
}

phrase level_hazard_text(const scenario *plan, const goal_hazard *hazard) {
    if (!hazard->groups.given) return phrase_of("%s", hazard->name[0] ? hazard->name : "Keep out");
    return phrase_of("Within %g of %s", (double)hazard->range,
                     hazard->name[0] ? hazard->name : groups_text(plan, &hazard->groups).text);
}

static void add_label(const scene *view, box bounds, colour paint, const char *text) {
    box shown = box_intersect(bounds, view->lens->focus);
    if (box_overlaps(bounds, view->lens->view) && !labels_add(view->tags, view->faces, bounds, paint, text))
        labels_add(view->tags, view->faces, box_around(box_centre(shown), 0), paint, text);
}

// The regions of the step that is being edited are bright.
static void draw_goal(const editor *ed, const scene *view, step_goal goal) {
    const scenario *plan = ed->work.plan;
    bool is_present = goal.step == ed->step;
    draw_tint(view, &goal.region->shape,
              &(fill_style){.ground = colour_fade(COLOUR_GOOD, is_present ? 0.16F : 0.05F)});
    box bounds = draw_outline(view, &goal.region->shape, is_present ? 2 : 1.2F, is_present ? 0 : 5,
                              colour_fade(COLOUR_GOOD, is_present ? 0.9F : 0.6F));
    phrase words = level_goal_text(plan, goal.region);
    if (plan->goals.step_count > 1) words = phrase_of("%u. %s", goal.step + 1, words.text);
    add_label(view, bounds, is_present ? COLOUR_GOOD : COLOUR_MUTED, words.text);
}

static void draw_ranges(const scene *view, const scenario *plan, const goal_hazard *hazard) {
    float radius = hazard->range * scene_zoom(view);
    uint32_t drawn = 0;
    for (uint32_t b = 0; b < plan->block_count; b++) {
        const muster_block *block = &plan->blocks[b];
        if (!goal_names_have(&hazard->groups, block->tag)) continue;
        block_grid grid = block_grid_of(plan, block);
        for (uint32_t i = 0; i < block->count && drawn < MOST_RANGES; i++, drawn++) {
            vec centre = scene_point(view, block_grid_place(&grid, i));
            draw_disc(view->target, centre, radius, colour_fade(COLOUR_BAD, 0.05F));
            draw_ring(view->target, centre, radius, 1, colour_fade(COLOUR_BAD, 0.4F));
        }
    }
}

static void draw_hazard(const scene *view, const scenario *plan, const goal_hazard *hazard) {
    muster_shape shape = hazard_shape(plan, hazard);
    if (hazard->groups.given)
        draw_ranges(view, plan, hazard);
    else
        draw_tint(view, &shape,
                  &(fill_style){colour_fade(COLOUR_BAD, 0.08F), colour_fade(COLOUR_BAD, 0.14F),
                                .marks = PATTERN_STRIPES});
    add_label(view, draw_outline(view, &shape, 1.4F, 0, colour_fade(COLOUR_BAD, 0.8F)), COLOUR_BAD,
              level_hazard_text(plan, hazard).text);
}

void editor_draw_level(const editor *ed, const scene *view) {
    const scenario_goals *goals = &ed->work.plan->goals;
    for (uint32_t step = 0; step < goals->step_count; step++)
        for (uint32_t i = 0; i < goals->steps[step].region_count; i++)
            draw_goal(ed, view, (step_goal){step, &goals->steps[step].regions[i]});
    for (uint32_t i = 0; i < goals->hazard_count; i++) draw_hazard(view, ed->work.plan, &goals->hazards[i]);
}
