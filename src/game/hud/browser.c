// The browser: categories down its left side, and a card with a picture for each scenario.
#include "game/hud/browser.h"
#include "game/ui/chrome.h"
#include "game/view/marks.h"
#include "game/view/thumbnail.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WIDTH 1190.0F
#define MOST_HEIGHT 860.0F
#define CATEGORIES_WIDTH 130.0F
#define CATEGORY_HEIGHT 36.0F
#define LEAST_CARD_WIDTH 230.0F
#define PICTURE_HEIGHT 116.0F
#define CARD_HEIGHT 204.0F
#define CARD_PADDING 6.0F
#define HEADING_HEIGHT 26.0F
#define GAP 10.0F
#define PAINTING_SECONDS 0.012 // of a frame, for new thumbnails

static const struct {
    const char *name, *blurb;
} CATEGORIES[CATEGORY_COUNT] = {
    [CATEGORY_SCENARIOS] = {"Scenarios", "Each shows one thing. Watch it, or take command."},
    [CATEGORY_TOUR] = {"Lessons", "Short lessons in how groups move. Start with the first."},
    [CATEGORY_CHALLENGES] = {"Challenges", "Which mode, which gate, who goes first? Three stars for each."},
    [CATEGORY_MAPS] = {"Free play", "A map and a squad, and no goal. Spawn more, and build as you like."},
    [CATEGORY_OWN] = {"Yours", "Your maps, replays and saved runs. Or drop a file on the window."},
    [CATEGORY_SAVED] = {"Saved games", "The latest first. {save_game} saves the game that you are playing."},
    [CATEGORY_RECENT] = {"Recent", "The files that you last opened."},
};

// Lays the cards out one after another, under their headings.
typedef struct card_grid {
    box rest, row;
    int columns;
    float width;
    box heading; // that the last card came under, if it was the first there
} card_grid;

static card_grid grid_in(box rest) {
    int columns = greater_int((int)((rest.width + GAP) / (LEAST_CARD_WIDTH + GAP)), 1);
    return (card_grid){rest, .columns = columns, .width = floorf((rest.width + GAP) / (float)columns) - GAP};
}

static box next_card(card_grid *grid, const catalogue *library, int index) {
    const bundle_entry *entries = library->list.entries;
    bool has_heading = category_has_headings(library->kind) &&
                       strcmp(entries[index].category, index ? entries[index - 1].category : "") != 0;
    grid->heading = cut_top(&grid->rest, has_heading ? HEADING_HEIGHT : 0);
    if (has_heading || grid->row.width < grid->width) grid->row = cut_top(&grid->rest, CARD_HEIGHT + GAP);
    box card = {grid->row.x, grid->row.y, grid->width, CARD_HEIGHT};
    cut_left(&grid->row, grid->width + GAP);
    return card;
}

static box list_area(box inside) {
    cut_left(&inside, CATEGORIES_WIDTH + 1.5F * GAP);
    return inside;
}

void browser_move(hud_state *hud, box window, int across, int down) {
    catalogue *library = &hud->library;
    if (library->list.count == 0) return;
    box area = list_area(dialog_inside(window, MOST_WIDTH, MOST_HEIGHT));
    card_grid grid = grid_in((box){0, 0, area.width, INFINITY});
    library->cursor =
        clamp_int(library->cursor + across + down * grid.columns, 0, (int)library->list.count - 1);
    box card = {0};
    for (int i = 0; i <= library->cursor; i++) card = next_card(&grid, library, i);
    float *offset = &hud->scrolls[SCROLL_DIALOG].offset;
    *offset = clamp(*offset, box_bottom(card) - area.height, card.y - HEADING_HEIGHT);
}

