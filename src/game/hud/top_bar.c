// The top bar: the scenario's name, the mode switch and the time controls.
#include "game/hud/panels.h"
#include "game/session/level.h"

#define MODE_PADDING 4.0F
#define SWITCH_PADDING 3.0F
#define SPEED_WIDTH 40.0F
#define CLOCK_WIDTH 54.0F
#define CLOCK_HEIGHT 21.0F

static const char *const MODE_TIPS[MUSTER_MODE_COUNT] = {
    [MUSTER_MODE_SHARED] = "Every unit gets the click itself",
    [MUSTER_MODE_ALLOCATION] = "Every unit gets a place of its own",
    [MUSTER_MODE_FORMATION] = "The units keep their slots in a layout as they march",
    [MUSTER_MODE_CORRIDOR] = "A horde marches in ranks along one shared route",
};

void clock_draw(ui *widgets, box area, uint32_t tick) {
    draw_box(widgets->target, area, COLOUR_PANEL);
    ui_text(widgets, area, TEXT_BODY, COLOUR_MUTED, phrase_ticks(tick).text);
}

static void draw_time_controls(const hud_state *hud, ui *widgets, box *row) {
    const pace *clock = &hud->runs->clock;
    ui_button faster = action_button(ACTION_FASTER, 0, ICON_PLUS, NULL);
    ui_button slower = action_button(ACTION_SLOWER, 0, ICON_MINUS, NULL);
    ui_button pause = action_button(ACTION_PAUSE, 0, clock->paused ? ICON_PLAY : ICON_PAUSE, NULL);
    faster.is_disabled = clock->doublings == PACE_FASTEST;
    slower.is_disabled = clock->doublings == PACE_SLOWEST;
    pause.is_on = clock->paused;
    phrase speed = clock->doublings < 0 ? phrase_of("1/%d×", 1 << -clock->doublings)
                                        : phrase_of("%d×", 1 << clock->doublings);
    ui_button_add(widgets, row, ALIGN_RIGHT, faster);
    draw_text(widgets->target, widgets->faces, cut_right(row, SPEED_WIDTH), TEXT_BOLD, ALIGN_CENTRE,
              clock->doublings ? COLOUR_ACCENT : COLOUR_TEXT, speed.text);
    ui_button_add(widgets, row, ALIGN_RIGHT, slower);
    ui_button_add(widgets, row, ALIGN_RIGHT, action_button(ACTION_STEP, 0, ICON_STEP, NULL));
    ui_button_add(widgets, row, ALIGN_RIGHT, pause);
    ui_button_add(widgets, row, ALIGN_RIGHT, action_button(ACTION_RESTART, 0, ICON_RESTART, NULL));
    box face = box_centred(cut_right(row, CLOCK_WIDTH), CLOCK_WIDTH, CLOCK_HEIGHT);
    ui_region_add(widgets, face, (action_request){ACTION_CLOCK, 0}, NULL);
    clock_draw(widgets, face, stage_tick(runs_shown(hud->runs)));
}

static float mode_width(ui *widgets, muster_mode mode) {
    phrase title = phrase_capital(muster_mode_name(mode));
    return ui_button_width(widgets, &(ui_button){.label = title.text}) + MODE_PADDING;
}

// In the middle of the window if there is room, and leaves what lies to its left in `row`.
static void draw_mode_switch(const hud_state *hud, ui *widgets, box *row) {
    float width = 2 * SWITCH_PADDING;
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++)
        width += mode_width(widgets, mode);
    cut_right(row,
              greater(box_right(*row) - box_centre(hud->viewport->places.top_bar).x - width / 2, UI_PADDING));
    box track = box_centred(cut_right(row, width), width, UI_BUTTON_HEIGHT + 4);
    draw_rounded(widgets->target, track, UI_CORNER + SWITCH_PADDING, COLOUR_VOID);
    draw_rounded_outline(widgets->target, track, UI_CORNER + SWITCH_PADDING, 1, COLOUR_BORDER);
    track = box_grow(track, -SWITCH_PADDING);
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++) {
        phrase title = phrase_capital(muster_mode_name(mode));
        ui_button button = action_button(ACTION_SET_MODE, (int)mode, ICON_NONE, title.text);
        button.is_disabled = !level_allows_mode(hud->runs, mode);
        button.tip = button.is_disabled ? "Not in this level" : MODE_TIPS[mode];
        button.keyed = ACTION_NEXT_MODE;
        button.is_on = mode == muster_world_mode(runs_world(hud->runs));
        ui_button_draw(widgets, cut_left(&track, mode_width(widgets, mode)), &button);
    }
}

void top_bar_draw(const hud_state *hud, ui *widgets) {
    box row = top_bar_begin(widgets, hud->viewport->places.top_bar);
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_MENU, 0, ICON_MENU, NULL));
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_HELP, 0, ICON_HELP, NULL));
    ui_button versus = action_button(ACTION_SPLIT, 0, ICON_SPLIT, NULL);
    ui_button rewinder = action_button(ACTION_TIME_LINE, 0, ICON_TIME_LINE, NULL);
    versus.is_on = runs_are_split(hud->runs);
    rewinder.is_on = hud->shows_time_line;
    if (hud->viewport->places.top_bar.width >= LEAST_TITLED_WIDTH) {
        ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_FOLD, 0, ICON_PANEL, NULL));
        ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_FIT, 0, ICON_FIT, NULL));
        ui_button_add(widgets, &row, ALIGN_RIGHT, versus);
    }
    ui_button_add(widgets, &row, ALIGN_RIGHT, rewinder);
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_EDIT, 0, ICON_EDIT, NULL));
    top_bar_add_divider(widgets, &row, ALIGN_RIGHT);
    draw_time_controls(hud, widgets, &row);
    draw_mode_switch(hud, widgets, &row);
    cut_right(&row, UI_MARGIN);
    const scenario *plan = hud->runs->plan;
    if (setup_way_being_played(&hud->setup) < WAY_COUNT)
        ui_button_add(widgets, &row, ALIGN_LEFT, action_button(ACTION_BATTLES, 1, ICON_DIE, NULL));
    ui_button_add(widgets, &row, ALIGN_LEFT,
                  action_button(ACTION_BROWSE, 0, ICON_DOWN, match_setup_map_name(plan)));
}
