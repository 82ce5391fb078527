// Reads and sets properties. The scenario's reader judges what was typed, so the limits are those of files.
#include "game/editor/fields.h"

#include "files/map/map_object.h"
#include "game/editor/entries.h"
#include "game/editor/level.h"
#include "game/editor/mentions.h"
#include "game/editor/types.h"
#include "game/editor/ways.h"
#include "platform/caseless.h"

#include <stdlib.h>
#include <string.h>

static const char *const MODES[] = {"shared", "allocation", "formation", "corridor"};
#define CHOICES(list) .choices = {(list), sizeof(list) / sizeof *(list)}

#define DO(verb) (1U << MUSTER_DO_##verb)
#define LOSSES .is_for_battles = true, .counts_to_zero = true
#define GOING (DO(MOVE) | DO(PATROL))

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
    {OF_SKIRMISH, FIELD_NUMBER, "Winning score", "winning_score", .usual = "usual", .first = SKIRMISH_USUAL_SCORE},
    {OF_SKIRMISH, FIELD_NUMBER, "Lasts, seconds", "seconds", .usual = "usual", .first = SKIRMISH_USUAL_SECONDS},
    {OF_DEFENCE, FIELD_NUMBER, "Strength of the waves", "strength", .usual = "1", .first = 1, .stride = 0.25F},
    {ITEM_START, FIELD_ONE_OF, "The computer plays it as", "computer", .word = ways_strength_word},
    {ITEM_POINT, FIELD_TEXT, "Name", "name", .usual = "a letter"},
    {ITEM_POINT, FIELD_NUMBER, "Radius", "radius", .usual = "usual", .first = SKIRMISH_USUAL_RADIUS, .stride = 10},
    {OF_LAYOUT, FIELD_TEXT, "Layout's name", "", .mentions = " layout "},
    {ITEM_WALL, FIELD_CHOICE, "Look", "look", .usual = "stone", CHOICES(MAP_WALL_LOOKS)},
    {ITEM_WALL, FIELD_TEXT, "Name", "id", .usual = "none", .mentions = " id doors wall walls "},
    {ITEM_WALL, FIELD_TEXT, "Kind", "kind", .usual = "wall", .mentions = " kind passes "},
    {ITEM_AREA, FIELD_TEXT, "Name", "name", .usual = "none"},
    {ITEM_AREA, FIELD_NUMBER, "Cost", "cost", .usual = "1"},
    {ITEM_ZONE, FIELD_CHOICE, "Formations", "kind", CHOICES(MAP_ZONE_KINDS)},
    {ITEM_LINK, FIELD_SWITCH, "Both ways", "both_ways", .usual = "on"},
    {OF_ENTRY, FIELD_NUMBER, "Time, seconds", "time", .usual = "0", .first = 1, .verbs = ~0U},
    {ITEM_BLOCK, FIELD_TEXT, "Group", "group", .usual = "none", .mentions = " group groups target with player "},
    {ITEM_BLOCK, FIELD_TEXT, "Role", "role", .usual = "none"},
    {ITEM_BLOCK, FIELD_NUMBER, "Count", "count", .usual = "1"},
    {ITEM_BLOCK, FIELD_NUMBER, "Columns", "columns", .usual = "square"},
    {ITEM_BLOCK, FIELD_NUMBER, "Spacing", "spacing", .usual = "usual"},
    {ITEM_BLOCK, FIELD_NUMBER, "Heading", "heading", .usual = "0"},
    {ITEM_BLOCK, FIELD_NUMBER, "Team", "team", .usual = "0"},
    {ITEM_BLOCK, FIELD_SWITCH, "Commander", "commander", .usual = "off"},
    {ITEM_BLOCK, FIELD_SWITCH, "Optional in a formation", "optional", .usual = "off"},
    {OF_TYPE, FIELD_TEXT, "Type's name", "", .mentions = " type recruits "},
    {ITEM_SLOT, FIELD_TEXT, "Slot's name", "id", .usual = ""},
    {ITEM_SLOT, FIELD_TEXT, "Role", "role", .usual = "any unit"},
    {ITEM_SLOT, FIELD_NUMBER, "Right", "at", .part = 1},
    {ITEM_SLOT, FIELD_NUMBER, "Ahead", "at", .part = 2},
    {ITEM_GOAL, FIELD_TEXT, "Name", "name", .usual = "Goal"},
    {ITEM_GOAL, FIELD_SOME_OF, "Who must reach it", "group", .word = level_group_word, .is_usual = level_is_players},
    {ITEM_GOAL, FIELD_NUMBER, "How many of them", "count", .usual = "all", .first = 1},
    {ITEM_GOAL, FIELD_SWITCH, "No enemy may be in it", "clear", .usual = "off", .is_for_battles = true},
    {ITEM_HAZARD, FIELD_TEXT, "Name", "name", .usual = "none"},
    {ITEM_HAZARD, FIELD_SOME_OF, "Who catches the player", "group", .word = level_group_word},
    {ITEM_HAZARD, FIELD_NUMBER, "Within a range of", "range", .first = 1},
    {OF_GOALS, FIELD_SOME_OF, "The player commands", "player", .word = level_group_word, .is_usual = level_is_usually_players},
    {OF_GOALS, FIELD_SOME_OF, "The player works the doors", "doors", .word = level_door_word, .is_usual = level_is_lesson},
    {OF_GOALS, FIELD_SOME_OF, "Allowed modes", "modes", .word = level_mode_word, .is_usual = level_always},
    {OF_GOALS, FIELD_NUMBER, "Time limit, seconds", "time_limit", .usual = "none", .first = 60},
    {OF_GOALS, FIELD_NUMBER, "Order limit", "order_limit", .usual = "none", .first = 8},
    {OF_GOALS, FIELD_NUMBER, "Loss limit", "loss_limit", .usual = "none", .first = 10, LOSSES},
    {OF_SECOND_STAR, FIELD_NUMBER, "Seconds, at most", "time", .usual = "any", .first = 45},
    {OF_SECOND_STAR, FIELD_NUMBER, "Orders, at most", "orders", .usual = "any", .first = 6},
    {OF_SECOND_STAR, FIELD_NUMBER, "Losses, at most", "losses", .usual = "any", .first = 10, LOSSES},
    {OF_THIRD_STAR, FIELD_NUMBER, "Seconds, at most", "time", .usual = "any", .first = 30},
    {OF_THIRD_STAR, FIELD_NUMBER, "Orders, at most", "orders", .usual = "any", .first = 3},
    {OF_THIRD_STAR, FIELD_NUMBER, "Losses, at most", "losses", .usual = "any", .first = 5, LOSSES},
    {OF_STEP, FIELD_PROSE, "What the player is told", "text", .usual = "Bring your units to the marked ground."},
    {OF_STEP, FIELD_NUMBER, "Hold for, seconds", "hold", .usual = "0", .first = 1},
    {OF_STEP, FIELD_NUMBER, "Last until second", "until", .usual = "any", .first = 60},
    {OF_DEFEAT, FIELD_SOME_OF, "Only these groups", "group", .word = level_group_word},
    {OF_DEFEAT, FIELD_NUMBER, "Or only this team", "team", .usual = "any", .first = 1, .counts_to_zero = true},
    {OF_DEFEAT, FIELD_NUMBER, "How many must fall", "count", .usual = "all", .first = 1},
    {OF_WARD, FIELD_SOME_OF, "Who must live", "group", .word = level_group_word, .is_usual = level_is_players},
    {OF_WARD, FIELD_NUMBER, "At least this many", "count", .usual = "1", .first = 2},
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
    {OF_ENTRY, FIELD_ONE_OF, "Follows", "target", .word = level_group_word, .verbs = DO(FOLLOW)},
    {OF_ENTRY, FIELD_SOME_OF, "Target", "target", .word = level_group_word, .verbs_if_given = DO(APPROACH)},
    {OF_ENTRY, FIELD_ONE_OF, "Goes up to", "wall", .word = entry_wall_word, .verbs_if_given = DO(APPROACH)},
    {OF_ENTRY, FIELD_NUMBER, "Team", "team", .verbs_if_given = DO(APPROACH)},
    {OF_ENTRY, FIELD_SOME_OF, "Goes between", "walls", .word = entry_wall_word, .verbs = DO(SHUTTLE)},
    {OF_ENTRY, FIELD_ONE_OF, "Joins", "with", .word = level_group_word, .verbs = DO(JOIN)},
    {OF_ENTRY, FIELD_ONE_OF, "Door", "id", .word = entry_wall_word, .verbs_if_given = DO(ADD_WALL) | DO(REMOVE_WALL)},
    {OF_ENTRY, FIELD_NUMBER, "To x", "to", .part = 1, .verbs_if_given = GOING | DO(TELEPORT)},
    {OF_ENTRY, FIELD_NUMBER, "To y", "to", .part = 2, .verbs_if_given = GOING | DO(TELEPORT)},
    {OF_ENTRY, FIELD_NUMBER, "By x", "by", .part = 1, .verbs = DO(KNOCKBACK)},
    {OF_ENTRY, FIELD_NUMBER, "By y", "by", .part = 2, .verbs = DO(KNOCKBACK)},
    {OF_ENTRY, FIELD_NUMBER, "At x", "at", .part = 1, .verbs = DO(SPAWN)},
    {OF_ENTRY, FIELD_NUMBER, "At y", "at", .part = 2, .verbs = DO(SPAWN)},
    {OF_ENTRY, FIELD_NUMBER, "For, seconds", "seconds", .first = 1, .verbs = DO(FREEZE)},
    {OF_ENTRY, FIELD_NUMBER, "Share of their speed", "factor", .first = 1, .stride = 0.25F, .verbs = DO(SET_SPEED)},
    {OF_ENTRY, FIELD_NUMBER, "Value", "value", .verbs = DO(SET) | DO(SET_FOR_TYPE)},
    {OF_ENTRY, FIELD_NUMBER, "Reach", "reach", .usual = "3", .first = 4, .verbs = DO(APPROACH) | DO(SHUTTLE)},
    {OF_ENTRY, FIELD_NUMBER, "Pause, seconds", "pause", .usual = "0", .first = 1, .verbs = DO(SHUTTLE)},
    {OF_ENTRY, FIELD_SWITCH, "After their present order", "queue", .usual = "off", .verbs = GOING | DO(FOLLOW) | DO(APPROACH)},
    {OF_ENTRY, FIELD_SWITCH, "All at one speed", "match_speed", .usual = "off", .verbs = GOING | DO(FOLLOW)},
    {OF_ENTRY, FIELD_SOME_OF, "Who", "group", .word = level_group_word, .verbs_if_given = ~DO(SPAWN)},
    {OF_ENTRY, FIELD_ONE_OF, "Mode", "mode", .word = level_mode_word, .verbs = GOING | 1U << ENTRY_ATTACK, .verbs_if_given = DO(FOLLOW)},
    {OF_ENTRY, FIELD_ONE_OF, "Layout", "layout", .word = entry_layout_word, .verbs = GOING | DO(LAYOUT)},
    {OF_ENTRY, FIELD_NUMBER, "Facing, degrees", "facing", .usual = "ahead", .first = 45, .stride = 45, .verbs = GOING},
    {OF_ENTRY, FIELD_NUMBER, "Spacing", "spacing", .usual = "usual", .first = 30, .verbs = GOING | DO(LAYOUT)},
    {OF_ENTRY, FIELD_NUMBER, "Width of the front", "width", .usual = "usual", .first = 120, .verbs = GOING | DO(LAYOUT)},
    {OF_ENTRY, FIELD_SWITCH, "Each group in a block of its own", "companies", .usual = "off", .verbs = GOING},
    {OF_ENTRY, FIELD_NUMBER, "Keeps a range of", "range", .usual = "0", .first = 60, .verbs = GOING | DO(FOLLOW)},
    {OF_ENTRY, FIELD_NUMBER, "Arrives within", "within", .usual = "none", .first = 60, .verbs = DO(MOVE)},
    {OF_ENTRY, FIELD_ONE_OF, "Once within that", "then", .word = entry_then_word, .verbs = DO(MOVE)},
    {OF_ENTRY, FIELD_NUMBER, "Longest route", "route_limit", .usual = "any", .first = 1000, .verbs = DO(MOVE)},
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

