// How each kind of field looks in the side panel.
#include "game/editor/panel.h"

#define LABEL_WIDTH 92.0F
#define NUMBER_LABEL_WIDTH 64.0F
#define COUNTER_WIDTH 58.0F
#define CHIP_HEIGHT 24.0F

enum { MOST_CHOICES = 4, MOST_WORDS = 256 };

void panel_add_chip(ui *widgets, box *rest, box *line, ui_button chip) {
    float width = lesser(ui_button_width(widgets, &chip), rest->width);
    chip.is_flat = false;
    if (line->width < width) {
        *line = cut_top(rest, CHIP_HEIGHT);
        cut_top(rest, UI_GAP - 2);
    }
    ui_button_draw(widgets, cut_left(line, width), &chip);
    cut_left(line, UI_GAP - 2);
}

static const text_field *typing_in(const editor *ed, int row) {
    return ed->typing.text && ed->typed_field == row ? &ed->typing : NULL;
}

static void draw_entry(const editor *ed, box area, int row) {
    phrase number;
    text_field_draw(&ed->screen->widgets, area, (action_request){EDIT_FIELD, row}, typing_in(ed, row),
                    field_text(ed, row, &number), FIELDS[row].usual ? FIELDS[row].usual : "");
}

static void draw_text_row(const editor *ed, box *rest, int row) {
    ui *widgets = &ed->screen->widgets;
    phrase number;
    bool is_wide = FIELDS[row].kind == FIELD_PROSE;
    if (is_wide) ui_text(widgets, cut_top(rest, UI_ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED, FIELDS[row].label);
    float indent = is_wide ? 0 : LABEL_WIDTH;
    box area =
        cut_top(rest, text_field_height(widgets, rest->width - indent,
                                        typing_in(ed, row) ? ed->typing.text : field_text(ed, row, &number)));
    box label = cut_left(&area, indent);
    if (!is_wide)
        ui_text(widgets, cut_top(&label, FIELD_HEIGHT), TEXT_SMALL, COLOUR_MUTED, FIELDS[row].label);
    draw_entry(ed, area, row);
    cut_top(rest, UI_GAP);
}

// Numbers go two to a line. `line` is what is left of the present one.
static void draw_number(const editor *ed, box *rest, box *line, int row) {
    ui *widgets = &ed->screen->widgets;
    float width = (rest->width - UI_MARGIN) / 2;
    if (line->width < width - 1) {
        *line = cut_top(rest, FIELD_HEIGHT);
        cut_top(rest, UI_GAP);
    }
    box area = cut_left(line, width);
    cut_left(line, UI_MARGIN);
    ui_text(widgets, cut_left(&area, NUMBER_LABEL_WIDTH - UI_GAP), TEXT_SMALL, COLOUR_MUTED,
            FIELDS[row].label);
    pixel_box clip = canvas_clip(widgets->target, box_grow(area, 1));
    draw_entry(ed, area, row);
    widgets->target->clip = clip;
}

static void draw_choice(const editor *ed, box *rest, int row) {
    ui *widgets = &ed->screen->widgets;
    const field *subject = &FIELDS[row];
    if (subject->kind == FIELD_SWITCH) {
        bool is_on = field_is_on(ed, row, 1);
        ui_button toggle = {
            {EDIT_CHOICE, field_choice(row, !is_on)}, .label = subject->label, .is_on = is_on};
        ui_switch_row(widgets, cut_top(rest, FIELD_HEIGHT), &toggle, TEXT_SMALL, COLOUR_MUTED);
        return;
    }
    ui_button buttons[MOST_CHOICES];
    int count = lesser_int((int)subject->choices.count, MOST_CHOICES);
    for (int i = 0; i < count; i++)
        buttons[i] = (ui_button){{EDIT_CHOICE, field_choice(row, i)},
                                 .label = subject->choices.words[i],
                                 .is_on = field_is_on(ed, row, i)};
    ui_text(widgets, cut_top(rest, UI_ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED, subject->label);
    ui_segments(widgets, cut_top(rest, UI_SEGMENT_HEIGHT), buttons, count);
    cut_top(rest, UI_GAP);
}

static void draw_counter(const editor *ed, box *rest, int row) {
    ui *widgets = &ed->screen->widgets;
    box line = cut_top(rest, FIELD_HEIGHT);
    ui_button_draw(
        widgets, cut_right(&line, FIELD_HEIGHT),
        &(ui_button){{EDIT_COUNT, field_choice(row, 1)}, ICON_PLUS, .tip = "More; with Shift, by 1"});
    box entry = box_centred(cut_right(&line, COUNTER_WIDTH + UI_GAP), COUNTER_WIDTH, FIELD_HEIGHT);
    pixel_box clip = canvas_clip(widgets->target, box_grow(entry, 1));
    draw_entry(ed, entry, row);
    widgets->target->clip = clip;
    ui_button_draw(widgets, cut_right(&line, FIELD_HEIGHT),
                   &(ui_button){{EDIT_COUNT, field_choice(row, 0)},
                                ICON_MINUS,
                                .tip = "Less, down to none; with Shift, by 1",
                                .is_disabled = !field_value(ed, &FIELDS[row])});
    ui_text(widgets, line, TEXT_SMALL, COLOUR_MUTED, FIELDS[row].label);
    cut_top(rest, UI_GAP);
}

static void draw_chips(const editor *ed, box *rest, int row) {
    ui *widgets = &ed->screen->widgets;
    const field *subject = &FIELDS[row];
    if (!subject->word(ed, 0)) return;
    ui_text(widgets, cut_top(rest, UI_ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED, subject->label);
    box line = {0};
    for (int i = 0; i < MOST_WORDS && subject->word(ed, i); i++) {
        const char *word = subject->word(ed, i);
        phrase label =
            subject->kind == FIELD_ONE_OF ? phrase_spaced(word) : phrase_of("%s", word[0] ? word : "unnamed");
        panel_add_chip(widgets, rest, &line,
                       (ui_button){{EDIT_CHOICE, field_choice(row, i)},
                                   .label = label.text,
                                   .is_on = field_chip_is_lit(ed, subject, i)});
    }
    cut_top(rest, UI_GAP / 2);
}

void panel_draw_field(const editor *ed, box *rest, box *line, int row) {
    const field *subject = &FIELDS[row];
    if (subject->kind != FIELD_NUMBER || subject->part == 1 || subject->first != 0) line->width = 0;
    if (subject->word)
        draw_chips(ed, rest, row);
    else if (subject->first != 0)
        draw_counter(ed, rest, row);
    else if (subject->kind == FIELD_NUMBER)
        draw_number(ed, rest, line, row);
    else if (subject->kind < FIELD_NUMBER)
        draw_text_row(ed, rest, row);
    else
        draw_choice(ed, rest, row);
}

void panel_draw_fields(const editor *ed, box *rest, int owner) {
    box line = {0};
    for (int row = 0; row < FIELD_COUNT; row++)
        if (FIELDS[row].owner == owner && field_is_shown(ed, row)) panel_draw_field(ed, rest, &line, row);
}

void panel_add_note(const editor *ed, box *rest, const char *text) {
    ui_paragraph(&ed->screen->widgets, rest, TEXT_SMALL, COLOUR_MUTED, text);
    cut_top(rest, UI_GAP);
}
