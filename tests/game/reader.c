// Listens to the fonts, and turns the wheel.
#include "game/reader.h"

enum { MOST_NOTCHES = 200 };

static char transcript[1 << 16];
static size_t length;

static void hear(const char *line) {
    for (const char *next = line;; next++) {
        REQUIRE(length + 1 < sizeof transcript);
        char letter = *next ? *next : (char)' ';
        if (letter != ' ' || (length > 0 && transcript[length - 1] != ' ')) transcript[length++] = letter;
        if (!*next) return;
    }
}

const char *screen_text(app *game) {
    length = 0;
    fonts_listen(game->screen.widgets.faces, hear);
    app_draw(game, 0);
    fonts_listen(game->screen.widgets.faces, NULL);
    transcript[length] = '\0';
    return transcript;
}

static void turn_wheel(app *game, float notches) {
    app_handle(game, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = notches}}, 1);
    app_draw(game, 0);
}

box scroll_to_widget(app *game, action_id id, int argument) {
    const float least_height = 18;
    move_mouse(game, vec_add(box_corner(game->viewport.places.side), (vec){3, 3}));
    turn_wheel(game, MOST_NOTCHES);
    for (int notch = 0; notch < MOST_NOTCHES; notch++) {
        for (int i = 0; i < game->screen.widgets.region_count; i++) {
            const ui_region *region = &game->screen.widgets.regions[i];
            if (requests_match(region->request, (action_request){id, argument}) &&
                region->area.height >= least_height)
                return region->area;
        }
        turn_wheel(game, -1);
    }
    fail_msg("no widget in the side panel asks for action %d with %d", id, argument);
    return (box){0};
}

void scroll_and_click(app *game, action_id id, int argument) {
    click(game, SDL_BUTTON_LEFT, box_centre(scroll_to_widget(game, id, argument)), 1);
}
