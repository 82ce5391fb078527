// Reads and sets properties. The scenario's reader judges what was typed, so the limits are those of files.
#include "game/editor/fields.h"

#include "files/map/map_object.h"
#include "game/editor/level.h"
#include "game/model/stock_types.h"
#include "platform/caseless.h"

#include <stdlib.h>
#include <string.h>

static const char *const MODES[] = {"shared", "allocation", "formation", "corridor"};
#define CHOICES(list) .choices = {(list), sizeof(list) / sizeof *(list)}

// clang-format off
const field FIELDS[] = {
    {OF_SCENARIO, FIELD_PROSE, "Name", "name", .usual = "Untitled"},
    {OF_SCENARIO, FIELD_PROSE, "Description", "description", .usual = "What the player is to try"},
    {OF_SCENARIO, FIELD_TEXT, "Category", "category", .usual = "none"},
    {OF_MAP, FIELD_NUMBER, "Width", "size", .part = 1},
    {OF_MAP, FIELD_NUMBER, "Height", "size", .part = 2},
    {OF_SETTINGS, FIELD_CHOICE, "Mode", "mode", .usual = "allocation", CHOICES(MODES)},
    {OF_SETTINGS, FIELD_NUMBER, "Narrow to", "narrow_to", .usual = "0"},
    {OF_SETTINGS, FIELD_NUMBER, "Rings", "max_rings", .usual = "usual"},
    {OF_SETTINGS, FIELD_NUMBER, "Detour", "detour_after", .usual = "usual"},
    {OF_LAYOUT, FIELD_TEXT, "Layout's name", "", .mentions = " layout "},
    {ITEM_WALL, FIELD_CHOICE, "Look", "look", .usual = "stone", CHOICES(MAP_WALL_LOOKS)},
    {ITEM_WALL, FIELD_TEXT, "Name", "id", .usual = "none", .mentions = " id doors wall walls "},
    {ITEM_WALL, FIELD_TEXT, "Kind", "kind", .usual = "wall", .mentions = " kind passes "},
    {ITEM_AREA, FIELD_TEXT, "Name", "name", .usual = "none"},
    {ITEM_AREA, FIELD_NUMBER, "Cost", "cost", .usual = "1"},
    {ITEM_ZONE, FIELD_CHOICE, "Formations", "kind", CHOICES(MAP_ZONE_KINDS)},
    {ITEM_LINK, FIELD_SWITCH, "Both ways", "both_ways", .usual = "on"},
    {ITEM_BLOCK, FIELD_TEXT, "Group", "group", .usual = "none", .mentions = " group groups target with player "},
    {ITEM_BLOCK, FIELD_TEXT, "Role", "role", .usual = "none"},
    {ITEM_BLOCK, FIELD_NUMBER, "Count", "count", .usual = "1"},
    {ITEM_BLOCK, FIELD_NUMBER, "Columns", "columns", .usual = "square"},
    {ITEM_BLOCK, FIELD_NUMBER, "Spacing", "spacing", .usual = "usual"},
    {ITEM_BLOCK, FIELD_NUMBER, "Heading", "heading", .usual = "0"},
    {ITEM_BLOCK, FIELD_NUMBER, "Team", "team", .usual = "0"},
    {ITEM_BLOCK, FIELD_SWITCH, "Commander", "commander", .usual = "off"},
    {ITEM_BLOCK, FIELD_SWITCH, "Optional in a formation", "optional", .usual = "off"},
    {OF_TYPE, FIELD_TEXT, "Type's name", "", .mentions = " type "},
    {OF_TYPE, FIELD_NUMBER, "Radius", "radius", .usual = "10"},
    {OF_TYPE, FIELD_NUMBER, "Speed", "speed", .usual = "100"},
    {OF_TYPE, FIELD_NUMBER, "Echelon", "echelon", .usual = "0"},
    {OF_TYPE, FIELD_NUMBER, "Layer", "layer", .usual = "0"},
    {OF_TYPE, FIELD_SWITCH, "Ghost while under way", "ghost", .usual = "off"},
    {OF_TYPE, FIELD_NUMBER, "Patience", "patience", .usual = "usual"},
    {OF_TYPE, FIELD_NUMBER, "Arrival", "arrival_tolerance", .usual = "usual"},
    {OF_TYPE, FIELD_NUMBER, "Repath", "repath_cooldown", .usual = "usual"},
    {ITEM_SLOT, FIELD_TEXT, "Slot's name", "id", .usual = ""},
    {ITEM_SLOT, FIELD_TEXT, "Role", "role", .usual = "any unit"},
    {ITEM_SLOT, FIELD_NUMBER, "Right", "at", .part = 1},
    {ITEM_SLOT, FIELD_NUMBER, "Ahead", "at", .part = 2},
    {ITEM_GOAL, FIELD_TEXT, "Name", "name", .usual = "Goal"},
    {ITEM_GOAL, FIELD_SOME_OF, "Who must reach it", "group", .word = level_group_word, .is_usual = level_is_players},
    {ITEM_GOAL, FIELD_NUMBER, "How many of them", "count", .usual = "all", .first = 1},
    {ITEM_HAZARD, FIELD_TEXT, "Name", "name", .usual = "none"},
    {ITEM_HAZARD, FIELD_SOME_OF, "Who catches the player", "group", .word = level_group_word},
    {ITEM_HAZARD, FIELD_NUMBER, "Within a range of", "range", .first = 1},
    {OF_GOALS, FIELD_SOME_OF, "The player commands", "player", .word = level_group_word, .is_usual = level_always},
    {OF_GOALS, FIELD_SOME_OF, "The player works the doors", "doors", .word = level_door_word, .is_usual = level_is_lesson},
    {OF_GOALS, FIELD_SOME_OF, "Allowed modes", "modes", .word = level_mode_word, .is_usual = level_always},
    {OF_GOALS, FIELD_NUMBER, "Time limit, seconds", "time_limit", .usual = "none", .first = 60},
    {OF_GOALS, FIELD_NUMBER, "Order limit", "order_limit", .usual = "none", .first = 8},
    {OF_SECOND_STAR, FIELD_NUMBER, "Seconds, at most", "time", .usual = "any", .first = 45},
    {OF_SECOND_STAR, FIELD_NUMBER, "Orders, at most", "orders", .usual = "any", .first = 6},
    {OF_THIRD_STAR, FIELD_NUMBER, "Seconds, at most", "time", .usual = "any", .first = 30},
    {OF_THIRD_STAR, FIELD_NUMBER, "Orders, at most", "orders", .usual = "any", .first = 3},
    {OF_STEP, FIELD_PROSE, "What the player is told", "text", .usual = "Bring your units to the marked ground."},
    {OF_STEP, FIELD_NUMBER, "Hold for, seconds", "hold", .usual = "0", .first = 1},
    {OF_DEEDS, FIELD_SOME_OF, "Uses during this step", "uses", .word = level_use_word},
    {OF_DEEDS, FIELD_NUMBER, "Orders, at least", "orders", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Arrived", "arrived", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Moving", "moving", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Queued", "queued", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Waiting", "waiting", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Stalled", "stalled", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Blocked", "blocked", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Holding", "holding", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Idle", "idle", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Yielding", "yielding", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Jumping", "jumping", .usual = "any", .first = 1},
    {OF_STATES, FIELD_NUMBER, "Planning", "planning", .usual = "any", .first = 1},
    {OF_ORDER, FIELD_ONE_OF, "Mode", "mode", .word = level_mode_word},
    {OF_ORDER, FIELD_ONE_OF, "Result", "result", .word = level_result_word},
    {OF_ORDER, FIELD_ONE_OF, "Formation", "formation", .word = level_formation_word},
    {OF_ORDER, FIELD_ONE_OF, "Allocation", "allocation", .word = level_allocation_word},
    {OF_ORDER, FIELD_ONE_OF, "Falls short", "short", .word = level_truth_word},
    {OF_SHAPE, FIELD_NUMBER, "Left", "rect", .part = 1},
    {OF_SHAPE, FIELD_NUMBER, "Top", "rect", .part = 2},
    {OF_SHAPE, FIELD_NUMBER, "Width", "rect", .part = 3},
    {OF_SHAPE, FIELD_NUMBER, "Height", "rect", .part = 4},
    {OF_SHAPE, FIELD_NUMBER, "Centre x", "circle", .part = 1},
    {OF_SHAPE, FIELD_NUMBER, "Centre y", "circle", .part = 2},
    {OF_SHAPE, FIELD_NUMBER, "Radius", "circle", .part = 3},
};
// clang-format on
const int FIELD_COUNT = COUNT_OF(FIELDS);

