// What the editor's files share: its state, and each other's functions.
#ifndef GAME_EDITOR_STATE_H
#define GAME_EDITOR_STATE_H

#include "files/scenario/roster.h"
#include "game/editor/checks.h"
#include "game/editor/editor.h"
#include "game/editor/gaps.h"
#include "game/editor/items.h"
#include "game/editor/preview.h"
#include "game/editor/script_state.h"
#include "game/ui/text_field.h"

#define HANDLE_POINTS 7.0F

enum { MOST_DRAWN_CORNERS = 256, MOST_HANDLES = 512 };

typedef enum edit_tool {
    TOOL_SELECT,
    TOOL_WALL,
    TOOL_AREA,
    TOOL_ZONE,
    TOOL_GOAL,
    TOOL_HAZARD,
    TOOL_LINK,
    TOOL_UNITS,
    TOOL_LAYOUT,
    EDIT_TOOL_COUNT
} edit_tool;
typedef enum gesture_kind {
    GESTURE_NONE,
    GESTURE_PAN,
    GESTURE_LOOK, // a handler that changes only the view
    GESTURE_BOX,
    GESTURE_CHANGE, // a handler that changes the tree
    GESTURE_MOVE,
    GESTURE_HANDLE,
    GESTURE_DRAW
} gesture_kind;

typedef enum panel_tab {
    PANEL_SELECTION,
    PANEL_LEVEL,
    PANEL_GOALS,
    PANEL_STARS,
    PANEL_TYPES,
    PANEL_TAB_COUNT
} panel_tab;

typedef enum question {
    ASK_NOTHING,
    ASK_HELP,
    ASK_OPEN,
    ASK_SAVE_AS,
    ASK_UNSAVED,
    ASK_REPLACE,
    ASK_COMMENTS,
    ASK_CHANGED,
    ASK_RECOVER,
} question;

typedef enum answer { ANSWER_YES, ANSWER_NO, ANSWER_CANCEL } answer;

// What is to be done once unsaved work has been dealt with.
typedef enum intent { INTENT_NONE, INTENT_NEW, INTENT_OPEN, INTENT_QUIT } intent;

enum { PICK_UP = -1, PICK_OWN_FOLDER = -2, PICK_BUNDLED = -3, PICK_NAME = -4 };

typedef struct handle {
    vec place;
    int index;       // around a box from its top left corner, or the corner of a polygon
    bool is_between; // dragging it adds a corner after that one
} handle;

// A drag of something that is no item.
typedef struct drag_handler {
    void (*follow)(editor *ed); // this and `end` may be NULL
    void (*end)(editor *ed);
    const char *what; // the edit's name, or NULL if it makes none
} drag_handler;

typedef struct gesture {
    gesture_kind kind;
    Uint8 button;
    vec pressed_at, pressed_place;
    bool has_moved, is_stale; // stale: the draft has yet to follow the pointer
    bool is_refused;
    vec reference; // the point of the moved item that snaps
    handle held;
    box first_bounds; // of the item whose handle is held
    float pitch;      // if it is a block
    const drag_handler *handler;
    double first_value; // this and `part` are the handler's
    int part;
} gesture;

typedef struct picker_entry {
    char *name;
    bool is_folder;
} picker_entry;

typedef struct picker {
    char *folder;
    picker_entry *entries;
    uint32_t count, capacity;
} picker;

// The latest win of the draft, while it is not its solution.
typedef struct playtest_win {
    cJSON *orders; // NULL if there is none
    goal_standing standing;
    bool is_new; // the editor has not been open since
} playtest_win;

struct editor {
    display *screen;
    input_state *input;
    feedback_state *feedback;
    user_store *store; // may be NULL

    action_request wish;
    bool is_open;
    draft work;
    bool has_file, is_map_file; // `work.path` is its own, and is a bare map
    uint64_t file_stamp;        // of that file, as last read or written
    preview model;
    camera lens, map_lens; // the second waits while a layout is drawn
    layout places;

    edit_tool tool;
    muster_shape_kind shape;
    int snap; // a row of the snaps
    bool hides_mesh;
    uint32_t mesh_type;
    char *layout_name; // of the one being drawn, or NULL
    item *chosen;      // in order
    uint32_t chosen_count, chosen_capacity;
    cJSON *patterns[ITEM_KIND_COUNT]; // what the next of each kind is like
    cJSON *clipboard;
    gesture drag;
    vec corners[MOST_DRAWN_CORNERS]; // of a polygon under way
    uint32_t corner_count;

