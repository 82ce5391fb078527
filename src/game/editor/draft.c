// Goes between the tree, its text and the scenario that the text gives, and keeps the history.
#include "game/editor/draft.h"

#include "files/map/document.h"
#include "files/map/map_object.h"
#include "files/text/grow.h"
#include "platform/memory_stream.h"
#include "platform/substrings.h"

#include <stdlib.h>
#include <string.h>

// The caller frees it. NULL for want of memory.
static char *tree_text(const cJSON *tree) {
    memory_stream text;
    if (!tree || !memory_stream_open(&text)) return NULL;
    json_put_tree(&(json_writer){.stream = text.stream}, NULL, tree);
    return memory_stream_close(&text) ? text.bytes : NULL;
}

static char *map_text(const map_data *map, const char *name, const char *description) {
    memory_stream text;
    if (!memory_stream_open(&text)) return NULL;
    map_write(text.stream, map, name, description);
    return memory_stream_close(&text) ? text.bytes : NULL;
}

static void forget_steps_from(draft *work, uint32_t first) {
    while (work->step_count > first) {
        work->step_count--;
        free(work->steps[work->step_count].before);
        free(work->steps[work->step_count].after);
    }
}

void draft_free(draft *work) {
    forget_steps_from(work, 0);
    free(work->steps);
    free(work->saved);
    free(work->text);
    scenario_free(work->plan);
    cJSON_Delete(work->root);
    free(work->path);
    memset(work, 0, sizeof *work);
}

// A message about a draft need not begin with its path.
static bool read_text(draft *work, const char *text, problem *error) {
    scenario *plan = text ? scenario_load_text(text, work->path, error) : NULL;
    if (!text) return FAIL_NO_MEMORY(error);
    if (!plan) {
        problem whole = *error;
        problem_set(error, "%s", problem_without_prefix(&whole, work->path));
        return false;
    }
    scenario_free(work->plan);
    work->plan = plan;
    work->revision++;
    return true;
}

// Takes over `root`.
static bool begin(draft *work, cJSON *root, const char *path, problem *error) {
    draft fresh = {strdup(path), root, .revision = work->revision, .text = tree_text(root)};
    bool is_made = fresh.path ? read_text(&fresh, fresh.text, error) : FAIL_NO_MEMORY(error);
    draft_free(is_made ? work : &fresh);
    if (is_made) *work = fresh;
    return is_made;
}

bool draft_from_text(draft *work, const char *text, const char *path, problem *error) {
    cJSON *root = cJSON_Parse(text);
    if (!cJSON_HasObjectItem(cJSON_GetObjectItem(root, "map"), "size")) {
        cJSON_Delete(root);
        return FAIL(error, "it is no scenario with a map in it");
    }
    return begin(work, root, path, error);
}

// Whatever its format was, the map goes inside, as Muster writes one.
static bool put_map(cJSON *root, const scenario *plan) {
    char *text = map_text(&plan->map, "", "");
    cJSON *map = text ? cJSON_Parse(text) : NULL;
    free(text);
    tree_set(map, "version", NULL);
    if (map) tree_set(root, "map", map);
    return map != NULL;
}

bool draft_from_file(draft *work, const char *path, const map_options *options, bool *is_muster_map,
                     problem *error) {
    scenario *plan = scenario_load_with(path, options, error);
    if (!plan) return false;
    document opened = {0};
    cJSON *root = NULL;
    bool is_read = !plan->replay.given
                       ? document_open(&opened, path, NULL, error)
                       : FAIL(error, "%s is a replay. Save it as a scenario, and edit that.", path);
    if (is_read && plan->is_bare_map) {
        root = cJSON_CreateObject();
        tree_set(root, "version", cJSON_CreateNumber(DOCUMENT_VERSION));
        tree_set(root, "name", cJSON_CreateString(plan->name));
        if (plan->description[0]) tree_set(root, "description", cJSON_CreateString(plan->description));
        tree_set(root, "settings", cJSON_Parse(USUAL_SETTINGS));
    } else if (is_read) {
        root = cJSON_Duplicate(opened.json, true);
    }
    is_read = is_read && ((root && put_map(root, plan)) || FAIL_NO_MEMORY(error));
    bool was_map = opened.kind == DOCUMENT_MUSTER_MAP;
    document_close(&opened);
    scenario_free(plan);
    if (!is_read) cJSON_Delete(root);
    if (!is_read || !begin(work, root, path, error)) return false;
    *is_muster_map = was_map;
    draft_note_saved(work);
    return true;
}

