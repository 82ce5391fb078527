// How the set-up dialog looks: the maps down its left side, and beside them the chosen one with its sites.
#include "game/hud/setup.h"

#include "game/ui/chrome.h"
#include "game/ui/controls.h"
#include "game/view/looks.h"
#include "rules/skirmish/skirmish.h"

#include <ctype.h>

#define MOST_WIDTH 1240.0F
#define MOST_HEIGHT 800.0F
#define LIST_WIDTH 250.0F
#define WAY_HEIGHT 38.0F
#define ROW_HEIGHT 26.0F
#define TITLE_HEIGHT 30.0F
#define FOOT_HEIGHT 38.0F
#define LEVELS_WIDTH 230.0F
#define PLAY_WIDTH 120.0F
#define GAP 16.0F
#define MARK_RADIUS 9.0F
#define LABEL_HEIGHT 17.0F
#define REFUSAL_WIDTH 440.0F

typedef struct dialog_parts {
    box ways, list, title, picture, foot;
} dialog_parts;

static dialog_parts parts_of(box inside) {
    dialog_parts parts = {.list = cut_left(&inside, LIST_WIDTH)};
    parts.ways = cut_top(&parts.list, WAY_COUNT * WAY_HEIGHT);
    cut_left(&inside, GAP);
    parts.title = cut_top(&inside, TITLE_HEIGHT);
    parts.foot = cut_bottom(&inside, FOOT_HEIGHT);
    cut_bottom(&inside, UI_MARGIN);
    parts.picture = inside;
    return parts;
}

vec setup_picture_size(box window) {
    box picture = parts_of(dialog_inside(window, MOST_WIDTH, MOST_HEIGHT)).picture;
    return (vec){picture.width, picture.height};
}

// ---- The left side ----------------------------------------------------------------------------------------

static void draw_ways(const setup_state *setup, ui *widgets, box rest) {
    for (way_to_play way = 0; way < WAY_COUNT; way++) {
        box row = cut_top(&rest, WAY_HEIGHT);
        cut_bottom(&row, 4);
        const way_look *look = &WAY_LOOKS[way];
        bool is_on = way == setup->chosen.way;
        bool is_hovered = ui_region_add(widgets, row, (action_request){ACTION_SETUP_WAY, (int)way}, NULL);
        draw_rounded(widgets->target, row, UI_CORNER,
                     colour_mix(COLOUR_CARD, look->paint,
                                is_on        ? 0.2F
                                : is_hovered ? 0.08F
                                             : 0));
        if (is_on) draw_rounded_outline(widgets->target, row, UI_CORNER, 1, look->paint);
        draw_portrait(widgets->target, look_named(look->portrait),
                      box_grow(cut_left(&row, row.height + 6), -3), look->paint);
        ui_text(widgets, row, TEXT_BOLD, is_on || is_hovered ? COLOUR_TEXT : COLOUR_MUTED, WAYS[way].name);
    }
}

static void add_seed_button(ui *widgets, box area, int how, icon picture, const char *tip) {
    ui_button_draw(widgets, area, &(ui_button){{ACTION_SETUP_SEED, how}, picture, .tip = tip});
}

static void draw_seed(const setup_state *setup, ui *widgets, box *rest) {
    ui_heading(widgets, rest, "A map from a seed");
    cut_top(rest, 2);
    box row = cut_top(rest, UI_BUTTON_HEIGHT);
    add_seed_button(widgets, cut_right(&row, 1.5F * UI_BUTTON_HEIGHT), SETUP_SEED_ROLLED, ICON_DIE,
                    "Any seed");
    cut_right(&row, UI_GAP);
    add_seed_button(widgets, cut_left(&row, UI_BUTTON_HEIGHT), -1, ICON_LEFT,
                    "The seed before; so does Left");
    add_seed_button(widgets, cut_right(&row, UI_BUTTON_HEIGHT), 1, ICON_RIGHT,
                    "The next seed; so does Right");
    phrase seed = phrase_of("%u", setup->chosen.seed);
    row = box_centred(row, row.width - UI_GAP, text_field_height(widgets, row.width, seed.text));
    text_field_draw(widgets, row, (action_request){ACTION_SETUP_SEED, SETUP_SEED_TYPED},
                    setup->typing.text ? &setup->typing : NULL, seed.text, "");
    if (setup->row == SETUP_ROW_SEED) draw_rounded_outline(widgets->target, row, UI_CORNER, 1, COLOUR_ACCENT);
}

static void draw_map_row(const setup_state *setup, ui *widgets, box *rest, int row, const char *name,
                         const char *tip) {
    box area = cut_top(rest, ROW_HEIGHT);
    bool is_on = row == setup->row;
    if (ui_region_add(widgets, area, (action_request){ACTION_SETUP_MAP, row}, tip) || is_on)
        draw_rounded(widgets->target, area, UI_CORNER, COLOUR_RAISED);
    ui_text(widgets, box_centred(area, area.width - 2 * UI_MARGIN, area.height), TEXT_BODY,
            is_on ? COLOUR_ACCENT : COLOUR_TEXT, name);
}

