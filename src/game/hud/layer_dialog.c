// How the choice of layers looks: a list of checkboxes, and beside it the walls that they give.
#include "game/draw/mask.h"
#include "game/hud/layer_chooser.h"
#include "game/ui/chrome.h"
#include "platform/paths.h"

#define MOST_WIDTH 1190.0F
#define MOST_HEIGHT 780.0F
#define LIST_WIDTH 310.0F
#define ROW_HEIGHT 30.0F
#define INDENT 16.0F
#define MOST_INDENTS 6
#define SHARE_WIDTH 48.0F
#define GAP 16.0F
#define FOOT_HEIGHT 40.0F
#define NO_ROOM_COVER 0.995F

typedef struct dialog_parts {
    box list, preview, foot;
} dialog_parts;

static dialog_parts parts_of(box inside) {
    box foot = cut_bottom(&inside, FOOT_HEIGHT);
    cut_bottom(&inside, UI_MARGIN);
    box list = cut_left(&inside, LIST_WIDTH);
    cut_left(&inside, GAP);
    return (dialog_parts){list, inside, foot};
}

void layer_chooser_move(layer_chooser *chooser, ui *widgets, int rows) {
    if (chooser->survey.count == 0) return;
    chooser->cursor = (uint32_t)clamp_int((int)chooser->cursor + rows, 0, (int)chooser->survey.count - 1);
    box list = parts_of(dialog_inside(canvas_bounds(widgets->target), MOST_WIDTH, MOST_HEIGHT)).list;
    float top = (float)chooser->cursor * ROW_HEIGHT, *offset = &widgets->scrolls[SCROLL_DIALOG].offset;
    *offset = clamp(*offset, top + ROW_HEIGHT - list.height, top);
}

static phrase share_words(float cover) {
    return cover < 0.005F ? phrase_of("<1%%") : phrase_of("%.0f%%", 100 * (double)cover);
}

// Returns whether it is hovered.
static bool draw_row(const layer_chooser *chooser, ui *widgets, box area, uint32_t row) {
    static const char *const KINDS[] = {
        [CANDIDATE_TILES] = "tiles", [CANDIDATE_OBJECTS] = "objects", [CANDIDATE_GROUP] = "group"};
    const wall_candidate *layer = &chooser->survey.candidates[row];
    bool is_hovered =
        ui_region_add(widgets, area, (action_request){ACTION_TICK_LAYER, (int)row}, layer->trouble);
    if (is_hovered || row == chooser->cursor)
        draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    cut_left(&area, INDENT * (float)lesser_int((int)layer->depth, MOST_INDENTS));
    ui_checkbox(widgets, box_centre(cut_left(&area, ROW_HEIGHT)), layer_chooser_includes(chooser, row));
    cut_right(&area, UI_MARGIN);
    bool is_empty = layer->preview.wall_count == 0;
    phrase share = is_empty ? phrase_of(layer->trouble ? "?" : "empty") : share_words(layer->cover);
    draw_text(widgets->target, widgets->faces, cut_right(&area, SHARE_WIDTH), TEXT_SMALL, ALIGN_RIGHT,
              layer->trouble ? COLOUR_WARNING : COLOUR_MUTED, share.text);
    ui_words(widgets, &area, ALIGN_RIGHT, TEXT_SMALL, COLOUR_FAINT, KINDS[layer->kind]);
    cut_right(&area, UI_MARGIN);
    ui_text(widgets, area, layer->kind == CANDIDATE_GROUP ? TEXT_BOLD : TEXT_BODY,
            is_empty ? COLOUR_MUTED : COLOUR_TEXT, layer->name[0] ? layer->name : "(no name)");
    return is_hovered;
}

// Returns the layer under the pointer, or NULL.
static const wall_candidate *draw_list(const layer_chooser *chooser, ui *widgets, box area) {
    const wall_survey *survey = &chooser->survey;
    const wall_candidate *hovered = NULL;
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_DIALOG, area);
    for (uint32_t row = 0; row < survey->count; row++)
        if (draw_row(chooser, widgets, cut_top(&pass.rest, ROW_HEIGHT), row))
            hovered = &survey->candidates[row];
    if (survey->omitted > 0 || survey->count == 0)
        ui_text(widgets, cut_top(&pass.rest, ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED,
                survey->count ? phrase_of("%u more can be named with --walls.", survey->omitted).text
                              : "It has no layers of tiles or objects.");
    ui_scroll_end(widgets, &pass);
    return hovered;
}

typedef struct sketch {
    canvas *target;
    pixel_box ground;
    float zoom; // pixels
    mask shapes;
} sketch;

static bool begin_coat(sketch *map) {
    return mask_begin(&map->shapes, map->ground.right - map->ground.left,
                      map->ground.bottom - map->ground.top);
}

