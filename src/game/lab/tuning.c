// The Tune tab's list: presets, the two switches that show the most, and the knobs in sections.
#include "game/lab/tuning.h"

#include "game/lab/knobs.h"
#include "game/lab/presets.h"
#include "game/lab/why.h"
#include "game/ui/controls.h"

#include <string.h>

#define SWITCH_ROW_HEIGHT 26.0F
#define CHIP_HEIGHT 24.0F

enum { MOST_KEYS = 12, SECTION_TYPES = 0 };

// The library's table has no sections. A setting that is not named here goes in the last.
static const struct {
    const char *title;
    const char *keys[MOST_KEYS];
} SECTIONS[] = {
    [SECTION_TYPES] = {"Unit types", {NULL}},
    {"Traffic",
     {"give_way", "gate_queues", "stream_rules", "queue_spacing", "queue_fan", "gate_turn", "detour_after",
      "patience"}},
    {"Orders and places",
     {"mode", "arrival_tolerance", "margin", "max_rings", "unreachable", "places_avoid", "follow_deadband"}},
    {"Formations: pace",
     {"formation_cruise", "pace_soft_band", "pace_hard_band", "slot_lead", "catch_up_rate", "ease_off_rate",
      "slot_deadband", "straggler_timeout", "straggler_policy"}},
    {"Formations: obstacles",
     {"auto_release", "narrow_to", "obstacle_radius", "release_lookahead", "reform_hold", "slot_reach"}},
    {"Formations: settling",
     {"formed_distance", "formed_hold", "group_arrival_distance", "group_arrival_speed",
      "group_arrival_hold"}},
    {"Planning and cost", {NULL}},
};

int tuning_section_of(int knob) {
    if (knob_is_of_type(knob)) return SECTION_TYPES;
    for (int section = 0; section < COUNT_OF(SECTIONS); section++)
        for (const char *const *key = SECTIONS[section].keys; *key; key++)
            if (strcmp(*key, muster_setting_describe(knob)->key) == 0) return section;
    return COUNT_OF(SECTIONS) - 1;
}

// Two to a row.
static void draw_in_grid(ui *widgets, box *rest, box *row, const ui_button *button) {
    float width = (rest->width - UI_GAP) / 2;
    if (row->width < width - 1) {
        *row = cut_top(rest, UI_BUTTON_HEIGHT);
        cut_top(rest, UI_GAP);
    }
    ui_button_draw(widgets, cut_left(row, width), button);
    cut_left(row, UI_GAP);
}

static void draw_presets(const lab_state *lab, ui *widgets, box *rest) {
    box row = {0};
    ui_button own = {{ACTION_REVERT_TUNING, 0},
                     .label = "As in the file",
                     .tip = ACTIONS[ACTION_REVERT_TUNING].tip,
                     .is_on = tuning_is_the_scenarios(lab)};
    draw_in_grid(widgets, rest, &row, &own);
    for (int i = 0; i < lab->preset_count; i++) {
        const bundle_entry *entry = lab->presets[i].entry;
        ui_button button = {{ACTION_USE_PRESET, i},
                            .label = entry->name,
                            .tip = entry->description,
                            .is_on = preset_is_in_force(lab, i)};
        draw_in_grid(widgets, rest, &row, &button);
    }
}

static void draw_switch(ui *widgets, box *rest, const ui_button *button) {
    ui_switch_row(widgets, cut_top(rest, SWITCH_ROW_HEIGHT), button, TEXT_BODY, COLOUR_TEXT);
}

static void draw_experiments(const lab_state *lab, ui *widgets, box *rest) {
    int give_way = muster_setting_find("give_way");
    bool gives_way = knob_value(lab, give_way) != 0;
    draw_switch(widgets, rest,
                &(ui_button){{ACTION_KNOB_CHOOSE, knob_choice(give_way, !gives_way)},
                             .label = "Units give way",
                             .tip = "Turn it off to see what it is worth. Bodies stay solid",
                             .is_on = gives_way});
    draw_switch(widgets, rest,
                &(ui_button){{ACTION_SLOW_PLANNING, 0},
                             .label = "Slow planning",
                             .tip = ACTIONS[ACTION_SLOW_PLANNING].tip,
                             .is_on = planning_is_slow(runs_world(lab->runs))});
    cut_top(rest, UI_GAP);
}

static void draw_type_chips(const lab_state *lab, ui *widgets, box *rest) {
    box row = {0};
    for (uint32_t i = 0; i < session_type_count(runs_play(lab->runs)); i++) {
        ui_button chip = {{ACTION_TUNE_TYPE, (int)i},
                          .label = session_type_name(runs_play(lab->runs), i),
                          .is_on = i == knob_type(lab)};
        float width = lesser(ui_button_width(widgets, &chip), rest->width);
        if (row.width < width) {
            row = cut_top(rest, CHIP_HEIGHT);
            cut_top(rest, UI_GAP);
        }
        ui_button_draw(widgets, cut_left(&row, width), &chip);
        cut_left(&row, UI_GAP);
    }
}

static void draw_section(const lab_state *lab, ui *widgets, box *rest, int section) {
    bool is_open = lab->open_sections >> section & 1U;
    int changed = 0;
    for (int knob = 0; knob < muster_setting_count(); knob++)
        changed += tuning_section_of(knob) == section && !knob_is_default(lab, knob);
    ui_fold(widgets, rest,
            &(ui_button){{ACTION_TUNE_FOLD, section}, .label = SECTIONS[section].title, .is_on = is_open},
            changed ? phrase_of("%d not default", changed).text : "");
    if (!is_open) return;
    if (section == SECTION_TYPES) draw_type_chips(lab, widgets, rest);
    for (int knob = 0; knob < knob_count(); knob++)
        if (tuning_section_of(knob) == section) knob_row_draw(lab, widgets, rest, knob);
}

void tuning_draw(const lab_state *lab, ui *widgets, box *rest) {
    draw_presets(lab, widgets, rest);
    draw_experiments(lab, widgets, rest);
    for (int section = 0; section < COUNT_OF(SECTIONS); section++) draw_section(lab, widgets, rest, section);
    cut_top(rest, UI_GAP);
    ui_button save = {
        {ACTION_SAVE_TUNING, 0}, .label = "Save as a settings file", .tip = ACTIONS[ACTION_SAVE_TUNING].tip};
    ui_button_draw(widgets, cut_top(rest, UI_BUTTON_HEIGHT), &save);
}

// The types open on one that is there to be watched: the selection's, or else the first that has units.
static int type_in_view(const lab_state *lab) {
    const session *play = runs_play(lab->runs);
    muster_unit_info unit;
    bool has_subject = muster_unit_read(runs_world(lab->runs), why_subject(lab), &unit) == MUSTER_OK;
    for (uint32_t i = 0; i < session_type_count(play); i++) {
        muster_type_id type = session_type_id(play, i);
        if (has_subject ? type.serial == unit.type.serial : type_has_units(runs_world(lab->runs), type))
            return (int)i;
    }
    return 0;
}

void tuning_fold(lab_state *lab, int section) {
    lab->open_sections ^= 1U << section;
    if (section == SECTION_TYPES) lab->type_row = type_in_view(lab);
}