static void draw_maps(const setup_state *setup, ui *widgets, box area) {
    draw_seed(setup, widgets, &area);
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_DIALOG, area);
    ui_heading(widgets, &pass.rest, "The map that is open");
    draw_map_row(setup, widgets, &pass.rest, SETUP_ROW_OPEN_MAP, match_setup_map_name(setup->runs->plan),
                 NULL);
    int first_recent = SETUP_FIRST_FILE_ROW + (int)setup->bundled.list.count;
    for (int row = SETUP_FIRST_FILE_ROW; setup_entry(setup, row); row++) {
        if (row == SETUP_FIRST_FILE_ROW || row == first_recent)
            ui_heading(widgets, &pass.rest, row == first_recent ? "Recent files" : "Muster's maps");
        const bundle_entry *entry = setup_entry(setup, row);
        draw_map_row(setup, widgets, &pass.rest, row, entry->name, row < first_recent ? NULL : entry->path);
    }
    ui_text(widgets, cut_top(&pass.rest, ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED, "Or drop a map file here.");
    ui_scroll_end(widgets, &pass);
}

// ---- The preview ------------------------------------------------------------------------------------------

// Below its mark, or above it at the foot of the picture.
static void draw_label(ui *widgets, box picture, vec at, float radius, colour paint, const char *text) {
    float width = text_width(widgets->faces, TEXT_SMALL_BOLD, text) + UI_MARGIN;
    box label = {clamp(at.x - width / 2, picture.x, box_right(picture) - width), at.y + radius + 3, width,
                 LABEL_HEIGHT};
    if (box_bottom(label) > box_bottom(picture)) label.y = at.y - radius - 3 - LABEL_HEIGHT;
    draw_rounded(widgets->target, label, LABEL_HEIGHT / 2, colour_fade(COLOUR_PANEL, 0.85F));
    draw_text(widgets->target, widgets->faces, label, TEXT_SMALL_BOLD, ALIGN_CENTRE, paint, text);
}

static void draw_mark(ui *widgets, box picture, vec at, colour paint, const char *text) {
    draw_soft_disc(widgets->target, at, 2.6F * MARK_RADIUS, 0.8F, colour_fade(paint, 0.4F));
    draw_disc(widgets->target, at, MARK_RADIUS, COLOUR_TEXT);
    draw_disc(widgets->target, at, MARK_RADIUS - 1.5F, paint);
    draw_label(widgets, picture, at, MARK_RADIUS, paint, text);
}

static void draw_sites(const setup_preview *shown, ui *widgets, box picture) {
    const match_sites *sites = &shown->sites;
    float zoom = lesser(picture.width / shown->map_size.x, picture.height / shown->map_size.y);
    vec origin = vec_advance(box_centre(picture), shown->map_size, -zoom / 2);
    bool is_siege = shown->recipe.way == WAY_DEFENCE;
    for (uint32_t i = 0; i < sites->place_count; i++) {
        vec at = vec_advance(origin, sites->places[i].at, zoom);
        float radius = greater(SKIRMISH_USUAL_RADIUS * zoom, MARK_RADIUS / 2);
        if (is_siege) {
            draw_mark(widgets, picture, at, team_colour(1, 0), "Horde");
            continue;
        }
        draw_disc(widgets->target, at, radius, colour_fade(COLOUR_TEXT, 0.14F));
        draw_ring(widgets->target, at, radius, 1.5F, COLOUR_TEXT);
        if (radius > MARK_RADIUS)
            draw_label(widgets, picture, at, radius, COLOUR_TEXT, sites->places[i].name);
    }
    for (uint32_t team = 0; team < sites->start_count && shown->recipe.way != WAY_SANDBOX; team++)
        draw_mark(widgets, picture, vec_advance(origin, sites->starts[team], zoom), team_colour(team, 0),
                  is_siege ? "Your keep"
                  : team   ? "Computer"
                           : "You");
}

static void draw_banner(ui *widgets, box picture, colour paint, const char *text) {
    box room = {0, 0, lesser(REFUSAL_WIDTH, text_width(widgets->faces, TEXT_BODY, text) + 1), picture.height};
    float height = draw_paragraph(NULL, widgets->faces, room, TEXT_BODY, paint, text);
    box words = box_centred(picture, room.width, height);
    draw_rounded(widgets->target, box_grow(words, GAP), UI_PANEL_CORNER, colour_fade(COLOUR_PANEL, 0.94F));
    draw_paragraph(widgets->target, widgets->faces, words, TEXT_BODY, paint, text);
}

