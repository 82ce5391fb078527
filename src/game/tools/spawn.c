// The palette of types and counts, and the click that puts a new squad on the map.
#include "game/model/stock_types.h"
#include "game/session/split.h"
#include "game/tools/tool.h"
#include "game/view/outfits.h"

#include <string.h>

#define ROW_HEIGHT 42.0F
#define HEADING_HEIGHT 24.0F
#define GAP 5.0F
#define COUNTS_IN_ROW 4
#define TEAMS 4
#define SPACING_BEYOND_BODIES 10.0F
#define MOST_GHOSTS 1000U

static const uint32_t COUNTS[] = {1, 8, 24, 100, 300, 1000, 3000, 10000};

static int find_type(const session *play, const char *name) {
    for (uint32_t i = 0; i < session_type_count(play); i++)
        if (strcmp(session_type_name(play, i), name) == 0) return (int)i;
    return -1;
}

// The scenario's own types, and then the stock. A row keeps its number when its type is first spawned.
static bool palette_row(const tool_state *tools, int row, palette_type *type) {
    const session *play = runs_play(tools->runs);
    int own = (int)tools->runs->plan->first_types + 1;
    if (row < own) {
        *type = (palette_type){.name = session_type_name(play, (uint32_t)row)};
        return muster_type_read(runs_world(tools->runs), session_type_id(play, (uint32_t)row), &type->def) ==
               MUSTER_OK;
    }
    for (int i = 0, next = own; stock_type(i); i++) {
        int defined = find_type(play, stock_type(i)->name);
        if ((defined >= 0 && defined < own) || next++ != row) continue;
        *type = *stock_type(i);
        return true;
    }
    return false;
}

// A refused spawn leaves its group empty, and the next one takes that.
static uint32_t next_group(const tool_state *tools) {
    uint32_t count = session_group_count(runs_play(tools->runs));
    uint32_t members = 1;
    if (count > tools->runs->plan->groups.count)
        session_group_units(runs_play(tools->runs), count - 1, &members);
    return members == 0 ? count - 1 : count;
}

static colour next_colour(const tool_state *tools) {
    const history *past = runs_history(tools->runs);
    uint32_t team = (uint32_t)tools->spawn_team;
    bool has_teams = past->has_teams || (past->first_team && past->first_team != team + 1);
    return has_teams ? team_colour(team, next_group(tools)) : group_colour(next_group(tools));
}

static bool prepare_block(tool_state *tools, muster_block *block, problem *error) {
    session *play = runs_chosen(tools->runs)->play;
    palette_type type;
    if (!palette_row(tools, tools->spawn_type, &type)) return FAIL(error, "no type is chosen");
    kind_list passes = stock_passes(&type, &tools->runs->plan->map);
    const char *lack = split_has_peer(tools->runs) ? peer_lacks_for_type(&type.def, passes.count > 0) : NULL;
    if (lack) return FAIL(error, "%s", lack);
    int defined = find_type(play, type.name);
    if (defined >= 0)
        block->type = session_type_id(play, (uint32_t)defined);
    else if (!session_type_add(play, type.name, &type.def,
                               &(type_traits){.passes = passes.kinds, .pass_count = passes.count},
                               &block->type, error))
        return false;
    block->team = (uint32_t)tools->spawn_team;
    block->optional = tools->spawn_duty == DUTY_OPTIONAL;
    block->commander = tools->spawn_duty == DUTY_COMMANDER;
    block->count = COUNTS[tools->spawn_count];
    return session_group_add(play, phrase_of("Squad %u", next_group(tools) + 1).text, &block->tag, error);
}

static void release(tool_state *tools, vec pressed, vec released) {
    (void)pressed;
    tools->spawn_is_due = true;
    tools->spawn_place = released;
}

// What cannot be baked counts as done: the spawn itself is then refused, and says why.
static float prepare(tool_state *tools) {
    palette_type type;
    if (!palette_row(tools, tools->spawn_type, &type)) return 1;
    kind_list passes = stock_passes(&type, &tools->runs->plan->map);
    for (int side = 0; side < tools->runs->side_count; side++) {
        session *play = tools->runs->sides[side].play;
        int defined = find_type(play, type.name);
        muster_bake_def bake = {
            .radius = type.def.radius, .passes = passes.kinds, .pass_count = passes.count};
        if (defined >= 0) bake = (muster_bake_def){.type = session_type_id(play, (uint32_t)defined)};
        float fraction = 1;
        problem ignored;
        if (session_prepare_type(play, &bake, &fraction, &ignored) && fraction < 1)
            return ((float)side + fraction) / (float)tools->runs->side_count;
    }
    return 1;
}

static void carry_out(tool_state *tools) {
    problem error;
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.at = runs_nearest_on_map(tools->runs, tools->spawn_place);
    runs_take_over(tools->runs);
    if (!prepare_block(tools, &command.block, &error)) {
        feedback_tell(tools->feedback, NOTICE_ERROR, "Cannot spawn: %s", error.text);
        return;
    }
    muster_outcome outcome = {0};
    if (!runs_apply(tools->runs, &command, &outcome)) return;
    history_note_team(runs_chosen(tools->runs)->past, command.block.team);
    feedback_log(tools->feedback, "spawned %u", command.block.count);
    if (!tools->input->shift_is_down) {
        selection_clear(&tools->commander->chosen);
        tool_choose(tools, &SELECT_TOOL);
    }
    bool has_memory = true;
    for (uint32_t i = 0; i < command.block.count && has_memory; i++)
        has_memory =
            selection_add(&tools->commander->chosen, (muster_unit_id){outcome.first_unit.serial + i});
    feedback_check_memory(tools->feedback, has_memory);
    selection_changed(tools->commander);
}

