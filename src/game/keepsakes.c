// Numbers and writes the files that the player keeps.
#include "game/keepsakes.h"

#include "files/output/output.h"
#include "game/draw/png_writer.h"
#include "game/rewind.h"

#include <unistd.h>

#define MOST_FILES 9999

void save_numbered(app *game, const char *what, const char *ending,
                   bool (*writer)(app *game, FILE *stream, problem *error)) {
    phrase name;
    int number = 1;
    do name = phrase_of("muster-%04d.%s", number, ending);
    while (access(name.text, F_OK) == 0 && ++number <= MOST_FILES);
    problem error = {"there are too many in this folder"};
    output_file output = {0};
    if (number <= MOST_FILES && output_open(&output, name.text, &error) &&
        writer(game, output.stream, &error) && output_commit(&output, &error))
        app_tell(game, NOTICE_NEWS, "Saved %s in the working folder.", name.text);
    else
        app_tell(game, NOTICE_ERROR, "No %s: %s", what, error.text);
    output_discard(&output);
}

static bool write_frame(app *game, FILE *stream, problem *error) {
    return canvas_write_png(&game->frame, stream, error);
}

static bool write_replay(app *game, FILE *stream, problem *error) {
    return session_write_replay(game->shown.play, stream, error);
}

void save_screenshot(app *game) {
    save_numbered(game, "screenshot", "png", write_frame);
}

void save_replay(app *game) {
    save_numbered(game, "replay", "replay", write_replay);
}

static bool write_scenario(app *game, FILE *stream, problem *error) {
    rewind_go_on(game, INFINITY);
    return session_write_scenario(game->shown.play, stream, error);
}

void save_scenario(app *game) {
    save_numbered(game, "scenario", "json", write_scenario);
}

void save_gif(app *game) {
    save_numbered(game, "GIF", "gif", rewind_write_gif);
}
