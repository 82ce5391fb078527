// A picture of a session with no window: the game's screen without its buttons.
#include "game/game.h"

#include "game/draw/png_writer.h"
#include "game/hud/panels.h"
#include "game/view/overlays.h"

#include <stdlib.h>

#define PICTURE_WIDTH 1280
#define PICTURE_HEIGHT 720
#define CLOSEST_ZOOM 4

struct game_picture {
    const session *play;
    history *past;
    display screen;
    keymap keys; // the usual ones, for the texts that name them
    selection chosen;
    box view; // of the world; empty for all of it
};

game_picture *game_picture_create(const session *play, problem *error) {
    game_picture *picture = calloc(1, sizeof *picture);
    problem_set(error, "out of memory");
    if (!picture) return NULL;
    picture->play = play;
    keymap_init(&picture->keys);
    picture->screen.widgets.keys = &picture->keys;
    picture->past = history_create(play);
    if (picture->past && display_resize(&picture->screen, PICTURE_WIDTH, PICTURE_HEIGHT, 1, error))
        return picture;
    game_picture_destroy(picture);
    return NULL;
}

void game_picture_destroy(game_picture *picture) {
    if (!picture) return;
    selection_free(&picture->chosen);
    display_free(&picture->screen);
    history_destroy(picture->past);
    free(picture);
}

void game_picture_look_at(game_picture *picture, muster_vec corner, muster_vec size) {
    picture->view = (box){corner.x, corner.y, size.x, size.y};
}

void game_picture_observe(game_picture *picture) {
    history_observe(picture->past, picture->play);
}

static void draw_caption(ui *widgets, const scene *view, box bar) {
    box row = top_bar_begin(widgets, bar);
    uint32_t tick = muster_tick(view->world);
    cut_right(&row, UI_MARGIN);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_BODY, COLOUR_MUTED,
             phrase_of("%s units  ·  tick %s  ·  %s", phrase_count(muster_unit_count(view->world)).text,
                       phrase_count(tick).text, phrase_ticks(tick).text)
                 .text);
    cut_left(&row, UI_MARGIN);
    ui_text(widgets, row, TEXT_BOLD, COLOUR_TEXT, session_scenario(view->play)->name);
}

static void draw_instruments(ui *widgets, const scene *view, const layout *places) {
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_SIDE, ui_panel(widgets, places->side));
    cards_draw(widgets, view, &pass.rest);
    ui_scroll_end(widgets, &pass);
    strips_draw(widgets, view, places->strips);
}

static bool paint(game_picture *picture, const selection *chosen, uint32_t overlays, problem *error) {
    const map_data *map = &session_scenario(picture->play)->map;
    bool is_battle = battle_is_armed(session_battle(picture->play));
    layout places = layout_for(
        canvas_bounds(&picture->screen.frame),
        (layout_wishes){.has_band = is_battle, .has_side_panel = !is_battle, .has_strips = !is_battle});
    camera lens = camera_make(places.view, places.focus, map->size);
    if (picture->view.width > 0) {
        camera_frame(&lens, picture->view, CLOSEST_ZOOM);
        camera_settle(&lens);
    }
    if (!terrain_draw(&picture->screen.pictures[0].ground, &picture->screen.frame,
                      session_scenario(picture->play), session_world(picture->play), &lens))
        return FAIL_NO_MEMORY(error);

    ui *widgets = &picture->screen.widgets;
    ui_begin(widgets, NO_POINTER, 0);
    labels_begin(&picture->screen.tags, widgets, places.focus);
    scene view = scene_make(widgets, &picture->screen.tags, &lens, picture->play, picture->past, chosen);
    view.overlays = is_battle ? 0 : overlays;
    view.is_bare = is_battle;
    view.sprites = &picture->screen.sprites;
    scene_draw(&view);
    labels_draw(&picture->screen.tags, view.target, view.faces);

    draw_caption(widgets, &view, places.top_bar);
    if (is_battle)
        strength_bar_draw(widgets, &view, band_begin(widgets, places.band));
    else
        draw_instruments(widgets, &view, &places);
    return true;
}

bool game_picture_paint(game_picture *picture, problem *error) {
    muster_bodies bodies = muster_inspect_bodies(session_world(picture->play));
    box map = box_between((vec){0, 0}, session_scenario(picture->play)->map.size);
    if (picture->chosen.count == 0 && !selection_add_area(&picture->chosen, &bodies, map, NULL))
        return FAIL_NO_MEMORY(error);
    return paint(picture, &picture->chosen, overlays_at_start(), error);
}

const uint32_t *game_picture_frame(game_picture *picture, int *width, int *height, problem *error) {
    *width = picture->screen.frame.width;
    *height = picture->screen.frame.height;
    return paint(picture, &(selection){0}, overlays_at_start(), error) ? picture->screen.frame.pixels : NULL;
}

bool game_picture_write(game_picture *picture, FILE *stream, problem *error) {
    return paint(picture, &(selection){0}, overlays_at_start() | 1U << OVERLAY_ROUTES, error) &&
           canvas_write_png(&picture->screen.frame, stream, error);
}
