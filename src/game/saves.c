// Names and writes saved games, and adds to them what only the window knows.
#include "game/saves.h"

#include "files/user/saved_list.h"
#include "game/model/saved_cards.h"
#include "game/opening.h"
#include "game/rewind.h"
#include "play/saved_session.h"

#include <stdlib.h>

#define LEAST_ZOOM 0.001

static void write_selection(json_writer *out, const char *key, const selection *set) {
    json_begin(out, key, JSON_SHORT_LIST);
    for (uint32_t i = 0; i < set->count; i++) json_put_whole(out, NULL, set->units[i].serial - 1);
    json_end(out);
}

static void write_view(const void *context, json_writer *out) {
    const app *game = context;
    json_begin(out, "view", JSON_OBJECT);
    json_put_point(out, "centre", camera_to_world(&game->lens, box_centre(game->lens.focus)));
    json_put_float(out, "zoom", game->lens.now.zoom);
    write_selection(out, "selection", &game->chosen);
    json_begin(out, "control_groups", JSON_LIST);
    for (int i = 0; i < CONTROL_GROUPS; i++) write_selection(out, NULL, &game->groups[i]);
    json_end(out);
    saved_cards_write(out, "cards", &game->shown.past->orders);
    json_end(out);
}

static bool write_next(app *game, problem *error) {
    if (game->shown.rival)
        return FAIL(error, "DetourCrowd moves this side, and has nothing to save. Choose the other");
    if (!game->store) return FAIL(error, "there is no folder of your own");
    rewind_go_on(game, INFINITY);
    char *path = saved_list_next_path(game->store, game->plan->name, stage_tick(&game->shown), error);
    bool is_saved = path && session_save(game->shown.play, path, write_view, game, error);
    if (is_saved) app_log(game, "saved %s", path);
    free(path);
    return is_saved;
}

void saves_write(app *game) {
    problem error;
    if (write_next(game, &error))
        app_tell(game, NOTICE_NEWS, "Game saved. Shift+F9 comes back to it.");
    else
        app_tell(game, NOTICE_ERROR, "Not saved: %s", error.text);
}

static bool read_selection(const app *game, const json_node *list, selection *set) {
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        uint32_t number = 0;
        if (!json_count(&entry, 0, UINT32_MAX - 1, &number)) return false;
        muster_unit_id unit = {number + 1};
        if (muster_unit_exists(app_world(game), unit) && !selection_add(set, unit))
            return JSON_FAIL_NO_MEMORY(list);
    }
    return true;
}

static bool read_view(app *game, const json_node *view) {
    camera *lens = &game->lens;
    vec middle = box_centre(lens->focus), centre = camera_to_world(lens, middle);
    float zoom = lens->now.zoom;
    json_node groups = json_member(view, "control_groups");
    if (!json_dictionary(view) || !json_point(MEMBER(view, "centre"), &centre) ||
        !json_float(MEMBER(view, "zoom"), LEAST_ZOOM, CAMERA_MAX_ZOOM + 1, &zoom) ||
        !read_selection(game, MEMBER(view, "selection"), &game->chosen) || !json_list(&groups))
        return false;
    camera_zoom_at(lens, middle, zoom / lens->goal.zoom);
    camera_look_at(lens, centre);
    camera_settle(lens);
    for (json_node group = json_first(&groups); group.item && group.index < CONTROL_GROUPS; json_next(&group))
        if (!read_selection(game, &group, &game->groups[group.index])) return false;
    return saved_cards_read(MEMBER(view, "cards"), game->shown.past, game->shown.play);
}

bool saves_resume(app *game, const char *path, problem *error) {
    saved_game saved;
    stage fresh;
    muster_load_info info;
    bool is_ready =
        saved_game_open(&saved, path, error) && stage_resume(&fresh, &saved, game->progress, &info);
    if (is_ready) {
        app_show_stage(game, &fresh, file_watch_begin(saved.plan));
        saved.plan = NULL;
        game->clock.paused = true;
        if (!read_view(game, MEMBER(&saved.notes.root, "view")))
            app_tell(game, NOTICE_WARNING, "%s", error->text);
        if (info.planned_again)
            app_tell(game, NOTICE_WARNING,
                     "Another version saved this game, so its orders are planned again.");
        app_tell(game, NOTICE_NEWS, "Resumed, and paused. Space goes on.");
        app_log(game, "resumed at tick %u", stage_tick(&game->shown));
    }
    saved_game_close(&saved);
    return is_ready;
}

void saves_resume_latest(app *game) {
    problem error;
    bundle_list list = {0};
    if ((game->store && !saved_list_read(&list, game->store, &error)) ||
        (list.count && !saves_resume(game, list.entries[0].path, &error)))
        app_tell(game, NOTICE_ERROR, "Not resumed: %s", error.text);
    else if (!list.count)
        app_tell(game, NOTICE_NEWS, "There is no saved game yet. Shift+F5 makes one.");
    bundle_list_free(&list);
}
