// What the key screen's clicks and presses do.
#include "game/hud/key_screen.h"

phrase action_title(action_id id) {
    return phrase_capital(phrase_spaced(ACTIONS[id].name).text);
}

static void ask(key_screen *screen, key_question question, action_id subject) {
    screen->asked = question;
    screen->subject = subject;
    screen->outcome = (phrase){{0}};
    if (question == KEY_ASK_PRESS) feedback_log(screen->feedback, "binding %s", ACTIONS[subject].name);
}

static void note_change(key_screen *screen, phrase outcome) {
    screen->asked = KEY_ASK_NOTHING;
    screen->outcome = outcome;
    screen->has_changed = true;
    feedback_log(screen->feedback, "keys: %s", outcome.text);
}

static phrase describe(const keymap *keys, action_id id) {
    const char *key = keymap_key(keys, id);
    return phrase_of("“%s” %s%s.", action_title(id).text, key[0] ? "is on " : "has no key", key);
}

static void bind_offered(key_screen *screen, bool swaps) {
    keymap *keys = screen->keys;
    action_id id = screen->subject;
    key_chord old = keys->bound[id];
    action_id rival = keymap_rival(keys, id, screen->offered, ACTION_NONE);
    action_id second = keymap_rival(keys, id, screen->offered, rival);
    keymap_bind(keys, id, screen->offered);
    if (swaps) keymap_bind(keys, rival, old);
    phrase outcome = describe(keys, id);
    if (rival) outcome = phrase_of("%s %s", outcome.text, describe(keys, rival).text);
    if (second) outcome = phrase_of("%s %s", outcome.text, describe(keys, second).text);
    note_change(screen, outcome);
}

static void offer(key_screen *screen, action_id id, key_chord chord) {
    ask(screen, KEY_ASK_CONFLICT, id);
    screen->offered = chord;
    if (!keymap_rival(screen->keys, id, chord, ACTION_NONE)) bind_offered(screen, false);
}

bool key_screen_can_swap(const key_screen *screen) {
    const keymap *keys = screen->keys;
    action_id id = screen->subject;
    key_chord old = keys->bound[id];
    action_id rival = keymap_rival(keys, id, screen->offered, ACTION_NONE);
    return rival && !keymap_rival(keys, id, screen->offered, rival) && old.name && chord_suits(old, rival) &&
           keymap_rival(keys, rival, old, ACTION_NONE) == id && !keymap_rival(keys, rival, old, id);
}

static void answer(key_screen *screen, key_answer given) {
    if (given == KEY_ANSWER_CANCEL) {
        ask(screen, KEY_ASK_NOTHING, ACTION_NONE);
    } else if (screen->asked == KEY_ASK_CONFLICT) {
        bind_offered(screen, given == KEY_ANSWER_SWAP);
    } else if (screen->asked == KEY_ASK_RESET_ALL) {
        keymap_reset(screen->keys);
        note_change(screen, phrase_of("Every action has its usual key."));
    }
}

static void turn_to(key_screen *screen, int page) {
    ask(screen, KEY_ASK_NOTHING, ACTION_NONE);
    screen->is_open = true;
    screen->page = page;
    *screen->scroll = (ui_scroll){0};
}

bool key_screen_act(key_screen *screen, action_request request) {
    action_id id = (action_id)request.argument;
    switch (request.action) {
    case ACTION_KEYS: turn_to(screen, key_screen_page_of(id)); break;
    case ACTION_KEYS_PAGE: turn_to(screen, request.argument); break;
    case ACTION_KEY_BIND: ask(screen, KEY_ASK_PRESS, id); break;
    case ACTION_KEY_UNBIND: offer(screen, id, (key_chord){0}); break;
    case ACTION_KEY_RESET: offer(screen, id, chord_usual(id)); break;
    case ACTION_KEYS_RESET: ask(screen, KEY_ASK_RESET_ALL, ACTION_NONE); break;
    case ACTION_KEYS_ANSWER: answer(screen, (key_answer)request.argument); break;
    case ACTION_CLOSE_DIALOG:
        if (!screen->is_open) return false;
        screen->is_open = false;
        break;
    default: return false;
    }
    return true;
}

static void take_press(key_screen *screen, const SDL_Keysym *key) {
    key_chord chord = chord_pressed(key);
    if (!chord.name || !chord_suits(chord, ACTION_NONE)) return; // a modifier, on the way to a chord
    if (key_is_digit(chord.name) && !chord_suits(chord, screen->subject)) chord.name = KEY_ANY_DIGIT;
    if (key->mod & KMOD_ALT)
        screen->outcome = phrase_of("Alt belongs to the desktop, and AltGr to typing. Try Ctrl or Shift.");
    else if (!chord_suits(chord, screen->subject))
        screen->outcome =
            phrase_of("This takes the whole row of digits: press one, with Ctrl or Shift if you like.");
    else
        offer(screen, screen->subject, chord);
}

// Esc and Return are fixed here, so that no binding can shut the player in.
void key_screen_press(key_screen *screen, const SDL_Keysym *key) {
    if (key->sym == SDLK_ESCAPE && !screen->asked)
        screen->is_open = false;
    else if (key->sym == SDLK_ESCAPE)
        answer(screen, KEY_ANSWER_CANCEL);
    else if (screen->asked == KEY_ASK_PRESS)
        take_press(screen, key);
    else if (key->sym == SDLK_RETURN)
        answer(screen, KEY_ANSWER_YES);
}
