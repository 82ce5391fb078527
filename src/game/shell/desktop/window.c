// Opens the window, and copies frames to it.
#include "game/shell/window.h"

#include "game/shell/desktop/placing.h"
#include "game/ui/ui.h"
#include "platform/disk.h"
#include "platform/process.h"

#include <stdlib.h>

#define USUAL_REFRESH_RATE 60
#define FRAME_FORMAT SDL_PIXELFORMAT_RGB888

static bool start_video(problem *error) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    // With no display SDL falls back on a driver that shows nothing, and does not say so.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (!process_variable("SDL_VIDEODRIVER") && (video_driver_is("offscreen") || video_driver_is("dummy"))))
        return FAIL(error, "there is no display to open the game on (check DISPLAY or WAYLAND_DISPLAY). "
                           "\"muster run FILE --screenshot FILE.png\" needs none");
    SDL_StopTextInput();
    return true;
}

// The logo on a tile. A window that gets no icon is no worse for it.
static void set_icon(SDL_Window *handle) {
    const float side = 64;
    canvas tile = {0};
    if (!canvas_resize(&tile, (int)side, (int)side, 1)) return;
    draw_rounded(&tile, canvas_bounds(&tile), side / 5, COLOUR_RAISED);
    draw_logo(&tile, (vec){side / 2, side / 2}, side * 0.75F);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(
        tile.pixels, tile.width, tile.height, 32, tile.width * (int)sizeof(colour), SDL_PIXELFORMAT_ARGB8888);
    if (picture) SDL_SetWindowIcon(handle, picture);
    SDL_FreeSurface(picture);
    canvas_free(&tile);
}

bool window_open(window *screen, int wished_width, int wished_height, problem *error) {
    *screen = (window){.chosen_scale = 1};
    if (!start_video(error)) return false;
    placing_open(screen, wished_width, wished_height);
    if (screen->handle) {
        if (!video_driver_is("windows")) set_icon(screen->handle); // there the program's own has every size
        SDL_ShowWindow(screen->handle);
        // The frame is already in memory, and these two take it from there. OpenGL could be an emulation.
        if (video_driver_is("x11") || video_driver_is("windows")) {
            SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
            return true;
        }
        screen->renderer = SDL_CreateRenderer(screen->handle, -1, 0);
    }
    return screen->renderer || FAIL(error, "cannot open a window: %s", SDL_GetError());
}

void window_close(window *screen) {
    if (screen->texture) SDL_DestroyTexture(screen->texture);
    if (screen->renderer) SDL_DestroyRenderer(screen->renderer);
    if (screen->handle) SDL_DestroyWindow(screen->handle);
    SDL_Quit();
}

window_size window_measure(const window *screen) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(screen->handle, &width, &height);
    int across = 0;
    int down = 0;
    return screen->renderer && SDL_GetRendererOutputSize(screen->renderer, &across, &down) == 0
               ? window_size_of(screen, across, down, width)
               : window_size_of(screen, width, height, width);
}

double window_refresh_seconds(const window *screen) {
    SDL_DisplayMode mode;
    bool is_known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(screen->handle), &mode) == 0 &&
                    mode.refresh_rate > 0;
    return 1.0 / (is_known ? mode.refresh_rate : USUAL_REFRESH_RATE);
}

// The window's own surface keeps the rest. It may have been resized since the frame was.
static bool show_on_surface(const window *screen, const canvas *frame, SDL_Rect area) {
    SDL_Surface *surface = SDL_GetWindowSurface(screen->handle);
    if (!surface) return false;
    if (!SDL_IntersectRect(&area, &surface->clip_rect, &area)) return true;
    char *corner = (char *)surface->pixels + (ptrdiff_t)area.y * surface->pitch +
                   (ptrdiff_t)area.x * surface->format->BytesPerPixel;
    return SDL_ConvertPixels(area.w, area.h, FRAME_FORMAT, canvas_row(frame, area.y) + area.x,
                             frame->width * (int)sizeof(colour), surface->format->format, corner,
                             surface->pitch) == 0 &&
           SDL_UpdateWindowSurfaceRects(screen->handle, &area, 1) == 0;
}

// Here the texture keeps the rest.
static bool show_on_texture(window *screen, const canvas *frame, SDL_Rect area) {
    if (!screen->texture || frame->width != screen->texture_width ||
        frame->height != screen->texture_height) {
        if (screen->texture) SDL_DestroyTexture(screen->texture);
        screen->texture = SDL_CreateTexture(screen->renderer, FRAME_FORMAT, SDL_TEXTUREACCESS_STREAMING,
                                            frame->width, frame->height);
        screen->texture_width = frame->width;
        screen->texture_height = frame->height;
        area = (SDL_Rect){0, 0, frame->width, frame->height};
    }
    if (!screen->texture ||
        SDL_UpdateTexture(screen->texture, &area, canvas_row(frame, area.y) + area.x,
                          frame->width * (int)sizeof(colour)) != 0 ||
        SDL_RenderCopy(screen->renderer, screen->texture, NULL, NULL) != 0)
        return false;
    SDL_RenderPresent(screen->renderer);
    return true;
}

bool window_show(window *screen, const canvas *frame, pixel_box part, problem *error) {
    SDL_Rect area = {part.left, part.top, part.right - part.left, part.bottom - part.top};
    return (screen->renderer ? show_on_texture(screen, frame, area) : show_on_surface(screen, frame, area)) ||
           FAIL(error, "cannot draw the window: %s", SDL_GetError());
}

bool window_set_full_screen(window *screen, bool is_full_screen, problem *error) {
    if (SDL_SetWindowFullscreen(screen->handle, is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        return FAIL(error, "Cannot switch full screen: %s", SDL_GetError());
    screen->is_full_screen = is_full_screen;
    return true;
}

SDL_Keycode window_key_typed(SDL_Scancode place) {
    return SDL_GetKeyFromScancode(place);
}

// A desktop may have no file manager, and does not say so. The notice then serves alone.
void window_show_files(const char *folder, feedback_state *feedback) {
    char *whole = disk_full_path(folder);
    if (whole) (void)SDL_OpenURL(whole);
    feedback_tell(feedback, NOTICE_NEWS, "Your files are in %s", whole ? whole : folder);
    free(whole);
}