static field field_at(const editor *ed, int row) {
    return row < FIELD_COUNT ? FIELDS[row] : type_number_at(ed, row - FIELD_COUNT).row;
}

// The object that has the key. It may be NULL.
static cJSON *holder_of(const editor *ed, const field *row) {
    cJSON *root = ed->work.root;
    cJSON *first = ed->chosen_count ? item_node(editor_sheet(ed), ed->chosen[0]) : entry_chosen_node(ed);
    switch (row->owner) {
    case OF_SCENARIO: return root;
    case OF_MAP: return cJSON_GetObjectItem(root, "map");
    case OF_SETTINGS: return cJSON_GetObjectItem(root, "settings");
    case OF_LAYOUT: return cJSON_GetObjectItem(root, "layouts");
    case OF_SKIRMISH: return cJSON_GetObjectItem(root, "skirmish");
    case OF_DEFENCE: return cJSON_GetObjectItem(root, "defence");
    case OF_TYPE:
    case OF_WEAPON:
    case OF_COSTS: return types_holder(ed, row->owner, false);
    default: return row->owner >= OF_GOALS ? level_holder(ed, row->owner, false) : first;
    }
}

static bool is_type_name(const field *row) {
    return row->owner == OF_TYPE && !row->key[0];
}

bool field_is_shown(const editor *ed, int row) {
    if (row >= FIELD_COUNT) return ed->tab == PANEL_TYPES && type_number_at(ed, row - FIELD_COUNT).is_offered;
    const field *subject = &FIELDS[row];
    if (ed->tab == PANEL_TYPES) return subject->owner == OF_TYPE && type_node(ed);
    if (ed->tab == PANEL_SELECTION && entry_chosen(ed)) return entry_shows_field(ed, subject);
    if (subject->is_for_battles && !scenario_is_battle(ed->work.plan) && !field_value(ed, subject))
        return false;
    if (subject->owner == OF_SKIRMISH || subject->owner == OF_DEFENCE)
        return ed->tab == PANEL_LEVEL && holder_of(ed, subject);
    if (subject->owner >= OF_GOALS) return level_shows_field(ed, subject);
    if (ed->tab >= PANEL_LEVEL && ed->tab <= PANEL_STARS)
        return ed->tab == PANEL_LEVEL && subject->owner == OF_SCENARIO;
    if (subject->owner == ITEM_HAZARD && subject->kind != FIELD_TEXT && !level_are_guards_chosen(ed))
        return false;
    if (subject->owner == OF_LAYOUT) return ed->layout_name != NULL;
    if (subject->owner >= OF_SCENARIO) return ed->chosen_count == 0 && !ed->layout_name;
    if (subject->owner == OF_SHAPE)
        return ed->chosen_count == 1 && cJSON_HasObjectItem(holder_of(ed, subject), subject->key);
    return is_one_kind(ed) && (int)ed->chosen[0].kind == subject->owner;
}