static bool is_one_kind(const editor *ed) {
    return ed->chosen_count > 0 && ed->chosen[0].kind == ed->chosen[ed->chosen_count - 1].kind;
}

// The object that has the key. It may be NULL.
static cJSON *holder_of(const editor *ed, const field *row) {
    cJSON *root = ed->work.root;
    cJSON *first = ed->chosen_count ? item_node(editor_sheet(ed), ed->chosen[0]) : NULL;
    switch (row->owner) {
    case OF_SCENARIO: return root;
    case OF_MAP: return cJSON_GetObjectItem(root, "map");
    case OF_SETTINGS: return cJSON_GetObjectItem(root, "settings");
    case OF_LAYOUT: return cJSON_GetObjectItem(root, "layouts");
    case OF_TYPE: return cJSON_GetObjectItem(cJSON_GetObjectItem(root, "types"), tree_string(first, "type"));
    default: return row->owner >= OF_GOALS ? level_holder(ed, row->owner, false) : first;
    }
}

cJSON *field_type_node(const editor *ed) {
    return ed->chosen_count == 1 && ed->chosen[0].kind == ITEM_BLOCK
               ? holder_of(ed, &(field){.owner = OF_TYPE})
               : NULL;
}

static bool is_type_name(const field *row) {
    return row->owner == OF_TYPE && !row->key[0];
}