static void draw_preview(const setup_state *setup, ui *widgets, box title, box picture) {
    const setup_preview *shown = &setup->shown;
    pixel_box outer = canvas_clip(widgets->target, picture), pixels = canvas_snap(widgets->target, picture);
    draw_box(widgets->target, picture, COLOUR_VOID);
    if (shown->picture.width > 0) canvas_copy(widgets->target, &shown->picture, pixels.left, pixels.top);
    if (shown->map_size.x > 0 && !shown->refusal.text[0]) draw_sites(shown, widgets, picture);
    if (!setup_is_current(setup) && !match_recipe_is_generated(&setup->chosen))
        draw_banner(widgets, picture, COLOUR_TEXT, "Surveying the map…");
    else if (shown->refusal.text[0])
        draw_banner(widgets, picture, COLOUR_WARNING, shown->refusal.text);
    widgets->target->clip = outer;
    cut_bottom(&title, UI_GAP);
    ui_words(widgets, &title, ALIGN_LEFT, TEXT_TITLE, COLOUR_TEXT, shown->sites.map_name);
    cut_left(&title, UI_MARGIN);
    cut_top(&title, 3);
    if (shown->sites.description) ui_text(widgets, title, TEXT_SMALL, COLOUR_MUTED, shown->sites.description);
}

// ---- The foot ---------------------------------------------------------------------------------------------

static void draw_levels(const setup_state *setup, ui *widgets, box *row) {
    static const char *const TIPS[WAY_COUNT][SETUP_LEVEL_COUNT] = {
        [WAY_SKIRMISH] = {"The gentlest: for a first game", "A fair fight",
                          "The strongest. It sees no more than you"},
        [WAY_DEFENCE] = {"Smaller waves", "The usual waves", "Half as many again"}};
    way_to_play way = setup->chosen.way;
    phrase names[SETUP_LEVEL_COUNT];
    ui_button buttons[SETUP_LEVEL_COUNT];
    for (int level = 0; level < SETUP_LEVEL_COUNT; level++) {
        names[level] = phrase_of("%s", WAYS[way].levels[level]);
        names[level].text[0] = (char)toupper((unsigned char)names[level].text[0]);
        buttons[level] = (ui_button){{ACTION_SETUP_LEVEL, level},
                                     .label = names[level].text,
                                     .tip = TIPS[way][level],
                                     .is_on = (uint32_t)level == setup->chosen.level};
    }
    ui_words(widgets, row, ALIGN_LEFT, TEXT_BODY, COLOUR_MUTED, way == WAY_SKIRMISH ? "Opponent" : "Waves");
    cut_left(row, UI_MARGIN);
    ui_segments(widgets, box_centred(cut_left(row, LEVELS_WIDTH), LEVELS_WIDTH, UI_BUTTON_HEIGHT), buttons,
                SETUP_LEVEL_COUNT);
    cut_left(row, GAP);
}

static void draw_record(const match_record *record, ui *widgets, box area) {
    const match_result *best = &record->best;
    uint32_t seconds = best->ticks / MUSTER_TICKS_PER_SECOND;
    phrase here = record->has_best ? phrase_of("Best: %u, %s in %u:%02u", best->score,
                                               best->has_won ? "won" : "lost", seconds / 60, seconds % 60)
                                   : phrase_of("Not played here yet");
    if (record->played > 0)
        ui_text(widgets, cut_bottom(&area, area.height / 2), TEXT_SMALL, COLOUR_MUTED,
                phrase_of("Won %u of %u on all maps", record->won, record->played).text);
    ui_text(widgets, area, TEXT_SMALL_BOLD, best->has_won ? COLOUR_GOOD : COLOUR_MUTED, here.text);
}

static void draw_foot(const setup_state *setup, ui *widgets, box row) {
    bool is_refused = setup_is_current(setup) && setup->shown.refusal.text[0];
    ui_button_draw(widgets, cut_right(&row, PLAY_WIDTH),
                   &(ui_button){{ACTION_SETUP_PLAY, 0},
                                ICON_PLAY,
                                "Play",
                                "Begin; so does Enter",
                                .is_on = !is_refused,
                                .is_disabled = is_refused});
    if (WAYS[setup->chosen.way].levels[0]) draw_levels(setup, widgets, &row);
    if (setup->shown.has_identity) draw_record(&setup->record, widgets, row);
}

void setup_draw(const setup_state *setup, ui *widgets) {
    way_to_play way = setup->chosen.way;
    dialog_parts parts =
        parts_of(dialog_begin(widgets, MOST_WIDTH, MOST_HEIGHT, WAYS[way].name, WAY_LOOKS[way].about));
    draw_ways(setup, widgets, parts.ways);
    draw_preview(setup, widgets, parts.title, parts.picture);
    draw_foot(setup, widgets, parts.foot);
    draw_maps(setup, widgets, parts.list);
}
