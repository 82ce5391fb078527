// The buttons that act on the selection, and those of the control groups.
#include "game/hud/panels.h"
#include "game/session/level.h"

#define BAR_HEIGHT 40.0F
#define BAR_PADDING 5.0F
#define GROUP_WIDTH 30.0F
#define MOST_BUTTONS 13

// The first in the keyboard's order, or -1.
static int unused_group(const hud_state *hud) {
    for (int i = 1; i <= CONTROL_GROUPS; i++)
        if (hud->commander->groups[i % CONTROL_GROUPS].count == 0) return i % CONTROL_GROUPS;
    return -1;
}

static int list_buttons(const hud_state *hud, const scene *view, ui_button *buttons, const char *count) {
    ui_button build = action_button(ACTION_BUILD, 0, ICON_BUILD, "Build");
    build.is_on = hud->tools->active == &BUILD_TOOL;
    if (hud->commander->chosen.count == 0) {
        buttons[0] = action_button(ACTION_SELECT_ALL, 0, ICON_SELECT_ALL, "Select all");
        if (hud->runs->plan->goals.given) {
            buttons[1] = action_button(ACTION_RESTART, 1, ICON_RESTART, "Start again");
            buttons[2] = action_button(ACTION_SOLUTION, 1, ICON_PLAY, "Solution");
            return hud->runs->plan->goals.solution_count > 0 ? 3 : 2;
        }
        buttons[1] = action_button(ACTION_SPAWN, 0, ICON_PLUS, "Spawn");
        buttons[1].is_on = hud->tools->active == &SPAWN_TOOL;
        buttons[2] = build;
        buttons[3] = action_button(ACTION_CATEGORY, CATEGORY_TOUR, ICON_HELP, "Tour");
        buttons[4] = action_button(ACTION_CATEGORY, CATEGORY_CHALLENGES, ICON_STAR, "Challenges");
        return 5;
    }
    buttons[0] = action_button(ACTION_CANCEL, 0, ICON_CLOSE, count);
    buttons[0].is_flat = false;
    buttons[1] = action_button(ACTION_STOP, 0, ICON_STOP, "Stop");
    buttons[2] = action_button(ACTION_HOLD, 0, ICON_HOLD, "Hold");
    buttons[3] = action_button(ACTION_PATROL, 0, ICON_PATROL, "Patrol");
    buttons[3].is_on = hud->tools->active == &PATROL_TOOL;
    buttons[4] = action_button(ACTION_RANGE, 0, ICON_RANGE, "Surround");
    buttons[4].is_on = hud->tools->active == &RANGE_TOOL;
    buttons[5] = action_button(ACTION_MORE_ORDERS, 0, ICON_MORE, "More");
    buttons[5].is_on = hud->shows_more_orders;
    int listed = 6;
    if (muster_world_mode(view->world) != MUSTER_MODE_FORMATION) {
        buttons[listed] = action_button(ACTION_MATCH_SPEED, 0, ICON_MATCH, "Match speed");
        buttons[listed++].is_on = hud->commander->matches_speed;
    }
    buttons[listed] = action_button(ACTION_FOLLOW, 0, ICON_FOLLOW, "Watch");
    buttons[listed++].is_on = hud->viewport->is_following;
    if (unused_group(hud) >= 0)
        buttons[listed++] = action_button(ACTION_SET_GROUP, unused_group(hud), ICON_PLUS, "Group");
    if (level_is_strict(hud->runs)) return listed;
    buttons[listed++] = build;
    // These are for trying formations, and would only crowd a first start.
    if (muster_world_mode(view->world) != MUSTER_MODE_FORMATION && !scene_has_formations(view)) return listed;
    buttons[listed++] = action_button(ACTION_FREEZE, 0, ICON_FREEZE, "Freeze");
    buttons[listed] = action_button(ACTION_JOIN, 0, ICON_JOIN, "Join");
    buttons[listed++].is_on = hud->tools->active == &JOIN_TOOL;
    buttons[listed++] = action_button(ACTION_REMOVE, 0, ICON_REMOVE, "Remove");
    return listed;
}

// Where the room is too narrow, labels go one by one from the second, whose icons are the best known.
static float fit_buttons(ui *widgets, ui_button *buttons, int count, float room) {
    float width = 2 * BAR_PADDING;
    for (int i = 0; i < count; i++) width += ui_button_width(widgets, &buttons[i]) + 2;
    for (int i = 1; i < count && width > room; i++) {
        width -= ui_button_width(widgets, &buttons[i]);
        buttons[i].label = NULL;
        width += ui_button_width(widgets, &buttons[i]);
    }
    return width;
}

// One for each group in use, in the keyboard's order.
static void draw_groups(const hud_state *hud, ui *widgets, box row) {
    static const char *const DIGITS[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    ui_button buttons[CONTROL_GROUPS];
    phrase tips[CONTROL_GROUPS];
    int count = 0;

    for (int i = 1; i <= CONTROL_GROUPS; i++) {
        int digit = i % CONTROL_GROUPS;
        if (hud->commander->groups[digit].count == 0) continue;
        tips[count] = phrase_of("Select these %s; twice centres on them",
                                phrase_count(hud->commander->groups[digit].count).text);
        buttons[count] =
            (ui_button){{ACTION_RECALL_GROUP, digit}, .label = DIGITS[digit], .tip = tips[count].text};
        count++;
    }
    row = box_centred(row, (float)count * (GROUP_WIDTH + BAR_PADDING), row.height);
    for (int i = 0; i < count; i++)
        ui_button_draw(widgets,
                       box_centred(cut_left(&row, GROUP_WIDTH + BAR_PADDING), GROUP_WIDTH, row.height),
                       &buttons[i]);
}

void command_bar_draw(const hud_state *hud, ui *widgets, const scene *view, box *room) {
    ui_button buttons[MOST_BUTTONS];
    phrase selected = phrase_of("%s selected", phrase_count(hud->commander->chosen.count).text);
    int count = list_buttons(hud, view, buttons, selected.text);
    float width = fit_buttons(widgets, buttons, count, room->width);
    phrase number = phrase_count(hud->commander->chosen.count);
    if (width > room->width && hud->commander->chosen.count > 0) {
        buttons[0].label = number.text;
        width = fit_buttons(widgets, buttons, count, room->width);
    }
    box bar = box_centred(cut_bottom(room, BAR_HEIGHT), width, BAR_HEIGHT);
    bar.x = greater(room->x, box_centre(hud->viewport->places.focus).x - width / 2);
    ui_panel(widgets, bar);
    box row = box_grow(bar, -BAR_PADDING);
    row.width++; // so that rounding never squeezes the last button
    for (int i = 0; i < count; i++) ui_button_add(widgets, &row, ALIGN_LEFT, buttons[i]);
    cut_bottom(room, BAR_PADDING);
    if (hud->shows_more_orders && hud->commander->chosen.count > 0) more_orders_draw(hud, widgets, room);
    draw_groups(hud, widgets, (box){bar.x, cut_bottom(room, GROUP_WIDTH - 6).y, bar.width, GROUP_WIDTH - 6});
}
