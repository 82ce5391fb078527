// Numbers and writes the files that the player keeps.
#include "game/session/exports.h"

#include "files/user/saved_list.h"
#include "game/draw/png_writer.h"
#include "game/model/catalogue.h"
#include "platform/disk.h"

#include <stdlib.h>

#define MOST_FILES 9999

bool export_begin(export_file *file, const char *what, const char *ending) {
    *file = (export_file){.what = what};
    for (int number = 1; number <= MOST_FILES; number++) {
        file->name = phrase_of("muster-%04d.%s", number, ending);
        if (!disk_has(file->name.text)) return output_open(&file->output, file->name.text, &file->error);
    }
    return FAIL(&file->error, "there are too many in this folder");
}

void export_end(export_file *file, bool is_written, feedback_state *feedback) {
    if (is_written && output_commit(&file->output, &file->error))
        feedback_tell(feedback, NOTICE_NEWS, "Saved %s in %s.", file->name.text,
                      feedback->exports_are_downloads ? "your downloads" : "the working folder");
    else
        feedback_tell(feedback, NOTICE_ERROR, "No %s: %s", file->what, file->error.text);
    output_discard(&file->output);
}

void export_screenshot(feedback_state *feedback, const canvas *frame) {
    export_file file;
    bool is_written =
        export_begin(&file, "screenshot", "png") && canvas_write_png(frame, file.output.stream, &file.error);
    export_end(&file, is_written, feedback);
}

typedef bool run_writer(const session *play, FILE *stream, problem *error);

static void keep_run(feedback_state *feedback, const user_store *store, const session *play, const char *what,
                     const char *ending, run_writer *write) {
    export_file file = {.what = what};
    if (!store) {
        bool is_written =
            export_begin(&file, what, ending + 1) && write(play, file.output.stream, &file.error);
        export_end(&file, is_written, feedback);
        return;
    }
    char *path = saved_list_next_run_path(store, session_scenario(play)->name,
                                          muster_tick(session_world(play)), ending, &file.error);
    if (path && output_open(&file.output, path, &file.error) &&
        write(play, file.output.stream, &file.error) && output_commit(&file.output, &file.error)) {
        feedback_offer(feedback, (action_request){ACTION_CATEGORY, CATEGORY_OWN}, "Show",
                       "Saved under Yours, as %s", path);
        output_discard(&file.output);
    } else {
        export_end(&file, false, feedback);
    }
    free(path);
}

void export_replay(feedback_state *feedback, const user_store *store, const session *play) {
    keep_run(feedback, store, play, "replay", REPLAY_ENDING, session_write_replay);
}

void export_scenario(feedback_state *feedback, const user_store *store, const session *play) {
    keep_run(feedback, store, play, "scenario", SCENARIO_ENDING, session_write_scenario);
}

char *export_plan(feedback_state *feedback, const user_store *store, const scenario *plan) {
    export_file file = {.what = "copy to edit", .error = {"there is no folder of yours to keep it in"}};
    char *path = store ? saved_list_next_run_path(store, plan->name, 0, SCENARIO_ENDING, &file.error) : NULL;
    if (path && output_open(&file.output, path, &file.error)) {
        (void)fputs(plan->text, file.output.stream); // the commit finds a failure
        if (output_commit(&file.output, &file.error)) {
            feedback_tell(feedback, NOTICE_NEWS, "Saved under Yours, as %s", path);
            return path;
        }
    }
    export_end(&file, false, feedback);
    free(path);
    return NULL;
}
