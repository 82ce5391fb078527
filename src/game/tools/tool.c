// Changing tools, and what several of them do alike.
#include "game/tools/tool.h"

#include "game/session/armies.h"
#include "game/session/formation_orders.h"
#include "game/session/orders.h"
#include "game/session/reinforcing.h"
#include "game/tools/works.h"

#define LEAST_DRAG_POINTS 14.0F
#define TREMOR_POINTS 4.0F // a hand that lets go of the button moves the pointer this far
#define RADIUS_SNAP 10.0F
#define FIRST_RANGE 120.0F
#define FIRST_WITHIN 60.0F

enum { FIRST_SPAWN_COUNT = 2, FIRST_BRUSH_SIZE = 2 }; // rows of the palettes' counts

void tools_init(tool_state *tools, command_state *commander, const view_state *viewport, input_state *input) {
    *tools = (tool_state){commander,
                          commander->runs,
                          commander->feedback,
                          viewport,
                          input,
                          .active = &SELECT_TOOL,
                          .range = FIRST_RANGE,
                          .within = FIRST_WITHIN,
                          .spawn_count = FIRST_SPAWN_COUNT,
                          .brush.size = FIRST_BRUSH_SIZE};
}

void tool_choose(tool_state *tools, const tool *next) {
    tools->active = next;
    tools->stop_count = 0;
    if (tools->input->mouse.held <= DRAG_ORDER) tools->input->mouse.held = DRAG_NONE;
}

void tool_put_away(tool_state *tools, vec pressed, vec released) {
    (void)pressed;
    (void)released;
    tool_choose(tools, &SELECT_TOOL);
}

float tool_dragged_radius(const tool_state *tools, float usual) {
    if (vec_distance(tools->input->mouse.pressed_at, tools->input->mouse.at) < LEAST_DRAG_POINTS)
        return usual;
    float dragged = vec_distance(tools->input->mouse.pressed_place, viewport_pointer_place(tools->viewport));
    return clamp(roundf(dragged / RADIUS_SNAP) * RADIUS_SNAP, RADIUS_SNAP, MUSTER_MAX_MAP_SIDE);
}

void tool_toggle(tool_state *tools, const tool *which) {
    tool_choose(tools, tools->active == which ? &SELECT_TOOL : which);
}

static void toggle_order_tool(tool_state *tools, const tool *which) {
    if (order_needs_own_units(tools->commander)) tool_toggle(tools, which);
}

// It does not toggle: players press the key again before each click of a queue.
static void take_up_arms(tool_state *tools) {
    if (order_needs_own_units(tools->commander)) tool_choose(tools, &ATTACK_TOOL);
}

static void toggle_join(tool_state *tools) {
    if (!order_needs_selection(tools->commander)) return;
    muster_unit_id member = join_target(tools->commander, viewport_pointer_place(tools->viewport));
    if (member.serial)
        tool_toggle(tools, &JOIN_TOOL);
    else
        order_join(tools->commander, member);
}

// A formation fails with any one of its commanders, so they come one at a time unless more are asked for.
static void choose_spawn_duty(tool_state *tools, int duty) {
    tools->spawn_duty = duty;
    if (duty == DUTY_COMMANDER) tools->spawn_count = 0;
}

static void take_brush(tool_state *tools, action_request request) {
    if (request.action == ACTION_PAINT_TYPE && request.argument >= 0) tools->brush.row = request.argument;
    if (request.action == ACTION_PAINT_TEAM) tools->brush.team = (uint32_t)request.argument;
    if (request.action == ACTION_PAINT_SIZE) tools->brush.size = request.argument;
    tool_choose(tools, &PAINT_TOOL);
}

bool tools_act(tool_state *tools, action_request request) {
    if (works_act(tools, request)) return true;
    switch (request.action) {
    case ACTION_ATTACK: take_up_arms(tools); break;
    case ACTION_PATROL: toggle_order_tool(tools, &PATROL_TOOL); break;
    case ACTION_RANGE: toggle_order_tool(tools, &RANGE_TOOL); break;
    case ACTION_APPROACH: toggle_order_tool(tools, &APPROACH_TOOL); break;
    case ACTION_SHUTTLE: toggle_order_tool(tools, &SHUTTLE_TOOL); break;
    case ACTION_WITHIN: toggle_order_tool(tools, &WITHIN_TOOL); break;
    case ACTION_JOIN: toggle_join(tools); break;
    case ACTION_BUILD: tool_toggle(tools, &BUILD_TOOL); break;
    case ACTION_RALLY:
        if (reinforcing_is_possible(tools->runs)) tool_toggle(tools, &RALLY_TOOL);
        break;
    case ACTION_PLAN: tool_choose(tools, &SELECT_TOOL); break;
    case ACTION_ERASE: tool_toggle(tools, &ERASE_TOOL); break;
    case ACTION_PAINT_TYPE:
    case ACTION_PAINT_TEAM:
    case ACTION_PAINT_SIZE: take_brush(tools, request); break;
    case ACTION_SPAWN_TYPE: tools->spawn_type = request.argument; break;
    case ACTION_SPAWN_COUNT: tools->spawn_count = request.argument; break;
    case ACTION_SPAWN_TEAM: tools->spawn_team = request.argument; break;
    case ACTION_SPAWN_DUTY: choose_spawn_duty(tools, request.argument); break;
    default: return false;
    }
    return true;
}

void tools_hear(tool_state *tools, unsigned items) {
    vec at = tools->input->mouse.at;
    if (items & NEWS_ORDERED) tools->ordered_at = at;
    tools->rests_after_order = (tools->rests_after_order || items & NEWS_ORDERED) &&
                               vec_distance(tools->ordered_at, at) <= TREMOR_POINTS;
    if (tool_paints(tools->active) && !armies_are_being_painted(tools->runs))
        tool_choose(tools, &SELECT_TOOL);
    if (!(items & NEWS_OPENED)) return;
    tools->brush = (army_brush){.size = tools->brush.size};
    tools->spawn_type = 0;
    tool_choose(tools, &SELECT_TOOL);
}
