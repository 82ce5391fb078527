// What windows have in common on every system.
#include "game/shell/window.h"

#include "game/ui/layout.h"

window_size window_size_of(const window *screen, int width, int height, int own_width) {
    float density = (float)width / (float)greater_int(own_width, 1);
    // A page or a tiling window manager may ignore the least size. Then everything shrinks, in steps, to fit.
    float fitting = lesser((float)width / LEAST_WINDOW_WIDTH, (float)height / LEAST_WINDOW_HEIGHT);
    float scale = lesser(greater(roundf(4 * density) / 4, 1) * screen->asked_scale * screen->chosen_scale,
                         greater(floorf(fitting * 8) / 8, 0.5F));
    return (window_size){width, height, scale, density / scale};
}

bool window_is_visible(const window *screen) {
    return !(SDL_GetWindowFlags(screen->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED));
}
