// Loading a scenario, or a bare map as one.
#include "files/scenario/scenario.h"

#include "files/map/shapes.h"
#include "files/scenario/defence_section.h"
#include "files/scenario/map_reader.h"
#include "files/scenario/scenario_reader.h"
#include "files/scenario/settings_file.h"
#include "files/scenario/skirmish_section.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/replacement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool scenario_read_ticks(const json_node *node, uint32_t *ticks) {
    if (!node->item) return true;
    double seconds = 0;
    if (!json_number(node, 0, SCENARIO_MAX_SECONDS, &seconds)) {
        problem_set(node->source->error, "%s (in seconds, so 24 hours at most)", node->source->error->text);
        return false;
    }
    *ticks = (uint32_t)lrint(seconds * MUSTER_TICKS_PER_SECOND);
    return true;
}

static int by_key(const void *left, const void *right) {
    return strcmp(((const json_node *)left)->key, ((const json_node *)right)->key);
}

bool scenario_read_by_key(scenario *plan, const json_node *node,
                          bool (*read_entry)(scenario *plan, const json_node *entry)) {
    json_node *entries = json_allocate_entries(node, sizeof *entries);
    if (!entries) return false;
    uint32_t count = 0;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) entries[count++] = entry;
    qsort(entries, count, sizeof *entries, by_key);
    bool read = true;
    for (uint32_t i = 0; read && i < count; i++) read = read_entry(plan, &entries[i]);
    free(entries);
    return read;
}

// The caller frees both texts, even on failure.
static bool read_title(const document *opened, char **name, char **description) {
    const char *given_name = "", *given_description = "";
    if (!json_text(MEMBER(&opened->root, "name"), &given_name) ||
        !json_text(MEMBER(&opened->root, "description"), &given_description)) {
        return false;
    }
    *name = *given_name ? strdup(given_name) : path_stem(opened->file.path);
    *description = strdup(given_description);
    return (*name && *description) || JSON_FAIL_NO_MEMORY(&opened->root);
}

static bool name_doors(scenario *plan, const json_node *node) {
    plan->houses = calloc((size_t)plan->map.wall_count + 1, sizeof *plan->houses);
    if (!plan->houses) return JSON_FAIL_NO_MEMORY(node);
    for (uint32_t i = 0, door; i < plan->map.wall_count; i++) {
        const char *id = plan->map.wall_ids[i];
        if (!id) continue;
        if (!name_table_intern(&plan->doors, id, &door)) return JSON_FAIL_NO_MEMORY(node);
        plan->houses[door] |= plan->map.wall_looks[i] == LOOK_HOUSE;
    }
    plan->map_id_count = plan->doors.count;
    return true;
}

bool scenario_is_house(const scenario *plan, uint32_t door) {
    return door < plan->map_id_count && plan->houses[door];
}

// Types are read before the script, and may pass a kind that only the script builds.
static bool name_built_kinds(scenario *plan, const json_node *script) {
    if (!cJSON_IsArray(script->item)) return true;
    for (json_node entry = json_first(script); entry.item; json_next(&entry)) {
        uint32_t kind;
        if (cJSON_IsObject(entry.item) && shape_is_given(&entry) &&
            !map_read_kind(&plan->map, MEMBER(&entry, "kind"), &kind))
            return false;
    }
    return true;
}

static bool read_names(const json_node *list, name_table *names) {
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        const char *name = "";
        uint32_t index;
        if (!json_text(&entry, &name)) return false;
        if (!name_table_intern(names, name, &index)) return JSON_FAIL_NO_MEMORY(&entry);
    }
    return true;
}

// Groups, roles and kinds of wall are listed, because their numbers are part of the state.
static bool read_replay(scenario *plan, const json_node *node) {
    static const char *const keys[] = {"groups",        "roles",        "kinds",  "doors",
                                       "player_orders", "simulation",   "ticks",  "mesh",
                                       "hashes",        "fingerprints", "defeats"};
    if (!node->item) return true;
    if (!json_object(node, WORDS(keys)) || !replay_read(node, &plan->replay)) return false;
    plan->duration_ticks = plan->replay.ticks;
    return read_names(MEMBER(node, "groups"), &plan->groups) &&
           read_names(MEMBER(node, "kinds"), &plan->map.kind_names) &&
           read_names(MEMBER(node, "roles"), &plan->roles) && read_names(MEMBER(node, "doors"), &plan->doors);
}

// The entries of a replay's script that its goals count.
static bool read_player_orders(scenario *plan, const json_node *list) {
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        uint32_t index = 0;
        if (!json_count(&entry, 0, UINT32_MAX, &index)) return false;
        if (index >= plan->event_count) return JSON_FAIL(&entry, "is past the end of the script");
        plan->script[index].counts_as_order = true;
    }
    return true;
}

