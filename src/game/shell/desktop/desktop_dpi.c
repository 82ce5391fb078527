// Asks Xlib, which is loaded as SDL loads it, so that no build needs its headers or links to it.
#include "game/shell/desktop/desktop_dpi.h"

#include <SDL.h>
#include <stdbool.h>
#include <string.h>

static bool find_function(void *library, const char *name, void *function) {
    void *address = SDL_LoadFunction(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address != NULL;
}

float desktop_dpi(void) {
    void *xlib = SDL_LoadObject("libX11.so.6");
    if (!xlib) return 0;
    void *(*open_display)(const char *name) = NULL;
    char *(*get_default)(void *display, const char *program, const char *option) = NULL;
    int (*close_display)(void *display) = NULL;
    bool is_whole = find_function(xlib, "XOpenDisplay", (void *)&open_display) &&
                    find_function(xlib, "XGetDefault", (void *)&get_default) &&
                    find_function(xlib, "XCloseDisplay", (void *)&close_display);
    void *display = is_whole ? open_display(NULL) : NULL;
    const char *value = display ? get_default(display, "Xft", "dpi") : NULL;
    float dpi = value ? (float)SDL_atof(value) : 0;
    if (display) close_display(display);
    SDL_UnloadObject(xlib);
    return dpi;
}
