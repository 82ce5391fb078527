// The editor's tools, and all that its keys and buttons can ask for.
#include "game/editor/fields.h"
#include "game/editor/kinds.h"

#include <string.h>

#define PLAIN_EDIT(name) static void name(editor *ed, __attribute__((unused)) int argument)

const tool_info EDIT_TOOLS[EDIT_TOOL_COUNT] = {
    {"Select", "V", "Click or drag a box to select. Drag to move, and drag a handle to resize.", ICON_POINTER,
     ITEM_KIND_COUNT},
    {"Wall", "W", "Drag to draw a wall.", ICON_BUILD, ITEM_WALL},
    {"Area", "A", "Drag to draw slow ground.", ICON_AREA, ITEM_AREA},
    {"Zone", "Z", "Drag to draw where formations break ranks, or form again.", ICON_ZONE, ITEM_ZONE},
    {"Link", "K", "Drag from where units jump to where they land.", ICON_LINK, ITEM_LINK},
    {"Units", "U", "Click to place a block of units, or drag a box to fill.", ICON_SELECT_ALL, ITEM_BLOCK},
    {"Layout", "L", "Click to add a slot, and drag one to move it. The formation faces up.", ICON_WEDGE,
     ITEM_SLOT},
};

PLAIN_EDIT(start_anew) {
    editor_intend(ed, INTENT_NEW, NULL);
}
PLAIN_EDIT(open_file) {
    picker_open(ed, ASK_OPEN);
}
PLAIN_EDIT(save_as) {
    picker_open(ed, ASK_SAVE_AS);
}

static uint32_t count_items(const editor *ed) {
    uint32_t count = 0;
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++) count += item_count(editor_sheet(ed), kind);
    return count;
}

static void step(editor *ed, int direction) {
    problem error;
    uint32_t items = count_items(ed);
    if (!draft_step(&ed->work, direction, &error)) app_tell(ed->game, NOTICE_ERROR, "%s", error.text);
    if (items != count_items(ed)) ed->chosen_count = 0; // their numbers may be others' now
    editor_refresh(ed);
    app_log(ed->game, "step %u of %u", ed->work.steps_done, ed->work.step_count);
}

PLAIN_EDIT(undo) {
    if (ed->corner_count > 0)
        ed->corner_count--;
    else
        step(ed, -1);
}
PLAIN_EDIT(redo) {
    step(ed, 1);
}

PLAIN_EDIT(cut) {
    chosen_copy(ed, 0);
    chosen_delete(ed, 0);
}

static void choose_tool(editor *ed, int next) {
    ed->corner_count = ed->chosen_count = 0;
    ed->side_scroll.offset = 0;
    if (next != TOOL_LAYOUT)
        layout_leave(ed);
    else if (!ed->layout_name)
        layout_open(ed, ed->work.plan->layout_names.count > 0 ? 0 : -1);
    if (next != TOOL_LAYOUT) ed->tool = (edit_tool)next;
}

