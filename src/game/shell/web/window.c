// The window in a browser is a canvas that fills the page. SDL brings its input, and the page shows the
// frames.
#include "game/shell/window.h"

#include "game/shell/web/page.h"
#include "game/ui/layout.h"

#include <string.h>

enum { STRIP_PIXELS = 1 << 17 }; // a strip stays in the cache between being turned and being copied

typedef uint8_t four_pixels __attribute__((vector_size(16)));
typedef colour four_colours __attribute__((vector_size(16)));

bool window_open(window *screen, int wished_width, int wished_height, problem *error) {
    (void)wished_width; // the page's style decides
    (void)wished_height;
    *screen = (window){.asked_scale = 1, .chosen_scale = 1};
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        screen->handle = SDL_CreateWindow("Muster", 0, 0, LEAST_WINDOW_WIDTH, LEAST_WINDOW_HEIGHT,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!screen->handle) return FAIL(error, "cannot take over the page: %s", SDL_GetError());
    SDL_StopTextInput();
    return true;
}

void window_choose_scale(window *screen, float scale) {
    screen->chosen_scale = scale;
}

void window_close(window *screen) {
    if (screen->handle) SDL_DestroyWindow(screen->handle);
    SDL_Quit();
}

window_size window_measure(const window *screen) {
    int own_width = 1;
    SDL_GetWindowSize(screen->handle, &own_width, NULL);
    return window_size_of(screen, page_width(), page_height(), own_width);
}

// A canvas has red in the first byte, and ours has blue there.
static void turn_colours(uint32_t *to, const colour *from, int count) {
    for (int i = 0; i < count; i += 4) {
        four_pixels pixels;
        memcpy(&pixels, from + i, sizeof pixels);
        pixels =
            __builtin_shufflevector(pixels, pixels, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
        pixels |= (four_pixels)((four_colours){0} + COLOUR_BLACK);
        memcpy(to + i, &pixels, sizeof pixels);
    }
}

bool window_show(window *screen, const canvas *frame, pixel_box part, problem *error) {
    (void)screen;
    static uint32_t strip[STRIP_PIXELS];
    int most_rows = STRIP_PIXELS / frame->width;
    if (most_rows == 0) return FAIL(error, "the page is too wide");
    for (int top = part.top; top < part.bottom; top += most_rows) {
        int rows = lesser_int(most_rows, part.bottom - top);
        turn_colours(strip, canvas_row(frame, top), rows * frame->width);
        page_show(strip, frame->width, frame->height, top, rows);
    }
    return true;
}

// If the browser refuses, the page says so with game_note_full_screen.
bool window_set_full_screen(window *screen, bool is_full_screen, problem *error) {
    (void)error;
    page_set_full_screen(is_full_screen);
    screen->is_full_screen = is_full_screen;
    return true;
}

SDL_Keycode window_key_typed(SDL_Scancode place) {
    return page_key_typed((int)place);
}

void window_show_files(const char *folder, feedback_state *feedback) {
    (void)folder; // the page chose it
    (void)feedback;
    page_show_files();
}
