// On X11 and Windows a window's coordinates are pixels, and the game scales its interface. Elsewhere the
// system scales the window, and window_measure sees that.
#include "game/shell/desktop/placing.h"

#include "game/shell/desktop/desktop_dpi.h"
#include "game/ui/layout.h"
#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_WIDTH 1280
#define FIRST_HEIGHT 720
#define PLAIN_DPI 96.0F
#define LEAST_HIGH_SCALE 1.5F
#define MOST_SCALE 4.0F

bool video_driver_is(const char *name) {
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

// 0 unless the user has named one.
static float named_scale(void) {
    const char *named = process_variable("MUSTER_SCALE");
    float scale = named ? strtof(named, NULL) : 0;
    return scale >= 1 ? lesser(scale, MOST_SCALE) : 0;
}

// What the user has asked the desktop for holds, as far as the least window still fits the screen.
static float scale_for(float dpi, SDL_Rect room) {
    float fitting = lesser((float)room.w / LEAST_WINDOW_WIDTH, (float)room.h / LEAST_WINDOW_HEIGHT);
    return clamp(lesser(roundf(8 * dpi / PLAIN_DPI), floorf(8 * fitting)) / 8, 1, MOST_SCALE);
}

static float first_scale(void) {
    float scale = named_scale();
    if (scale > 0) return scale;
    SDL_Rect room;
    if (!video_driver_is("x11") || SDL_GetDisplayUsableBounds(0, &room) != 0) return 1;
    float dpi = desktop_dpi();
    if (dpi > 0) return scale_for(dpi, room);
    if (SDL_GetDisplayDPI(0, NULL, &dpi, NULL) != 0) return 1;
    scale = floorf(2 * lesser(dpi / PLAIN_DPI + 0.1F, (float)room.h / FIRST_HEIGHT)) / 2;
    return scale >= LEAST_HIGH_SCALE ? lesser(scale, MOST_SCALE) : 1;
}

static SDL_Point scaled(int width, int height, float scale) {
    return (SDL_Point){round_int((float)width * scale), round_int((float)height * scale)};
}

static SDL_Point least_size(float scale) {
    return scaled(LEAST_WINDOW_WIDTH, LEAST_WINDOW_HEIGHT, scale);
}

static SDL_Point first_size(int wished_width, int wished_height, float scale) {
    SDL_Point usual = scaled(FIRST_WIDTH, FIRST_HEIGHT, scale);
    return (SDL_Point){wished_width ? wished_width : usual.x, wished_height ? wished_height : usual.y};
}

static SDL_Point size_within(SDL_Point size, SDL_Rect room, float scale) {
    SDL_Point least = least_size(scale);
    return (SDL_Point){greater_int(lesser_int(size.x, room.w), least.x),
                       greater_int(lesser_int(size.y, room.h), least.y)};
}

// Where the window's content may lie, so that all of its frame is on its display.
static bool find_room(SDL_Window *handle, SDL_Rect *room) {
    int top = 0, left = 0, bottom = 0, right = 0;
    (void)SDL_GetWindowBordersSize(handle, &top, &left, &bottom, &right);
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(handle), room) != 0) return false;
    *room = (SDL_Rect){room->x + left, room->y + top, room->w - left - right, room->h - top - bottom};
    return true;
}

static SDL_Rect area_of(SDL_Window *handle) {
    SDL_Rect area;
    SDL_GetWindowPosition(handle, &area.x, &area.y);
    SDL_GetWindowSize(handle, &area.w, &area.h);
    return area;
}

static bool fills_display(const window *screen) {
    return screen->is_full_screen || SDL_GetWindowFlags(screen->handle) & SDL_WINDOW_MAXIMIZED;
}

// It grows about its middle, which tells its display. From a corner it could grow onto the next one and
// shrink back for ever. Windows would also let its title bar leave the screen.
static void resize(const window *screen, SDL_Point size, SDL_Rect room) {
    SDL_Rect old = area_of(screen->handle);
    SDL_Point least = least_size(screen->asked_scale);
    SDL_SetWindowMinimumSize(screen->handle, least.x, least.y);
    if (fills_display(screen)) return;
    size = size_within(size, room, screen->asked_scale);
    SDL_SetWindowSize(screen->handle, size.x, size.y);
    SDL_SetWindowPosition(
        screen->handle,
        greater_int(lesser_int(old.x + (old.w - size.x) / 2, room.x + room.w - size.x), room.x),
        greater_int(lesser_int(old.y + (old.h - size.y) / 2, room.y + room.h - size.y), room.y));
}

// Windows tells the user's setting as the display's DPI.
static float scale_on_windows(const window *screen, SDL_Rect room) {
    float named = named_scale(), dpi;
    if (named > 0) return named;
    bool is_known = SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(screen->handle), NULL, &dpi, NULL) == 0;
    return is_known ? scale_for(dpi, room) : screen->asked_scale;
}

void placing_follow_display(window *screen) {
    SDL_Rect room;
    if (!video_driver_is("windows") || !window_is_visible(screen) || !find_room(screen->handle, &room))
        return;
    float old_scale = screen->asked_scale;
    screen->asked_scale = scale_on_windows(screen, room);
    if (screen->asked_scale == old_scale) return;
    SDL_Rect old = area_of(screen->handle);
    resize(screen, scaled(old.w, old.h, screen->asked_scale / old_scale), room);
}

void placing_open(window *screen, int wished_width, int wished_height) {
    float scale = screen->asked_scale = first_scale();
    SDL_Point size = first_size(wished_width, wished_height, scale), least = least_size(scale);
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0) size = size_within(size, room, scale);
    screen->handle =
        SDL_CreateWindow("Muster", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (!screen->handle) return;
    SDL_SetWindowMinimumSize(screen->handle, least.x, least.y);
    if (!video_driver_is("windows") || !find_room(screen->handle, &room)) return;
    screen->asked_scale = scale_on_windows(screen, room);
    resize(screen, first_size(wished_width, wished_height, screen->asked_scale), room);
}

void window_choose_scale(window *screen, float scale) {
    screen->chosen_scale = scale;
    SDL_Rect room;
    if (fills_display(screen) || !find_room(screen->handle, &room)) return;
    SDL_Rect old = area_of(screen->handle);
    SDL_Point needed = least_size(scale * screen->asked_scale);
    SDL_Point size = {greater_int(old.w, lesser_int(needed.x, room.w)),
                      greater_int(old.h, lesser_int(needed.y, room.h))};
    if (size.x != old.w || size.y != old.h) resize(screen, size, room);
}
