// Finds and changes entries in the tree, where they are in file order. The plan has them by time.
#include "game/editor/entries.h"

#include "files/scenario/host_verbs.h"
#include "game/editor/goal_tree.h"
#include "game/editor/lanes.h"
#include "game/editor/mentions.h"
#include "game/editor/orders.h"

#define THOUSANDTHS 1000.0

static const verb_info VERBS[ENTRY_VERB_COUNT] = {
    [MUSTER_DO_MOVE] = {"Move", ICON_RIGHT, AIM_PLACE, true, "Send them somewhere, as a right-click does"},
    [ENTRY_ATTACK_MOVE] = {"Attack-move", ICON_ATTACK, AIM_PLACE, true, "Go somewhere, and fight on the way"},
    [ENTRY_ATTACK] = {"Attack", ICON_ATTACK, AIM_GROUP, true, "Go for another group until none is left"},
    [MUSTER_DO_PATROL] = {"Patrol", ICON_PATROL, AIM_PLACE, true, "To a place and back, for ever"},
    [MUSTER_DO_FOLLOW] = {"Follow", ICON_FOLLOW, AIM_GROUP, true, "Keep near another group"},
    [MUSTER_DO_APPROACH] = {"Approach", ICON_APPROACH, AIM_GROUP_OR_WALL, true, "Go up to a group or a wall"},
    [MUSTER_DO_SHUTTLE] = {"Shuttle", ICON_SHUTTLE, AIM_WALL, true, "Go from wall to wall, for ever"},
    [MUSTER_DO_HOLD] = {"Hold", ICON_HOLD, AIM_NONE, true, "Stand, and let nothing move them"},
    [MUSTER_DO_STOP] = {"Stop", ICON_STOP, AIM_NONE, true, "End their order"},
    [MUSTER_DO_REMOVE] = {"Remove", ICON_REMOVE, .tip = "Take them out of the world"},
    [MUSTER_DO_SPAWN] = {"Spawn", ICON_PLUS, .tip = "Have this block appear only then"},
    [MUSTER_DO_FREEZE] = {"Freeze", ICON_FREEZE, .tip = "Keep them from moving for a while"},
    [MUSTER_DO_SET_SPEED] = {"Slow", ICON_MATCH, .tip = "Have them go at a share of their speed"},
    [MUSTER_DO_TELEPORT] = {"Teleport", ICON_LINK, AIM_PLACE, .tip = "Put them somewhere else at once"},
    [MUSTER_DO_KNOCKBACK] = {"Knock back", ICON_STEP, AIM_PLACE, .tip = "Throw them some way"},
    [MUSTER_DO_LAYOUT] = {"Re-form", ICON_WEDGE, .tip = "Change their formation's layout on the move"},
    [MUSTER_DO_JOIN] = {"Join", ICON_JOIN, AIM_GROUP, .tip = "Join another group's formation"},
    [MUSTER_DO_REMOVE_WALL] = {"Open door", ICON_ZONE, .tip = "Take this wall away at the playhead's time"},
    [MUSTER_DO_ADD_WALL] = {"Shut door", ICON_CLOSE, .tip = "Put this wall back at the playhead's time"},
};

const char *verb_word(entry_verb verb) {
    if (verb < ENTRY_ATTACK_MOVE) return muster_verb_name((muster_verb)verb);
    return script_verb_name(verb == ENTRY_ATTACK ? MUSTER_DO_APPROACH : MUSTER_DO_MOVE, PURPOSE_ATTACK);
}

entry_verb entry_verb_of(const scenario_event *event) {
    const muster_command *command = &event->command;
    if (command->purpose == PURPOSE_ATTACK && command->verb == MUSTER_DO_MOVE) return ENTRY_ATTACK_MOVE;
    if (command->purpose == PURPOSE_ATTACK && command->verb == MUSTER_DO_APPROACH) return ENTRY_ATTACK;
    return (entry_verb)command->verb;
}

verb_info verb_describe(entry_verb verb) {
    return VERBS[verb].label ? VERBS[verb] : (verb_info){verb_word(verb), .picture = ICON_MORE};
}

phrase phrase_time(double seconds) {
    const double longest_in_seconds = 600;
    return seconds < longest_in_seconds ? phrase_of("%g s", round(seconds * 100) / 100)
                                        : phrase_seconds(seconds);
}

phrase entry_title(const scenario_event *event) {
    const char *verb = event->has_shape ? "Build" : verb_describe(entry_verb_of(event)).label;
    const char *word = script_verb_name(event->command.verb, event->command.purpose);
    if (event->command.verb == MUSTER_DO_HOST) verb = word;
    if (event->command.queue) return phrase_of("Then %s", phrase_spaced(word).text);
    return phrase_of("%s at %s", phrase_capital(phrase_spaced(verb).text).text,
                     phrase_time(entry_seconds(event)).text);
}

const scenario_event *entry_chosen(const editor *ed) {
    const scenario *plan = ed->work.plan;
    if (!ed->script.chosen || ed->chosen_count > 0 || ed->script.entries_then != plan->event_count)
        return NULL;
    for (uint32_t i = 0; i < plan->event_count; i++)
        if (plan->script[i].entry + 1 == ed->script.chosen) return &plan->script[i];
    return NULL;
}

const muster_block *entry_chosen_spawn(const editor *ed) {
    const scenario_event *event = entry_chosen(ed);
    return event && event->command.verb == MUSTER_DO_SPAWN ? &event->command.block : NULL;
}

