// The planner's queue and budget, and the switch that slows it down to be watched.
#include "game/lab/why.h"
#include "game/ui/controls.h"

#define SLOW_BUDGET 4.0 // steps a tick
#define SWITCH_ROW_HEIGHT 26.0F

static int budget_setting(void) {
    return muster_setting_find("planning_budget");
}

bool planning_is_slow(const muster_world *world) {
    return muster_setting_value(world, budget_setting()) <= SLOW_BUDGET;
}

void why_slow_planning(lab_state *lab) {
    muster_command command = muster_command_default(MUSTER_DO_SET);
    command.setting = budget_setting();
    if (planning_is_slow(runs_world(lab->runs))) {
        command.value =
            lab->usual_budget > 0 ? lab->usual_budget : muster_setting_describe(command.setting)->initial;
    } else {
        lab->usual_budget = muster_setting_value(runs_world(lab->runs), command.setting);
        command.value = SLOW_BUDGET;
    }
    if (runs_apply(lab->runs, &command, NULL))
        feedback_log(lab->feedback, "tuned planning_budget %g", command.value);
}

// A formation's slots are drafted beside the planning queue, but from the same budget.
static void include_formations(muster_planner_info *planner, const order_log *orders) {
    for (uint32_t i = 0; i < orders->count && !planner->order.serial; i++) {
        const order_story *story = &orders->stories[i];
        if (story->info.mode != MUSTER_MODE_FORMATION || story->last.of[MUSTER_PLANNING] == 0 ||
            story->info.closed || story->formation.state != MUSTER_FORMATION_VALIDATING)
            continue;
        planner->order = story->info.id;
        planner->members = story->info.members;
        planner->stage = "giving out slots, and validating them";
    }
}

static void draw_under_way(const lab_state *lab, ui *widgets, box *rest, muster_planner_info planner) {
    uint32_t index = 0;
    include_formations(&planner, &runs_history(lab->runs)->orders);
    ui_heading(widgets, rest, "UNDER WAY");
    box title = cut_top(rest, UI_ROW_HEIGHT);
    box stage_row = cut_top(rest, UI_ROW_HEIGHT);
    if (!planner.order.serial || !session_order_find(runs_play(lab->runs), planner.order, &index)) {
        ui_text(widgets, title, TEXT_BOLD, COLOUR_MUTED, "No plan");
        return;
    }
    ui_text(widgets, title, TEXT_BOLD, state_colour(MUSTER_PLANNING),
            phrase_of("Order #%u, for %s unit%s", index + 1, phrase_count(planner.members).text,
                      planner.members == 1 ? "" : "s")
                .text);
    ui_text(widgets, stage_row, TEXT_SMALL, COLOUR_TEXT, phrase_capital(planner.stage).text);
}

void why_planner_draw(const lab_state *lab, ui *widgets, box *rest) {
    const muster_world *world = runs_world(lab->runs);
    muster_planner_info planner = muster_inspect_planner(world);
    double budget = muster_setting_value(world, budget_setting());
    ui_fact(widgets, rest, "Budget, last tick",
            phrase_of("%s of %s steps", phrase_count(planner.work_spent).text,
                      phrase_count((uint64_t)budget).text)
                .text);
    ui_progress_bar(widgets, box_centred(cut_top(rest, 2 * UI_GAP), rest->width, 4),
                    (float)(planner.work_spent / budget));
    ui_fact(widgets, rest, "Searches done", phrase_count(planner.searches).text);
    ui_fact(widgets, rest, "Plans refused, as the world changed", phrase_count(planner.refused).text);
    ui_fact(widgets, rest, "Plans waiting",
            phrase_count(planner.waiting - (planner.order.serial && planner.waiting)).text);
    ui_fact(widgets, rest, "Routes still to hand out", phrase_count(planner.handouts).text);
    ui_fact(widgets, rest, "Units planning", phrase_count(muster_state_count(world, MUSTER_PLANNING)).text);
    draw_under_way(lab, widgets, rest, planner);
    draw_box(widgets->target, box_centred(cut_top(rest, 2 * UI_GAP), rest->width, 1), COLOUR_BORDER);
    ui_button toggle = action_button(ACTION_SLOW_PLANNING, 0, ICON_NONE, "Slow planning");
    toggle.is_on = planning_is_slow(world);
    ui_switch_row(widgets, cut_top(rest, SWITCH_ROW_HEIGHT), &toggle, TEXT_BOLD, COLOUR_TEXT);
    ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED,
                 "Give an order and watch its places being weighed on the map. Give another in mid-plan, and "
                 "the first is dropped.");
}
