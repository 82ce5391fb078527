// The help screen: every control, what each state ring means, and what wins a battle.
#include "game/hud/panels.h"
#include "game/ui/controls.h"
#include "game/view/marks.h"

#define WIDTH 930.0F
#define HEIGHT 580.0F
#define ROW_HEIGHT 18.5F
#define STATE_ROW_HEIGHT 39.0F
#define PAGE_BUTTON_WIDTH 84.0F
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
    {.keyed = ACTION_BATTLES},
    {ACTION_NONE, "Drop a file", "A scenario, map or replay"},
};

static const help_row FIGHT_COLUMN[] = {
    {.meaning = "FIGHT"},
    {ACTION_NONE, "{attack}, click", "Go there, and fight on the way"},
    {ACTION_NONE, "{attack}, drag", "The same, to a front or a line"},
    {ACTION_NONE, "{attack}, minimap", "The same, from afar"},
    {ACTION_NONE, "Right-click", "Go there without fighting"},
    {ACTION_NONE, "...on an enemy", "Attack it"},
    {ACTION_NONE, "Right-drag", "Take up a front or a line"},
    {ACTION_NONE, "Shift", "Queue any of these"},
    {ACTION_NONE, "{hold}", "Stand, and strike what comes"},
    {ACTION_NONE, "{stop}", "Stop, and guard the spot"},
    {.keyed = ACTION_NEXT_MODE},
    {.keyed = ACTION_NEXT_LAYOUT},
    {.meaning = "YOUR ARMY"},
    {ACTION_NONE, "Drag", "Select yours in a box"},
    {ACTION_NONE, "Double-click", "All of that type on screen"},
    {ACTION_NONE, "{select_all}", "The whole army"},
    {ACTION_NONE, "{set_group}, {recall_group}", "Make a group; recall it"},
    {.meaning = "LOOK CLOSER"},
    {ACTION_NONE, "Click an enemy", "Inspect it"},
    {.keyed = ACTION_WHY},
    {ACTION_NONE, "{instruments}", "The instruments, or none"},
    {.keyed = ACTION_PAUSE},
};

static const help_row WAYS_COLUMN[] = {
    {.meaning = "BATTLE SANDBOX"},
    {ACTION_NONE, "{spawn}, click, drag", "Paint a company; a rectangle"},
    {ACTION_NONE, "Any order", "Before Go, it is that army's plan"},
    {ACTION_NONE, "{undo}", "Take back a stroke or an order"},
    {ACTION_NONE, "{pause}", "Go"},
    {ACTION_NONE, "{restart}", "Back to painting"},
    {.meaning = "WHAT IF"},
    {ACTION_NONE, "{time_line}", "The time line, to rewind"},
    {ACTION_NONE, "{split}", "Beside it, in another mode"},
    {ACTION_NONE, "Rewind, {split}", "Beside it, with new orders"},
    {.meaning = "SKIRMISH"},
    {ACTION_NONE, "{recruit_1} and on", "Recruit a company"},
    {ACTION_NONE, "{rally}, click", "Send new companies there"},
    {.keyed = ACTION_LOOK_AT_ALERT},
    {.meaning = "HOLD THE LINE"},
    {ACTION_NONE, "{build}, drag", "Build a wall"},
    {.keyed = ACTION_TOWER},
    {.keyed = ACTION_DEMOLISH},
    {.keyed = ACTION_CALL_WAVE},
};

static const struct {
    const char *title, *text;
} TACTICS[] = {
    {"Keep your ranks", "Those who stand in a formation's slots shield each other from the front."},
    {"Turn a flank", "A blow in the flank hurts more, and one in the rear more still."},
    {"Charge, but not spears", "Riders hit hardest at full speed. Spears that face them stop the charge."},
    {"Hold a door", "Only the front rank fights, so a few can hold a gap against many."},
    {"Spread out", "An army that heads for one shared point arrives as a heap, and fights a few at a time."},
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

static void draw_tactics(ui *widgets, box column) {
    ui_text(widgets, cut_top(&column, ROW_HEIGHT), TEXT_SMALL_BOLD, COLOUR_ACCENT, "WHAT WINS");
    for (int i = 0; i < COUNT_OF(TACTICS); i++) {
        ui_text(widgets, cut_top(&column, ROW_HEIGHT), TEXT_BOLD, COLOUR_TEXT, TACTICS[i].title);
        ui_paragraph(widgets, &column, TEXT_SMALL, COLOUR_MUTED, TACTICS[i].text);
        cut_top(&column, UI_MARGIN);
    }
}

static const struct {
    const char *name, *subtitle;
    const help_row *columns[2];
    int counts[2];
    void (*draw_last_column)(ui *widgets, box column);
} PAGES[HELP_PAGE_COUNT] = {
    [HELP_BASICS] = {"Basics",
                     "Select, right-click, and watch who arrives.",
                     {FIRST_COLUMN, SECOND_COLUMN},
                     {COUNT_OF(FIRST_COLUMN), COUNT_OF(SECOND_COLUMN)},
                     draw_states},
    [HELP_BATTLES] = {"Battles",
                      "How your army moves decides how it fights.",
                      {FIGHT_COLUMN, WAYS_COLUMN},
                      {COUNT_OF(FIGHT_COLUMN), COUNT_OF(WAYS_COLUMN)},
                      draw_tactics},
};

// In the title's row, beside the button that closes the dialog.
static void draw_pages(ui *widgets, help_page open) {
    box close = ui_area_of(widgets, (action_request){ACTION_CLOSE_DIALOG, 1});
    ui_button pages[HELP_PAGE_COUNT];
    for (help_page page = 0; page < HELP_PAGE_COUNT; page++)
        pages[page] =
            (ui_button){{ACTION_HELP_PAGE, (int)page}, .label = PAGES[page].name, .is_on = page == open};
    float width = HELP_PAGE_COUNT * PAGE_BUTTON_WIDTH;
    ui_segments(widgets, (box){close.x - UI_PADDING - width, close.y, width, close.height}, pages,
                HELP_PAGE_COUNT);
}

void help_draw(ui *widgets, help_page page) {
    box inside = dialog_begin(widgets, WIDTH, HEIGHT, "How to play", PAGES[page].subtitle);
    draw_pages(widgets, page);
    for (int i = 0; i < COUNT_OF(PAGES[page].columns); i++) {
        draw_controls(widgets, cut_left(&inside, CONTROLS_WIDTH), PAGES[page].columns[i],
                      PAGES[page].counts[i]);
        cut_left(&inside, UI_PADDING);
    }
    ui_button_draw(widgets, cut_bottom(&inside, UI_BUTTON_HEIGHT),
                   &(ui_button){{ACTION_KEYS, 0}, .label = ACTIONS[ACTION_KEYS].tip});
    PAGES[page].draw_last_column(widgets, inside);
}
