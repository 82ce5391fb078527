// Unsaved work is kept in the user's folder, in a file for each running game, until it is saved or dropped.
// The file is a scenario, under a comment that names the one it came from.
#include "files/output/output.h"
#include "files/text/text.h"
#include "game/editor/state.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

#define FOLDER "unsaved/"
#define HEADING "// "
#define KEEP_SECONDS 1.0F
#define DECIMAL 10

static char *own_path(const editor *ed, bool creates, problem *error) {
    return editor_user_path(ed, phrase_of(FOLDER "%u.json", process_id()).text, creates, error);
}

void recovery_drop(editor *ed) {
    problem ignored;
    char *path = ed->has_recovery ? own_path(ed, false, &ignored) : NULL;
    if (path) disk_remove(path);
    free(path);
    ed->has_recovery = false;
}

static bool write_recovery(editor *ed, problem *error) {
    char *path = own_path(ed, true, error);
    char *origin = disk_full_path(ed->work.path);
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
    if (ed->safe_revision == ed->work.revision || !ed->store) return;
    ed->unsafe_seconds += seconds;
    if (ed->unsafe_seconds < KEEP_SECONDS) return;
    ed->unsafe_seconds = 0;
    ed->safe_revision = ed->work.revision;
    problem error;
    if (draft_is_saved(&ed->work)) {
        recovery_drop(ed);
    } else if (write_recovery(ed, &error)) {
        feedback_log(ed->feedback, "kept for recovery");
    } else if (!ed->has_told_recovery_error) {
        ed->has_told_recovery_error = true;
        feedback_tell(ed->feedback, NOTICE_WARNING, "Unsaved work would not outlast a crash: %s", error.text);
    }
}

void editor_keep_for_recovery(editor *ed) {
    recovery_keep(ed, KEEP_SECONDS);
}

// One with this game's own number is from an earlier game that had it, if nothing was written yet.
static bool is_left_behind(const char *name) {
    char *end = NULL;
    long process = strtol(name, &end, DECIMAL);
    if (process <= 0 || process > INT32_MAX || strcmp(end, ".json") != 0) return false;
    return (uint32_t)process == process_id() || process_has_ended((uint32_t)process);
}

// The caller frees it. NULL if there is none.
static char *find_left_behind(const editor *ed) {
    problem ignored;
    char *folder = editor_user_path(ed, FOLDER, false, &ignored);
    char *path = NULL;
    disk_listing listing;
    if (folder && disk_list(&listing, folder)) {
        for (uint32_t i = 0; i < listing.count && !path; i++)
            if (is_left_behind(listing.names[i])) path = path_join(folder, listing.names[i]);
        disk_listing_free(&listing);
    }
    free(folder);
    return path;
}

void editor_offer_recovery(editor *ed) {
    char *path = find_left_behind(ed);
    if (!path) return;
    text_file file = {0};
    problem error;
    if (text_read(&file, path, NULL, &error)) {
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
    if (!ed->asked)
        feedback_tell(ed->feedback, NOTICE_ERROR, "Unsaved work is in %s, but cannot be read: %s", path,
                      error.text);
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
    if (ed->asked_path && (is_moved || given == ANSWER_NO)) disk_remove(ed->asked_path);
    if (given != ANSWER_NO) return;
    draft_free(&ed->work);
    preview_free(&ed->model);
    ed->is_open = ed->has_file = false;
    ed->screen->widgets.region_count = 0;
}
