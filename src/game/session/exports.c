// Numbers and writes the files that the player keeps.
#include "game/session/exports.h"

#include "game/draw/png_writer.h"
#include "platform/disk.h"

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
        feedback_tell(feedback, NOTICE_NEWS, "Saved %s in the working folder.", file->name.text);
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

void export_replay(feedback_state *feedback, const session *play) {
    export_file file;
    bool is_written = export_begin(&file, "replay", "replay") &&
                      session_write_replay(play, file.output.stream, &file.error);
    export_end(&file, is_written, feedback);
}

void export_scenario(feedback_state *feedback, const session *play) {
    export_file file;
    bool is_written = export_begin(&file, "scenario", "json") &&
                      session_write_scenario(play, file.output.stream, &file.error);
    export_end(&file, is_written, feedback);
}