bool field_is_shown(const editor *ed, int row) {
    const field *subject = &FIELDS[row];
    if (subject->owner >= OF_GOALS) return level_shows_field(ed, subject);
    if (ed->tab >= PANEL_LEVEL && ed->tab <= PANEL_STARS)
        return ed->tab == PANEL_LEVEL && subject->owner == OF_SCENARIO;
    if (subject->owner == ITEM_HAZARD && subject->kind != FIELD_TEXT && !level_are_guards_chosen(ed))
        return false;
    if (subject->owner == OF_LAYOUT) return ed->layout_name != NULL;
    if (subject->owner >= OF_SCENARIO) return ed->chosen_count == 0 && !ed->layout_name;
    if (subject->owner == OF_SHAPE)
        return ed->chosen_count == 1 && cJSON_HasObjectItem(holder_of(ed, subject), subject->key);
    if (subject->owner == OF_TYPE) return field_type_node(ed) != NULL;
    return is_one_kind(ed) && (int)ed->chosen[0].kind == subject->owner;
}

const cJSON *field_value(const editor *ed, const field *row) {
    const cJSON *value = cJSON_GetObjectItem(holder_of(ed, row), row->key);
    return row->part ? cJSON_GetArrayItem(value, row->part - 1) : value;
}

const char *field_text(const editor *ed, int row, phrase *number) {
    if (FIELDS[row].owner == OF_LAYOUT) return ed->layout_name;
    if (is_type_name(&FIELDS[row])) return field_type_node(ed)->string;
    const cJSON *value = field_value(ed, &FIELDS[row]);
    if (cJSON_IsString(value)) return value->valuestring;
    *number = cJSON_IsNumber(value) ? phrase_of("%.9g", value->valuedouble) : (phrase){{0}};
    return number->text;
}

bool field_is_on(const editor *ed, int row, int choice) {
    const field *subject = &FIELDS[row];
    const cJSON *value = field_value(ed, subject);
    if (subject->kind == FIELD_SWITCH)
        return cJSON_IsBool(value) ? cJSON_IsTrue(value) : strcmp(subject->usual, "on") == 0;
    const char *word = cJSON_IsString(value) ? value->valuestring : subject->usual;
    return word && strcasecmp(word, subject->choices.words[choice]) == 0;
}

static void set_in(cJSON *holder, const field *row, const cJSON *value) {
    cJSON *copy = value ? cJSON_Duplicate(value, true) : NULL;
    if (!row->part)
        tree_set(holder, row->key, copy);
    else if (copy && !cJSON_ReplaceItemInArray(cJSON_GetObjectItem(holder, row->key), row->part - 1, copy))
        cJSON_Delete(copy);
}

// In every selected item, if it is an item's. It takes over `value`; NULL leaves the key out.
void field_set(editor *ed, const field *row, cJSON *value) {
    if (row->owner == OF_SETTINGS) tree_object(ed->work.root, "settings");
    if (row->owner >= OF_GOALS) level_holder(ed, row->owner, true);
    if (row->owner >= OF_TYPE) set_in(holder_of(ed, row), row, value);
    cJSON **nodes = row->owner < OF_TYPE ? item_nodes(editor_sheet(ed), ed->chosen, ed->chosen_count) : NULL;
    for (uint32_t i = 0; nodes && i < ed->chosen_count; i++) set_in(nodes[i], row, value);
    free((void *)nodes);
    cJSON_Delete(value);
}