    panel_tab tab;
    uint32_t step;       // of the goals: the one that is being edited
    uint32_t ward;       // likewise, of those who must live
    int open_conditions; // the field_owner whose fold is open in it, or 0
    level_checks checks;
    int open_finding; // one more than the index of the one that was clicked, or 0
    bool hides_findings;
    playtest_win win;
    gap_survey gaps;

    script_state script;
    int shown_type; // a row of type_choice
    stock_roster roster;

    text_field typing;
    int typed_field; // its row, or PICK_NAME
    question asked;
    intent intended;
    char *intended_path; // to open
    char *wanted_path;   // for the shell to read
    char *asked_path;    // to write over, or to recover from
    picker files;

    uint32_t safe_revision; // the one that recovery has
    float unsafe_seconds;
    bool has_recovery, has_told_recovery_error, may_quit;
};

static inline sheet editor_sheet(const editor *ed) {
    return (sheet){&ed->work, ed->layout_name, ed->step};
}

static inline bool editor_draws_shapes(const editor *ed) {
    return ed->tool >= TOOL_WALL && ed->tool <= TOOL_HAZARD;
}

// editor.c
void editor_show(editor *ed);
void editor_take_draft(editor *ed);               // after the draft was replaced
bool editor_commit(editor *ed, const char *what); // tells the player of a refusal
void editor_refresh(editor *ed);                  // after the draft changed
preview_body editor_mesh_body(const editor *ed);
float editor_snap_step(const editor *ed);
vec editor_snap(const editor *ed, vec place);
bool editor_points_at_map(const editor *ed);

// commands.c
typedef struct tool_info {
    const char *name, *hint;
    icon picture;
    item_kind draws;
} tool_info;

extern const tool_info EDIT_TOOLS[EDIT_TOOL_COUNT];
void edit_run(editor *ed, action_request request);

// choosing.c
bool chosen_has(const editor *ed, item thing);
void chosen_add(editor *ed, item thing);
void chosen_toggle(editor *ed, item thing);
void chosen_add_within(editor *ed, box area);
void chosen_prune(editor *ed);
void chosen_move(editor *ed, vec by); // in the tree
void chosen_delete(editor *ed, int unused);
void chosen_copy(editor *ed, int unused);
void chosen_paste(editor *ed, int unused);
void chosen_duplicate(editor *ed, int unused);

// Appends and selects an entry with no shape or place yet. Once it has one, dressing it makes it otherwise
// like the last one chosen of its kind.
cJSON *editor_add_item(editor *ed, item_kind kind);
void editor_dress_item(const editor *ed, cJSON *node, item_kind kind);
void editor_note_pattern(editor *ed);

// gestures.c
int handles_of(const editor *ed, handle handles[MOST_HANDLES]);
bool handle_at(const editor *ed, vec point, handle *found);
void gesture_begin(editor *ed, Uint8 button, int clicks);
void gesture_hand_over(editor *ed, Uint8 button, const drag_handler *handler);
void gesture_follow(editor *ed); // once a frame
void gesture_end(editor *ed);
void gesture_cancel(editor *ed);
void polygon_finish(editor *ed, int unused);

// layouts.c
void layout_open(editor *ed, int index);
void layout_leave(editor *ed);

// saving.c
char *editor_user_path(const editor *ed, const char *relative, bool creates, problem *error);
bool file_is_bundled(const char *path);
void editor_adopt_file(editor *ed, editor_file *file);
void editor_intend(editor *ed, intent wanted, const char *path);
void editor_save(editor *ed, int unused);
void editor_save_to(editor *ed, const char *path);
void editor_ask(editor *ed, question asked, const char *path);
void editor_answer(editor *ed, int given);

// recovery.c
void recovery_keep(editor *ed, float seconds);
void recovery_drop(editor *ed);
void recovery_answer(editor *ed, int given);

// picker.c
void picker_open(editor *ed, question purpose);
void picker_choose(editor *ed, int row);
void picker_accept(editor *ed);
void picker_draw(const editor *ed);
void picker_free(picker *files);

// panel.c
void panel_choose_tab(editor *ed, int tab);
void panel_show_selection(editor *ed); // after something was picked or drawn on the map

// The screen.
void editor_draw_level(const editor *ed, const scene *view);
void editor_draw_block(const scene *view, const scenario *plan, const muster_block *block, colour paint,
                       bool is_ghost);
void editor_draw_map(const editor *ed);
void editor_draw_gaps(const editor *ed, const scene *view);
void editor_draw_bars(const editor *ed);
void editor_draw_panel(const editor *ed);
void editor_draw_question(const editor *ed);

#endif
