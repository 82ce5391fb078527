// Adds and removes a match's section. Its first sites are those that the set-up screen would choose.
#include "game/editor/ways.h"

#include "game/editor/level.h"

#define SITE_STRIDE 250.0F // from a site that is in the way of a new one

enum { MIDDLING_LEVEL = 1 };

// A way's word is also its key in a file.
way_to_play ways_present(const editor *ed) {
    for (way_to_play way = 0; way < WAY_COUNT; way++) {
        const cJSON *section = cJSON_GetObjectItem(ed->work.root, WAYS[way].word);
        if (cJSON_IsObject(section) || cJSON_IsTrue(section)) return way;
    }
    return WAY_LEVEL;
}

static cJSON *share_of_map(const editor *ed, float x, float y) {
    vec size = ed->work.plan->map.size;
    return tree_point((vec){roundf(x * size.x), roundf(y * size.y)});
}

static cJSON *add_object(cJSON *list) {
    cJSON *entry = cJSON_CreateObject();
    if (cJSON_AddItemToArray(list, entry)) return entry;
    cJSON_Delete(entry);
    return NULL;
}

// For a map on which no good sites are found: the designer may be about to draw one.
static cJSON *plain_section(const editor *ed, way_to_play way) {
    const float near = 0.12F, middle = 0.5F, far = 0.88F, rows[] = {0.2F, 0.5F, 0.8F};
    if (way == WAY_SANDBOX) return cJSON_CreateTrue();
    cJSON *section = cJSON_CreateObject();
    if (way == WAY_DEFENCE) {
        tree_set(section, "keep", share_of_map(ed, near, middle));
        cJSON_AddItemToArray(tree_list(section, "entrances"), share_of_map(ed, far, middle));
        return section;
    }
    tree_set(add_object(tree_list(section, "sides")), "start", share_of_map(ed, near, middle));
    cJSON *enemy = add_object(tree_list(section, "sides"));
    tree_set(enemy, "start", share_of_map(ed, far, middle));
    tree_set(enemy, "computer", cJSON_CreateString(WAYS[way].levels[MIDDLING_LEVEL]));
    for (int i = 0; i < COUNT_OF(rows); i++)
        tree_set(add_object(tree_list(section, "points")), "at", share_of_map(ed, middle, rows[i]));
    return section;
}

static void add_section(editor *ed, way_to_play way) {
    cJSON *root = ed->work.root;
    problem error;
    scenario *made =
        match_setup_make(&(match_setup){way, ed->work.plan, .level = MIDDLING_LEVEL}, NULL, &error);
    cJSON *model = made ? cJSON_Parse(made->text) : NULL;
    scenario_free(made);
    cJSON *section = cJSON_DetachItemFromObject(model, WAYS[way].word);
    cJSON_Delete(model);
    if (!section)
        feedback_tell(ed->feedback, NOTICE_NEWS,
                      "No good sites were found on this map. Drag these where you want them.");
    tree_set(root, WAYS[way].word, section ? section : plain_section(ed, way));
    // With no list of units, a match brings its own.
    if (cJSON_GetArraySize(cJSON_GetObjectItem(root, "units")) == 0) tree_set(root, "units", NULL);
    if (!cJSON_HasObjectItem(tree_object(root, "settings"), "mode"))
        tree_set(tree_object(root, "settings"), "mode",
                 cJSON_CreateString(muster_mode_name(MUSTER_MODE_FORMATION)));
}

void ways_choose(editor *ed, int way) {
    if (way < 0 || way > WAY_LEVEL || way == (int)ways_present(ed)) return;
    bool drops_goals = way != WAY_LEVEL && ed->work.plan->goals.given;
    for (way_to_play other = 0; other < WAY_COUNT; other++) tree_set(ed->work.root, WAYS[other].word, NULL);
    if (drops_goals) tree_set(ed->work.root, "goals", NULL);
    if (way != WAY_LEVEL) add_section(ed, (way_to_play)way);
    ed->chosen_count = 0;
    if (editor_commit(ed, "set the way to play") && drops_goals)
        feedback_tell(ed->feedback, NOTICE_NEWS, "The level's goals are gone. Undo brings them back.");
}

// The kind of site of which more can be added, or ITEM_KIND_COUNT.
static item_kind ways_site_kind(const editor *ed) {
    way_to_play way = ways_present(ed);
    return way == WAY_SKIRMISH ? ITEM_POINT : way == WAY_DEFENCE ? ITEM_ENTRANCE : ITEM_KIND_COUNT;
}

static bool has_site_near(const editor *ed, item_kind kind, vec place) {
    for (uint32_t i = 0; i < item_count(editor_sheet(ed), kind); i++)
        if (vec_distance(item_shape(editor_sheet(ed), (item){kind, i}).at, place) < SITE_STRIDE) return true;
    return false;
}

void ways_add_site(editor *ed, int unused) {
    (void)unused;
    item_kind kind = ways_site_kind(ed);
    if (kind == ITEM_KIND_COUNT) return;
    layout_leave(ed);
    vec place = editor_snap(ed, camera_to_world(&ed->lens, box_centre(ed->places.focus)));
    while (has_site_near(ed, kind, place)) place.x += SITE_STRIDE;
    cJSON *list = item_list(editor_sheet(ed), kind, true);
    cJSON *at = tree_point(box_nearest(box_between((vec){0, 0}, ed->work.plan->map.size), place));
    item added = {kind, item_next_index(editor_sheet(ed), kind)};
    if (kind == ITEM_POINT)
        tree_set(add_object(list), "at", at);
    else if (!cJSON_AddItemToArray(list, at))
        cJSON_Delete(at);
    if (editor_commit(ed, phrase_of("added %s", ITEM_NAMES[kind]).text)) level_show_item(ed, added);
}

const char *ways_strength_word(const editor *ed, int choice) {
    (void)ed;
    return choice < OPPONENT_STRENGTH_COUNT ? opponent_strength_name((opponent_strength)choice) : NULL;
}