static void add_layer(sketch *map, const wall_candidate *layer) {
    for (uint32_t i = 0; i < layer->preview.wall_count; i++)
        mask_add(&map->shapes, &layer->preview.walls[i], map->zoom, (vec){0, 0});
}

static void paint_coat(sketch *map, colour paint) {
    mask_finish(&map->shapes);
    mask_paint(&map->shapes, map->target, map->ground.left, map->ground.top, paint);
}

static float covered_share(const mask *shapes) {
    size_t count = (size_t)shapes->width * (size_t)shapes->height;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += shapes->covered[i];
    return (float)sum / UINT8_MAX / (float)count;
}

// Layers that are left out show faintly, so that the map can be recognised. Returns the walls' share of it.
static float paint_layers(const layer_chooser *chooser, sketch *map, const wall_candidate *hovered) {
    const wall_candidate *layers = chooser->survey.candidates;
    if (!begin_coat(map)) return 0;
    for (uint32_t row = 0; row < chooser->survey.count; row++)
        if (layers[row].kind != CANDIDATE_GROUP && layers[row].cover <= WALL_SURVEY_GROUND_COVER)
            add_layer(map, &layers[row]);
    paint_coat(map, COLOUR_GRID_MAJOR);
    if (!begin_coat(map)) return 0;
    for (uint32_t row = 0; row < chooser->survey.count; row++)
        if (chooser->is_ticked[row]) add_layer(map, &layers[row]);
    paint_coat(map, COLOUR_WALL_LIT);
    float cover = covered_share(&map->shapes);
    if (hovered && begin_coat(map)) {
        add_layer(map, hovered);
        bool is_in = layer_chooser_includes(chooser, (uint32_t)(hovered - layers));
        paint_coat(map, colour_fade(COLOUR_ACCENT, is_in ? 0.8F : 0.35F));
    }
    return cover;
}

static float draw_preview(const layer_chooser *chooser, canvas *target, box area,
                          const wall_candidate *hovered) {
    draw_rounded(target, area, UI_CORNER, COLOUR_VOID);
    vec size = chooser->survey.size;
    box room = box_grow(area, -UI_MARGIN);
    float zoom = lesser(room.width / size.x, room.height / size.y);
    box ground = box_centred(room, greater(size.x * zoom, 2), greater(size.y * zoom, 2));
    draw_box(target, ground, COLOUR_GROUND);
    sketch map = {target, canvas_snap(target, ground), .zoom = zoom * target->scale};
    float cover = paint_layers(chooser, &map, hovered);
    mask_free(&map.shapes);
    return cover;
}

static void draw_verdict(const layer_chooser *chooser, ui *widgets, box area, float cover) {
    vec size = chooser->survey.size;
    phrase words =
        cover >= NO_ROOM_COVER ? phrase_of("These walls cover the whole map, and leave nowhere to stand.")
        : cover > 0
            ? phrase_of("Walls cover %s of the map, which is %g × %g.", share_words(cover).text,
                        (double)size.x, (double)size.y)
            : phrase_of("No walls: the map opens as open ground, %g × %g.", (double)size.x, (double)size.y);
    if (chooser->trouble.text[0])
        draw_paragraph(widgets->target, widgets->faces, area, TEXT_SMALL, COLOUR_BAD, chooser->trouble.text);
    else
        ui_text(widgets, area, TEXT_BODY, cover >= NO_ROOM_COVER ? COLOUR_WARNING : COLOUR_MUTED, words.text);
}

static void add_button(ui *widgets, box *row, ui_button button) {
    ui_button_add(widgets, row, ALIGN_RIGHT, button);
    cut_right(row, UI_MARGIN / 2);
}

void layer_chooser_draw(const layer_chooser *chooser, ui *widgets) {
    dialog_parts parts = parts_of(dialog_begin(widgets, MOST_WIDTH, MOST_HEIGHT, "Which layers are walls?",
                                               path_file_name(chooser->path)));
    const wall_candidate *hovered = draw_list(chooser, widgets, parts.list);
    float cover = draw_preview(chooser, widgets->target, parts.preview, hovered);
    add_button(widgets, &parts.foot,
               (ui_button){{ACTION_TAKE_LAYERS, TAKE_TICKED_LAYERS},
                           .label = chooser->is_for_editor ? "Edit" : "Open",
                           .tip = "Open it with these walls (Enter). The choice is remembered",
                           .is_on = true});
    add_button(widgets, &parts.foot,
               (ui_button){{ACTION_CANCEL, 0}, .label = "Cancel", .tip = "Do not open it"});
    if (chooser->has_own_walls)
        add_button(widgets, &parts.foot,
                   (ui_button){{ACTION_TAKE_LAYERS, TAKE_MAPS_OWN_WALLS},
                               .label = "As the file says",
                               .tip = "Forget the choice, and go by the file's names and collision shapes"});
    draw_verdict(chooser, widgets, parts.foot, cover);
}
