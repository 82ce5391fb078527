// New, Open and Save, and the questions that keep them from losing anything.
#include "files/map/document.h"
#include "files/output/output.h"
#include "files/scenario/bundle.h"
#include "game/editor/state.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

static const char EMPTY[] = "{\"version\": 1, \"name\": \"Untitled\", \"map\": {\"size\": [1600, 1000]}, "
                            "\"settings\": " USUAL_SETTINGS "}";

char *editor_user_path(const editor *ed, const char *relative, bool creates, problem *error) {
    if (ed->store) return user_store_path(ed->store, relative, creates, error);
    problem_set(error, "there is no folder of your own");
    return NULL;
}

static void keep_text(editor *ed, char **slot, const char *text) {
    char *copy = text ? strdup(text) : NULL;
    feedback_check_memory(ed->feedback, copy || !text);
    free(*slot);
    *slot = copy;
}

void editor_ask(editor *ed, question asked, const char *path) {
    keep_text(ed, &ed->asked_path, path);
    text_field_close(&ed->typing);
    ed->asked = asked;
}

// The game's own files are a starting point, and are not saved over by a mere Ctrl+S.
bool file_is_bundled(const char *path) {
    static const char *const FOLDERS[] = {"scenarios", "maps", "lessons", "challenges"};
    bool is_found = false;
    for (int i = 0; i < COUNT_OF(FOLDERS) && !is_found; i++) {
        problem ignored;
        char *folder = bundle_path(FOLDERS[i], &ignored);
        char *twin = folder ? path_join(folder, path_file_name(path)) : NULL;
        is_found = twin && path_is_same_file(twin, path);
        free(twin);
        free(folder);
    }
    return is_found;
}

struct editor_file {
    draft work;
    uint64_t stamp;
    bool is_own, is_muster_map;
};

editor_file *editor_file_read(const char *path, const map_options *options, problem *error) {
    editor_file *file = calloc(1, sizeof *file);
    problem_set(error, "out of memory");
    if (file) file->stamp = disk_look(path).stamp;
    if (!file || !draft_from_file(&file->work, path, options, &file->is_muster_map, error)) {
        free(file);
        return NULL;
    }
    // Another program's map is never written over with Muster's.
    document opened;
    problem ignored;
    file->is_own = document_open(&opened, path, NULL, &ignored) &&
                   (opened.kind == DOCUMENT_SCENARIO || file->is_muster_map);
    document_close(&opened);
    return file;
}

void editor_file_free(editor_file *file) {
    if (file) draft_free(&file->work);
    free(file);
}

char *editor_take_wanted_path(editor *ed) {
    char *path = ed->wanted_path;
    ed->wanted_path = NULL;
    return path;
}

void editor_adopt_file(editor *ed, editor_file *file) {
    file->work.revision += ed->work.revision;
    draft_free(&ed->work);
    ed->work = file->work;
    file->work = (draft){0};
    draft_note_saved(&ed->work);
    ed->has_file = file->is_own;
    ed->is_map_file = file->is_muster_map;
    ed->file_stamp = file->stamp;
    recovery_drop(ed);
    editor_take_draft(ed);
}

static void carry_out(editor *ed) {
    intent wanted = ed->intended;
    editor_file empty = {0};
    problem error;
    ed->intended = INTENT_NONE;
    if (wanted == INTENT_NONE) return;
    if (wanted == INTENT_QUIT) {
        recovery_drop(ed);
        ed->may_quit = true;
        ed->wish = (action_request){ACTION_QUIT, 0};
    } else if (wanted == INTENT_OPEN) {
        keep_text(ed, &ed->wanted_path, ed->intended_path);
    } else if (draft_from_text(&empty.work, EMPTY, "untitled.json", &error)) {
        editor_adopt_file(ed, &empty);
        ed->tool = TOOL_WALL;
    } else {
        feedback_tell(ed->feedback, NOTICE_ERROR, "Cannot edit: %s", error.text);
    }
}

