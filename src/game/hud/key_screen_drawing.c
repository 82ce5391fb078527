// Draws the key screen: its pages, a row for each action that has a name, and the question at its foot.
#include "game/hud/key_screen.h"
#include "game/ui/chrome.h"

#define WIDTH 930.0F
#define HEIGHT 580.0F
#define PAGES_WIDTH 150.0F
#define PAGE_HEIGHT 34.0F
#define ROW_HEIGHT 28.0F
#define TITLE_WIDTH 160.0F
#define KEY_WIDTH 130.0F
#define FOOT_HEIGHT 42.0F

// Each runs up to the first action of the next, so a new action is listed by itself.
static const struct {
    action_id first;
    const char *title;
} PAGES[] = {{ACTION_NONE, "Camera"},  {ACTION_SHOW_TRAILS, "Overlays"},
             {ACTION_PAUSE, "Time"},   {ACTION_SELECT_ALL, "Orders"},
             {ACTION_PATROL, "Tools"}, {ACTION_RECRUIT, "Skirmish"},
             {ACTION_TAB, "Panels"},   {ACTION_CANCEL, "Game"},
             {EDIT_FIRST, "Editor"},   {EDIT_USE_SELECT, "Editor's tools"}};

// The table of actions goes by who runs them. These are listed where a player looks for them.
static const action_id LISTED_WITH[ACTION_COUNT] = {[ACTION_FOLLOW] = ACTION_FIT,
                                                    [ACTION_STEP_BACK] = ACTION_PAUSE,
                                                    [ACTION_RESTART] = ACTION_PAUSE,
                                                    [ACTION_TIME_LINE] = ACTION_PAUSE,
                                                    [ACTION_SPAWN] = ACTION_PATROL,
                                                    [ACTION_SAVE_REPLAY] = ACTION_SAVE_GAME,
                                                    [ACTION_SAVE_SCENARIO] = ACTION_SAVE_GAME};

int key_screen_page_of(action_id id) {
    if (LISTED_WITH[id]) id = LISTED_WITH[id];
    int page = COUNT_OF(PAGES) - 1;
    while (PAGES[page].first > id) page--;
    return page;
}

static bool is_usual(const keymap *keys, action_id id) {
    return chords_match(keys->bound[id], chord_usual(id));
}

static void draw_pages(const key_screen *screen, ui *widgets, box column) {
    bool has_changes[COUNT_OF(PAGES)] = {0};
    for (action_id id = 0; id < ACTION_COUNT; id++)
        has_changes[key_screen_page_of(id)] |= !is_usual(screen->keys, id);
    bool has_any = false;
    for (int page = 0; page < COUNT_OF(PAGES); page++) {
        box row = box_grow(cut_top(&column, PAGE_HEIGHT), -2);
        bool is_on = page == screen->page;
        ui_button_draw(widgets, row, &(ui_button){{ACTION_KEYS_PAGE, page}, .is_on = is_on, .is_flat = true});
        cut_left(&row, UI_MARGIN);
        ui_text(widgets, row, TEXT_BOLD, is_on ? COLOUR_PANEL : COLOUR_TEXT, PAGES[page].title);
        if (has_changes[page])
            draw_rounded(widgets->target, box_around(box_centre(cut_right(&row, row.height)), 3), 3,
                         is_on ? COLOUR_PANEL : COLOUR_ACCENT);
        has_any |= has_changes[page];
    }
    if (has_any)
        ui_button_draw(widgets, cut_bottom(&column, UI_BUTTON_HEIGHT),
                       &(ui_button){{ACTION_KEYS_RESET, 0}, ICON_RESTART, .label = "Reset all"});
}

static void draw_row_button(ui *widgets, box *row, bool is_shown, ui_button button) {
    box area = box_grow(cut_right(row, ROW_HEIGHT), -2);
    button.is_flat = true;
    if (is_shown) ui_button_draw(widgets, area, &button);
}

