// The main loop on a desktop, which sleeps while nothing changes.
#include "game/game.h"

#include "game/shell/desktop/placing.h"
#include "game/shell/frame.h"

static void wait_for_next_frame(shell *host) {
    double spare = host->frame_began + window_refresh_seconds(&host->screen) - seconds_now();
    double sleep = redraw_sleep_seconds(host->game, !host->is_hidden);
    if (spare > 0) SDL_Delay((Uint32)(spare * 1000));
    double left = host->frame_began + sleep - seconds_now();
    // The time that was slept passes before the input that ends it, or an order or a key would start with a
    // jump.
    if (left > 0 && SDL_WaitEventTimeout(NULL, (int)ceil(left * 1000)))
        app_update(host->game, shell_begin_frame(host));
}

int game_open(const char *path, const map_choice *choice) {
    problem error;
    shell host = {0};
    bool is_well = shell_start(&host, path, choice, &error);
    while (is_well && !shell_is_over(&host)) {
        placing_follow_display(&host.screen);
        is_well = shell_run_frame(&host, &error);
        if (is_well && !shell_is_over(&host)) wait_for_next_frame(&host);
    }
    return shell_end(&host, is_well, &error);
}
