// The palette of types and counts, and the click that puts a new squad on the map.
#include "game/actions.h"
#include "game/orders.h"
#include "game/split.h"
#include "game/tools/tool.h"
#include "game/view/marks.h"

#include <string.h>

#define ROW_HEIGHT 42.0F
#define HEADING_HEIGHT 24.0F
#define GAP 5.0F
#define COUNTS_IN_ROW 4
#define TEAMS 4
#define SPACING_BEYOND_BODIES 10.0F
#define MOST_GHOSTS 1000U

// Offered on every map, unless the scenario has a type of the same name.
static const palette_type STOCK[] = {
    {"scout", .def = {.radius = 8, .speed = 170, .acceleration = 900, .echelon = -1}},
    {"heavy", .def = {.radius = 16, .speed = 70, .acceleration = 300, .priority = 1, .echelon = 1}},
    {"giant", .def = {.radius = 30, .speed = 50, .acceleration = 150, .priority = 2, .echelon = 4}},
    {"infantry", .def = {.radius = 10, .speed = 100, .acceleration = 600, .looseness = 0.5F}},
    {"truck", .def = {.radius = 16, .speed = 130, .acceleration = 220, .turn_rate = 120, .echelon = 3}},
    {"tank",
     .def = {.radius = 22, .speed = 75, .acceleration = 150, .turn_rate = 60, .priority = 2, .echelon = 2}},
    {"worker", .def = {.radius = 10, .speed = 100, .acceleration = 600, .ghost = 1}},
    {"flyer", .def = {.radius = 14, .speed = 160, .acceleration = 400, .layer = 1}, .passes_all = true}};
static const uint32_t COUNTS[] = {1, 8, 24, 100, 300, 1000, 3000, 10000};

const palette_type *stock_type(int index) {
    return index < COUNT_OF(STOCK) ? &STOCK[index] : NULL;
}

kind_list stock_passes(const palette_type *type, const map_data *map) {
    return type->passes_all ? (kind_list){{MUSTER_EVERY_KIND}, 1} : kinds_of_land(map);
}

static int find_type(const session *play, const char *name) {
    for (uint32_t i = 0; i < session_type_count(play); i++)
        if (strcmp(session_type_name(play, i), name) == 0) return (int)i;
    return -1;
}

// The scenario's own types, and then the stock. A row keeps its number when its type is first spawned.
static bool palette_row(const app *game, int row, palette_type *type) {
    const session *play = game->shown.play;
    int own = (int)game->shown.plan->first_types + 1;
    if (row < own) {
        *type = (palette_type){.name = session_type_name(play, (uint32_t)row)};
        return muster_type_read(app_world(game), session_type_id(play, (uint32_t)row), &type->def) ==
               MUSTER_OK;
    }
    for (int i = 0, next = own; i < COUNT_OF(STOCK); i++) {
        int defined = find_type(play, STOCK[i].name);
        if ((defined >= 0 && defined < own) || next++ != row) continue;
        *type = STOCK[i];
        return true;
    }
    return false;
}

// A refused spawn leaves its group empty, and the next one takes that.
static uint32_t next_group(const app *game) {
    uint32_t count = session_group_count(game->shown.play);
    uint32_t members = 1;
    if (count > game->shown.plan->groups.count) session_group_units(game->shown.play, count - 1, &members);
    return members == 0 ? count - 1 : count;
}

static colour next_colour(const app *game) {
    const chronicle *past = game->shown.past;
    uint32_t team = (uint32_t)game->spawn_team;
    bool has_teams = past->has_teams || (past->first_team && past->first_team != team + 1);
    return has_teams ? team_colour(team, next_group(game)) : group_colour(next_group(game));
}

