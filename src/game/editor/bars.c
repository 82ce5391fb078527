// The editor's top bar, its tools along the bottom, and the hint line.
#include "game/editor/orders.h"
#include "game/ui/chrome.h"
#include "platform/paths.h"

#define BAR_HEIGHT 42.0F
#define BAR_PADDING 6.0F
#define HINT_HEIGHT 28.0F
#define DIVIDER_WIDTH 13.0F
#define BUTTON_GAP 2.0F

static void draw_title(const editor *ed, box row) {
    ui *widgets = &ed->screen->widgets;
    cut_left(&row, UI_MARGIN);
    if (!draft_is_saved(&ed->work)) {
        ui_badge(widgets, &row, ALIGN_LEFT, COLOUR_WARNING, "not saved");
        cut_left(&row, BAR_PADDING);
    }
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_BOLD, COLOUR_TEXT, ed->work.plan->name);
    if (ed->has_file)
        ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED,
                phrase_of("   %s", path_file_name(ed->work.path)).text);
}

static void draw_top_bar(const editor *ed) {
    ui *widgets = &ed->screen->widgets;
    box row = top_bar_begin(widgets, ed->places.top_bar);
    ui_button_add(widgets, &row, ALIGN_LEFT, action_button(EDIT_NEW, 0, ICON_NONE, "New"));
    ui_button_add(widgets, &row, ALIGN_LEFT, action_button(EDIT_OPEN, 0, ICON_NONE, "Open"));
    ui_button_add(widgets, &row, ALIGN_LEFT, action_button(EDIT_SAVE, 0, ICON_NONE, "Save"));
    ui_button_add(widgets, &row, ALIGN_LEFT, action_button(EDIT_SAVE_AS, 0, ICON_NONE, "Save as"));
    ui_button_add(widgets, &row, ALIGN_LEFT, action_button(ACTION_FILES, 0, ICON_NONE, "Files"));
    draw_box(widgets->target, box_centred(cut_left(&row, DIVIDER_WIDTH), 1, BAR_HEIGHT / 2), COLOUR_BORDER);
    ui_button play = action_button(EDIT_PLAY, 0, ICON_PLAY, "Play");
    ui_button undo = action_button(EDIT_UNDO, 0, ICON_UNDO, NULL);
    ui_button redo = action_button(EDIT_REDO, 0, ICON_REDO, NULL);
    phrase snap =
        editor_snap_step(ed) > 0 ? phrase_of("Snap %g", (double)editor_snap_step(ed)) : phrase_of("No snap");
    play.is_on = true;
    undo.is_disabled = !draft_can_step(&ed->work, -1) && ed->corner_count == 0;
    redo.is_disabled = !draft_can_step(&ed->work, 1);
    ui_button_add(widgets, &row, ALIGN_RIGHT, play);
    cut_right(&row, BAR_PADDING);
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(EDIT_HELP, 0, ICON_HELP, NULL));
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(EDIT_FIT, 0, ICON_FIT, NULL));
    ui_button_add(widgets, &row, ALIGN_RIGHT, redo);
    ui_button_add(widgets, &row, ALIGN_RIGHT, undo);
    ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(EDIT_NEXT_SNAP, 0, ICON_BOX, snap.text));
    draw_title(ed, row);
}

static float bar_width(ui *widgets, const ui_button *buttons, int count) {
    float width = 2 * BAR_PADDING + BUTTON_GAP;
    for (int i = 0; i < count; i++) width += ui_button_width(widgets, &buttons[i]) + BUTTON_GAP;
    return width;
}

// Where there is no room for both, the words stay and the pictures go.
static void draw_bar(ui *widgets, box room, ui_button *buttons, int count) {
    bool is_tight = bar_width(widgets, buttons, count) > room.width;
    for (int i = 0; is_tight && i < count; i++) buttons[i].picture = ICON_NONE;
    box bar = box_centred(room, bar_width(widgets, buttons, count), BAR_HEIGHT);
    ui_panel(widgets, bar);
    cut_left(&bar, BAR_PADDING);
    for (int i = 0; i < count; i++) ui_button_add(widgets, &bar, ALIGN_LEFT, buttons[i]);
}

static void draw_tools(const editor *ed) {
    ui_button tools[EDIT_TOOL_COUNT];
    ui_button shapes[] = {action_button(EDIT_RECTANGLE, 0, ICON_RECT, "Rectangle"),
                          action_button(EDIT_CIRCLE, 0, ICON_RING, "Circle"),
                          action_button(EDIT_POLYGON, 0, ICON_POLYGON, "Polygon")};
    for (edit_tool next = 0; next < EDIT_TOOL_COUNT; next++) {
        tools[next] =
            action_button(EDIT_USE_SELECT + next, 0, EDIT_TOOLS[next].picture, EDIT_TOOLS[next].name);
        tools[next].is_on = next == ed->tool;
    }
    shapes[ed->shape].is_on = true;
    box room = ed->places.strips;
    room = cut_bottom(&room, BAR_HEIGHT);
    draw_bar(&ed->screen->widgets, room, tools, EDIT_TOOL_COUNT);
    room.y -= BAR_HEIGHT + BAR_PADDING;
    if (editor_draws_shapes(ed)) draw_bar(&ed->screen->widgets, room, shapes, COUNT_OF(shapes));
}

static const char *hint_of(const editor *ed) {
    if (ed->drag.is_refused)
        return "That would not load: a polygon must not cross itself, nor a count pass its limit.";
    if (orders_hint(ed)) return orders_hint(ed);
    if (editor_draws_shapes(ed) && ed->shape == MUSTER_SHAPE_POLYGON)
        return ed->corner_count < 3 ? "Click each corner in turn."
                                    : "Click the first corner to close it. {editor_undo} takes one back.";
    if (ed->tool == TOOL_SELECT && ed->chosen_count == 1 &&
        item_shape(editor_sheet(ed), ed->chosen[0]).point_count > 2)
        return "Drag a small handle to add a corner. Double-click a corner to remove it.";
    return EDIT_TOOLS[ed->tool].hint;
}

void editor_draw_bars(const editor *ed) {
    ui *widgets = &ed->screen->widgets;
    phrase keyed = key_text(widgets->keys, hint_of(ed));
    const char *hint = keyed.text;
    box row = {ed->places.focus.x, ed->places.view.y + UI_MARGIN, ed->places.focus.width, HINT_HEIGHT};
    row = box_centred(row, lesser(text_width(widgets->faces, TEXT_BODY, hint) + HINT_HEIGHT, row.width),
                      HINT_HEIGHT);
    draw_rounded(widgets->target, row, HINT_HEIGHT / 2, colour_fade(COLOUR_PANEL, 0.92F));
    draw_text(widgets->target, widgets->faces, row, TEXT_BODY, ALIGN_CENTRE,
              ed->drag.is_refused ? COLOUR_BAD : COLOUR_ACCENT, hint);
    draw_tools(ed);
    draw_top_bar(ed);
}
