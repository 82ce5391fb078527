// The browser: shelves down its left side, and a card with a picture for each scenario.
#include "game/actions.h"
#include "game/hud/hud.h"
#include "game/redraw.h"
#include "game/view/marks.h"
#include "game/view/thumbnail.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WIDTH 1190.0F
#define MOST_HEIGHT 860.0F
#define SHELVES_WIDTH 130.0F
#define SHELF_HEIGHT 36.0F
#define LEAST_CARD_WIDTH 230.0F
#define PICTURE_HEIGHT 116.0F
#define CARD_HEIGHT 204.0F
#define HEADING_HEIGHT 26.0F
#define GAP 10.0F
#define PAINTING_SECONDS 0.012 // of a frame, for new thumbnails

static const struct {
    const char *name, *blurb;
} SHELVES[SHELF_COUNT] = {
    [SHELF_SCENARIOS] = {"Scenarios", "Each shows one thing. Watch it, or take command."},
    [SHELF_TOUR] = {"Tour", "Short lessons in how groups move. Start with the first."},
    [SHELF_CHALLENGES] = {"Challenges", "Which mode, which gate, who goes first? Three stars for each."},
    [SHELF_OWN] = {"Yours", "What you have saved in your own folder. Or drop a file on the window."},
    [SHELF_SAVED] = {"Saved games", "The latest first. Shift+F5 saves the game that you are playing."},
    [SHELF_RECENT] = {"Recent", "The files that you last opened."},
};

void browser_move(app *game, int across, int down) {
    shelf *books = &game->library;
    books->cursor = greater_int(
        lesser_int(books->cursor + across + down * game->library_columns, (int)books->list.count - 1), 0);
    game->library_follows_cursor = true;
}

static void draw_picture(app *game, box area, int index, double deadline) {
    canvas *picture = &game->library.thumbnails[index];
    pixel_box pixels = canvas_snap(&game->frame, area);
    int width = round_int(area.width * game->frame.scale);
    bool is_ready = picture->width == width && picture->scale == game->frame.scale;
    if (!is_ready && seconds_now() < deadline &&
        canvas_resize(picture, width, pixels.bottom - pixels.top, game->frame.scale)) {
        thumbnail_paint(picture, game->library.list.entries[index].path);
        is_ready = true;
    }
    if (is_ready) canvas_copy(&game->frame, picture, pixels.left, pixels.top);
    if (!is_ready) redraw_ask(game);
}

static void draw_record(app *game, box *title, const bundle_entry *entry) {
    ui *widgets = &game->widgets;
    uint32_t stars = game->store ? user_store_best(game->store, entry->path).stars : 0;
    if (game->library.kind == SHELF_TOUR && stars > 0)
        ui_badge(widgets, title, ALIGN_RIGHT, COLOUR_GOOD, "done");
    else if (game->library.kind == SHELF_CHALLENGES || stars > 0)
        draw_stars(widgets->target, cut_right(title, 48), stars);
    else if (strcmp(entry->path, game->plan->path) == 0)
        ui_badge(widgets, title, ALIGN_RIGHT, COLOUR_INFO, "playing");
}

static void draw_card(app *game, box area, int index, double deadline) {
    ui *widgets = &game->widgets;
    const bundle_entry *entry = &game->library.list.entries[index];
    if (!box_overlaps(area, canvas_points(&game->frame, game->frame.clip))) return;
    bool is_hovered = ui_region_add(widgets, area, (ui_request){ACTION_OPEN, index}, NULL, NULL);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (is_hovered || index == game->library.cursor)
        draw_rounded_outline(widgets->target, area, UI_CORNER, 1,
                             index == game->library.cursor ? COLOUR_ACCENT : COLOUR_FAINT);
    area = box_grow(area, -6);
    draw_picture(game, cut_top(&area, PICTURE_HEIGHT), index, deadline);
    area = box_centred(area, area.width - 8, area.height);
    box title = cut_top(&area, 27);
    draw_record(game, &title, entry);
    ui_text(widgets, title, TEXT_BOLD, COLOUR_TEXT, entry->name);
    draw_paragraph(widgets->target, widgets->faces, area, TEXT_SMALL, COLOUR_MUTED, entry->description);
}

// Returns the card that has the cursor.
static box draw_cards(app *game, box *rest) {
    const bundle_list *list = &game->library.list;
    game->library_columns = greater_int((int)((rest->width + GAP) / (LEAST_CARD_WIDTH + GAP)), 1);
    float width = floorf((rest->width + GAP) / (float)game->library_columns) - GAP;
    double deadline = seconds_now() + PAINTING_SECONDS;
    box row = {0};
    box pointed = {0};
    for (size_t i = 0; i < list->count; i++) {
        const char *category = list->entries[i].category;
        if (shelf_has_headings(game->library.kind) &&
            strcmp(category, i ? list->entries[i - 1].category : "") != 0) {
            ui_text(&game->widgets, cut_top(rest, HEADING_HEIGHT), TEXT_BOLD, COLOUR_ACCENT,
                    category[0] ? category : "Others");
            row.width = 0;
        }
        if (row.width < width) row = cut_top(rest, CARD_HEIGHT + GAP);
        box card = {row.x, row.y, width, CARD_HEIGHT};
        cut_left(&row, width + GAP);
        draw_card(game, card, (int)i, deadline);
        if ((int)i == game->library.cursor) pointed = card;
    }
    return pointed;
}

static void draw_emptiness(app *game, box area) {
    problem ignored;
    bool is_own = game->library.kind == SHELF_OWN && game->store;
    char *folder = is_own ? user_store_path(game->store, USER_SCENARIOS, false, &ignored) : NULL;
    draw_paragraph(
        &game->frame, game->faces, box_grow(area, -GAP), TEXT_BODY, COLOUR_MUTED,
        folder ? phrase_of("Nothing here yet. Make a map in the editor, or put files in\n%s", folder).text
               : "Nothing here yet.");
    free(folder);
}

static void draw_shelves(app *game, box column) {
    static const shelf_kind ORDER[SHELF_COUNT] = {SHELF_TOUR, SHELF_CHALLENGES, SHELF_SCENARIOS,
                                                  SHELF_OWN,  SHELF_SAVED,      SHELF_RECENT};
    for (int i = 0; i < SHELF_COUNT; i++) {
        ui_button button = action_button(ACTION_SHELF, (int)ORDER[i], ICON_NONE, SHELVES[ORDER[i]].name);
        button.is_on = ORDER[i] == game->library.kind;
        ui_button_draw(&game->widgets, cut_top(&column, SHELF_HEIGHT), &button);
        cut_top(&column, 4);
    }
}

void browser_draw(app *game) {
    ui *widgets = &game->widgets;
    shelf_kind kind = game->library.kind;
    box inside = dialog_begin(widgets, MOST_WIDTH, MOST_HEIGHT, SHELVES[kind].name, SHELVES[kind].blurb);
    draw_shelves(game, cut_left(&inside, SHELVES_WIDTH));
    cut_left(&inside, 1.5F * GAP);
    if (game->library.list.count == 0) draw_emptiness(game, inside);
    ui_scroll_pass pass = ui_scroll_begin(widgets, &game->dialog_scroll, inside);
    box pointed = draw_cards(game, &pass.rest);
    ui_scroll_end(widgets, &game->dialog_scroll, &pass);
    if (game->library_follows_cursor)
        game->dialog_scroll.offset +=
            clamp(0, box_bottom(pointed) - box_bottom(inside), pointed.y - HEADING_HEIGHT - inside.y);
    game->library_follows_cursor = false;
}