cJSON *entry_chosen_node(const editor *ed) {
    return entry_chosen(ed) ? entry_node(ed, ed->script.chosen - 1) : NULL;
}

void entry_choose(editor *ed, uint32_t index) {
    ed->chosen_count = ed->corner_count = 0;
    ed->tool = TOOL_SELECT;
    panel_choose_tab(ed, PANEL_SELECTION);
    ed->screen->widgets.scrolls[SCROLL_EDITOR_SIDE].offset = 0;
    ed->script.aimed = 0;
    ed->script.chosen = index + 1;
    ed->script.entries_then = ed->work.plan->event_count;
}

cJSON *entry_node(const editor *ed, uint32_t index) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(ed->work.root, "script"), (int)index);
}

static double time_of(const cJSON *node) {
    const cJSON *time = cJSON_GetObjectItem(node, "time");
    return cJSON_IsNumber(time) ? time->valuedouble : 0;
}

static void put_time(cJSON *node, double seconds) {
    seconds = fmin(fmax(seconds, 0), SCENARIO_MAX_SECONDS);
    tree_set(node, "time", cJSON_CreateNumber(round(seconds * THOUSANDTHS) / THOUSANDTHS));
}

// Entries of one tick act in file order, so a spawn goes before the orders that it is to hear.
static cJSON *insert_by_time(editor *ed, cJSON *node, bool goes_first) {
    cJSON *list = tree_list(ed->work.root, "script");
    int place = 0, index = 0;
    for (const cJSON *other = list ? list->child : NULL; other && !goes_first; other = other->next) {
        index++;
        if (time_of(other) <= time_of(node)) place = index;
    }
    if (node && tree_insert(list, place, node)) return node;
    cJSON_Delete(node);
    feedback_check_memory(ed->feedback, false);
    return NULL;
}

cJSON *entry_insert(editor *ed, entry_verb verb, double seconds) {
    cJSON *node = cJSON_CreateObject();
    put_time(node, seconds);
    tree_set(node, "do", cJSON_CreateString(verb_word(verb)));
    return insert_by_time(ed, node, verb == MUSTER_DO_SPAWN);
}

void entry_commit(editor *ed, const cJSON *node, const char *what) {
    uint32_t index = 0;
    for (const cJSON *other = entry_node(ed, 0); other && other != node; other = other->next) index++;
    if (!editor_commit(ed, what) || !node) return;
    entry_choose(ed, index);
    lanes_reveal_chosen(ed);
}

void entry_set_time(cJSON *node, double seconds) {
    const cJSON *group = cJSON_GetObjectItem(node, "group");
    bool is_spawn = tree_has_name(cJSON_GetObjectItem(node, "do"), "spawn");
    for (cJSON *later = node ? node->next : NULL; later; later = later->next) {
        if (time_of(later) != time_of(node) ||
            !cJSON_Compare(group, cJSON_GetObjectItem(later, "group"), true))
            continue;
        if (is_spawn || cJSON_IsTrue(cJSON_GetObjectItem(later, "queue"))) put_time(later, seconds);
    }
    put_time(node, seconds);
}

static void entry_delete(editor *ed) {
    cJSON *list = cJSON_GetObjectItem(ed->work.root, "script");
    cJSON_DeleteItemFromArray(list, (int)ed->script.chosen - 1);
    if (mentions_commit_deletion(ed, "deleted an entry")) ed->script.chosen = 0;
}

// To the playhead, or if it is there already, one mark of the ruler on.
static void entry_duplicate(editor *ed) {
    const scenario_event *event = entry_chosen(ed);
    cJSON *copy = cJSON_Duplicate(entry_node(ed, event->entry), true);
    bool goes_to_playhead = playhead_tick(ed) > event->tick;
    put_time(copy, goes_to_playhead ? ed->script.playhead : entry_seconds(event) + lanes_ruler(ed).labelled);
    entry_commit(ed, insert_by_time(ed, copy, event->command.verb == MUSTER_DO_SPAWN), "duplicated an entry");
}

static bool cancel(editor *ed) {
    bool has_any = ed->script.aimed || entry_chosen(ed);
    if (!ed->script.aimed) ed->script.chosen = 0;
    ed->script.aimed = 0;
    return has_any;
}

bool script_run(editor *ed, action_request request) {
    script_state *script = &ed->script;
    bool changes_tool = request.action >= EDIT_USE_SELECT && request.action <= EDIT_POLYGON;
    if (changes_tool || request.action == EDIT_SELECT_ALL) script->chosen = 0;
    if (changes_tool || request.action == EDIT_SELECT_ALL) script->aimed = 0;
    switch (request.action) {
    case EDIT_CANCEL: return cancel(ed);
    case EDIT_DELETE:
    case EDIT_DUPLICATE:
        if (!entry_chosen(ed)) return false;
        (request.action == EDIT_DELETE ? entry_delete : entry_duplicate)(ed);
        break;
    case EDIT_FOLD_SCRIPT:
        script->is_unfolded = !script->is_unfolded;
        editor_lay_out(ed);
        break;
    case EDIT_ZOOM_SCRIPT: lanes_zoom_by_button(ed, request.argument); break;
    case EDIT_LANE: lanes_choose_subject(ed, request.argument); break;
    case EDIT_ORDER: orders_ask(ed, (entry_verb)request.argument); break;
    case EDIT_MORE_ORDERS: script->offers_all_verbs = !script->offers_all_verbs; break;
    case EDIT_UNSPAWN: orders_unspawn(ed); break;
    default: return false;
    }
    return true;
}