// The tour leads on to the challenges. After the last of those, or a level of the user's, the browser opens.
const char *browser_next_level(hud_state *hud) {
    catalogue *library = &hud->library;
    problem error;
    bool is_bundled = false;
    for (category kind = CATEGORY_TOUR; kind <= CATEGORY_CHALLENGES; kind++) {
        if (!catalogue_load(library, kind, hud->runs->store, &error)) continue;
        int index = catalogue_find(library, hud->runs->plan->path);
        if (index >= 0 && (size_t)index + 1 < library->list.count)
            return library->list.entries[index + 1].path;
        is_bundled |= index >= 0;
    }
    hud_act(hud, (action_request){ACTION_CATEGORY, is_bundled ? CATEGORY_CHALLENGES : CATEGORY_OWN});
    return NULL;
}

static bool fits(const canvas *picture, float card_width, float scale) {
    return picture->width == round_int((card_width - 2 * CARD_PADDING) * scale) && picture->scale == scale;
}

// For the first card in sight that lacks its picture.
static bool begin_thumbnail(hud_state *hud, const ui *widgets) {
    if (hud->open_dialog != DIALOG_BROWSER) return false;
    float scale = widgets->target->scale;
    float width =
        grid_in(list_area(dialog_inside(canvas_bounds(widgets->target), MOST_WIDTH, MOST_HEIGHT))).width;
    for (size_t i = 0; i < hud->library.list.count; i++)
        if (!fits(&hud->library.thumbnails[i], width, scale) &&
            ui_area_of(widgets, (action_request){ACTION_OPEN, (int)i}).width > 0)
            return thumbnail_begin(&hud->painter, hud->library.list.entries[i].path, hud->runs->store,
                                   (vec){width - 2 * CARD_PADDING, PICTURE_HEIGHT}, scale);
    return false;
}

// The list may have changed meanwhile.
static void hang_thumbnail(hud_state *hud) {
    const bundle_list *list = &hud->library.list;
    size_t row = 0;
    while (row < list->count && strcmp(list->entries[row].path, hud->painter.path) != 0) row++;
    thumbnail_end(&hud->painter, row < list->count ? &hud->library.thumbnails[row] : NULL);
}

bool browser_paint_thumbnails(hud_state *hud, const ui *widgets) {
    double deadline = seconds_now() + PAINTING_SECONDS;
    bool has_painted = false;
    while ((hud->painter.path || begin_thumbnail(hud, widgets)) && seconds_now() < deadline &&
           task_wait(hud->painter.worker, deadline - seconds_now())) {
        hang_thumbnail(hud);
        has_painted = true;
    }
    return has_painted;
}

static void draw_record(const hud_state *hud, ui *widgets, box *title, const bundle_entry *entry) {
    uint32_t stars = hud->runs->store ? user_store_best(hud->runs->store, entry->path).stars : 0;
    if (hud->library.kind == CATEGORY_TOUR && stars > 0)
        ui_badge(widgets, title, ALIGN_RIGHT, COLOUR_GOOD, "done");
    else if (hud->library.kind == CATEGORY_CHALLENGES || stars > 0)
        draw_stars(widgets->target, cut_right(title, 48), stars);
    else if (strcmp(entry->path, hud->runs->plan->path) == 0)
        ui_badge(widgets, title, ALIGN_RIGHT, COLOUR_INFO, "playing");
}

static void draw_card(const hud_state *hud, ui *widgets, box area, int index) {
    const bundle_entry *entry = &hud->library.list.entries[index];
    if (!box_overlaps(area, canvas_points(widgets->target, widgets->target->clip))) return;
    bool is_hovered = ui_region_add(widgets, area, (action_request){ACTION_OPEN, index}, NULL);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (is_hovered || index == hud->library.cursor)
        draw_rounded_outline(widgets->target, area, UI_CORNER, 1,
                             index == hud->library.cursor ? COLOUR_ACCENT : COLOUR_FAINT);
    const canvas *picture = &hud->library.thumbnails[index];
    bool has_picture = fits(picture, area.width, widgets->target->scale);
    area = box_grow(area, -CARD_PADDING);
    pixel_box pixels = canvas_snap(widgets->target, cut_top(&area, PICTURE_HEIGHT));
    if (has_picture) canvas_copy(widgets->target, picture, pixels.left, pixels.top);
    area = box_centred(area, area.width - 8, area.height);
    box title = cut_top(&area, 27);
    draw_record(hud, widgets, &title, entry);
    ui_text(widgets, title, TEXT_BOLD, COLOUR_TEXT, entry->name);
    ui_keyed_paragraph(widgets, widgets->target, area, TEXT_SMALL, COLOUR_MUTED, entry->description);
}