static void draw_row(const key_screen *screen, ui *widgets, box row, action_id id) {
    const keymap *keys = screen->keys;
    const char *key = keymap_key(keys, id);
    bool is_asked = screen->asked && screen->subject == id;
    bool is_rival = screen->asked == KEY_ASK_CONFLICT &&
                    keymap_rival(keys, screen->subject, screen->offered, id - 1) == id;
    if (ui_region_add(widgets, row, (action_request){ACTION_KEY_BIND, (int)id}, NULL) || is_asked || is_rival)
        draw_rounded(widgets->target, row, UI_CORNER,
                     colour_fade(is_rival ? COLOUR_WARNING : COLOUR_TEXT, is_rival ? 0.18F : 0.05F));
    phrase usual = keymap_label(keys, chord_usual(id));
    phrase reset_tip = phrase_of("Back to %s", usual.text[0] ? usual.text : "no key");
    draw_row_button(widgets, &row, !is_usual(keys, id),
                    (ui_button){{ACTION_KEY_RESET, (int)id}, ICON_RESTART, .tip = reset_tip.text});
    draw_row_button(widgets, &row, key[0],
                    (ui_button){{ACTION_KEY_UNBIND, (int)id}, ICON_CLOSE, .tip = "Leave it with no key"});
    box cap = box_grow(cut_right(&row, KEY_WIDTH), -3);
    draw_rounded(widgets->target, cap, UI_CORNER - 2, is_asked ? COLOUR_ACCENT : COLOUR_RAISED);
    colour ink = is_usual(keys, id) ? COLOUR_TEXT : COLOUR_ACCENT;
    if (!key[0]) ink = is_usual(keys, id) ? COLOUR_FAINT : COLOUR_WARNING;
    phrase shown = phrase_of("%s", key[0] ? key : "no key");
    if (is_asked)
        shown =
            screen->asked == KEY_ASK_PRESS ? phrase_of("Press a key…") : keymap_label(keys, screen->offered);
    draw_text(widgets->target, widgets->faces, cap, TEXT_BOLD, ALIGN_CENTRE, is_asked ? COLOUR_PANEL : ink,
              shown.text);
    cut_left(&row, UI_MARGIN);
    ui_text(widgets, cut_left(&row, TITLE_WIDTH), TEXT_BODY, COLOUR_TEXT, action_title(id).text);
    if (ACTIONS[id].tip)
        ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, key_text(keys, ACTIONS[id].tip).text);
}

static phrase conflict_words(const key_screen *screen) {
    const keymap *keys = screen->keys;
    action_id rival = keymap_rival(keys, screen->subject, screen->offered, ACTION_NONE);
    action_id second = keymap_rival(keys, screen->subject, screen->offered, rival);
    return phrase_of("%s is the key of “%s”%s.", keymap_label(keys, screen->offered).text,
                     action_title(rival).text,
                     second ? phrase_of(" and of “%s”", action_title(second).text).text : "");
}

static void add_answer(ui *widgets, box *row, key_answer answer, const char *label, const char *tip) {
    ui_button_add(widgets, row, ALIGN_RIGHT,
                  (ui_button){{ACTION_KEYS_ANSWER, (int)answer},
                              .label = label,
                              .tip = tip,
                              .is_on = answer == KEY_ANSWER_YES});
    cut_right(row, UI_MARGIN / 2);
}

static void draw_foot(const key_screen *screen, ui *widgets, box row) {
    draw_box(widgets->target, cut_top(&row, 1), COLOUR_BORDER);
    cut_top(&row, UI_MARGIN);
    phrase words = screen->outcome;
    if (screen->asked) add_answer(widgets, &row, KEY_ANSWER_CANCEL, "Cancel", NULL);
    if (screen->asked == KEY_ASK_CONFLICT) {
        if (key_screen_can_swap(screen))
            add_answer(widgets, &row, KEY_ANSWER_SWAP, "Swap", "The two actions trade keys");
        add_answer(widgets, &row, KEY_ANSWER_YES, "Take it", "The other action is left with no key");
        words = conflict_words(screen);
    } else if (screen->asked == KEY_ASK_RESET_ALL) {
        add_answer(widgets, &row, KEY_ANSWER_YES, "Reset all", NULL);
        words = phrase_of("Give every action of the game and the editor its usual key?");
    }
    colour ink = screen->asked && words.text[0] ? COLOUR_WARNING : COLOUR_TEXT;
    if (screen->asked && !words.text[0])
        words = phrase_of("Press the key for “%s”, with Ctrl or Shift if you like. Esc cancels.",
                          action_title(screen->subject).text);
    ui_text(widgets, row, TEXT_BODY, ink, words.text);
}

void key_screen_draw(const key_screen *screen, ui *widgets) {
    box inside = dialog_begin(widgets, WIDTH, HEIGHT, "Keys", "Click an action, and press its new key.");
    draw_pages(screen, widgets, cut_left(&inside, PAGES_WIDTH));
    cut_left(&inside, UI_PADDING);
    draw_foot(screen, widgets, cut_bottom(&inside, FOOT_HEIGHT));
    ui_scroll_pass list = ui_scroll_begin(widgets, SCROLL_KEYS, inside);
    for (action_id id = 0; id < ACTION_COUNT; id++)
        if (ACTIONS[id].name && key_screen_page_of(id) == screen->page)
            draw_row(screen, widgets, cut_top(&list.rest, ROW_HEIGHT), id);
    ui_scroll_end(widgets, &list);
}
