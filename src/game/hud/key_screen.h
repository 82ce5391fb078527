// The screen on which keys are bound. It lies over the game or the editor, and takes all input while it is
// open.
#ifndef GAME_HUD_KEY_SCREEN_H
#define GAME_HUD_KEY_SCREEN_H

#include "game/session/feedback.h"

typedef enum key_question {
    KEY_ASK_NOTHING,
    KEY_ASK_PRESS,
    KEY_ASK_CONFLICT,
    KEY_ASK_RESET_ALL
} key_question;
typedef enum key_answer { KEY_ANSWER_CANCEL, KEY_ANSWER_YES, KEY_ANSWER_SWAP } key_answer;

typedef struct key_screen {
    keymap *keys;
    feedback_state *feedback;
    ui_scroll *scroll;

    bool is_open;
    int page;
    key_question asked;
    action_id subject; // of the question
    key_chord offered; // in a conflict
    phrase outcome;    // of the last change, or why a key was refused
    bool has_changed;  // until the shell has kept the keys
} key_screen;

// False if the action is not its own.
bool key_screen_act(key_screen *screen, action_request request);
void key_screen_press(key_screen *screen, const SDL_Keysym *key);

// Whether the conflict's one rival could have the subject's present key instead.
bool key_screen_can_swap(const key_screen *screen);

// The name that the screen lists an action under, and the page that it is on.
phrase action_title(action_id id);
int key_screen_page_of(action_id id);

void key_screen_draw(const key_screen *screen, ui *widgets);

#endif
