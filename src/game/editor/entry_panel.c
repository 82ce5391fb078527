// The script in the side panel: the orders that the selection can be given, and the selected entry's keys.
#include "game/editor/orders.h"
#include "game/editor/panel.h"
#include "platform/caseless.h"

#include <string.h>

_Static_assert(ENTRY_VERB_COUNT <= 32, "a field has a bit for each verb");

static bool has_verb(uint32_t verbs, entry_verb verb) {
    return (verbs >> verb & 1) != 0;
}

bool entry_shows_field(const editor *ed, const field *row) {
    const scenario_event *event = entry_chosen(ed);
    entry_verb verb = event->command.verb;
    if (row->owner == ITEM_BLOCK) return verb == MUSTER_DO_SPAWN;
    if (row->owner != OF_ENTRY && row->owner != OF_SHAPE) return false;
    const cJSON *value = field_value(ed, row);
    if (row->owner == OF_SHAPE) return value != NULL;
    if (row->kind == FIELD_NUMBER && value && !cJSON_IsNumber(value)) return false;
    if (strcmp(row->key, "then") == 0) return event->command.within > 0;
    if (strcmp(row->key, "id") == 0 && event->has_shape) return false;
    return has_verb(row->verbs, verb) || has_verb(row->verbs, entry_verb_of(event)) ||
           (value && has_verb(row->verbs_if_given, verb));
}

const char *entry_wall_word(const editor *ed, int choice) {
    const name_table *doors = &ed->work.plan->doors;
    return choice < (int)doors->count ? doors->names[choice] : NULL;
}

const char *entry_layout_word(const editor *ed, int choice) {
    const name_table *own = &ed->work.plan->layout_names;
    uint32_t serial = MUSTER_LAYOUT_LINE + (uint32_t)choice;
    if (serial < MUSTER_LAYOUT_FIRST_DEFINED) return muster_layout_name((muster_layout_id){serial});
    return serial - MUSTER_LAYOUT_FIRST_DEFINED < own->count
               ? own->names[serial - MUSTER_LAYOUT_FIRST_DEFINED]
               : NULL;
}

const char *entry_then_word(const editor *ed, int choice) {
    (void)ed;
    return choice < MUSTER_THEN_COUNT ? SCRIPT_THEN_WORDS[choice] : NULL;
}

static void add_order_chips(const editor *ed, box *rest, box *line, const entry_verb *verbs, int count) {
    for (int i = 0; i < count; i++) {
        verb_info verb = verb_describe(verbs[i]);
        if (orders_can_give(ed, verbs[i]))
            panel_add_chip(&ed->screen->widgets, rest, line,
                           (ui_button){{EDIT_ORDER, (int)verbs[i]},
                                       .label = verb.label,
                                       .tip = verb.tip,
                                       .is_on = ed->script.aimed == (int)verbs[i] + 1});
    }
}

static void draw_order_chips(const editor *ed, box *rest) {
    static const entry_verb USUAL[] = {MUSTER_DO_MOVE,     ENTRY_ATTACK_MOVE,     ENTRY_ATTACK,
                                       MUSTER_DO_PATROL,   MUSTER_DO_FOLLOW,      MUSTER_DO_HOLD,
                                       MUSTER_DO_APPROACH, MUSTER_DO_STOP,        MUSTER_DO_REMOVE,
                                       MUSTER_DO_SPAWN,    MUSTER_DO_REMOVE_WALL, MUSTER_DO_ADD_WALL};
    static const entry_verb RARE[] = {MUSTER_DO_SHUTTLE,  MUSTER_DO_FREEZE,    MUSTER_DO_SET_SPEED,
                                      MUSTER_DO_TELEPORT, MUSTER_DO_KNOCKBACK, MUSTER_DO_LAYOUT,
                                      MUSTER_DO_JOIN};
    ui *widgets = &ed->screen->widgets;
    bool has_units = orders_can_give(ed, MUSTER_DO_MOVE), offers_all = ed->script.offers_all_verbs;
    box line = {0};
    if (!has_units && !orders_can_give(ed, MUSTER_DO_REMOVE_WALL)) return;
    ui_text(widgets, cut_top(rest, UI_ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED,
            phrase_of("Add to the script at the playhead, %s", phrase_time(ed->script.playhead).text).text);
    add_order_chips(ed, rest, &line, USUAL, COUNT_OF(USUAL));
    if (has_units)
        panel_add_chip(widgets, rest, &line,
                       action_button(EDIT_MORE_ORDERS, 0, ICON_NONE, offers_all ? "Fewer" : "More"));
    if (offers_all) add_order_chips(ed, rest, &line, RARE, COUNT_OF(RARE));
    cut_top(rest, UI_GAP);
}

static void draw_warnings(const editor *ed, box *rest, const scenario_event *event) {
    const scenario *plan = ed->work.plan;
    phrase place = phrase_of("script[%u].", event->entry);
    for (uint32_t i = 0; i < plan->warnings.count && i < PROBLEM_LIST_CAPACITY; i++) {
        const char *found = strstr(plan->warnings.items[i].text, place.text);
        if (!found) continue;
        ui_paragraph(&ed->screen->widgets, rest, TEXT_SMALL, COLOUR_WARNING, found + strlen(place.text));
        cut_top(rest, UI_GAP);
    }
}

void panel_draw_orders(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    const scenario_event *event = entry_chosen(ed);
    box line = {0};
    draw_order_chips(ed, rest);
    if (!event) return;
    ui_heading(widgets, rest, "THIS ENTRY");
    panel_add_chip(widgets, rest, &line,
                   (ui_button){{EDIT_DUPLICATE, 0},
                               .label = "Duplicate",
                               .tip = "Make a copy at the playhead, or just after this"});
    panel_add_chip(widgets, rest, &line, action_button(EDIT_DELETE, 0, ICON_NONE, "Delete"));
    if (entry_chosen_spawn(ed))
        panel_add_chip(widgets, rest, &line, action_button(EDIT_UNSPAWN, 0, ICON_NONE, "No spawn"));
    cut_top(rest, UI_GAP / 2);
    draw_warnings(ed, rest, event);
}

static bool has_field(const editor *ed, const char *key) {
    for (int row = 0; row < FIELD_COUNT; row++)
        if (strcasecmp(FIELDS[row].key, key) == 0 && field_is_shown(ed, row)) return true;
    return strcasecmp(key, "do") == 0 || (entry_chosen_spawn(ed) && strcasecmp(key, "type") == 0);
}

void panel_draw_rest_of_entry(const editor *ed, box *rest) {
    const cJSON *node = entry_chosen_node(ed);
    for (const cJSON *part = node ? node->child : NULL; part; part = part->next) {
        if (has_field(ed, part->string)) continue;
        char *text = cJSON_PrintUnformatted(part);
        ed->screen->lacked_memory |= !text;
        if (text)
            ui_fact(&ed->screen->widgets, rest, part->string,
                    cJSON_IsString(part) ? part->valuestring : text);
        cJSON_free(text);
    }
}
