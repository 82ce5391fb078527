// The editor's dialogs: its questions, and its help.
#include "game/editor/state.h"
#include "game/ui/chrome.h"
#include "platform/paths.h"

#define WIDTH 500.0F
#define HEIGHT 200.0F
#define HELP_WIDTH 800.0F
#define HELP_HEIGHT 464.0F
#define ROW_HEIGHT 24.0F

static const struct {
    const char *title, *text; // the text follows the name of the scenario or the file
    const char *yes, *no;
} QUESTIONS[] = {
    [ASK_UNSAVED] = {"Save your changes?", "has changes that are not saved.", "Save", "Discard them"},
    [ASK_REPLACE] = {"Replace the file?", "exists already.", "Replace", "Another name"},
    [ASK_COMMENTS] = {"Lose its comments?", "has comments. Saving over it writes it anew, without them.",
                      "Save without comments", "Another name"},
    [ASK_CHANGED] = {"Save over the file?", "may have been changed by something else since you opened it.",
                     "Save over it", "Another name"},
    [ASK_RECOVER] = {"Keep your unsaved work?",
                     "was being edited when Muster last stopped. It is here as you left it.", "Keep it",
                     "Discard it"},
};

static void draw_help(ui *widgets) {
    static const char *const ROWS[][2] = {
        {"{editor_use_select}", "Select, move and resize"},
        {"{editor_use_wall}, {editor_use_area}, {editor_use_zone}", "Draw walls, areas, zones"},
        {"{editor_use_goal}, {editor_use_hazard}", "Draw goals, hazards"},
        {"{editor_rectangle}, {editor_circle}, {editor_polygon}", "As a rectangle, circle, polygon"},
        {"{editor_use_link}, {editor_use_units}, {editor_use_layout}", "Links, units, a formation layout"},
        {"Shift+click", "Add to the selection"},
        {"{pan_up} {pan_left} {pan_down} {pan_right}", "Nudge it; with Shift, by 1"},
        {"Right-drag", "Pan; so does the middle button"},
        {"Wheel", "Zoom at the pointer"},
        {"Tab", "In a field, go on to the next"}};
    box right = dialog_begin(
        widgets, HELP_WIDTH, HELP_HEIGHT, "The editor",
        key_text(widgets->keys, "Draw a map, place units, and press {editor_play} to play it.").text);
    box left = cut_left(&right, right.width / 2);
    box foot = cut_bottom(&right, UI_BUTTON_HEIGHT);
    ui_button_add(widgets, &foot, ALIGN_RIGHT,
                  (ui_button){{ACTION_KEYS, EDIT_FIRST}, .label = ACTIONS[ACTION_KEYS].tip});
    for (int i = 0; i < COUNT_OF(ROWS); i++)
        ui_help_row(widgets, cut_top(&left, ROW_HEIGHT), ROWS[i][0], ROWS[i][1]);
    for (action_id id = EDIT_PLAY; id <= EDIT_MESH; id++)
        if (id != EDIT_HELP && ACTIONS[id].name)
            ui_help_row(widgets, cut_top(id <= EDIT_SELECT_ALL ? &right : &left, ROW_HEIGHT),
                        phrase_of("{%s}", ACTIONS[id].name).text, ACTIONS[id].tip);
    ui_help_row(widgets, cut_top(&right, ROW_HEIGHT), "{editor_fold_script}",
                "Unfold the script's time line");
}

void editor_draw_question(const editor *ed) {
    ui *widgets = &ed->screen->widgets;
    if (ed->asked == ASK_HELP) draw_help(widgets);
    if (ed->asked == ASK_OPEN || ed->asked == ASK_SAVE_AS) picker_draw(ed);
    if (ed->asked < ASK_UNSAVED) return;
    box inside = dialog_begin(widgets, WIDTH, HEIGHT, QUESTIONS[ed->asked].title, "");
    box row = cut_bottom(&inside, UI_BUTTON_HEIGHT);
    const char *subject =
        ed->asked_path && ed->asked != ASK_RECOVER ? path_file_name(ed->asked_path) : ed->work.plan->name;
    problem words;
    problem_set(&words, "“%s” %s", subject, QUESTIONS[ed->asked].text);
    draw_paragraph(widgets->target, widgets->faces, inside, TEXT_BODY, COLOUR_TEXT, words.text);
    ui_button_add(widgets, &row, ALIGN_RIGHT,
                  (ui_button){{EDIT_ANSWER, ANSWER_YES}, .label = QUESTIONS[ed->asked].yes, .is_on = true});
    cut_right(&row, UI_MARGIN / 2);
    if (ed->asked != ASK_RECOVER)
        ui_button_add(widgets, &row, ALIGN_RIGHT,
                      (ui_button){{EDIT_ANSWER, ANSWER_CANCEL}, .label = "Cancel"});
    ui_button_add(widgets, &row, ALIGN_LEFT,
                  (ui_button){{EDIT_ANSWER, ANSWER_NO}, .label = QUESTIONS[ed->asked].no});
}
