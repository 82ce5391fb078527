// Turns clicks on enemies, walls and rings into orders.
#include "game/contact.h"

#include "game/orders.h"
#include "game/tools/tool.h"
#include "game/view/aims.h"
#include "game/view/features.h"
#include "game/view/walls.h"

#define MOST_MARKED_TARGETS 400U
#define BADGE_RADIUS 10.0F

static const vec BADGE_OFFSET = {19, -13};

// All zeros if there is no such unit.
static muster_unit_info read_unit(const app *game, muster_unit_id id) {
    muster_unit_info unit;
    return muster_unit_read(app_world(game), id, &unit) == MUSTER_OK ? unit : (muster_unit_info){0};
}

static muster_unit_info first_chosen(const app *game) {
    return read_unit(game, game->chosen.count ? game->chosen.units[0] : (muster_unit_id){0});
}

bool is_enemy(const app *game, muster_unit_id unit) {
    return game->chosen.count > 0 && muster_unit_exists(app_world(game), unit) &&
           read_unit(game, unit).team != first_chosen(game).team;
}

// One that flies over the house is simply sent there.
muster_wall_id house_to_approach(const app *game, vec place) {
    const muster_wall_id none = {0};
    if (game->chosen.count == 0 || door_at(game->shown.play, place, 0) >= 0) return none;
    muster_wall_id wall = wall_at(game->shown.play, place, STYLES_ROOFED);
    const muster_world *world = app_world(game);
    return wall.serial && !muster_inspect_type_passes(world, first_chosen(game).type,
                                                      muster_inspect_wall_kind(world, wall))
               ? wall
               : none;
}

// ---- Targets ------------------------------------------------------------------------------------------

target_scope scope_in_use(const app *game) {
    if (game->chosen.count == 1 && game->active_tool != &APPROACH_TOOL) return SCOPE_UNIT;
    return (target_scope)game->options.steps[OPTION_SCOPE];
}

phrase scope_words(const app *game, muster_unit_id clicked) {
    muster_unit_info unit = read_unit(game, clicked);
    const char *group = session_group_name(game->shown.play, unit.tag);
    if (scope_in_use(game) == SCOPE_TEAM) return phrase_of("team %u", unit.team);
    return phrase_of("%.40s", scope_in_use(game) == SCOPE_UNIT ? "it" : *group ? group : "its group");
}

// A group may have units of several teams, as the one with no name often has.
static bool add_group(const app *game, uint32_t group, uint32_t team, selection *targets) {
    uint32_t count = 0;
    const muster_unit_id *units = session_group_units(game->shown.play, group, &count);
    for (uint32_t i = 0; i < count; i++)
        if (read_unit(game, units[i]).team == team && !selection_add(targets, units[i])) return false;
    return true;
}

void contact_aim_again(app *game, const order_terms *terms, muster_command *command, selection *targets) {
    command->verb = MUSTER_DO_APPROACH;
    command->target = terms->target;
    command->team = terms->team;
    command->wall = terms->walls[0];
    command->reach = terms->reach;
    if (terms->target != MUSTER_TARGET_UNITS) return;
    if (terms->target_count != 1 && terms->target_group)
        app_check_memory(game, add_group(game, terms->target_group - 1, terms->team, targets));
    else if (muster_unit_exists(app_world(game), terms->first_target))
        app_check_memory(game, selection_add(targets, terms->first_target));
    command->targets = targets->units;
    command->target_count = targets->count;
}

// ---- Orders -------------------------------------------------------------------------------------------

static void approach(app *game, order_terms terms, vec place) {
    muster_command command = muster_command_default(MUSTER_DO_APPROACH);
    selection targets = {0};
    terms.reach = option_value(&game->options, OPTION_REACH);
    contact_aim_again(game, &terms, &command, &targets);
    order_send_selection(game, command, place, game->shift_is_down);
    selection_free(&targets);
}

void order_approach_unit(app *game, muster_unit_id clicked) {
    muster_unit_info unit = read_unit(game, clicked);
    target_scope scope = scope_in_use(game);
    approach(game,
             (order_terms){.target = scope == SCOPE_TEAM ? MUSTER_TARGET_TEAM : MUSTER_TARGET_UNITS,
                           .team = unit.team,
                           .first_target = clicked,
                           .target_group = scope == SCOPE_GROUP ? unit.tag + 1 : 0},
             unit.position);
}

