// The editor's dialogs: its questions, and its help.
#include "game/editor/state.h"
#include "game/ui/chrome.h"
#include "platform/paths.h"

#define WIDTH 500.0F
#define HEIGHT 200.0F
#define HELP_WIDTH 800.0F
#define HELP_HEIGHT 464.0F
#define ROW_HEIGHT 24.0F
#define KEY_COLUMN 112.0F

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

static void draw_help_row(ui *widgets, box *column, const char *key, const char *meaning) {
    box row = cut_top(column, ROW_HEIGHT);
    box keys = cut_left(&row, KEY_COLUMN);
    ui_key_cap(widgets, &keys, ALIGN_LEFT, key);
    ui_text(widgets, row, TEXT_BODY, COLOUR_TEXT, meaning);
}

static void draw_help(ui *widgets) {
    static const char *const ROWS[][2] = {{"V", "Select, move and resize"},
                                          {"W, A, Z", "Draw walls, areas, zones"},
                                          {"O, H", "Draw goals, hazards"},
                                          {"R, C, P", "As a rectangle, circle, polygon"},
                                          {"K, U, L", "Links, units, a formation layout"},
                                          {"Shift+click", "Add to the selection"},
                                          {"Arrows", "Nudge it; with Shift, by 1"},
                                          {"Right-drag", "Pan; so does the middle button"},
                                          {"Wheel", "Zoom at the pointer"},
                                          {"Tab", "In a field, go on to the next"}};
    box right = dialog_begin(widgets, HELP_WIDTH, HELP_HEIGHT, "The editor",
                             "Draw a map, place units, and press D to play it.");
    box left = cut_left(&right, right.width / 2);
    for (int i = 0; i < COUNT_OF(ROWS); i++) draw_help_row(widgets, &left, ROWS[i][0], ROWS[i][1]);
    for (action_id id = EDIT_PLAY; id <= EDIT_MESH; id++)
        if (id != EDIT_HELP)
            draw_help_row(widgets, id <= EDIT_SELECT_ALL ? &right : &left, keymap_key(widgets->keys, id),
                          ACTIONS[id].tip);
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