static bool prepare_block(app *game, muster_block *block, problem *error) {
    session *play = game->shown.play;
    palette_type type;
    if (!palette_row(game, game->spawn_type, &type)) return FAIL(error, "no type is chosen");
    kind_list passes = stock_passes(&type, &game->shown.plan->map);
    const char *lack = split_has_peer(game) ? peer_lacks_for_type(&type.def, passes.count > 0) : NULL;
    if (lack) return FAIL(error, "%s", lack);
    int defined = find_type(play, type.name);
    if (defined >= 0)
        block->type = session_type_id(play, (uint32_t)defined);
    else if (!session_type_add_with(play, type.name, &type.def,
                                    &(type_traits){.passes = passes.kinds, .pass_count = passes.count},
                                    &block->type, error))
        return false;
    block->team = (uint32_t)game->spawn_team;
    block->optional = game->spawn_duty == DUTY_OPTIONAL;
    block->commander = game->spawn_duty == DUTY_COMMANDER;
    block->count = COUNTS[game->spawn_count];
    return session_group_add(play, phrase_of("Squad %u", next_group(game) + 1).text, &block->tag, error);
}

static void release(app *game, vec pressed, vec released) {
    (void)pressed;
    problem error;
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.at = app_nearest_on_map(game, released);
    order_take_over(game);
    if (!prepare_block(game, &command.block, &error)) {
        app_tell(game, NOTICE_ERROR, "Cannot spawn: %s", error.text);
        return;
    }
    muster_outcome outcome = {0};
    if (!order_apply(game, &command, &outcome)) return;
    chronicle_note_team(game->shown.past, command.block.team);
    app_log(game, "spawned %u", command.block.count);
    if (!game->shift_is_down) {
        selection_clear(&game->chosen);
        tool_choose(game, &SELECT_TOOL);
    }
    bool has_memory = true;
    for (uint32_t i = 0; i < command.block.count && has_memory; i++)
        has_memory = selection_add(&game->chosen, (muster_unit_id){outcome.first_unit.serial + i});
    app_check_memory(game, has_memory);
    selection_changed(game);
}

static void draw(const app *game, const scene *view) {
    palette_type type;
    if (!app_points_at_map(game) || !palette_row(game, game->spawn_type, &type)) return;
    uint32_t count = COUNTS[game->spawn_count];
    uint32_t columns = (uint32_t)ceil_int(sqrtf((float)count));
    uint32_t rows = (count + columns - 1) / columns;
    float pitch = (2 * type.def.radius + SPACING_BEYOND_BODIES) * scene_zoom(view);
    box area = box_centred(box_around(game->mouse.at, 0), (float)columns * pitch, (float)rows * pitch);
    colour paint = next_colour(game);
    draw_rounded(view->target, area, UI_CORNER, colour_fade(paint, 0.08F));
    draw_rounded_outline(view->target, area, UI_CORNER, 1, colour_fade(paint, 0.6F));
    for (uint32_t i = 0; i < count && count <= MOST_GHOSTS; i++) {
        uint32_t row = i / columns;
        vec cell = {(float)(i % columns) + 0.5F, (float)row + 0.5F};
        draw_disc(view->target, vec_advance(box_corner(area), cell, pitch),
                  type.def.radius * scene_zoom(view), colour_fade(paint, 0.45F));
    }
    labels_add(view->tags, view->faces, area, paint,
               phrase_of("%s × %s", phrase_count(count).text, type.name).text);
}

static void draw_type_row(app *game, box area, int row, const palette_type *type) {
    ui *widgets = &game->widgets;
    bool is_hovered = ui_region_add(widgets, area, (ui_request){ACTION_SPAWN_TYPE, row}, NULL, NULL);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (row == game->spawn_type) draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_ACCENT);
    const session *play = game->shown.play;
    bool is_boat =
        row <= (int)game->shown.plan->first_types &&
        type_is_boat(&game->shown.plan->map, session_type_traits(play, session_type_id(play, (uint32_t)row)));
    figure_of(&type->def, is_boat)(widgets->target, box_centre(cut_left(&area, ROW_HEIGHT + GAP)),
                                   lesser(3 * sqrtf(type->def.radius), 17), (vec){1, 0}, next_colour(game),
                                   COLOUR_SHADOW);
    area = box_centred(area, area.width, text_line_height(TEXT_BOLD) + text_line_height(TEXT_SMALL));
    box title = cut_top(&area, text_line_height(TEXT_BOLD));
    cut_right(&title, UI_MARGIN);
    if (type->def.echelon)
        ui_words(widgets, &title, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED,
                 phrase_of("%sechelon %d", type->def.priority ? ", " : "", type->def.echelon).text);
    if (type->def.priority)
        ui_words(widgets, &title, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED,
                 phrase_of("priority %d", type->def.priority).text);
    ui_text(widgets, title, TEXT_BOLD, COLOUR_TEXT, type->name);
    ui_text(widgets, area, TEXT_SMALL, COLOUR_MUTED,
            phrase_of("radius %g  ·  speed %g%s", (double)type->def.radius, (double)type->def.speed,
                      type->def.ghost           ? "  ·  ghost"
                      : type->def.layer         ? "  ·  flies"
                      : type->def.looseness > 0 ? "  ·  loose"
                                                : "")
                .text);
}

