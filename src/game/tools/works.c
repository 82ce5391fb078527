// Builds walls and towers and demolishes them, with a preview of the price, of a refusal and of the new way.
#include "game/tools/works.h"

#include "game/view/defence_ground.h"

#define CAPTION_DROP 30.0F
#define CAPTION_HEIGHT 24.0F
#define LEAST_GRID_POINTS 7.0F
#define LEAST_CHANGE_OF_WAY 0.01F // as a share of its length

enum { GRID_CELLS = 5 }; // that show on each side of the pointer

static const defence *pointed_defence(const tool_state *tools) {
    return session_defence(tools->runs->sides[tools->viewport->pointed].play);
}

static vec snapped(const tool_state *tools, const defence_def *def, vec place) {
    place = box_nearest(box_grow(box_between((vec){0, 0}, tools->runs->plan->map.size), -1), place);
    return defence_cell_centre(def,
                               (grid_cell){(uint32_t)(place.x / def->cell), (uint32_t)(place.y / def->cell)});
}

static muster_command command_for(const tool_state *tools, const defence_def *def, vec pressed,
                                  vec released) {
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = tools->active == &DEMOLISH_TOOL ? PURPOSE_DEMOLISH : PURPOSE_BUILD;
    command.to = runs_nearest_on_map(tools->runs, snapped(tools, def, pressed));
    command.by = vec_subtract(snapped(tools, def, released), snapped(tools, def, pressed));
    if (tools->active == &TOWER_TOOL) command.block.type = def->towers[tools->tower].type;
    return command;
}

static void release(tool_state *tools, vec pressed, vec released) {
    const defence *siege = session_defence(runs_play(tools->runs));
    if (!siege) return;
    muster_command command = command_for(tools, defence_rules(siege), pressed, released);
    work_quote quote = defence_quote(siege, &command);
    if (!runs_apply(tools->runs, &command, NULL)) return;
    feedback_sound(tools->feedback, CUE_ORDER);
    feedback_log(tools->feedback, "%s %u for %u", tools->active == &DEMOLISH_TOOL ? "demolished" : "built",
                 quote.cells, quote.price);
}

// It fades away from the pointer.
static void draw_grid(const scene *view, float cell, vec middle) {
    float side = cell * scene_zoom(view);
    box map = camera_box_to_screen(view->lens, box_between((vec){0, 0}, view->map->size));
    for (int row = -GRID_CELLS; side >= LEAST_GRID_POINTS && row <= GRID_CELLS; row++)
        for (int column = -GRID_CELLS; column <= GRID_CELLS; column++) {
            vec offset = {(float)column, (float)row},
                centre = vec_advance(scene_point(view, middle), offset, side);
            float nearness = 1 - vec_length(offset) / (GRID_CELLS + 1);
            if (nearness <= 0 || !box_contains(map, centre)) continue;
            box square = box_around(centre, side / 2);
            colour paint = colour_fade(COLOUR_TEXT, 0.2F * nearness);
            draw_box(view->target, (box){square.x, square.y, square.width, 1}, paint);
            draw_box(view->target, (box){square.x, square.y, 1, square.height}, paint);
        }
}

static void draw_ghosts(const scene *view, const defence *siege, const muster_command *command,
                        const work_quote *quote) {
    float cell = defence_rules(siege)->cell;
    int count = round_int(greater(quote->high.x - quote->low.x, quote->high.y - quote->low.y) / cell);
    vec first = vec_add(quote->low, (vec){cell / 2, cell / 2});
    vec step = quote->high.x - quote->low.x > quote->high.y - quote->low.y ? (vec){cell, 0} : (vec){0, cell};
    muster_type_id type = command->block.type;
    muster_type_def body;
    bool is_tower = type.serial && muster_type_read(view->world, type, &body) == MUSTER_OK;
    for (int i = 0; i < count; i++) {
        vec place = vec_advance(first, step, (float)i);
        const defence_work *there = defence_work_at(siege, place);
        if (!there)
            draw_rampart(view->target, camera_box_to_screen(view->lens, box_around(place, cell / 2)),
                         colour_fade(quote->refusal ? COLOUR_BAD : COLOUR_RAMPART, 0.55F));
        if (!is_tower || (there && there->tower)) continue;
        colour team = quote->refusal ? COLOUR_BAD : team_colour(DEFENDERS, 0);
        draw_look(view->target, look_in_session(view->play, type), scene_point(view, place),
                  body.radius * scene_zoom(view), (vec){-1, 0}, colour_fade(team, 0.8F));
        if (i == 0 || i == count - 1) draw_tower_reach(view, type, place, team);
    }
}

static float total_length(const horde_way *ways, uint32_t count) {
    float length = 0;
    for (uint32_t i = 0; ways && i < count; i++) length += ways[i].length;
    return length;
}

