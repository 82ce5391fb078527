// The console's options: the active tool's, or the terms of orders.
#include "game/hud/panels.h"
#include "game/session/contact_orders.h"
#include "game/ui/controls.h"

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

bool options_draw(const hud_state *hud, ui *widgets, box *row, uint32_t options) {
    float start = row->x;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!shows(hud, options, id)) continue;
        draw_text(widgets->target, widgets->faces, cut_left(row, name_width(widgets, id)), TEXT_SMALL,
                  ALIGN_CENTRE, COLOUR_MUTED, OPTIONS[id].name);
        box area = cut_left(row, steps_width(hud, widgets, id));
        (OPTIONS[id].shows_all ? draw_segments : draw_stepper)(
            hud, widgets, box_centred(area, area.width, UI_SEGMENT_HEIGHT), id);
    }
    return row->x > start;
}