static void draw_teams(app *game, box row) {
    ui *widgets = &game->widgets;
    float width = (row.width + GAP) / TEAMS - GAP;
    for (int team = 0; team < TEAMS; team++) {
        box area = cut_left(&row, width);
        cut_left(&row, GAP);
        bool is_hovered = ui_region_add(widgets, area, (ui_request){ACTION_SPAWN_TEAM, team},
                                        "A unit at rest makes way only for its own team", NULL);
        draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
        if (team == game->spawn_team)
            draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_ACCENT);
        draw_disc(widgets->target, box_centre(cut_left(&area, width * 0.62F)), 6,
                  team_colour((uint32_t)team, 0));
        ui_text(widgets, area, TEXT_BOLD, COLOUR_TEXT, phrase_count((uint64_t)team).text);
    }
}

static void draw_duties(app *game, box row) {
    static const char *const LABELS[DUTY_COUNT] = {"Required", "Optional", "Commander"};
    static const char *const TIPS[DUTY_COUNT] = {"A formation waits for it", "A formation never waits for it",
                                                 "A formation fails if it is lost"};
    static const float SHARES[DUTY_COUNT] = {0.31F, 0.3F, 0.39F};
    float width = row.width + GAP;
    for (int duty = 0; duty < DUTY_COUNT; duty++) {
        ui_button button = {.request = {ACTION_SPAWN_DUTY, duty},
                            .label = LABELS[duty],
                            .tip = TIPS[duty],
                            .is_on = duty == game->spawn_duty};
        ui_button_draw(&game->widgets, cut_left(&row, width * SHARES[duty] - GAP), &button);
        cut_left(&row, GAP);
    }
}

static void panel(app *game, box *rest) {
    ui *widgets = &game->widgets;
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "HOW MANY");
    box line = {0};
    for (int i = 0; i < COUNT_OF(COUNTS); i++) {
        if (i % COUNTS_IN_ROW == 0) {
            line = cut_top(rest, UI_BUTTON_HEIGHT);
            cut_top(rest, GAP);
        }
        phrase count = phrase_count(COUNTS[i]);
        ui_button button = {
            .request = {ACTION_SPAWN_COUNT, i}, .label = count.text, .is_on = i == game->spawn_count};
        ui_button_draw(widgets, cut_left(&line, (rest->width + GAP) / COUNTS_IN_ROW - GAP), &button);
        cut_left(&line, GAP);
    }
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "FOR WHICH TEAM");
    draw_teams(game, cut_top(rest, UI_BUTTON_HEIGHT));
    cut_top(rest, GAP);
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "IN A FORMATION");
    draw_duties(game, cut_top(rest, UI_BUTTON_HEIGHT));
    cut_top(rest, GAP);
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "OF WHICH TYPE");
    palette_type type;
    for (int row = 0; palette_row(game, row, &type); row++) {
        draw_type_row(game, cut_top(rest, ROW_HEIGHT), row, &type);
        cut_top(rest, GAP);
    }
}

const tool SPAWN_TOOL = {.hint =
                             "Click the map to place them; hold Shift to place more. Right-click cancels.",
                         .release = release,
                         .right_release = tool_put_away,
                         .draw = draw,
                         .panel = panel};
