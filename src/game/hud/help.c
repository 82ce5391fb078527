// The help screen: every control, and what each state ring means.
#include "game/hud/panels.h"
#include "game/view/marks.h"

#define WIDTH 930.0F
#define HEIGHT 580.0F
#define ROW_HEIGHT 18.5F
#define STATE_ROW_HEIGHT 39.0F
#define CONTROLS_WIDTH 304.0F

// An action's row takes its words from the table of actions. A row with only `meaning` is a heading.
typedef struct help_row {
    action_id keyed;
    const char *input, *meaning;
} help_row;

static const help_row FIRST_COLUMN[] = {
    {.meaning = "SELECT"},
    {ACTION_NONE, "Click, drag", "One unit, or all in a box"},
    {ACTION_NONE, "Shift", "Add to or take from them"},
    {ACTION_NONE, "Double-click", "All of that type on screen"},
    {ACTION_NONE, "{select_all}, {cancel}", "Select all; select none"},
    {ACTION_NONE, "{set_group}, {recall_group}", "Make a group; recall it"},
    {.meaning = "ORDER"},
    {ACTION_NONE, "Right-click", "Move; on the minimap too"},
    {ACTION_NONE, "...on a friend", "Go there, or follow it"},
    {ACTION_NONE, "...enemy, house", "Approach it"},
    {ACTION_NONE, "Right-drag", "Spread along a drawn line"},
    {ACTION_NONE, "Shift", "Queue it as a waypoint"},
    {.keyed = ACTION_NEXT_MODE},
    {ACTION_NONE, "{stop}, {hold}", "Stop; hold your ground"},
    {.keyed = ACTION_PATROL},
    {.keyed = ACTION_RANGE},
    {.keyed = ACTION_MATCH_SPEED},
    {.keyed = ACTION_MORE_ORDERS},
    {ACTION_NONE, "{approach}, {shuttle}, {within}", "Approach; shuttle; within"},
    {.meaning = "FORMATIONS"},
    {ACTION_NONE, "Right-drag", "Draw the front, left to right"},
    {.keyed = ACTION_NEXT_LAYOUT},
    {.keyed = ACTION_COMPANIES},
    {.keyed = ACTION_FREEZE},
    {.keyed = ACTION_JOIN},
    {.keyed = ACTION_REMOVE},
};

static const help_row SECOND_COLUMN[] = {
    {.meaning = "CAMERA"},
    {ACTION_NONE, "Wheel", "Zoom at the pointer"},
    {ACTION_NONE, "Middle-drag", "Pan; so does the screen edge"},
    {ACTION_NONE, "{pan_up} {pan_left} {pan_down} {pan_right}", "Pan"},
    {.keyed = ACTION_FIT},
    {.keyed = ACTION_FOLLOW},
    {.meaning = "TIME"},
    {.keyed = ACTION_PAUSE},
    {ACTION_NONE, "{step}  {step_back}", "One tick on; one back"},
    {ACTION_NONE, "{faster}  {slower}", "Faster; slower"},
    {ACTION_NONE, "{restart}, {repeat}", "Restart; with your orders"},
    {ACTION_NONE, "{time_line}, {undo}", "Time line; undo a restart"},
    {ACTION_NONE, "{save_game}, {resume_game}", "Save the game; resume it"},
    {.meaning = "WORLD"},
    {.keyed = ACTION_SPAWN},
    {.keyed = ACTION_BUILD},
    {ACTION_NONE, "Click a door", "Open or shut it"},
    {.meaning = "WINDOW"},
    {ACTION_NONE, "{show_trails}, {show_claims}, {show_routes}, …", "Overlays; their tab has all"},
    {ACTION_NONE, "{why}, {tune}, {plots}, {edit}", "Why; tune; plots; editor"},
    {ACTION_NONE, "{split}, {contrast}", "Side by side; an example"},
    {ACTION_NONE, "{full_screen}, {screenshot}", "Full screen; screenshot"},
    {ACTION_NONE, "{save_scenario}, {save_replay}", "Save a scenario; a replay"},
    {.keyed = ACTION_BROWSE},
    {ACTION_NONE, "Drop a file", "A scenario, map or replay"},
};

static const char *const STATE_MEANINGS[MUSTER_STATE_COUNT] = {
    [MUSTER_IDLE] = "has no order",
    [MUSTER_HOLDING] = "makes way for nobody",
    [MUSTER_PLANNING] = "has no route yet",
    [MUSTER_MOVING] = "is on its way",
    [MUSTER_QUEUED] = "waits its turn",
    [MUSTER_YIELDING] = "stepped aside, and is coming back",
    [MUSTER_JUMPING] = "crosses a link",
    [MUSTER_ARRIVED] = "on its place, or in reach",
    [MUSTER_WAITING] = "got no place, or no room yet",
    [MUSTER_BLOCKED] = "has no way to its place",
    [MUSTER_STALLED] = "has stopped making progress",
};

static void draw_controls(ui *widgets, box column, const help_row *rows, int count) {
    for (int i = 0; i < count; i++) {
        const char *input = rows[i].input;
        phrase named = phrase_of("{%s}", rows[i].keyed ? ACTIONS[rows[i].keyed].name : "");
        if (rows[i].keyed) input = named.text;
        const char *meaning = rows[i].keyed ? ACTIONS[rows[i].keyed].tip : rows[i].meaning;
        if (!input) {
            cut_top(&column, i > 0 ? UI_MARGIN : 0);
            ui_text(widgets, cut_top(&column, ROW_HEIGHT), TEXT_SMALL_BOLD, COLOUR_ACCENT, meaning);
            continue;
        }
        ui_help_row(widgets, cut_top(&column, ROW_HEIGHT), input, meaning);
    }
}

static void draw_states(ui *widgets, box column) {
    ui_text(widgets, cut_top(&column, ROW_HEIGHT), TEXT_SMALL_BOLD, COLOUR_ACCENT, "STATE RINGS");
    for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++) {
        box row = cut_top(&column, STATE_ROW_HEIGHT);
        vec centre = box_centre(cut_left(&row, STATE_ROW_HEIGHT - UI_MARGIN));
        draw_body(widgets->target, centre, 8.5F, (vec){1, 0}, group_colour(0), COLOUR_SHADOW);
        draw_state_ring(widgets->target, centre, 11, (vec){1, 0}, state);
        cut_left(&row, UI_PADDING);
        row = box_centred(row, row.width, 2 * text_line_height(TEXT_SMALL));
        ui_text(widgets, cut_top(&row, row.height / 2), TEXT_BOLD, state_colour(state),
                muster_state_name(state));
        ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, STATE_MEANINGS[state]);
    }
}

void help_draw(ui *widgets) {
    box inside = dialog_begin(widgets, WIDTH, HEIGHT, "How to play",
                              "Select, right-click, and watch who arrives. Hover over a unit to ask it why.");
    draw_controls(widgets, cut_left(&inside, CONTROLS_WIDTH), FIRST_COLUMN, COUNT_OF(FIRST_COLUMN));
    cut_left(&inside, UI_PADDING);
    draw_controls(widgets, cut_left(&inside, CONTROLS_WIDTH), SECOND_COLUMN, COUNT_OF(SECOND_COLUMN));
    cut_left(&inside, UI_PADDING);
    ui_button_draw(widgets, cut_bottom(&inside, UI_BUTTON_HEIGHT),
                   &(ui_button){{ACTION_KEYS, 0}, .label = ACTIONS[ACTION_KEYS].tip});
    draw_states(widgets, inside);
}