int field_choice(int row, int choice) {
    return choice * FIELD_COUNT + row;
}

void field_choose(editor *ed, int row_and_choice) {
    int row = row_and_choice % FIELD_COUNT;
    int choice = row_and_choice / FIELD_COUNT;
    const field *subject = &FIELDS[row];
    if (!field_is_shown(ed, row)) return;
    if (subject->word)
        field_toggle_chip(ed, subject, choice);
    else if (subject->kind == FIELD_CHOICE)
        field_set(ed, subject, cJSON_CreateString(subject->choices.words[choice]));
    else
        field_set(ed, subject,
                  choice == (strcmp(subject->usual, "on") == 0) ? NULL : cJSON_CreateBool(choice));
    editor_commit(ed, phrase_of("set %s", subject->key).text);
}

// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep a file nests
static void rename_mentions(cJSON *node, const char *key, const field *row, const char *old,
                            const char *name) {
    if (cJSON_IsString(node) && strcmp(node->valuestring, old) == 0 &&
        strstr(row->mentions, phrase_of(" %s ", key).text))
        cJSON_SetValuestring(node, name);
    for (cJSON *inner = node ? node->child : NULL; inner; inner = inner->next)
        rename_mentions(inner, inner->string ? inner->string : key, row, old, name);
}