void editor_intend(editor *ed, intent wanted, const char *path) {
    keep_text(ed, &ed->intended_path, path);
    ed->intended = wanted;
    if (draft_is_saved(&ed->work)) {
        carry_out(ed);
    } else {
        editor_show(ed);
        editor_ask(ed, ASK_UNSAVED, NULL);
    }
}

// A settings file is named from the scenario's folder, so from another it needs its whole path.
static void keep_settings_file(editor *ed, const char *path) {
    const char *name = tree_string(ed->work.root, "settings_file");
    char *old = name[0] ? path_beside(ed->work.path, name) : NULL;
    char *fresh = old ? path_beside(path, name) : NULL;
    char *whole = fresh && !path_is_same_file(old, fresh) ? disk_full_path(old) : NULL;
    if (whole) {
        tree_set(ed->work.root, "settings_file", cJSON_CreateString(whole));
        editor_commit(ed, "set settings_file");
    }
    free(whole);
    free(fresh);
    free(old);
}

static void write_file(editor *ed, const char *path) {
    problem error = {"out of memory"};
    keep_settings_file(ed, path);
    char *own = strdup(path);
    char *text = draft_file_text(&ed->work, ed->is_map_file);
    bool is_written = own && text && output_write_all(path, text, strlen(text), &error);
    free(text);
    if (!is_written) {
        free(own);
        ed->intended = INTENT_NONE;
        feedback_tell(ed->feedback, NOTICE_ERROR, "Not saved: %s", error.text);
        return;
    }
    free(ed->work.path);
    ed->work.path = own;
    ed->has_file = true;
    ed->is_map_file &= draft_is_only_a_map(&ed->work);
    ed->file_stamp = disk_look(own).stamp;
    draft_note_saved(&ed->work);
    recovery_drop(ed);
    if (ed->store) user_store_note_recent_file(ed->store, own);
    feedback_tell(ed->feedback, NOTICE_NEWS, "Saved %s", own);
    carry_out(ed);
}

static bool has_comments(const char *path) {
    document opened;
    problem ignored;
    bool has_any = document_open(&opened, path, NULL, &ignored) && opened.has_comments;
    document_close(&opened);
    return has_any;
}

void editor_save_to(editor *ed, const char *path) {
    bool is_own = ed->has_file && path_is_same_file(path, ed->work.path);
    bool exists = disk_has(path);
    if (exists && has_comments(path))
        editor_ask(ed, ASK_COMMENTS, path);
    else if (exists && (!is_own || (ed->is_map_file && !draft_is_only_a_map(&ed->work))))
        editor_ask(ed, ASK_REPLACE, path);
    else if (exists && disk_look(path).stamp != ed->file_stamp)
        editor_ask(ed, ASK_CHANGED, path);
    else
        write_file(ed, path);
}

// A map that has gained units is a scenario now, and other scenarios may name its file.
void editor_save(editor *ed, int unused) {
    (void)unused;
    bool has_outgrown = ed->is_map_file && !draft_is_only_a_map(&ed->work);
    if (!ed->has_file || has_outgrown || file_is_bundled(ed->work.path))
        picker_open(ed, ASK_SAVE_AS);
    else
        editor_save_to(ed, ed->work.path);
}

void editor_answer(editor *ed, int given) {
    question asked = ed->asked;
    if (given == ANSWER_YES && (asked == ASK_OPEN || asked == ASK_SAVE_AS)) {
        picker_accept(ed);
        return;
    }
    ed->asked = ASK_NOTHING;
    text_field_close(&ed->typing);
    if (asked == ASK_RECOVER)
        recovery_answer(ed, given);
    else if (given == ANSWER_CANCEL || asked <= ASK_SAVE_AS)
        ed->intended = INTENT_NONE;
    else if (asked == ASK_UNSAVED && given == ANSWER_YES)
        editor_save(ed, 0);
    else if (asked == ASK_UNSAVED)
        carry_out(ed);
    else if (given == ANSWER_NO)
        picker_open(ed, ASK_SAVE_AS);
    else if (ed->asked_path)
        write_file(ed, ed->asked_path);
}
