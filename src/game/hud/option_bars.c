// The bars of options: the active tool's, and the command bar's second row.
#include "game/hud/panels.h"
#include "game/session/contact_orders.h"
#include "game/ui/controls.h"

#define BAR_HEIGHT 36.0F
#define BAR_PADDING 4.0F
#define NAME_PADDING 8.0F
#define ARROW_WIDTH 22.0F
#define SEGMENT_PADDING 18.0F
#define MOST_VALUE_WIDTH 120.0F

static float name_width(ui *widgets, option_id id) {
    return ceilf(text_width(widgets->faces, TEXT_SMALL, OPTIONS[id].name)) + 2 * NAME_PADDING;
}

// A stepper is as wide as its longest step, so that its arrows stay under the pointer.
static float steps_width(const hud_state *hud, ui *widgets, option_id id) {
    float sum = 0, widest = 0;
    for (int step = 0; step < option_count_here(hud->runs, id); step++) {
        float width = ceilf(text_width(widgets->faces, TEXT_SMALL_BOLD, option_label(hud->runs, id, step)));
        sum += width + SEGMENT_PADDING;
        widest = greater(widest, width);
    }
    return OPTIONS[id].shows_all ? sum : lesser(widest, MOST_VALUE_WIDTH) + 2 * ARROW_WIDTH + UI_GAP;
}

static void draw_segments(const hud_state *hud, ui *widgets, box area, option_id id) {
    ui_button buttons[OPTION_MOST_STEPS];
    int count = option_step_count(id);
    for (int step = 0; step < count; step++)
        buttons[step] = (ui_button){{ACTION_OPTION, option_choice(id, step)},
                                    .label = OPTIONS[id].steps[step].label,
                                    .tip = OPTIONS[id].tip,
                                    .is_on = step == option_present(hud->commander, id)};
    ui_segments(widgets, area, buttons, count);
}

static void draw_arrow_button(const hud_state *hud, ui *widgets, box area, option_id id, int step,
                              icon picture) {
    bool exists = step >= 0 && step < option_count_here(hud->runs, id);
    ui_button button = {.picture = picture, .tip = OPTIONS[id].tip, .is_flat = true, .is_disabled = !exists};
    if (exists) button.request = (action_request){ACTION_OPTION, option_choice(id, step)};
    ui_button_draw(widgets, area, &button);
}

static void draw_stepper(const hud_state *hud, ui *widgets, box area, option_id id) {
    int step = option_present(hud->commander, id);
    draw_rounded(widgets->target, area, UI_CORNER, COLOUR_CARD);
    draw_arrow_button(hud, widgets, cut_left(&area, ARROW_WIDTH), id, step - 1, ICON_LEFT);
    draw_arrow_button(hud, widgets, cut_right(&area, ARROW_WIDTH), id, step + 1, ICON_RIGHT);
    draw_text(widgets->target, widgets->faces, area, TEXT_SMALL_BOLD, ALIGN_CENTRE,
              step == OPTIONS[id].usual ? COLOUR_TEXT : COLOUR_ACCENT, option_label(hud->runs, id, step));
}

static bool shows(const hud_state *hud, uint32_t options, option_id id) {
    return (options >> id & 1) && option_count_here(hud->runs, id) > 1;
}

static float options_width(const hud_state *hud, ui *widgets, uint32_t options) {
    float width = 0;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (shows(hud, options, id)) width += name_width(widgets, id) + steps_width(hud, widgets, id);
    return width;
}

static void draw_options(const hud_state *hud, ui *widgets, box row, uint32_t options) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!shows(hud, options, id)) continue;
        draw_text(widgets->target, widgets->faces, cut_left(&row, name_width(widgets, id)), TEXT_SMALL,
                  ALIGN_CENTRE, COLOUR_MUTED, OPTIONS[id].name);
        box area = cut_left(&row, steps_width(hud, widgets, id));
        (OPTIONS[id].shows_all ? draw_segments : draw_stepper)(
            hud, widgets, box_centred(area, area.width, UI_SEGMENT_HEIGHT), id);
    }
}

// Returns its inside.
static box draw_bar(ui *widgets, box bar) {
    ui_panel(widgets, bar);
    bar = box_grow(bar, -BAR_PADDING);
    bar.width++; // so that rounding never squeezes the last
    return bar;
}

void tool_options_draw(const hud_state *hud, ui *widgets, box *room) {
    float width = options_width(hud, widgets, hud->tools->active->options);
    if (width == 0) return;
    box bar = box_centred(cut_top(room, BAR_HEIGHT), width + 2 * BAR_PADDING + 1, BAR_HEIGHT);
    cut_top(room, UI_MARGIN);
    draw_options(hud, widgets, draw_bar(widgets, bar), hud->tools->active->options);
}

void more_orders_draw(const hud_state *hud, ui *widgets, box *room) {
    const uint32_t options = 1U << OPTION_SPEED | 1U << OPTION_ROUTE_LIMIT;
    ui_button buttons[] = {action_button(ACTION_APPROACH, 0, ICON_APPROACH, "Approach"),
                           action_button(ACTION_SHUTTLE, 0, ICON_SHUTTLE, "Shuttle"),
                           action_button(ACTION_WITHIN, 0, ICON_WITHIN, "Within")};
    const tool *const tools[] = {&APPROACH_TOOL, &SHUTTLE_TOOL, &WITHIN_TOOL};
    float width = options_width(hud, widgets, options) + 2 * BAR_PADDING + 1;
    for (int i = 0; i < COUNT_OF(buttons); i++) width += ui_button_width(widgets, &buttons[i]) + 2;
    for (int i = COUNT_OF(buttons); i-- > 0 && width > room->width;) {
        width -= ui_button_width(widgets, &buttons[i]);
        buttons[i].label = NULL;
        width += ui_button_width(widgets, &buttons[i]);
    }
    box bar = box_centred(cut_bottom(room, BAR_HEIGHT), width, BAR_HEIGHT);
    bar.x = greater(room->x, box_centre(hud->viewport->places.focus).x - width / 2);
    cut_bottom(room, BAR_PADDING);
    box row = draw_bar(widgets, bar);
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        buttons[i].is_on = hud->tools->active == tools[i];
        ui_button_add(widgets, &row, ALIGN_LEFT, buttons[i]);
    }
    draw_options(hud, widgets, row, options);
}