static void draw(const tool_state *tools, const scene *view) {
    palette_type type;
    if (!viewport_points_at_map(tools->viewport) || !palette_row(tools, tools->spawn_type, &type)) return;
    uint32_t count = COUNTS[tools->spawn_count];
    uint32_t columns = (uint32_t)ceil_int(sqrtf((float)count));
    uint32_t rows = (count + columns - 1) / columns;
    float pitch = (2 * type.def.radius + SPACING_BEYOND_BODIES) * scene_zoom(view);
    box area =
        box_centred(box_around(tools->input->mouse.at, 0), (float)columns * pitch, (float)rows * pitch);
    colour paint = next_colour(tools);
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

static void draw_type_row(const tool_state *tools, ui *widgets, box area, int row, const palette_type *type) {
    bool is_hovered = ui_region_add(widgets, area, (action_request){ACTION_SPAWN_TYPE, row}, NULL);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (row == tools->spawn_type) draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_ACCENT);
    const session *play = runs_play(tools->runs);
    bool is_in_file = row <= (int)tools->runs->plan->first_types;
    outfit worn =
        outfit_for(&tools->runs->plan->map, &type->def,
                   is_in_file ? session_type_traits(play, session_type_id(play, (uint32_t)row)) : NULL);
    draw_outfit_picture(widgets->target, &worn, box_centre(cut_left(&area, ROW_HEIGHT + GAP)),
                        lesser(3 * sqrtf(type->def.radius), 17), (vec){1, 0}, next_colour(tools));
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

static void draw_teams(const tool_state *tools, ui *widgets, box row) {
    float width = (row.width + GAP) / TEAMS - GAP;
    for (int team = 0; team < TEAMS; team++) {
        box area = cut_left(&row, width);
        cut_left(&row, GAP);
        bool is_hovered = ui_region_add(widgets, area, (action_request){ACTION_SPAWN_TEAM, team},
                                        "A unit at rest makes way only for its own team");
        draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
        if (team == tools->spawn_team)
            draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_ACCENT);
        draw_disc(widgets->target, box_centre(cut_left(&area, width * 0.62F)), 6,
                  team_colour((uint32_t)team, 0));
        ui_text(widgets, area, TEXT_BOLD, COLOUR_TEXT, phrase_count((uint64_t)team).text);
    }
}

static void draw_duties(const tool_state *tools, ui *widgets, box row) {
    static const char *const LABELS[DUTY_COUNT] = {"Required", "Optional", "Commander"};
    static const char *const TIPS[DUTY_COUNT] = {"A formation waits for it", "A formation never waits for it",
                                                 "A formation fails if it is lost"};
    static const float SHARES[DUTY_COUNT] = {0.31F, 0.3F, 0.39F};
    float width = row.width + GAP;
    for (int duty = 0; duty < DUTY_COUNT; duty++) {
        ui_button button = {.request = {ACTION_SPAWN_DUTY, duty},
                            .label = LABELS[duty],
                            .tip = TIPS[duty],
                            .is_on = duty == tools->spawn_duty};
        ui_button_draw(widgets, cut_left(&row, width * SHARES[duty] - GAP), &button);
        cut_left(&row, GAP);
    }
}

static void panel(const tool_state *tools, ui *widgets, box *rest) {
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "HOW MANY");
    box line = {0};
    for (int i = 0; i < COUNT_OF(COUNTS); i++) {
        if (i % COUNTS_IN_ROW == 0) {
            line = cut_top(rest, UI_BUTTON_HEIGHT);
            cut_top(rest, GAP);
        }
        phrase count = phrase_count(COUNTS[i]);
        ui_button button = {
            .request = {ACTION_SPAWN_COUNT, i}, .label = count.text, .is_on = i == tools->spawn_count};
        ui_button_draw(widgets, cut_left(&line, (rest->width + GAP) / COUNTS_IN_ROW - GAP), &button);
        cut_left(&line, GAP);
    }
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "FOR WHICH TEAM");
    draw_teams(tools, widgets, cut_top(rest, UI_BUTTON_HEIGHT));
    cut_top(rest, GAP);
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "IN A FORMATION");
    draw_duties(tools, widgets, cut_top(rest, UI_BUTTON_HEIGHT));
    cut_top(rest, GAP);
    ui_text(widgets, cut_top(rest, HEADING_HEIGHT), TEXT_SMALL_BOLD, COLOUR_MUTED, "OF WHICH TYPE");
    palette_type type;
    for (int row = 0; palette_row(tools, row, &type); row++) {
        draw_type_row(tools, widgets, cut_top(rest, ROW_HEIGHT), row, &type);
        cut_top(rest, GAP);
    }
}

const tool SPAWN_TOOL = {.hint =
                             "Click the map to place them; hold Shift to place more. Right-click cancels.",
                         .release = release,
                         .right_release = tool_put_away,
                         .prepare = prepare,
                         .carry_out = carry_out,
                         .draw = draw,
                         .panel = panel};