const cJSON *field_value(const editor *ed, const field *row) {
    const cJSON *value = cJSON_GetObjectItem(holder_of(ed, row), row->key);
    return row->part ? cJSON_GetArrayItem(value, row->part - 1) : value;
}

const char *field_text(const editor *ed, int row, phrase *number) {
    field subject = field_at(ed, row);
    if (subject.owner == OF_LAYOUT) return ed->layout_name;
    if (is_type_name(&subject)) return type_node(ed)->string;
    const cJSON *value = field_value(ed, &subject);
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
    if (row->owner >= OF_TYPE && row->owner <= OF_COSTS) types_holder(ed, row->owner, true);
    if (row->owner >= OF_TYPE || entry_chosen(ed)) set_in(holder_of(ed, row), row, value);
    cJSON **nodes = row->owner < OF_TYPE ? item_nodes(editor_sheet(ed), ed->chosen, ed->chosen_count) : NULL;
    for (uint32_t i = 0; nodes && i < ed->chosen_count; i++) set_in(nodes[i], row, value);
    free((void *)nodes);
    if (row->owner == OF_WEAPON) types_tidy_weapon(ed);
    if (row->owner == OF_DEFEAT && value) level_keep_defeat_to(ed, row->key);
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
    if (strcmp(row->key, "group") == 0 && mentions_group_exists(ed->work.root, old)) return;
    mentions_rename(ed->work.root, row->mentions, old, name);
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

static bool set_typed(editor *ed, const field *row, const char *typed) {
    if (is_type_name(row)) return types_rename(ed, typed);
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
    field subject = field_at(ed, row);
    bool is_long = subject.kind == FIELD_PROSE && strcmp(subject.key, "name") != 0;
    feedback_check_memory(ed->feedback, text_field_open(&ed->typing, text, !is_long));
    ed->typed_field = row;
    feedback_log(ed->feedback, "typing %s", subject.key);
}

void field_end_typing(editor *ed) {
    if (!ed->typing.text || ed->typed_field < 0) return;
    const field subject = field_at(ed, ed->typed_field), *row = &subject;
    phrase number;
    char *old = field_is_shown(ed, ed->typed_field) ? strdup(field_text(ed, ed->typed_field, &number)) : NULL;
    if (old && strcmp(old, ed->typing.text) != 0 && set_typed(ed, row, ed->typing.text)) {
        follow_renaming(ed, row, old, ed->typing.text);
        editor_commit(ed, phrase_of("set %s", is_type_name(row) ? "type's name" : row->key).text);
        if (is_type_name(row)) types_show_named(ed, ed->typing.text);
    }
    free(old);
    text_field_close(&ed->typing);
}

void field_type_next(editor *ed, int direction) {
    int row = ed->typed_field;
    field_end_typing(ed);
    int count = FIELD_COUNT + type_number_count(ed);
    for (int tries = 0; tries < count && !ed->typing.text; tries++) {
        row = (row + direction + count) % count;
        if (field_at(ed, row).kind <= FIELD_NUMBER) field_begin_typing(ed, row);
    }
}

static bool all_chosen_are(const editor *ed, item_kind kind) {
    return (is_one_kind(ed) && ed->chosen[0].kind == kind) || (kind == ITEM_BLOCK && entry_chosen_spawn(ed));
}

void field_set_in_chosen(editor *ed, item_kind kind, const char *key, const char *text) {
    if (!all_chosen_are(ed, kind)) return;
    field_set(ed, &(field){(int)kind, .key = key}, text ? cJSON_CreateString(text) : NULL);
    editor_commit(ed, phrase_of("set %s", key).text);
}