// Returns what becomes of the way, in words that follow the price.
static phrase draw_new_ways(const scene *view, const defence *siege, const muster_command *command) {
    uint32_t count = defence_rules(siege)->entrance_count;
    const horde_way *ways = defence_ways(siege, command);
    float before = total_length(defence_ways(siege, NULL), count), after = total_length(ways, count);
    if (before <= 0 || after <= 0 || fabsf(after - before) < 1) return (phrase){{0}};
    draw_horde_ways(view, ways, COLOUR_ACCENT);
    float change = after / before - 1;
    if (fabsf(change) < LEAST_CHANGE_OF_WAY) return (phrase){{0}};
    return phrase_of("  ·  the way is %d%% %s", round_int(100 * fabsf(change)),
                     change > 0 ? "longer" : "shorter");
}

// By the pointer, where the player looks. A label of the map would be cut short, or find no room.
static void draw_caption(const scene *view, vec at, colour paint, const char *text) {
    box room = box_grow(view->lens->view, -UI_MARGIN);
    float width = text_width(view->faces, TEXT_BOLD, text) + 2 * UI_MARGIN;
    box area = {clamp(at.x - width / 2, room.x, greater(box_right(room) - width, room.x)),
                at.y + CAPTION_DROP, width, CAPTION_HEIGHT};
    if (box_bottom(area) > box_bottom(room)) area.y = at.y - CAPTION_DROP - CAPTION_HEIGHT;
    draw_rounded(view->target, area, UI_CORNER, colour_fade(COLOUR_PANEL, 0.92F));
    draw_rounded_outline(view->target, area, UI_CORNER, 1, colour_fade(paint, 0.6F));
    draw_text(view->target, view->faces, area, TEXT_BOLD, ALIGN_CENTRE, paint, text);
}

static void draw(const tool_state *tools, const scene *view) {
    const defence *siege = pointed_defence(tools);
    bool is_held = tools->input->mouse.held == DRAG_TOOL, demolishes = tools->active == &DEMOLISH_TOOL;
    if (!siege || (!is_held && !viewport_points_at_map(tools->viewport))) return;
    const defence_def *def = defence_rules(siege);
    vec place = viewport_pointer_place(tools->viewport);
    muster_command command =
        command_for(tools, def, is_held ? tools->input->mouse.pressed_place : place, place);
    work_quote quote = defence_quote(siege, &command);
    box bounds = camera_box_to_screen(view->lens, box_between(quote.low, quote.high));
    draw_grid(view, def->cell, snapped(tools, def, place));
    if (quote.cells == 0) {
        draw_rounded_outline(view->target, bounds, 1, 1.5F, COLOUR_MUTED);
        return;
    }
    bool is_dear = !demolishes && quote.price > defence_read(siege).funds;
    phrase way = quote.refusal && !is_dear ? (phrase){{0}} : draw_new_ways(view, siege, &command);
    colour paint = quote.refusal ? COLOUR_BAD : demolishes ? COLOUR_WARNING : COLOUR_ACCENT;
    if (demolishes)
        draw_box(view->target, bounds, colour_fade(paint, 0.3F));
    else
        draw_ghosts(view, siege, &command, &quote);
    draw_rounded_outline(view->target, bounds, 1, 1.5F, paint);
    phrase words = phrase_of("%u gold%s%s", quote.price, demolishes ? " back" : "", way.text);
    if (quote.refusal) words = phrase_of("%u gold  ·  %s", quote.price, phrase_capital(quote.refusal).text);
    draw_caption(view, tools->input->mouse.at, paint, words.text);
}

const tool RAMPART_TOOL = {.hint = "Drag a row of wall to make their way longer. Right-click when done.",
                           .release = release,
                           .right_release = tool_put_away,
                           .draw = draw};

const tool TOWER_TOOL = {.hint = "Click beside their way, or on a wall of yours. Right-click when done.",
                         .release = release,
                         .right_release = tool_put_away,
                         .draw = draw};

const tool DEMOLISH_TOOL = {
    .hint = "Click, or drag a box. All the gold comes back between waves, and half in one.",
    .release = release,
    .right_release = tool_put_away,
    .draw = draw};

// With no kind given, it goes through them all, and then puts the tool away.
static void choose_tower(tool_state *tools, const defence_def *def, int given) {
    bool is_active = tools->active == &TOWER_TOOL;
    int tower = given ? given - 1 : is_active ? tools->tower + 1 : 0;
    bool is_done = tower >= (int)def->tower_count || (is_active && tower == tools->tower);
    tools->tower = is_done ? 0 : tower;
    tool_choose(tools, is_done ? &SELECT_TOOL : &TOWER_TOOL);
}

static void call_wave(tool_state *tools) {
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = PURPOSE_CALL_WAVE;
    if (runs_apply(tools->runs, &command, NULL)) feedback_sound(tools->feedback, CUE_ORDER);
}

bool works_act(tool_state *tools, action_request request) {
    const defence *siege = tools->runs->plan ? session_defence(runs_play(tools->runs)) : NULL;
    if (!siege) return false;
    switch (request.action) {
    case ACTION_BUILD: tool_toggle(tools, &RAMPART_TOOL); break;
    case ACTION_DEMOLISH: tool_toggle(tools, &DEMOLISH_TOOL); break;
    case ACTION_TOWER: choose_tower(tools, defence_rules(siege), request.argument); break;
    case ACTION_CALL_WAVE: call_wave(tools); break;
    default: return false;
    }
    return true;
}