static void draw_cards(const hud_state *hud, ui *widgets, box *rest) {
    card_grid grid = grid_in(*rest);
    for (int i = 0; i < (int)hud->library.list.count; i++) {
        box card = next_card(&grid, &hud->library, i);
        const char *heading = hud->library.list.entries[i].category;
        if (grid.heading.height > 0)
            ui_text(widgets, grid.heading, TEXT_BOLD, COLOUR_ACCENT, heading[0] ? heading : "Others");
        draw_card(hud, widgets, card, i);
    }
    *rest = grid.rest;
}

static void draw_emptiness(const hud_state *hud, ui *widgets, box area) {
    problem ignored;
    bool is_own = hud->library.kind == CATEGORY_OWN && hud->runs->store;
    char *folder = is_own ? user_store_path(hud->runs->store, USER_SCENARIOS, false, &ignored) : NULL;
    draw_paragraph(
        widgets->target, widgets->faces, box_grow(area, -GAP), TEXT_BODY, COLOUR_MUTED,
        folder ? phrase_of("Nothing here yet. Save a replay, make a map in the editor, or put files in\n%s",
                           folder)
                     .text
               : "Nothing here yet.");
    free(folder);
}

static void draw_categories(const hud_state *hud, ui *widgets, box column) {
    static const category ORDER[CATEGORY_COUNT] = {CATEGORY_TOUR,  CATEGORY_CHALLENGES, CATEGORY_SCENARIOS,
                                                   CATEGORY_MAPS,  CATEGORY_OWN,        CATEGORY_SAVED,
                                                   CATEGORY_RECENT};
    for (way_to_play way = 0; way < WAY_COUNT; way++) {
        ui_button button = action_button(ACTION_SET_UP, (int)way, ICON_NONE, WAYS[way].name);
        button.tip = WAY_LOOKS[way].about;
        ui_button_draw(widgets, cut_top(&column, CATEGORY_HEIGHT), &button);
        cut_top(&column, 4);
    }
    draw_box(widgets->target, box_centred(cut_top(&column, GAP), column.width, 1), COLOUR_BORDER);
    for (int i = 0; i < CATEGORY_COUNT; i++) {
        ui_button button =
            action_button(ACTION_CATEGORY, (int)ORDER[i], ICON_NONE, CATEGORIES[ORDER[i]].name);
        button.is_on = ORDER[i] == hud->library.kind;
        ui_button_draw(widgets, cut_top(&column, CATEGORY_HEIGHT), &button);
        cut_top(&column, 4);
    }
    ui_button files = action_button(ACTION_FILES, 0, ICON_FOLDER, "Files");
    ui_button_draw(widgets, cut_bottom(&column, CATEGORY_HEIGHT), &files);
}

void browser_draw(const hud_state *hud, ui *widgets) {
    category kind = hud->library.kind;
    box inside = dialog_begin(widgets, MOST_WIDTH, MOST_HEIGHT, CATEGORIES[kind].name,
                              key_text(widgets->keys, CATEGORIES[kind].blurb).text);
    draw_categories(hud, widgets, (box){inside.x, inside.y, CATEGORIES_WIDTH, inside.height});
    inside = list_area(inside);
    if (hud->library.list.count == 0) draw_emptiness(hud, widgets, inside);
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_DIALOG, inside);
    draw_cards(hud, widgets, &pass.rest);
    ui_scroll_end(widgets, &pass);
}