// A replay's script stops short, so it cannot tell how many "all" of the enemies are.
static bool read_defeat_counts(scenario_goals *goals, const json_node *list) {
    if (!json_list(list)) return false;
    json_node entry = json_first(list);
    for (uint32_t i = 0; entry.item && i < goals->step_count; i++) {
        goal_defeat *defeat = &goals->steps[i].defeat;
        if (!defeat->given) continue;
        if (!json_count(&entry, 1, GOALS_NO_LIMIT, &defeat->count)) return false;
        json_next(&entry);
    }
    return true;
}

static bool read_default_type(scenario *plan, const json_node *node) {
    static const char *const keys[] = {TUNABLE_TYPE_KEYS};
    type_change change;
    if (!json_object(node, WORDS(keys)) || !type_change_read(node, TYPE_KEY_FIRST_TUNABLE, &change))
        return false;
    plan->default_type = change.values;
    return true;
}

// A bare word that is no file beside the scenario may be a preset's name.
static bool read_settings_file(scenario *plan, const json_node *node) {
    if (!node->item) return true;
    const char *name = "";
    if (!json_text(node, &name)) return false;
    char *beside = path_beside(plan->path, name);
    if (!beside) return JSON_FAIL_NO_MEMORY(node);
    bool is_path = !*name || strpbrk(name, "/.\\") || disk_has(beside);
    free(beside);
    if (is_path) name = map_locate(node, &plan->map);
    problem cause;
    return name && (scenario_use_settings_file(plan, name, &cause) || JSON_FAIL(node, "%s", cause.text));
}

static bool check_sandbox(const scenario *plan, const json_node *root) {
    if (!plan->is_sandbox) return true;
    json_node node = json_member(root, "sandbox");
    static const char *const ENDINGS[] = {"skirmish", "defence", "goals"};
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++)
        if (json_member(root, ENDINGS[i]).item)
            return JSON_FAIL(&node, "a sandbox ends with the last army standing, so it cannot have \"%s\"",
                             ENDINGS[i]);
    return true;
}

// Each part may refer to those before it.
static bool read_parts(scenario *plan, const json_node *root, const map_options *options) {
    static const char *const keys[] = {DOCUMENT_KEYS,  "map",           "settings", "types",  "layouts",
                                       "units",        "script",        "duration", "expect", "replay",
                                       "default_type", "settings_file", "category", "goals",  "sandbox",
                                       "skirmish",     "defence"};
    const char *category = "";
    scenario_reader reader = {.plan = plan};
    json_node map = json_member(root, "map");
    return document_check_version(root) && json_object(root, WORDS(keys)) && json_required(&map) &&
           map_read_node(&map, options, &plan->map) && name_doors(plan, &map) &&
           scenario_read_ticks(MEMBER(root, "duration"), &plan->duration_ticks) &&
           read_replay(plan, MEMBER(root, "replay")) && name_built_kinds(plan, MEMBER(root, "script")) &&
           name_built_kinds(plan, MEMBER(MEMBER(root, "goals"), "solution")) &&
           defence_section_name_kind(plan, MEMBER(root, "defence")) &&
           scenario_read_settings(MEMBER(root, "settings"), &plan->settings, &plan->setting_count) &&
           read_default_type(plan, MEMBER(root, "default_type")) &&
           json_switch(MEMBER(root, "sandbox"), &plan->is_sandbox) && scenario_read_types(plan, root) &&
           check_sandbox(plan, root) && skirmish_section_prepare(plan, MEMBER(root, "skirmish")) &&
           defence_section_add_types(plan, root) && scenario_read_layouts(plan, MEMBER(root, "layouts")) &&
           scenario_read_units(&reader, MEMBER(root, "units")) &&
           defence_section_read(plan, MEMBER(root, "defence")) &&
           scenario_read_script(&reader, MEMBER(root, "script"), &plan->script, &plan->event_count) &&
           read_player_orders(plan, MEMBER(MEMBER(root, "replay"), "player_orders")) &&
           scenario_read_goals(&reader, MEMBER(root, "goals")) &&
           read_defeat_counts(&plan->goals, MEMBER(MEMBER(root, "replay"), "defeats")) &&
           skirmish_section_read(plan, MEMBER(root, "skirmish")) &&
           json_text(MEMBER(root, "category"), &category) &&
           scenario_read_expect(plan, MEMBER(root, "expect")) &&
           read_settings_file(plan, MEMBER(root, "settings_file"));
}

static bool read_document(scenario *plan, const document *opened, const map_options *options) {
    if (!map_choice_keep(&plan->choice, options)) return JSON_FAIL_NO_MEMORY(&opened->root);
    plan->is_bare_map = opened->kind != DOCUMENT_SCENARIO;
    bool read = plan->is_bare_map
                    ? map_read_document(opened, options, &plan->map) && name_doors(plan, &opened->root)
                    : read_parts(plan, &opened->root, options);
    if (read && plan->is_bare_map)
        read = scenario_set(plan, "narrow_to", USUAL_NARROW_TO, opened->root.source->error);
    return read && read_title(opened, &plan->name, &plan->description);
}