void draft_rewind(draft *work) {
    cJSON_Delete(work->root);
    work->root = cJSON_Parse(work->text);
}

bool draft_try(draft *work, problem *error) {
    char *text = tree_text(work->root);
    bool is_read = read_text(work, text, error);
    free(text);
    return is_read;
}

static bool add_step(draft *work, const char *text) {
    size_t start = 0;
    size_t old_end = strlen(work->text);
    size_t new_end = strlen(text);
    while (text[start] && text[start] == work->text[start]) start++;
    if (start == old_end && start == new_end) return true;
    while (old_end > start && new_end > start && work->text[old_end - 1] == text[new_end - 1]) {
        old_end--;
        new_end--;
    }
    splice step = {start, strndup(work->text + start, old_end - start),
                   strndup(text + start, new_end - start)};
    splice *steps = grow_array(work->steps, &work->step_capacity, work->steps_done + 1, sizeof *steps);
    if (steps) work->steps = steps;
    if (!steps || !step.before || !step.after) {
        free(step.before);
        free(step.after);
        return false;
    }
    forget_steps_from(work, work->steps_done);
    work->steps[work->step_count++] = step;
    work->steps_done = work->step_count;
    return true;
}

bool draft_commit(draft *work, problem *error) {
    char *text = tree_text(work->root);
    if (text ? read_text(work, text, error) && (add_step(work, text) || FAIL_NO_MEMORY(error))
             : FAIL_NO_MEMORY(error)) {
        free(work->text);
        work->text = text;
        return true;
    }
    free(text);
    draft_rewind(work);
    problem ignored; // this text has been read before
    read_text(work, work->text, &ignored);
    return false;
}

bool draft_can_step(const draft *work, int direction) {
    return direction < 0 ? work->steps_done > 0 : work->steps_done < work->step_count;
}

bool draft_step(draft *work, int direction, problem *error) {
    if (!draft_can_step(work, direction)) return true;
    const splice *step = &work->steps[work->steps_done - (direction < 0)];
    const char *put = direction < 0 ? step->before : step->after;
    const char *rest = work->text + step->at + strlen(direction < 0 ? step->after : step->before);
    size_t size = step->at + strlen(put) + strlen(rest) + 1;
    char *text = malloc(size);
    if (text) (void)snprintf(text, size, "%.*s%s%s", (int)step->at, work->text, put, rest);
    if (!read_text(work, text, error)) {
        free(text);
        return false;
    }
    free(work->text);
    work->text = text;
    work->steps_done += (uint32_t)direction;
    draft_rewind(work);
    return true;
}

bool draft_is_saved(const draft *work) {
    return !work->text || (work->saved && strcmp(work->saved, work->text) == 0);
}

void draft_note_saved(draft *work) {
    free(work->saved);
    work->saved = strdup(work->text);
}

// A bare map is played with these, so they do not make it a scenario.
static bool are_usual_settings(const cJSON *part) {
    cJSON *usual = strcmp(part->string, "settings") == 0 ? cJSON_Parse(USUAL_SETTINGS) : NULL;
    bool is_same = usual && cJSON_Compare(part, usual, true);
    cJSON_Delete(usual);
    return is_same;
}

bool draft_is_only_a_map(const draft *work) {
    static const char *const KEYS[] = {DOCUMENT_KEYS, "map"};
    for (const cJSON *part = work->root ? work->root->child : NULL; part; part = part->next) {
        bool is_empty = (cJSON_IsArray(part) || cJSON_IsObject(part)) && !part->child;
        if (!is_empty && !are_usual_settings(part) && words_find(WORDS(KEYS), part->string) < 0) return false;
    }
    return true;
}

char *draft_file_text(const draft *work, bool prefers_map) {
    return prefers_map && draft_is_only_a_map(work)
               ? map_text(&work->plan->map, work->plan->name, work->plan->description)
               : strdup(work->text);
}
