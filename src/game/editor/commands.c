// The editor's tools, and all that its keys and buttons can ask for.
#include "game/editor/entries.h"
#include "game/editor/fields.h"
#include "game/editor/kinds.h"
#include "game/editor/level.h"
#include "game/editor/palette.h"
#include "game/editor/types.h"
#include "game/editor/ways.h"

#define PLAIN_EDIT(name) static void name(editor *ed, __attribute__((unused)) int argument)

const tool_info EDIT_TOOLS[EDIT_TOOL_COUNT] = {
    {"Select", "Click or drag a box to select. Drag to move, and drag a handle to resize.", ICON_POINTER,
     ITEM_KIND_COUNT},
    {"Wall", "Drag to draw a wall.", ICON_BUILD, ITEM_WALL},
    {"Area", "Drag to draw slow ground.", ICON_AREA, ITEM_AREA},
    {"Zone", "Drag to draw where formations break ranks, or form again.", ICON_ZONE, ITEM_ZONE},
    {"Goal", "Drag to draw ground that the player must reach, in the step that is open.", ICON_GOAL,
     ITEM_GOAL},
    {"Hazard", "Drag to draw ground that the player must keep out of.", ICON_HAZARD, ITEM_HAZARD},
    {"Link", "Drag from where units jump to where they land.", ICON_LINK, ITEM_LINK},
    {"Units", "Click to place a block of units, or drag a box to fill.", ICON_SELECT_ALL, ITEM_BLOCK},
    {"Layout", "Click to add a slot, and drag one to move it. The formation faces up.", ICON_WEDGE,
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
    if (!draft_step(&ed->work, direction, &error))
        feedback_tell(ed->feedback, NOTICE_ERROR, "%s", error.text);
    if (items != count_items(ed)) ed->chosen_count = 0; // their numbers may be others' now
    editor_refresh(ed);
    feedback_log(ed->feedback, "step %u of %u", ed->work.steps_done, ed->work.step_count);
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
    ed->screen->widgets.scrolls[SCROLL_EDITOR_SIDE].offset = 0;
    if (next != TOOL_LAYOUT)
        layout_leave(ed);
    else if (!ed->layout_name)
        layout_open(ed, ed->work.plan->layout_names.count > 0 ? 0 : -1);
    if (next != TOOL_LAYOUT) ed->tool = (edit_tool)next;
    if (next == TOOL_UNITS) panel_choose_tab(ed, PANEL_SELECTION);
    panel_show_selection(ed);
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
    box all = box_around((vec){LAYOUT_SHEET_SIDE / 2, LAYOUT_SHEET_SIDE / 2}, 12 * SLOT_RADIUS);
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
static void (*const COMMANDS[ACTION_COUNT - EDIT_FIRST])(editor *ed, int argument) = {
    AT(EDIT_NEW) = start_anew,
    AT(EDIT_OPEN) = open_file,
    AT(EDIT_SAVE) = editor_save,
    AT(EDIT_SAVE_AS) = save_as,
    AT(EDIT_UNDO) = undo,
    AT(EDIT_REDO) = redo,
    AT(EDIT_CUT) = cut,
    AT(EDIT_COPY) = chosen_copy,
    AT(EDIT_PASTE) = chosen_paste,
    AT(EDIT_DUPLICATE) = chosen_duplicate,
    AT(EDIT_DELETE) = chosen_delete,
    AT(EDIT_SELECT_ALL) = select_all,
    AT(EDIT_CANCEL) = cancel,
    AT(EDIT_FINISH) = polygon_finish,
    AT(EDIT_FIT) = fit,
    AT(EDIT_HELP) = help,
    AT(EDIT_NEXT_SNAP) = next_snap,
    AT(EDIT_MESH) = toggle_mesh,
    AT(EDIT_MESH_TYPE) = choose_mesh_type,
    AT(EDIT_FIELD) = field_begin_typing,
    AT(EDIT_CHOICE) = field_choose,
    AT(EDIT_COUNT) = field_count,
    AT(EDIT_TAB) = panel_choose_tab,
    AT(EDIT_STEP) = level_choose_step,
    AT(EDIT_ADD_STEP) = level_add_step,
    AT(EDIT_MOVE_STEP) = level_move_step,
    AT(EDIT_DELETE_STEP) = level_delete_step,
    AT(EDIT_CONDITIONS) = level_fold_conditions,
    AT(EDIT_GOAL) = level_choose_goal,
    AT(EDIT_GOAL_TO_STEP) = level_move_goal,
    AT(EDIT_HAZARD) = level_choose_hazard,
    AT(EDIT_GUARD) = level_add_guard,
    AT(EDIT_DROP_GOALS) = level_drop_goals,
    AT(EDIT_TAKE_PARS) = playtest_take_pars,
    AT(EDIT_TAKE_LIMITS) = playtest_take_limits,
    AT(EDIT_KEEP_WIN) = playtest_keep_win,
    AT(EDIT_DROP_SOLUTION) = playtest_drop_solution,
    AT(EDIT_CHECKS) = findings_fold,
    AT(EDIT_FINDING) = findings_go_to,
    AT(EDIT_SCORED) = level_toggle_scored,
    AT(EDIT_NEW_TYPE) = types_add,
    AT(EDIT_WALL_KIND) = kinds_choose,
    AT(EDIT_PASS) = kinds_toggle_pass,
    AT(EDIT_TYPE) = types_give_to_chosen,
    AT(EDIT_SHOW_TYPE) = types_show,
    AT(EDIT_DELETE_TYPE) = types_delete,
    AT(EDIT_TYPE_SLIDE) = types_take_slider,
    AT(EDIT_TYPE_SWITCH) = types_flip,
    AT(EDIT_TYPE_RESET) = types_reset,
    AT(EDIT_NEXT_TYPE) = palette_choose_type,
    AT(EDIT_NEXT_TEAM) = palette_choose_team,
    AT(EDIT_DEFEAT) = level_toggle_defeat,
    AT(EDIT_WARD) = level_open_ward,
    AT(EDIT_DROP_WARD) = level_drop_ward,
    AT(EDIT_WAY) = ways_choose,
    AT(EDIT_ADD_SITE) = ways_add_site,
    AT(EDIT_LAYOUT) = layout_open,
    AT(EDIT_ANSWER) = editor_answer,
    AT(EDIT_PICK) = picker_choose,
};

_Static_assert(EDIT_USE_LAYOUT - EDIT_USE_SELECT + 1 == EDIT_TOOL_COUNT, "each tool has an action");

void edit_run(editor *ed, action_request request) {
    action_id id = request.action;
    if (script_run(ed, request)) return;
    if (id >= EDIT_USE_SELECT && id <= EDIT_USE_LAYOUT)
        choose_tool(ed, (int)id - EDIT_USE_SELECT);
    else if (id >= EDIT_RECTANGLE && id <= EDIT_POLYGON)
        choose_shape(ed, (int)id - EDIT_RECTANGLE);
    else if (id >= EDIT_FIRST && COMMANDS[id - EDIT_FIRST])
        COMMANDS[id - EDIT_FIRST](ed, request.argument);
    else if (id != ACTION_CLOSE_DIALOG)
        ed->wish = request;
    else if (request.argument || ed->asked == ASK_HELP)
        editor_answer(ed, ANSWER_CANCEL);
}
