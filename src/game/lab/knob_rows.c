// One knob's row: its key, its value and unit, its control, and its help.
#include "game/lab/knobs.h"
#include "game/lab/tuning.h"
#include "game/model/knob_scale.h"
#include "game/ui/controls.h"

#define TITLE_HEIGHT 24.0F
#define SLIDER_HEIGHT 20.0F
#define FIELD_HEIGHT 20.0F
#define LEAST_FIELD_WIDTH 36.0F
#define LEAST_TYPING_WIDTH 64.0F
#define RESET_WIDTH 22.0F
#define LEAST_WIDTH 22.0F
#define MOST_WIDTH 38.0F

enum { MOST_CHOICES = 8 };

// It is outlined in red for as long as its text would be refused.
static void draw_typing(const lab_state *lab, ui *widgets, box *row) {
    const char *typed = lab->typing.text;
    float width =
        clamp(text_width(widgets->faces, TEXT_BODY, typed) + 3 * UI_GAP, LEAST_TYPING_WIDTH, row->width);
    box field = cut_right(row, width);
    pixel_box clip = canvas_clip(widgets->target, field);
    text_field_draw(widgets, field, (action_request){ACTION_KNOB_TYPE, lab->held_knob}, &lab->typing, typed,
                    "");
    double value = 0;
    if (typed[0] && !tuning_read_typed(lab, &value))
        draw_rounded_outline(widgets->target, field, UI_CORNER - 2, 2, COLOUR_BAD);
    widgets->target->clip = clip;
}

static void draw_field(const lab_state *lab, ui *widgets, box *row, int knob,
                       const muster_setting_info *info) {
    phrase shown = knob_text(info, knob_value(lab, knob));
    float words = text_width(widgets->faces, TEXT_SMALL_BOLD, shown.text);
    float width = greater(ceilf(words) + 2 * UI_GAP, LEAST_FIELD_WIDTH);
    box field = box_centred(cut_right(row, width), width, FIELD_HEIGHT);
    bool is_fixed = knob_is_fixed(lab, knob);
    bool is_hovered = !is_fixed && ui_region_add(widgets, field, (action_request){ACTION_KNOB_TYPE, knob},
                                                 ACTIONS[ACTION_KNOB_TYPE].tip);
    draw_rounded(widgets->target, field, UI_CORNER / 2, is_hovered ? COLOUR_BORDER : COLOUR_RAISED);
    colour ink = knob_is_default(lab, knob) ? COLOUR_TEXT : COLOUR_ACCENT;
    draw_text(widgets->target, widgets->faces, field, TEXT_SMALL_BOLD, ALIGN_CENTRE,
              is_fixed ? COLOUR_MUTED : ink, shown.text);
}

// An end of the range, in four or five characters.
static phrase short_text(double value) {
    const double thousand = 1000;
    if (fabs(value) >= thousand * thousand) return phrase_of("%.4gM", value / thousand / thousand);
    return fabs(value) >= thousand ? phrase_of("%.3gk", value / thousand) : phrase_of("%g", value);
}

static void draw_slider(const lab_state *lab, ui *widgets, box row, int knob) {
    muster_setting_info range = knob_describe_slider(knob);
    const muster_setting_info *info = &range;
    phrase least = short_text(info->least);
    ui_text(widgets,
            cut_left(&row, greater(LEAST_WIDTH, text_width(widgets->faces, TEXT_SMALL, least.text) + 2)),
            TEXT_SMALL, COLOUR_MUTED, least.text);
    draw_text(widgets->target, widgets->faces, cut_right(&row, MOST_WIDTH), TEXT_SMALL, ALIGN_RIGHT,
              COLOUR_MUTED, short_text(info->most).text);
    ui_slider slider = {{ACTION_KNOB_SLIDE, knob},
                        knob_share(info, knob_value(lab, knob)),
                        knob_share(info, (float)info->initial),
                        .is_held = lab->input->mouse.held == DRAG_SLIDER && lab->held_knob == knob,
                        .is_disabled = knob_is_fixed(lab, knob)};
    ui_slider_draw(widgets, row, &slider);
}

static void draw_choices(const lab_state *lab, ui *widgets, box row, int knob,
                         const muster_setting_info *info) {
    ui_button buttons[MOST_CHOICES];
    int count = 0;
    for (; count < MOST_CHOICES && info->choices[count]; count++)
        buttons[count] = (ui_button){{ACTION_KNOB_CHOOSE, knob_choice(knob, count)},
                                     .label = info->choices[count],
                                     .is_on = count == (int)knob_value(lab, knob)};
    ui_segments(widgets, row, buttons, count);
}

static void draw_title(const lab_state *lab, ui *widgets, box row, int knob,
                       const muster_setting_info *info) {
    bool is_on = knob_value(lab, knob) != 0;
    if (info->kind == MUSTER_SETTING_SWITCH) {
        ui_region_add(widgets, row, (action_request){ACTION_KNOB_CHOOSE, knob_choice(knob, !is_on)}, NULL);
        ui_switch(widgets, &row, is_on);
    } else if (lab->typing.text && lab->held_knob == knob) {
        draw_typing(lab, widgets, &row);
    } else if (info->kind != MUSTER_SETTING_CHOICE) {
        draw_field(lab, widgets, &row, knob, info);
    }
    if (!knob_is_default(lab, knob) && !knob_is_fixed(lab, knob)) {
        ui_button reset = action_button(ACTION_KNOB_RESET, knob, ICON_RESTART, NULL);
        cut_right(&row, 2);
        ui_button_draw(widgets, box_centred(cut_right(&row, RESET_WIDTH), RESET_WIDTH, RESET_WIDTH), &reset);
    }
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_TEXT, info->key);
    cut_left(&row, UI_GAP);
    if (text_width(widgets->faces, TEXT_SMALL, info->unit) <= row.width)
        ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, info->unit);
}

void knob_row_draw(const lab_state *lab, ui *widgets, box *rest, int knob) {
    muster_setting_info info = knob_describe(knob);
    draw_title(lab, widgets, cut_top(rest, TITLE_HEIGHT), knob, &info);
    if (info.kind == MUSTER_SETTING_CHOICE) {
        draw_choices(lab, widgets, cut_top(rest, TITLE_HEIGHT), knob, &info);
        cut_top(rest, UI_GAP / 2);
    } else if (info.kind != MUSTER_SETTING_SWITCH) {
        draw_slider(lab, widgets, cut_top(rest, SLIDER_HEIGHT), knob);
    }
    phrase ending = phrase_of("Default: %s%s%s.", knob_text(&info, info.initial).text,
                              info.unit[0] ? " " : "", info.unit);
    ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED,
                 phrase_of("%s. %s", phrase_capital(info.help).text,
                           knob_is_fixed(lab, knob) ? "Fixed while units have it." : ending.text)
                     .text);
    cut_top(rest, UI_MARGIN);
}
