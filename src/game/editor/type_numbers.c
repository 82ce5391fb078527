// A type's numbers as fields with sliders. They come from the tables that files are read by.
#include "game/editor/types.h"
#include "game/model/knob_scale.h"
#include "game/ui/controls.h"

#define USUAL_MOST_COST 10

enum { MOST_COSTS = 24 };

int type_number_count(const editor *ed) {
    return FIRST_COST_NUMBER + lesser_int((int)ed->work.plan->map.area_names.count, MOST_COSTS);
}

static type_number table_number(const type_key *info, int owner, double usual, bool is_offered) {
    return (type_number){
        {owner, info->form == KEY_SWITCH ? FIELD_SWITCH : FIELD_NUMBER, info->key, .key = info->key},
        {info->key, info->form == KEY_REAL ? MUSTER_SETTING_NUMBER : MUSTER_SETTING_WHOLE, usual,
         info->usual_least, fmax(info->usual_most, usual), NULL, info->unit, info->help},
        is_offered};
}

static type_number key_number(const editor *ed, int key) {
    uint32_t model = 0;
    const muster_type_def usual =
        type_model(ed, &model) ? ed->roster.types[model] : muster_type_def_default();
    return table_number(&TYPE_KEY_TABLE[key], OF_TYPE, type_key_get(&usual, key),
                        type_shown(ed) > 0 || key >= TYPE_KEY_FIRST_TUNABLE);
}

// The rest of a weapon is offered once it does damage.
static type_number combat_number(const editor *ed, combat_key key) {
    const type_traits plain = {.combat.weapon = USUAL_WEAPON};
    uint32_t model = 0;
    bool inherits = type_model(ed, &model);
    bool is_armed = inherits || types_holder(ed, OF_WEAPON, false);
    return table_number(&COMBAT_KEY_TABLE[key], key < COMBAT_KEY_FIRST_OF_WEAPON ? OF_TYPE : OF_WEAPON,
                        combat_key_get(inherits ? &ed->roster.traits[model] : &plain, key),
                        type_shown(ed) > 0 && (key <= COMBAT_KEY_DAMAGE || is_armed));
}

// Without one of its own, it has the scenario's.
static muster_setting_info own_setting(const scenario *plan, const char *key) {
    int setting = muster_setting_find(key);
    muster_setting_info info = *muster_setting_describe(setting);
    for (uint32_t i = 0; i < plan->setting_count; i++)
        if (plan->settings[i].setting == setting) info.initial = plan->settings[i].value;
    return info;
}

static muster_setting_info area_cost(const map_data *map, uint32_t kind) {
    double cost = 1;
    for (uint32_t i = 0; i < map->area_count; i++)
        if (map->areas[i].kind == kind) cost = (double)map->areas[i].cost;
    return (muster_setting_info){map->area_names.names[kind],
                                 MUSTER_SETTING_NUMBER,
                                 cost,
                                 1,
                                 fmax(USUAL_MOST_COST, cost),
                                 NULL,
                                 "",
                                 "how many times slower it goes there"};
}

type_number type_number_at(const editor *ed, int index) {
    const scenario *plan = ed->work.plan;
    if (index < 0 || index >= type_number_count(ed)) return (type_number){.row = {OF_TYPE, .key = "none"}};
    if (index < TYPE_KEY_COUNT) return key_number(ed, index);
    if (index >= FIRST_COMBAT_NUMBER && index < FIRST_COST_NUMBER)
        return combat_number(ed, (combat_key)(index - FIRST_COMBAT_NUMBER));
    muster_setting_info info = index < FIRST_COST_NUMBER
                                   ? own_setting(plan, OWN_SETTINGS[index - TYPE_KEY_COUNT])
                                   : area_cost(&plan->map, (uint32_t)(index - FIRST_COST_NUMBER));
    return (type_number){
        {index < FIRST_COST_NUMBER ? OF_TYPE : OF_COSTS, FIELD_NUMBER, info.key, .key = info.key},
        info,
        type_shown(ed) > 0 && info.key[0]};
}

double type_number_value(const editor *ed, const type_number *number) {
    const cJSON *value = field_value(ed, &number->row);
    if (cJSON_IsBool(value)) return cJSON_IsTrue(value);
    return cJSON_IsNumber(value) ? value->valuedouble : number->range.initial;
}

static void slide(editor *ed) {
    type_number number = type_number_at(ed, ed->drag.part);
    double value = knob_value_at(&number.range, ui_slider_share(ed->drag.first_bounds, ed->input->mouse.at));
    field_set(ed, &number.row, value == number.range.initial ? NULL : cJSON_CreateNumber(value));
}

void types_take_slider(editor *ed, int index) {
    static const drag_handler SLIDE = {slide, NULL, "tuned a type"};
    if (!field_is_shown(ed, FIELD_COUNT + index)) return;
    gesture_hand_over(ed, SDL_BUTTON_LEFT, &SLIDE);
    ed->drag.part = index;
    ed->drag.first_bounds = ui_area_of(&ed->screen->widgets, (action_request){EDIT_TYPE_SLIDE, index});
    ed->drag.has_moved = ed->drag.is_stale = true; // a click sets it too
}

static void set_number(editor *ed, int index, bool turns_on) {
    type_number number = type_number_at(ed, index);
    if (!field_is_shown(ed, FIELD_COUNT + index)) return;
    field_set(ed, &number.row, turns_on ? cJSON_CreateTrue() : NULL);
    editor_commit(ed, "tuned a type");
}

void types_flip(editor *ed, int index) {
    type_number number = type_number_at(ed, index);
    set_number(ed, index, type_number_value(ed, &number) == 0);
}

void types_reset(editor *ed, int index) {
    set_number(ed, index, false);
}
