// Sizes the frame, and opens the fonts for its scale.
#include "game/view/display.h"

#include "files/scenario/bundle.h"

#include <SDL_error.h>
#include <stdlib.h>

fonts *open_bundled_fonts(float scale, problem *error) {
    char *folder = bundle_path("assets/fonts", error);
    if (!folder) return NULL;
    fonts *faces = fonts_open(folder, scale);
    if (!faces) problem_set(error, "%s: cannot open the font: %s", folder, SDL_GetError());
    free(folder);
    return faces;
}

bool display_resize(display *screen, int width, int height, float scale, problem *error) {
    if (!screen->widgets.faces || scale != screen->frame.scale) {
        fonts *faces = open_bundled_fonts(scale, error);
        if (!faces) return false;
        fonts_close(screen->widgets.faces);
        screen->widgets.faces = faces;
    }
    screen->widgets.target = &screen->frame;
    return canvas_resize(&screen->frame, width, height, scale) || FAIL_NO_MEMORY(error);
}

void display_forget_pictures(display *screen) {
    for (int side = 0; side < MOST_SIDES; side++) {
        terrain_free(&screen->pictures[side].ground);
        canvas_free(&screen->pictures[side].minimap);
    }
}

void display_free(display *screen) {
    display_forget_pictures(screen);
    terrain_free(&screen->draft_ground);
    sprite_cache_free(&screen->sprites);
    fonts_close(screen->widgets.faces);
    canvas_free(&screen->frame);
}
