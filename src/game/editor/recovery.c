// Unsaved work is kept in the user's folder, in a file for each running game, until it is saved or dropped.
// The file is a scenario, under a comment that names the one it came from.
#include "files/output/output.h"
#include "files/text/text.h"
#include "game/editor/state.h"
#include "platform/paths.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOLDER "unsaved/"
#define HEADING "// "
#define KEEP_SECONDS 1.0F
#define DECIMAL 10

static char *own_path(const editor *ed, bool creates, problem *error) {
    return editor_user_path(ed, phrase_of(FOLDER "%ld.json", (long)getpid()).text, creates, error);
}

void recovery_drop(editor *ed) {
    problem ignored;
    char *path = ed->has_recovery ? own_path(ed, false, &ignored) : NULL;
    if (path) unlink(path);
    free(path);
    ed->has_recovery = false;
}

static bool write_recovery(editor *ed, problem *error) {
    char *path = own_path(ed, true, error);
    char *origin = realpath(ed->work.path, NULL);
    output_file output = {0};
    bool is_written = path && output_open(&output, path, error);
    if (is_written) {
        (void)fprintf(output.stream, HEADING "%s\n%s", origin && !strpbrk(origin, "\r\n") ? origin : "",
                      ed->work.text);
        is_written = output_commit(&output, error);
    }
    free(origin);
    free(path);
    ed->has_recovery |= is_written;
    return is_written;
}

void recovery_keep(editor *ed, float seconds) {
    if (ed->safe_revision == ed->work.revision || !ed->game->store) return;
    ed->unsafe_seconds += seconds;
    if (ed->unsafe_seconds < KEEP_SECONDS) return;
    ed->unsafe_seconds = 0;
    ed->safe_revision = ed->work.revision;
    problem error;
    if (draft_is_saved(&ed->work)) {
        recovery_drop(ed);
    } else if (write_recovery(ed, &error)) {
        app_log(ed->game, "kept for recovery");
    } else if (!ed->has_told_recovery_error) {
        ed->has_told_recovery_error = true;
        app_tell(ed->game, NOTICE_WARNING, "Unsaved work would not outlast a crash: %s", error.text);
    }
}

// One with this game's own number is from an earlier game that had it, if nothing was written yet.
static bool is_left_behind(const char *name) {
    char *end = NULL;
    long process = strtol(name, &end, DECIMAL);
    if (process <= 0 || process > INT32_MAX || strcmp(end, ".json") != 0) return false;
    return process == getpid() || (kill((pid_t)process, 0) != 0 && errno == ESRCH);
}

void editor_offer_recovery(app *game) {
    problem ignored;
    char *folder = game->store ? user_store_path(game->store, FOLDER, false, &ignored) : NULL;
    DIR *listing = folder ? opendir(folder) : NULL;
    char *path = NULL;
    for (const struct dirent *entry; listing && !path && (entry = readdir(listing));)
        if (is_left_behind(entry->d_name)) path = path_join(folder, entry->d_name);
    if (listing) closedir(listing);
    free(folder);
    editor *ed = path ? editor_of(game) : NULL;
    text_file file = {0};
    problem error;
    if (ed && text_read(&file, path, NULL, &error)) {
        char *body = strncmp(file.text, HEADING, strlen(HEADING)) == 0 ? strchr(file.text, '\n') : NULL;
        if (body) *body++ = '\0';
        const char *origin = body ? file.text + strlen(HEADING) : "";
        if (draft_from_text(&ed->work, body ? body : file.text, origin[0] ? origin : "untitled.json",
                            &error)) {
            ed->has_file = origin[0] != '\0'; // with no stamp, so it is asked about before it is written over
            ed->safe_revision = ed->work.revision;
            editor_take_draft(ed);
            editor_ask(ed, ASK_RECOVER, path);
        }
    }
    if (ed && !ed->asked)
        app_tell(game, NOTICE_ERROR, "Unsaved work is in %s, but cannot be read: %s", path, error.text);
    text_free(&file);
    free(path);
}

// Only a plain No loses it.
void recovery_answer(editor *ed, int given) {
    problem error;
    char *own = own_path(ed, false, &error);
    bool is_moved =
        given != ANSWER_NO && write_recovery(ed, &error) && own && !path_is_same_file(own, ed->asked_path);
    free(own);
    if (ed->asked_path && (is_moved || given == ANSWER_NO)) unlink(ed->asked_path);
    if (given != ANSWER_NO) return;
    draft_free(&ed->work);
    preview_free(&ed->model);
    ed->is_open = ed->has_file = false;
    ed->game->widgets.region_count = 0;
}
