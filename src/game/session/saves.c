// Names and writes saved games, and adds to them what only the window knows.
#include "game/session/saves.h"

#include "files/user/saved_list.h"
#include "game/model/saved_cards.h"
#include "play/saved_session.h"

#include <stdlib.h>

#define LEAST_ZOOM 0.001

static void write_selection(json_writer *out, const char *key, const selection *set) {
    json_begin(out, key, JSON_SHORT_LIST);
    for (uint32_t i = 0; i < set->count; i++) json_put_whole(out, NULL, set->units[i].serial - 1);
    json_end(out);
}

typedef struct saved_view {
    const command_state *commander;
    const camera *lens;
} saved_view;

static void write_view(const void *context, json_writer *out) {
    const saved_view *view = context;
    const command_state *commander = view->commander;
    json_begin(out, "view", JSON_OBJECT);
    json_put_point(out, "centre", camera_to_world(view->lens, box_centre(view->lens->focus)));
    json_put_float(out, "zoom", view->lens->now.zoom);
    write_selection(out, "selection", &commander->chosen);
    json_begin(out, "control_groups", JSON_LIST);
    for (int i = 0; i < CONTROL_GROUPS; i++) write_selection(out, NULL, &commander->groups[i]);
    json_end(out);
    saved_cards_write(out, "cards", &runs_history(commander->runs)->orders);
    json_end(out);
}

static bool write_next(const command_state *commander, const camera *lens, problem *error) {
    if (runs_shown(commander->runs)->rival)
        return FAIL(error, "DetourCrowd moves this side, and has nothing to save. Choose the other");
    if (!commander->runs->store) return FAIL(error, "there is no folder of your own");
    char *path = saved_list_next_path(commander->runs->store, commander->runs->plan->name,
                                      stage_tick(runs_shown(commander->runs)), error);
    bool is_saved = path && session_save(runs_play(commander->runs), path, write_view,
                                         &(saved_view){commander, lens}, error);
    if (is_saved) feedback_log(commander->feedback, "saved %s", path);
    free(path);
    return is_saved;
}

void saves_write(const command_state *commander, const camera *lens) {
    problem error;
    if (write_next(commander, lens, &error))
        feedback_tell(commander->feedback, NOTICE_NEWS, "Game saved. {resume_game} comes back to it.");
    else
        feedback_tell(commander->feedback, NOTICE_ERROR, "Not saved: %s", error.text);
}

void saves_write_parting(const command_state *commander, const camera *lens) {
    const run_state *runs = commander->runs;
    if (!runs->store || !runs_have_work(runs)) return;
    problem error;
    char *path =
        user_store_path(runs->store, USER_SAVES "When you last quit" SAVED_GAME_ENDING, true, &error);
    if (path && session_save(runs_play(runs), path, write_view, &(saved_view){commander, lens}, &error))
        feedback_log(commander->feedback, "saved %s", path);
    else
        feedback_tell(commander->feedback, NOTICE_ERROR, "Not saved: %s", error.text);
    free(path);
}

static bool read_selection(const command_state *commander, const json_node *list, selection *set) {
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        uint32_t number = 0;
        if (!json_count(&entry, 0, UINT32_MAX - 1, &number)) return false;
        muster_unit_id unit = {number + 1};
        if (muster_unit_exists(runs_world(commander->runs), unit) && !selection_add(set, unit))
            return JSON_FAIL_NO_MEMORY(list);
    }
    return true;
}

bool saves_restore_view(command_state *commander, camera *lens, const saved_game *saved) {
    const json_node *view = MEMBER(&saved->notes.root, "view");
    vec middle = box_centre(lens->focus), centre = camera_to_world(lens, middle);
    float zoom = lens->now.zoom;
    json_node groups = json_member(view, "control_groups");
    if (!json_dictionary(view) || !json_point(MEMBER(view, "centre"), &centre) ||
        !json_float(MEMBER(view, "zoom"), LEAST_ZOOM, CAMERA_MAX_ZOOM + 1, &zoom) ||
        !read_selection(commander, MEMBER(view, "selection"), &commander->chosen) || !json_list(&groups))
        return false;
    camera_zoom_at(lens, middle, zoom / lens->goal.zoom);
    camera_look_at(lens, centre);
    camera_settle(lens);
    for (json_node group = json_first(&groups); group.item && group.index < CONTROL_GROUPS; json_next(&group))
        if (!read_selection(commander, &group, &commander->groups[group.index])) return false;
    return saved_cards_read(MEMBER(view, "cards"), runs_chosen(commander->runs)->past,
                            runs_play(commander->runs));
}