PLAIN_EDIT(select_all) {
    if (!ed->layout_name) choose_tool(ed, TOOL_SELECT);
    ed->chosen_count = 0;
    for (item_kind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        for (uint32_t i = 0; i < item_count(editor_sheet(ed), kind); i++) chosen_add(ed, (item){kind, i});
}

// Backs out of one thing at a time. Leaving a tool keeps what it drew selected.
PLAIN_EDIT(cancel) {
    if (ed->corner_count > 0)
        ed->corner_count = 0;
    else if (ed->tool != TOOL_SELECT && !ed->layout_name)
        ed->tool = TOOL_SELECT;
    else if (ed->chosen_count > 0)
        ed->chosen_count = 0;
    else
        layout_leave(ed);
}

PLAIN_EDIT(fit) {
    box all = box_around((vec){DRILL_GROUND_SIDE / 2, DRILL_GROUND_SIDE / 2}, 12 * SLOT_RADIUS);
    for (uint32_t i = 0; i < item_count(editor_sheet(ed), ITEM_SLOT); i++)
        all = box_union(all,
                        box_around(item_shape(editor_sheet(ed), (item){ITEM_SLOT, i}).at, 4 * SLOT_RADIUS));
    if (ed->layout_name)
        camera_frame(&ed->lens, all, CAMERA_MAX_ZOOM);
    else
        camera_fit(&ed->lens);
}

PLAIN_EDIT(help) {
    editor_ask(ed, ASK_HELP, NULL);
}
PLAIN_EDIT(next_snap) {
    ed->snap++;
}
PLAIN_EDIT(toggle_mesh) {
    ed->hides_mesh = !ed->hides_mesh;
}

static void choose_shape(editor *ed, int shape) {
    if (!editor_draws_shapes(ed)) choose_tool(ed, TOOL_WALL);
    ed->shape = (muster_shape_kind)shape;
    ed->corner_count = 0;
}

static void choose_mesh_type(editor *ed, int row) {
    ed->mesh_type = (uint32_t)row;
    ed->hides_mesh = false;
    editor_refresh(ed);
}

#define AT(id) [(id)-EDIT_FIRST]
static const edit_command COMMANDS[EDIT_LAST - EDIT_FIRST] = {
    AT(EDIT_PLAY) = {"D", "Play it; the same key comes back", editor_play},
    AT(EDIT_NEW) = {"Ctrl+N", "Start an empty map", start_anew},
    AT(EDIT_OPEN) = {"Ctrl+O", "Open a scenario or a map", open_file},
    AT(EDIT_SAVE) = {"Ctrl+S", "Save", editor_save},
    AT(EDIT_SAVE_AS) = {"Ctrl+Shift+S", "Save under another name", save_as},
    AT(EDIT_UNDO) = {"Ctrl+Z", "Undo", undo},
    AT(EDIT_REDO) = {"Ctrl+Shift+Z", "Redo", redo},
    AT(EDIT_CUT) = {"Ctrl+X", "Cut", cut},
    AT(EDIT_COPY) = {"Ctrl+C", "Copy, also for another scenario", chosen_copy},
    AT(EDIT_PASTE) = {"Ctrl+V", "Paste at the pointer", chosen_paste},
    AT(EDIT_DUPLICATE) = {"Ctrl+D", "Make a copy beside it", chosen_duplicate},
    AT(EDIT_DELETE) = {"Delete", "Delete", chosen_delete},
    AT(EDIT_SELECT_ALL) = {"Ctrl+A", "Select everything", select_all},
    AT(EDIT_CANCEL) = {"Esc", "Drop the tool, then the selection", cancel},
    AT(EDIT_FINISH) = {"Return", "Close the polygon", polygon_finish},
    AT(EDIT_FIT) = {"Home", "Show all of it", fit},
    AT(EDIT_HELP) = {"F1", "Help", help},
    AT(EDIT_NEXT_SNAP) = {"G", "Next grid to snap to, or none", next_snap},
    AT(EDIT_MESH) = {"M", "Show the navmesh and the gaps", toggle_mesh},
    AT(EDIT_TOOL) = {.run = choose_tool},
    AT(EDIT_SHAPE) = {.run = choose_shape},
    AT(EDIT_MESH_TYPE) = {NULL, "Show where this type's centre can go", choose_mesh_type},
    AT(EDIT_FIELD) = {.run = field_begin_typing},
    AT(EDIT_CHOICE) = {.run = field_choose},
    AT(EDIT_NEW_TYPE) = {.tip = "Give these units a type of their own, like their present one",
                         .run = types_add},
    AT(EDIT_WALL_KIND) = {.tip = "A type that passes this kind goes through the wall", .run = kinds_choose},
    AT(EDIT_PASS) = {.tip = "Walls of this kind are not there for the type", .run = kinds_toggle_pass},
    AT(EDIT_TYPE) = {.run = field_choose_type},
    AT(EDIT_LAYOUT) = {.run = layout_open},
    AT(EDIT_ANSWER) = {.run = editor_answer},
    AT(EDIT_PICK) = {.run = picker_choose},
};

const edit_command *edit_describe(edit_id id) {
    return &COMMANDS[id - EDIT_FIRST];
}

void edit_run(editor *ed, ui_request request) {
    if (request.action >= EDIT_FIRST)
        edit_describe(request.action)->run(ed, request.argument);
    else if (request.action == ACTION_CLOSE_DIALOG && (request.argument || ed->asked == ASK_HELP))
        editor_answer(ed, ANSWER_CANCEL);
    else
        action_run(ed->game, request);
}

ui_request edit_for_key(const char *key) {
    static const char *const SHAPE_KEYS[] = {"R", "C", "P"};
    static const action_id SHARED[] = {ACTION_QUIT, ACTION_SCREENSHOT, ACTION_FULL_SCREEN};
    if (strcmp(key, "Ctrl+Y") == 0) return (ui_request){EDIT_REDO, 0};
    if (strcmp(key, "Backspace") == 0) return (ui_request){EDIT_DELETE, 0};
    for (int id = EDIT_FIRST; id < EDIT_LAST; id++)
        if (edit_describe(id)->key && strcmp(edit_describe(id)->key, key) == 0) return (ui_request){id, 0};
    for (int i = 0; i < EDIT_TOOL_COUNT; i++)
        if (strcmp(EDIT_TOOLS[i].key, key) == 0) return (ui_request){EDIT_TOOL, i};
    for (int i = 0; i < COUNT_OF(SHAPE_KEYS); i++)
        if (strcmp(SHAPE_KEYS[i], key) == 0) return (ui_request){EDIT_SHAPE, i};
    for (int i = 0; i < COUNT_OF(SHARED); i++)
        if (strcmp(ACTIONS[SHARED[i]].key, key) == 0) return (ui_request){(int)SHARED[i], 0};
    return (ui_request){0};
}

ui_button edit_button(edit_id id, int argument, icon picture, const char *label) {
    return (ui_button){{(int)id, argument},    picture,        label, edit_describe(id)->tip,
                       edit_describe(id)->key, .is_flat = true};
}
