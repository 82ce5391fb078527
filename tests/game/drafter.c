// Builds the events that someone editing would cause.
#include "game/drafter.h"

#include <string.h>

editor *start_editing(const char *json) {
    problem_list messages = {0};
    REQUIRE(setenv("MUSTER_USER", format_text("%s/user", (char *)keep_until_teardown(realpath(".", NULL))),
                   1) == 0);
    app *game = start_game(json);
    app_take_store(game, user_store_open(&messages));
    press_key(game, SDLK_d, 0);
    REQUIRE(game->store && editor_is_open(game->editing));
    return game->editing;
}

// The editor knows nothing of the game, but what it borrows lies inside that.
app *game_of(const editor *ed) {
    return (app *)(void *)((char *)ed->input - offsetof(app, input));
}

vec on_sheet(const editor *ed, float x, float y) {
    return camera_to_screen(&ed->lens, (vec){x, y});
}

void drag_on_sheet(editor *ed, vec from, vec to) {
    drag_mouse(game_of(ed), SDL_BUTTON_LEFT, on_sheet(ed, from.x, from.y), on_sheet(ed, to.x, to.y));
}

void click_on_sheet(editor *ed, float x, float y) {
    click(game_of(ed), SDL_BUTTON_LEFT, on_sheet(ed, x, y), 1);
}

void click_edit(editor *ed, action_id id, int argument) {
    click_widget(game_of(ed), id, argument);
}

void scroll_and_edit(editor *ed, action_id id, int argument) {
    ui *widgets = &ed->screen->widgets;
    for (int turn = 0; turn < 10 && ui_area_of(widgets, (action_request){id, argument}).height < 10; turn++) {
        widgets->scrolls[SCROLL_EDITOR_SIDE].offset = 200 * (float)turn;
        screen_text(game_of(ed));
    }
    click_edit(ed, id, argument);
}

void press_control(editor *ed, SDL_Keycode key) {
    press_key(game_of(ed), key, KMOD_LCTRL);
}

void type_text(editor *ed, const char *text) {
    while (*text) {
        SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
        text += SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
        app_handle(game_of(ed), &event, 1);
    }
}

int field_row_of(const editor *ed, const char *label) {
    int row = 0;
    while (strcmp(FIELDS[row].label, label) != 0 || !field_is_shown(ed, row)) REQUIRE(++row < FIELD_COUNT);
    return row;
}

void fill_in(editor *ed, const char *label, const char *text) {
    scroll_and_edit(ed, EDIT_FIELD, field_row_of(ed, label));
    press_control(ed, SDLK_a);
    type_text(ed, text);
    press_key(game_of(ed), SDLK_RETURN, 0);
}

int type_number_of(const editor *ed, const char *key) {
    int index = 0;
    while (strcmp(type_number_at(ed, index).row.key, key) != 0) REQUIRE(++index < type_number_count(ed));
    return index;
}

void save_as(editor *ed, const char *path) {
    press_key(game_of(ed), SDLK_s, KMOD_LCTRL | KMOD_LSHIFT);
    type_text(ed, format_text("%s/%s", (char *)keep_until_teardown(realpath(".", NULL)), path));
    press_key(game_of(ed), SDLK_RETURN, 0);
}
