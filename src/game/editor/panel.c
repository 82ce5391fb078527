// The side panel: the selection's properties, or with none, the scenario's.
#include "game/editor/fields.h"
#include "game/editor/kinds.h"
#include "game/ui/controls.h"

#include <string.h>

#define TITLE_HEIGHT 26.0F
#define LABEL_WIDTH 92.0F
#define NUMBER_LABEL_WIDTH 64.0F
#define FIELD_HEIGHT 25.0F
#define CHIP_HEIGHT 24.0F

enum { MOST_CHOICES = 4, MOST_CHIPS = 40 };

// Lays chips in rows. `row` is what is left of the present one.
static void add_chip(ui *widgets, box *rest, box *row, ui_button chip) {
    float width = lesser(ui_button_width(widgets, &chip), rest->width);
    chip.is_flat = false;
    if (row->width < width) {
        *row = cut_top(rest, CHIP_HEIGHT);
        cut_top(rest, UI_GAP - 2);
    }
    ui_button_draw(widgets, cut_left(row, width), &chip);
    cut_left(row, UI_GAP - 2);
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

static void draw_kinds(const editor *ed, box *rest) {
    box row = {0};
    int present = (int)ed->work.plan->map.wall_kinds[ed->chosen[0].index];
    for (int i = 0; i < MOST_CHIPS && kind_choice(ed, i); i++) {
        ui_button chip = action_button(EDIT_WALL_KIND, i, ICON_NONE, kind_choice(ed, i));
        chip.is_on = i == present;
        add_chip(&ed->screen->widgets, rest, &row, chip);
    }
    cut_top(rest, 2);
}

static void draw_fields(const editor *ed, box *rest, bool of_type) {
    box line = {0};
    for (int row = 0; row < FIELD_COUNT; row++) {
        if ((FIELDS[row].owner == OF_TYPE) != of_type || !field_is_shown(ed, row)) continue;
        if (FIELDS[row].kind != FIELD_NUMBER || FIELDS[row].part == 1) line.width = 0;
        if (FIELDS[row].kind == FIELD_NUMBER)
            draw_number(ed, rest, &line, row);
        else if (FIELDS[row].kind < FIELD_NUMBER)
            draw_text_row(ed, rest, row);
        else
            draw_choice(ed, rest, row);
        if (FIELDS[row].owner == ITEM_WALL && strcmp(FIELDS[row].key, "kind") == 0) draw_kinds(ed, rest);
    }
}

static void draw_passes(const editor *ed, box *rest) {
    const map_data *map = &ed->work.plan->map;
    box row = {0};
    ui_text(&ed->screen->widgets, cut_top(rest, UI_ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED,
            "Passes walls of the kind");
    for (int kind = -1; kind <= lesser_int((int)map->kind_names.count, MOST_CHIPS); kind++) {
        ui_button chip =
            action_button(EDIT_PASS, kind, ICON_NONE, kind < 0 ? "all" : map_kind_name(map, (uint32_t)kind));
        chip.is_on = kinds_is_passed(ed, kind);
        add_chip(&ed->screen->widgets, rest, &row, chip);
    }
}

static void draw_types(const editor *ed, box *rest) {
    box row = {0};
    int present = (int)ed->work.plan->blocks[ed->chosen[0].index].type.serial;
    ui_heading(&ed->screen->widgets, rest, "TYPE");
    for (int i = 0; i < MOST_CHIPS && type_choice(ed, i); i++)
        add_chip(&ed->screen->widgets, rest, &row,
                 (ui_button){{EDIT_TYPE, i}, .label = type_choice(ed, i), .is_on = i == present});
    add_chip(&ed->screen->widgets, rest, &row, action_button(EDIT_NEW_TYPE, 0, ICON_PLUS, "New"));
    cut_top(rest, 2);
    draw_fields(ed, rest, true);
    if (field_type_node(ed)) draw_passes(ed, rest);
}

static void draw_layouts(const editor *ed, box *rest) {
    const name_table *names = &ed->work.plan->layout_names;
    box row = {0};
    for (int i = 0; i < lesser_int((int)names->count, MOST_CHIPS); i++)
        add_chip(&ed->screen->widgets, rest, &row,
                 (ui_button){{EDIT_LAYOUT, i},
                             .label = names->names[i],
                             .is_on = strcmp(names->names[i], ed->layout_name) == 0});
    add_chip(&ed->screen->widgets, rest, &row,
             (ui_button){{EDIT_LAYOUT, -1}, ICON_PLUS, "New", .tip = "Add a layout"});
    cut_top(rest, UI_GAP);
}

static void draw_mesh_choice(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    ui_heading(widgets, rest, "WHO FITS WHERE");
    ui_button toggle = action_button(EDIT_MESH, 0, ICON_NONE, "Navmesh and gaps");
    toggle.is_on = !ed->hides_mesh;
    ui_switch_row(widgets, cut_top(rest, FIELD_HEIGHT), &toggle, TEXT_SMALL, COLOUR_MUTED);
    box row = {0};
    for (uint32_t i = 0; i <= ed->work.plan->type_names.count && i < MOST_CHIPS; i++) {
        ui_button chip = action_button(EDIT_MESH_TYPE, (int)i, ICON_NONE, NULL);
        preview_body body;
        if (!preview_type(ed->work.plan, i, &body)) continue;
        chip.label = body.name;
        chip.is_on = i == ed->mesh_type && !ed->hides_mesh;
        add_chip(widgets, rest, &row, chip);
    }
}

static void draw_clipboard(const editor *ed, box *rest) {
    static const struct {
        action_id id;
        const char *label;
    } BUTTONS[] = {
        {EDIT_DUPLICATE, "Duplicate"}, {EDIT_COPY, "Copy"}, {EDIT_DELETE, "Delete"}, {EDIT_PASTE, "Paste"}};
    box row = {0};
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        if (BUTTONS[i].id == EDIT_PASTE ? !ed->clipboard : ed->chosen_count == 0) continue;
        if (row.height == 0) cut_top(rest, UI_GAP);
        add_chip(&ed->screen->widgets, rest, &row,
                 action_button(BUTTONS[i].id, 0, ICON_NONE, BUTTONS[i].label));
    }
}

static phrase title_of(const editor *ed) {
    uint32_t count = ed->chosen_count;
    if (ed->layout_name) return phrase_of("Formation layout");
    if (count == 0) return phrase_of("Scenario");
    item_kind kind = ed->chosen[0].kind;
    if (count == 1)
        return kind == ITEM_BLOCK ? phrase_of("Block of units") : phrase_capital(ITEM_NAMES[kind]);
    return phrase_of("%s %ss", phrase_count(count).text,
                     kind == ed->chosen[count - 1].kind ? ITEM_NAMES[kind] : "thing");
}

static void draw_notes(const editor *ed, box *rest) {
    const scenario *plan = ed->work.plan;
    if (plan->warnings.count > 0) {
        cut_top(rest, UI_GAP);
        ui_paragraph(&ed->screen->widgets, rest, TEXT_SMALL, COLOUR_WARNING,
                     problem_without_prefix(&plan->warnings.items[0], plan->path));
    }
    if (ed->chosen_count > 0 || ed->layout_name ||
        (plan->event_count == 0 && !plan->goals.given && !plan->expect.given))
        return;
    cut_top(rest, UI_GAP);
    ui_paragraph(&ed->screen->widgets, rest, TEXT_SMALL, COLOUR_MUTED,
                 "Its script, goals and expectations are kept as they are in the file.");
}

void editor_draw_panel(const editor *ed) {
    ui *widgets = &ed->screen->widgets;
    box area = ed->places.side;
    area.height = lesser(area.height, widgets->scrolls[SCROLL_EDITOR_SIDE].content_height + 2 * UI_PADDING);
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_EDITOR_SIDE, ui_panel(widgets, area));
    box *rest = &pass.rest;
    ui_text(widgets, cut_top(rest, TITLE_HEIGHT), TEXT_TITLE, COLOUR_TEXT, title_of(ed).text);
    cut_top(rest, UI_GAP / 2);
    if (ed->layout_name) draw_layouts(ed, rest);
    draw_fields(ed, rest, false);
    if (ed->chosen_count > 0 && ed->chosen[0].kind == ITEM_BLOCK) draw_types(ed, rest);
    draw_clipboard(ed, rest);
    if (!ed->layout_name) draw_mesh_choice(ed, rest);
    draw_notes(ed, rest);
    ui_scroll_end(widgets, &pass);
}