// It has the defaults, and no name yet.
static scenario *allocate(const char *path, problem *error) {
    scenario *plan = malloc(sizeof *plan);
    if (plan)
        *plan = (scenario){.path = strdup(path),
                           .map.format = "Muster",
                           .default_type = muster_type_def_default(),
                           .duration_ticks = SCENARIO_DEFAULT_SECONDS * MUSTER_TICKS_PER_SECOND};
    if (plan && plan->path) return plan;
    free(plan);
    problem_set(error, "%s: out of memory", path);
    return NULL;
}

scenario *scenario_create(const char *name, problem *error) {
    scenario *plan = allocate(name, error);
    if (!plan) return NULL;
    plan->name = strdup(name);
    plan->description = strdup("");
    if (plan->name && plan->description) return plan;
    scenario_free(plan);
    problem_set(error, "%s: out of memory", name);
    return NULL;
}

scenario *scenario_load(const char *path, problem *error) {
    return scenario_load_with(path, &(map_options){0}, error);
}

// With no text, it is the file's.
static scenario *load(const char *path, const char *text, const map_options *options, problem *error) {
    scenario *plan = allocate(path, error);
    if (!plan) return NULL;
    document opened;
    bool read = (text ? document_open_text(&opened, text, path, &plan->warnings, error)
                      : document_open(&opened, path, &plan->warnings, error)) &&
                defence_section_complete(&opened) && read_document(plan, &opened, options);
    if (read && !plan->is_bare_map) {
        plan->text = opened.file.text;
        opened.file.text = NULL;
    }
    document_close(&opened);
    if (read) return plan;
    scenario_free(plan);
    return NULL;
}

scenario *scenario_load_with(const char *path, const map_options *options, problem *error) {
    return load(path, NULL, options, error);
}

bool scenario_survey_walls(const char *path, float cell, wall_survey *survey, problem *error) {
    *survey = (wall_survey){0};
    scenario *plan =
        load(path, NULL, &(map_options){.cell = cell, .survey = survey, .only_surveys = true}, error);
    if (plan) problem_set(error, "%s: has no Tiled map, and so no layers", path);
    scenario_free(plan);
    return survey->is_taken;
}

scenario *scenario_load_text(const char *text, const char *path, problem *error) {
    return load(path, text, &(map_options){0}, error);
}

uint32_t scenario_source_count(const scenario *plan) {
    return 1 + plan->map.sources.count;
}

const char *scenario_source(const scenario *plan, uint32_t index) {
    return index == 0 ? plan->path : plan->map.sources.names[index - 1];
}

bool scenario_check_output(const scenario *plan, const char *path, problem *error) {
    for (uint32_t i = 0; i < scenario_source_count(plan); i++) {
        const char *source = scenario_source(plan, i);
        if (disk_look(source).kind == DISK_FILE && replacement_paths_collide(path, source))
            return FAIL(error, "%s is the input, and will not be overwritten", path);
    }
    return true;
}

bool scenario_load_title(const char *path, char **name, char **description, char **category, problem *error) {
    *name = *description = *category = NULL;
    document opened;
    const char *given = "";
    bool read = document_open(&opened, path, NULL, error) && read_title(&opened, name, description) &&
                json_text(MEMBER(&opened.root, "category"), &given);
    if (read) *category = strdup(given);
    document_close(&opened);
    if (*category) return true;
    free(*name);
    free(*description);
    *name = *description = NULL;
    return read && FAIL(error, "%s: out of memory", path);
}

static void free_layouts(scenario *plan) {
    for (uint32_t i = 0; i < plan->layout_names.count; i++) {
        scenario_layout *layout = &plan->layouts[i];
        for (uint32_t slot = 0; slot < layout->slot_count; slot++) free((void *)layout->slots[slot].name);
        free(layout->slots);
    }
    free(plan->layouts);
    name_table_free(&plan->layout_names);
}

void scenario_free(scenario *plan) {
    if (!plan) return;
    for (uint32_t i = 0; i < plan->expect.order_count; i++) free(plan->expect.orders[i].states);
    free(plan->expect.orders);
    for (uint32_t i = 0; i < plan->event_count; i++) script_event_free(&plan->script[i]);
    scenario_goals_free(&plan->goals);
    replay_free(&plan->replay);
    free(plan->script);
    free(plan->blocks);
    free(plan->defence);
    name_table_free(&plan->groups);
    name_table_free(&plan->roles);
    free_layouts(plan);
    for (uint32_t i = 0; i < plan->type_names.count; i++) type_traits_free(&plan->traits[i]);
    free(plan->traits);
    free(plan->houses);
    free(plan->skirmish.low_walls);
    free(plan->types);
    name_table_free(&plan->doors);
    name_table_free(&plan->type_names);
    free(plan->settings);
    map_free(&plan->map);
    map_choice_free(&plan->choice);
    free(plan->text);
    free(plan->description);
    free(plan->name);
    free(plan->path);
    free(plan);
}