// Once nothing has the old name, the script, the goals and the types follow it to the new one.
static void follow_renaming(editor *ed, const field *row, const char *old, const char *name) {
    if (!row->mentions || !old[0] || !name[0]) return;
    uint32_t kind = 0;
    // A wall that takes on a kind that is there already has been changed, and nothing has been renamed.
    if (strcmp(row->key, "kind") == 0 &&
        (map_find_kind(&ed->work.plan->map, name, &kind) || strcasecmp(old, MAP_PLAIN_KIND) == 0))
        return;
    const cJSON *list = row->owner < OF_TYPE ? item_list(editor_sheet(ed), row->owner, false) : NULL;
    for (const cJSON *other = list ? list->child : NULL; other; other = other->next)
        if (strcmp(tree_string(other, row->key), old) == 0) return;
    static const char *const parts[] = {"script", "goals", "types", "units"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        rename_mentions(cJSON_GetObjectItem(ed->work.root, parts[i]), "", row, old, name);
}

static bool rename_layout(editor *ed, const char *name) {
    cJSON *layouts = cJSON_GetObjectItem(ed->work.root, "layouts");
    const cJSON *same = cJSON_GetObjectItem(layouts, name);
    if (!name[0] || (same && strcmp(same->string, ed->layout_name) != 0)) {
        feedback_tell(ed->feedback, NOTICE_WARNING, "A layout needs a name of its own.");
        return false;
    }
    char *copy = strdup(name);
    if (!copy) return feedback_check_memory(ed->feedback, false);
    tree_set(layouts, name, cJSON_DetachItemFromObjectCaseSensitive(layouts, ed->layout_name));
    free(ed->layout_name);
    ed->layout_name = copy;
    return true;
}

static bool rename_type(editor *ed, const char *name) {
    cJSON *types = cJSON_GetObjectItem(ed->work.root, "types"), *type = field_type_node(ed);
    const cJSON *same = cJSON_GetObjectItem(types, name);
    if (!name[0] || (same && same != type)) {
        feedback_tell(ed->feedback, NOTICE_WARNING, "A type needs a name of its own.");
        return false;
    }
    tree_set(types, name, cJSON_DetachItemViaPointer(types, type));
    return true;
}

static bool set_typed(editor *ed, const field *row, const char *typed) {
    if (is_type_name(row)) return rename_type(ed, typed);
    if (row->owner == OF_LAYOUT) return rename_layout(ed, typed);
    double number = 0;
    if (row->kind == FIELD_NUMBER && (typed[0] || row->part) && !text_to_number(typed, &number)) {
        feedback_tell(ed->feedback, NOTICE_WARNING, "%s stays as it was: \"%.40s\" is not a number.",
                      row->label, typed);
        return false;
    }
    cJSON *value = NULL;
    if (typed[0]) value = row->kind == FIELD_NUMBER ? cJSON_CreateNumber(number) : cJSON_CreateString(typed);
    field_set(ed, row, value);
    return true;
}

void field_begin_typing(editor *ed, int row) {
    phrase number;
    if (!field_is_shown(ed, row)) return;
    const char *text = field_text(ed, row, &number);
    bool is_long = FIELDS[row].kind == FIELD_PROSE && strcmp(FIELDS[row].key, "name") != 0;
    feedback_check_memory(ed->feedback, text_field_open(&ed->typing, text, !is_long));
    ed->typed_field = row;
    feedback_log(ed->feedback, "typing %s", FIELDS[row].key);
}

void field_end_typing(editor *ed) {
    if (!ed->typing.text || ed->typed_field < 0) return;
    const field *row = &FIELDS[ed->typed_field];
    phrase number;
    char *old = field_is_shown(ed, ed->typed_field) ? strdup(field_text(ed, ed->typed_field, &number)) : NULL;
    if (old && strcmp(old, ed->typing.text) != 0 && set_typed(ed, row, ed->typing.text)) {
        follow_renaming(ed, row, old, ed->typing.text);
        editor_commit(ed, phrase_of("set %s", is_type_name(row) ? "type's name" : row->key).text);
    }
    free(old);
    text_field_close(&ed->typing);
}

void field_type_next(editor *ed, int direction) {
    int row = ed->typed_field;
    field_end_typing(ed);
    for (int tries = 0; tries < FIELD_COUNT && !ed->typing.text; tries++) {
        row = (row + direction + FIELD_COUNT) % FIELD_COUNT;
        if (FIELDS[row].kind <= FIELD_NUMBER) field_begin_typing(ed, row);
    }
}

const char *type_choice(const editor *ed, int row) {
    const scenario *plan = ed->work.plan;
    if (row <= (int)plan->first_types) return row ? plan->type_names.names[row - 1] : "default";
    uint32_t index = 0;
    for (int i = 0, next = (int)plan->first_types + 1; stock_type(i); i++)
        if (!name_table_match(&plan->type_names, stock_type(i)->name, &index) && next++ == row)
            return stock_type(i)->name;
    return NULL;
}

static cJSON *type_tree(const map_data *map, const muster_type_def *def, kind_list passes) {
    const muster_type_def plain = muster_type_def_default();
    cJSON *type = cJSON_CreateObject();
    for (int key = 0; key < TYPE_KEY_COUNT; key++) {
        double value = type_key_get(def, key);
        if (value != type_key_get(&plain, key))
            tree_set(type, TYPE_KEY_TABLE[key].key,
                     TYPE_KEY_TABLE[key].form == KEY_SWITCH ? cJSON_CreateBool(value != 0)
                                                            : cJSON_CreateNumber(value));
    }
    for (uint32_t i = 0; i < passes.count; i++)
        cJSON_AddItemToArray(tree_list(type, "passes"),
                             cJSON_CreateString(map_kind_name(map, passes.kinds[i])));
    return type;
}

static bool all_chosen_are(const editor *ed, item_kind kind) {
    return is_one_kind(ed) && ed->chosen[0].kind == kind;
}

void field_set_in_chosen(editor *ed, item_kind kind, const char *key, const char *text) {
    if (!all_chosen_are(ed, kind)) return;
    field_set(ed, &(field){(int)kind, .key = key}, text ? cJSON_CreateString(text) : NULL);
    editor_commit(ed, phrase_of("set %s", key).text);
}

void field_choose_type(editor *ed, int row) {
    const map_data *map = &ed->work.plan->map;
    const char *name = type_choice(ed, row);
    if (!name || !all_chosen_are(ed, ITEM_BLOCK)) return;
    for (int i = 0; row > (int)ed->work.plan->first_types && stock_type(i); i++)
        if (stock_type(i)->name == name)
            tree_set(tree_object(ed->work.root, "types"), name,
                     type_tree(map, &stock_type(i)->def, stock_passes(stock_type(i), map)));
    field_set_in_chosen(ed, ITEM_BLOCK, "type", row ? name : NULL);
}

void types_add(editor *ed, int unused) {
    (void)unused;
    if (!all_chosen_are(ed, ITEM_BLOCK)) return;
    const map_data *map = &ed->work.plan->map;
    phrase name;
    uint32_t number = 0, index = 0;
    do name = phrase_of("type_%u", ++number);
    while (name_table_match(&ed->work.plan->type_names, name.text, &index));
    const cJSON *like = holder_of(ed, &(field){.owner = OF_TYPE});
    tree_set(tree_object(ed->work.root, "types"), name.text,
             like ? cJSON_Duplicate(like, true)
                  : type_tree(map, &ed->work.plan->default_type, kinds_of_land(map)));
    field_set_in_chosen(ed, ITEM_BLOCK, "type", name.text);
}
