// A level's goals on the map: where to go, and what to keep clear of.
#include "play/goals.h"
#include "game/view/aims.h"
#include "game/view/features.h"

#define MOST_COUNTDOWNS 16U
#define MOST_WATCHERS 200U

static void draw_region(const scene *view, const goal_region *region, bool is_present) {
    uint32_t needed = 0;
    uint32_t count = goals_region_count(view->play, region, &needed);
    colour paint = count >= needed && is_present ? COLOUR_GOOD : COLOUR_ACCENT;
    if (is_present) draw_tint(view, &region->shape, &(fill_style){.ground = colour_fade(paint, 0.11F)});
    box bounds = draw_outline(view, &region->shape, is_present ? 2 : 1, is_present ? 0 : 5,
                              colour_fade(paint, is_present ? 0.9F : 0.45F));
    const char *name = region->name[0] ? region->name : "Goal";
    const char *group =
        region->groups.count == 1 ? session_group_name(view->play, region->groups.items[0]) : "";
    phrase words =
        is_present ? phrase_of("%s  ·  %u of %u %s", name, count, needed, group)
                   : phrase_of("%s%s", session_scenario(view->play)->goals.is_scored ? "later: " : "", name);
    labels_add(view->tags, view->faces, bounds, is_present ? paint : COLOUR_MUTED, words.text);
}

static void draw_lost_region(const scene *view, const goal_region *region) {
    draw_tint(view, &region->shape, &(fill_style){.ground = colour_fade(COLOUR_BAD, 0.3F)});
    labels_add(
        view->tags, view->faces, draw_outline(view, &region->shape, 3, 0, COLOUR_BAD), COLOUR_BAD,
        phrase_of("%s  ·  %s", region->name[0] ? region->name : "Goal", goals_loss_title(view->play)).text);
}

static void draw_hazard(const scene *view, const goal_hazard *hazard) {
    if (!hazard->groups.given) {
        box bounds = draw_tint(view, &hazard->shape,
                               &(fill_style){colour_fade(COLOUR_BAD, 0.07F), colour_fade(COLOUR_BAD, 0.1F),
                                             colour_fade(COLOUR_BAD, 0.6F), PATTERN_STRIPES});
        labels_add(view->tags, view->faces, bounds, COLOUR_BAD, hazard->name[0] ? hazard->name : "Keep out");
        return;
    }
    float radius = hazard->range * scene_zoom(view);
    for (uint32_t row = 0, drawn = 0; row < view->bodies.count && drawn < MOST_WATCHERS; row++) {
        if (!view->bodies.id[row].serial || !goal_names_have(&hazard->groups, view->bodies.tag[row]))
            continue;
        draw_disc(view->target, scene_body_point(view, row), radius, colour_fade(COLOUR_BAD, 0.07F));
        draw_ring(view->target, scene_body_point(view, row), radius, 1, colour_fade(COLOUR_BAD, 0.45F));
        drawn++;
    }
}

static void draw_countdown(const scene *view, const scenario_event *event) {
    bool shuts = event->command.verb == MUSTER_DO_ADD_WALL;
    const muster_shape *shape = &event->command.shape;
    if (!shuts || !event->has_shape) {
        session_door door = event->door ? session_door_read(view->play, event->door - 1) : (session_door){0};
        if (door.shape_count == 0) return;
        shape = &door.shapes[0];
    }
    colour paint = shuts ? COLOUR_WARNING : COLOUR_GOOD;
    float seconds = (float)(event->tick - muster_tick(view->world)) / MUSTER_TICKS_PER_SECOND;
    labels_add(view->tags, view->faces, draw_outline(view, shape, 1.3F, 4, colour_fade(paint, 0.8F)), paint,
               phrase_of("%s in %d s", shuts ? "shuts" : "opens", ceil_int(seconds)).text);
}

// The next change of each wall that the script will add or take away, so that none comes as a trick.
static void draw_countdowns(const scene *view) {
    const scenario *plan = session_scenario(view->play);
    uint32_t doors[MOST_COUNTDOWNS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->event_count && count < MOST_COUNTDOWNS; i++) {
        const scenario_event *event = &plan->script[i];
        bool is_next =
            event->tick >= muster_tick(view->world) &&
            (event->command.verb == MUSTER_DO_ADD_WALL || event->command.verb == MUSTER_DO_REMOVE_WALL);
        for (uint32_t j = 0; j < count && event->door; j++) is_next &= doors[j] != event->door;
        if (!is_next) continue;
        doors[count++] = event->door;
        draw_countdown(view, event);
    }
}

void draw_goals(const scene *view) {
    const scenario_goals *goals = &session_scenario(view->play)->goals;
    if (!goals->given) return;
    goal_standing standing = goals_read(view->play);
    for (uint32_t i = 0; i < goals->hazard_count; i++) draw_hazard(view, &goals->hazards[i]);
    uint32_t present = standing.step < goals->step_count ? standing.step : goals->step_count - 1;
    // A challenge is planned as a whole. A lesson shows only the next ground that it speaks of.
    uint32_t last = goals->is_scored ? goals->step_count - 1 : present;
    while (last + 1 < goals->step_count && goals->steps[last].region_count == 0) last++;
    const goal_region *lost = goals_lost_region(view->play);
    if (lost) draw_lost_region(view, lost);
    for (uint32_t i = present; i <= last; i++)
        for (uint32_t j = 0; j < goals->steps[i].region_count; j++)
            if (&goals->steps[i].regions[j] != lost)
                draw_region(view, &goals->steps[i].regions[j], i == present);
    draw_countdowns(view);
    muster_unit_info unit;
    if (standing.outcome == GOALS_CAUGHT &&
        muster_unit_read(view->world, standing.caught, &unit) == MUSTER_OK)
        draw_target_mark(view, &unit, COLOUR_BAD);
}
