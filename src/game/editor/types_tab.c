// The side panel's tab of unit types, and the choice of a type for a block.
#include "game/editor/kinds.h"
#include "game/editor/panel.h"
#include "game/editor/types.h"
#include "game/model/knob_scale.h"

#define LABEL_WIDTH 98.0F
#define VALUE_WIDTH 54.0F
#define RESET_WIDTH 20.0F

void panel_draw_type_choice(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    int present = type_of_chosen(ed), own = (int)ed->work.plan->first_types;
    box line = {0};
    if (present < 0) return;
    ui_heading(widgets, rest, "TYPE");
    for (int i = 0; i < MOST_CHIPS && type_choice(ed, i); i++)
        panel_add_chip(
            widgets, rest, &line,
            (ui_button){{EDIT_TYPE, i}, .label = type_choice(ed, i), .is_on = i == present && i <= own});
    panel_add_chip(widgets, rest, &line, action_button(EDIT_NEW_TYPE, 0, ICON_PLUS, "New"));
    if (present <= own)
        panel_add_chip(widgets, rest, &line,
                       (ui_button){{EDIT_SHOW_TYPE, present}, ICON_EDIT, "Edit", .tip = "Change this type"});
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
        panel_add_chip(&ed->screen->widgets, rest, &row, chip);
    }
}

static void draw_number(const editor *ed, box *rest, int index) {
    ui *widgets = &ed->screen->widgets;
    type_number number = type_number_at(ed, index);
    if (!number.is_offered) return;
    box line = cut_top(rest, FIELD_HEIGHT);
    cut_top(rest, UI_GAP / 2);
    double value = type_number_value(ed, &number);
    bool is_cost = number.row.owner == OF_COSTS;
    phrase label =
        is_cost ? phrase_of("%s", number.row.key) : phrase_capital(phrase_spaced(number.row.key).text);
    phrase tip = phrase_of("%s%s%s", phrase_capital(number.range.help).text,
                           number.range.unit[0] ? "; in " : "", number.range.unit);
    if (number.row.kind == FIELD_SWITCH) {
        ui_button toggle = {
            {EDIT_TYPE_SWITCH, index}, .label = label.text, .tip = tip.text, .is_on = value != 0};
        ui_switch_row(widgets, line, &toggle, TEXT_SMALL, COLOUR_MUTED);
        return;
    }
    box name = cut_left(&line, LABEL_WIDTH), entry = cut_right(&line, VALUE_WIDTH),
        reset = cut_right(&line, RESET_WIDTH);
    ui_region_add(widgets, name, (action_request){EDIT_FIELD, FIELD_COUNT + index}, tip.text);
    ui_text(widgets, name, TEXT_SMALL, COLOUR_MUTED, label.text);
    ui_slider_draw(widgets, line,
                   &(ui_slider){{EDIT_TYPE_SLIDE, index},
                                knob_share(&number.range, value),
                                .default_share = knob_share(&number.range, number.range.initial)});
    if (field_value(ed, &number.row))
        ui_button_draw(
            widgets, reset,
            &(ui_button){
                {EDIT_TYPE_RESET, index}, ICON_UNDO, .tip = "Back to the usual value", .is_flat = true});
    phrase text;
    bool is_typed = ed->typing.text && ed->typed_field == FIELD_COUNT + index;
    pixel_box clip = canvas_clip(widgets->target, box_grow(entry, 1));
    text_field_draw(widgets, entry, (action_request){EDIT_FIELD, FIELD_COUNT + index},
                    is_typed ? &ed->typing : NULL, field_text(ed, FIELD_COUNT + index, &text),
                    phrase_of("%g", number.range.initial).text);
    widgets->target->clip = clip;
}

static void draw_type_chips(const editor *ed, box *rest, int first, int end) {
    box line = {0};
    for (int i = first; i < end && type_choice(ed, i); i++)
        panel_add_chip(
            &ed->screen->widgets, rest, &line,
            (ui_button){{EDIT_SHOW_TYPE, i}, .label = type_choice(ed, i), .is_on = i == type_shown(ed)});
}

void panel_draw_types_tab(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    int own = (int)ed->work.plan->first_types;
    box line = {0};
    draw_type_chips(ed, rest, 0, lesser_int(own + 1, MOST_CHIPS));
    panel_add_chip(widgets, rest, &line,
                   (ui_button){{EDIT_NEW_TYPE, 0}, ICON_PLUS, "New", .tip = "Add a type like this one"});
    if (type_node(ed))
        panel_add_chip(widgets, rest, &line, action_button(EDIT_DELETE_TYPE, 0, ICON_REMOVE, "Delete"));
    cut_top(rest, UI_GAP);
    if (!type_node(ed))
        panel_add_note(ed, rest, "Units that name no type have this one. For another size, add a type.");
    panel_draw_fields(ed, rest, OF_TYPE);
    uint32_t model = 0;
    if (type_model(ed, &model))
        panel_add_note(
            ed, rest,
            phrase_of("Grey figures are those of the roster's %s.", ed->roster.names.names[model]).text);
    for (int i = 0; i < type_number_count(ed); i++) {
        if (i == FIRST_COMBAT_NUMBER && type_node(ed)) ui_heading(widgets, rest, "IN A FIGHT");
        if (i == FIRST_WEAPON_NUMBER && type_node(ed)) ui_heading(widgets, rest, "WEAPON");
        if (i == FIRST_COST_NUMBER && type_node(ed) && ed->work.plan->map.area_count > 0)
            ui_heading(widgets, rest, "COST OF SLOW GROUND");
        draw_number(ed, rest, i);
    }
    if (type_node(ed)) draw_passes(ed, rest);
    if (type_choice(ed, own + 1)) ui_heading(widgets, rest, "ADD A STOCK TYPE");
    draw_type_chips(ed, rest, own + 1, own + 1 + MOST_CHIPS);
}