void order_approach_wall(app *game, muster_wall_id wall, vec place) {
    approach(game, (order_terms){.target = MUSTER_TARGET_WALL, .walls = {wall}}, place);
}

void order_shuttle(app *game, vec place) {
    muster_command command = muster_command_default(MUSTER_DO_SHUTTLE);
    command.walls = game->options.stops;
    command.wall_count = game->options.stop_count;
    command.reach = option_value(&game->options, OPTION_REACH);
    command.seconds = option_value(&game->options, OPTION_PAUSE);
    order_send_selection(game, command, place, false);
}

void order_within(app *game, vec place, float within) {
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.within = within;
    command.then = (muster_then)game->options.steps[OPTION_THEN];
    order_send_selection(game, command, place, game->shift_is_down);
}

// ---- Offers -------------------------------------------------------------------------------------------

static void draw_badge(const app *game, const scene *view) {
    vec centre = vec_add(game->mouse.at, BADGE_OFFSET);
    draw_disc(view->target, centre, BADGE_RADIUS, colour_fade(COLOUR_VOID, 0.9F));
    draw_ring(view->target, centre, BADGE_RADIUS, 1, COLOUR_APPROACH);
    draw_icon(view->target, centre, ICON_APPROACH, COLOUR_APPROACH);
}

void draw_unit_offer(const app *game, const scene *view, muster_unit_id clicked) {
    muster_unit_info unit = read_unit(game, clicked);
    target_scope scope = scope_in_use(game);
    const muster_bodies *bodies = &view->bodies;
    for (uint32_t row = 0, marked = 0;
         scope != SCOPE_UNIT && row < bodies->count && marked < MOST_MARKED_TARGETS; row++) {
        if (!bodies->id[row].serial || bodies->team[row] != unit.team ||
            (scope == SCOPE_GROUP && bodies->tag[row] != unit.tag))
            continue;
        vec point = scene_body_point(view, row);
        if (!scene_shows(view, point, 0) || selection_has(view->chosen, bodies->id[row])) continue;
        draw_ring(view->target, point, bodies->radius[row] * scene_zoom(view) + 1.5F, 1.5F,
                  colour_fade(COLOUR_APPROACH, 0.9F));
        marked++;
    }
    draw_target_mark(view, &unit, COLOUR_APPROACH);
    draw_badge(game, view);
}

void draw_wall_offer(const app *game, const scene *view, muster_wall_id wall, const char *how) {
    box bounds = box_intersect(draw_wall_mark(view, wall, COLOUR_APPROACH, 0.22F), view->lens->view);
    phrase words = phrase_of("%s to approach %s", how, wall_name(view->play, wall).text);
    if (!labels_add(view->tags, view->faces, bounds, COLOUR_APPROACH, words.text))
        labels_add(view->tags, view->faces, box_around(game->mouse.at, 3 * BADGE_RADIUS), COLOUR_APPROACH,
                   words.text);
    draw_badge(game, view);
}

// ---- Options ------------------------------------------------------------------------------------------

int option_count_here(const app *game, option_id id) {
    return id == OPTION_WALL_KIND ? (int)game->shown.plan->map.kind_names.count + 1 : option_step_count(id);
}

const char *option_label(const app *game, option_id id, int step) {
    return id == OPTION_WALL_KIND ? map_kind_name(&game->shown.plan->map, (uint32_t)step)
                                  : OPTIONS[id].steps[step].label;
}

// The speed is the selection's own, and a script may have set one between two steps.
int option_present(const app *game, option_id id) {
    int count = option_count_here(game, id), nearest = 0;
    if (id != OPTION_SPEED) return game->options.steps[id] < count ? game->options.steps[id] : 0;
    float factor = first_chosen(game).speed_factor;
    const option_step *steps = OPTIONS[id].steps;
    for (int step = 1; step < count; step++)
        if (fabsf(steps[step].value - factor) < fabsf(steps[nearest].value - factor)) nearest = step;
    return nearest;
}

void option_choose(app *game, int choice) {
    option_id id = (option_id)(choice % OPTION_COUNT);
    int step = choice / OPTION_COUNT;
    if (choice < 0 || step >= option_count_here(game, id)) return;
    game->options.steps[id] = step;
    app_log(game, "option %s %s", OPTIONS[id].name, option_label(game, id, step));
    if (id != OPTION_SPEED) return;
    muster_command command = muster_command_default(MUSTER_DO_SET_SPEED);
    command.value = round((double)option_value(&game->options, id) * 100) / 100; // as a file would have it
    order_selection(game, command);
}
