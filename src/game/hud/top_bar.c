// The top bar: the scenario's name, the mode switch and the time controls.
#include "game/actions.h"
#include "game/hud/hud.h"
#include "game/level.h"
#include "game/redraw.h"

#define LOGO_SIZE 22.0F
#define MODE_PADDING 4.0F
#define LEAST_TITLED_WIDTH 1100.0F // a narrower bar needs the room for the scenario's name
#define SWITCH_PADDING 3.0F
#define SPEED_WIDTH 40.0F
#define CLOCK_WIDTH 54.0F
#define CLOCK_HEIGHT 21.0F
#define DIVIDER_WIDTH 13.0F

static const char *const MODE_TIPS[MUSTER_MODE_COUNT] = {
    [MUSTER_MODE_SHARED] = "Every unit gets the click itself",
    [MUSTER_MODE_ALLOCATION] = "Every unit gets a place of its own",
    [MUSTER_MODE_FORMATION] = "The units keep their slots in a layout as they march",
    [MUSTER_MODE_CORRIDOR] = "A horde marches in ranks along one shared route",
};

static void add_divider(ui *widgets, box *row, text_align end) {
    box slice = end == ALIGN_RIGHT ? cut_right(row, DIVIDER_WIDTH) : cut_left(row, DIVIDER_WIDTH);
    draw_box(widgets->target, box_centred(slice, 1, LOGO_SIZE), COLOUR_BORDER);
}

box top_bar_begin(ui *widgets, box bar) {
    draw_box(widgets->target, bar, COLOUR_PANEL);
    ui_region_add(widgets, bar, (ui_request){0}, NULL, NULL);
    draw_box(widgets->target, cut_bottom(&bar, 1), COLOUR_BORDER);
    cut_left(&bar, UI_MARGIN);
    cut_right(&bar, UI_MARGIN);
    draw_logo(widgets->target, box_centre(cut_left(&bar, LOGO_SIZE + UI_MARGIN)), LOGO_SIZE);
    if (bar.width >= LEAST_TITLED_WIDTH)
        ui_words(widgets, &bar, ALIGN_LEFT, TEXT_TITLE, COLOUR_TEXT, " Muster ");
    add_divider(widgets, &bar, ALIGN_LEFT);
    return bar;
}

static void draw_time_controls(app *game, box *row) {
    ui *widgets = &game->widgets;
    const pace *clock = &game->clock;
    ui_button faster = action_button(ACTION_FASTER, 0, ICON_PLUS, NULL);
    ui_button slower = action_button(ACTION_SLOWER, 0, ICON_MINUS, NULL);
    ui_button pause = action_button(ACTION_PAUSE, 0, clock->paused ? ICON_PLAY : ICON_PAUSE, NULL);
    faster.is_disabled = clock->doublings == PACE_FASTEST;
    slower.is_disabled = clock->doublings == PACE_SLOWEST;
    pause.is_on = clock->paused;
    phrase speed = clock->doublings < 0 ? phrase_of("1/%d×", 1 << -clock->doublings)
                                        : phrase_of("%d×", 1 << clock->doublings);
    add_button(widgets, row, ALIGN_RIGHT, faster);
    draw_text(widgets->target, widgets->faces, cut_right(row, SPEED_WIDTH), TEXT_BOLD, ALIGN_CENTRE,
              clock->doublings ? COLOUR_ACCENT : COLOUR_TEXT, speed.text);
    add_button(widgets, row, ALIGN_RIGHT, slower);
    add_button(widgets, row, ALIGN_RIGHT, action_button(ACTION_STEP, 0, ICON_STEP, NULL));
    add_button(widgets, row, ALIGN_RIGHT, pause);
    add_button(widgets, row, ALIGN_RIGHT, action_button(ACTION_RESTART, 0, ICON_RESTART, NULL));
    redraw_clock(game, box_centred(cut_right(row, CLOCK_WIDTH), CLOCK_WIDTH, CLOCK_HEIGHT));
}

static float mode_width(ui *widgets, muster_mode mode) {
    phrase title = phrase_capital(muster_mode_name(mode));
    return ui_button_width(widgets, &(ui_button){.label = title.text}) + MODE_PADDING;
}

// In the middle of the window if there is room, and leaves what lies to its left in `row`.
static void draw_mode_switch(app *game, box *row) {
    ui *widgets = &game->widgets;
    float width = 2 * SWITCH_PADDING;
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++)
        width += mode_width(widgets, mode);
    cut_right(row, greater(box_right(*row) - box_centre(game->places.top_bar).x - width / 2, UI_PADDING));
    box track = box_centred(cut_right(row, width), width, UI_BUTTON_HEIGHT + 4);
    draw_rounded(widgets->target, track, UI_CORNER + SWITCH_PADDING, COLOUR_VOID);
    draw_rounded_outline(widgets->target, track, UI_CORNER + SWITCH_PADDING, 1, COLOUR_BORDER);
    track = box_grow(track, -SWITCH_PADDING);
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++) {
        phrase title = phrase_capital(muster_mode_name(mode));
        ui_button button = action_button(ACTION_SET_MODE, (int)mode, ICON_NONE, title.text);
        button.is_disabled = !level_allows_mode(game, mode);
        button.tip = button.is_disabled ? "Not in this level" : MODE_TIPS[mode];
        button.key = ACTIONS[ACTION_NEXT_MODE].key;
        button.is_on = mode == muster_world_mode(app_world(game));
        ui_button_draw(widgets, cut_left(&track, mode_width(widgets, mode)), &button);
    }
}

void top_bar_draw(app *game) {
    ui *widgets = &game->widgets;
    box row = top_bar_begin(widgets, game->places.top_bar);
    add_button(widgets, &row, ALIGN_RIGHT, action_button(ACTION_MENU, 0, ICON_MENU, NULL));
    add_button(widgets, &row, ALIGN_RIGHT, action_button(ACTION_HELP, 0, ICON_HELP, NULL));
    ui_button versus = action_button(ACTION_SPLIT, 0, ICON_SPLIT, NULL);
    ui_button rewinder = action_button(ACTION_TIME_LINE, 0, ICON_TIME_LINE, NULL);
    versus.is_on = game->sides.is_on;
    rewinder.is_on = game->time_line.is_open;
    if (game->places.top_bar.width >= LEAST_TITLED_WIDTH) {
        add_button(widgets, &row, ALIGN_RIGHT, action_button(ACTION_FOLD, 0, ICON_PANEL, NULL));
        add_button(widgets, &row, ALIGN_RIGHT, action_button(ACTION_FIT, 0, ICON_FIT, NULL));
        add_button(widgets, &row, ALIGN_RIGHT, versus);
    }
    add_button(widgets, &row, ALIGN_RIGHT, rewinder);
    add_button(widgets, &row, ALIGN_RIGHT, action_button(ACTION_EDIT, 0, ICON_EDIT, NULL));
    add_divider(widgets, &row, ALIGN_RIGHT);
    draw_time_controls(game, &row);
    draw_mode_switch(game, &row);
    cut_right(&row, UI_MARGIN);
    add_button(widgets, &row, ALIGN_LEFT, action_button(ACTION_BROWSE, 0, ICON_DOWN, game->shown.plan->name));
}
