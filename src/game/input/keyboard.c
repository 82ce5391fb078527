// Names the keys of a layout.
#include "game/input/keyboard.h"

#include <string.h>
#include <utf8proc.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define SIGNS "/-+.,"
#define US_SIGNS "-=[]\\\\;'`,./" // from SDL_SCANCODE_MINUS on
#define US_DIGITS "1234567890"

enum { LEAST_LATIN_LETTERS = 13 };

static SDL_Keycode us_key(SDL_Scancode place) {
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) return LETTERS[place - SDL_SCANCODE_A];
    if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0) return US_DIGITS[place - SDL_SCANCODE_1];
    if (place >= SDL_SCANCODE_MINUS && place <= SDL_SCANCODE_SLASH)
        return US_SIGNS[place - SDL_SCANCODE_MINUS];
    return place == SDL_SCANCODE_NONUSBACKSLASH ? SDLK_LESS : SDLK_UNKNOWN;
}

static bool is_one_of(SDL_Keycode name, const char *characters) {
    return name > 0 && name < SDLK_DELETE && strchr(characters, name);
}

static bool is_character(SDL_Keycode name) {
    return name > SDLK_SPACE && name != SDLK_DELETE && utf8proc_codepoint_valid(name);
}

// SDL_SCANCODE_UNKNOWN if no key has the name.
static SDL_Scancode place_of(const keyboard *board, SDL_Keycode name) {
    for (int place = 0; place < KEYBOARD_PLACES && name; place++)
        if (board->keys[place].name == name || board->keys[place].shifted_name == name)
            return (SDL_Scancode)place;
    return SDL_SCANCODE_UNKNOWN;
}

static bool is_latin(SDL_Keycode (*typed)(SDL_Scancode)) {
    int letters = 0;
    for (int place = SDL_SCANCODE_A; place <= SDL_SCANCODE_Z; place++)
        letters += is_one_of(typed((SDL_Scancode)place), LETTERS);
    return letters >= LEAST_LATIN_LETTERS;
}

// The keys that bear a sign above what they type, on every layout that has no key for that sign alone.
static SDL_Keycode bearer_of(SDL_Keycode sign) {
    switch (sign) {
    case SDLK_PLUS: return SDLK_EQUALS;
    case SDLK_PERIOD: return SDLK_SEMICOLON;
    case SDLK_SLASH: return SDLK_COLON;
    default: return SDLK_UNKNOWN;
    }
}

static void place_on_bearer(keyboard *board, SDL_Keycode name) {
    SDL_Scancode place = place_of(board, bearer_of(name));
    if (place && !place_of(board, name)) board->keys[place] = (keyboard_key){name, .cap = name};
}

static void place_anywhere(keyboard *board, SDL_Keycode name) {
    for (int place = 0; place < KEYBOARD_PLACES && !place_of(board, name); place++)
        if (us_key((SDL_Scancode)place) == (name == SDLK_PLUS ? SDLK_EQUALS : name) &&
            !is_one_of(board->keys[place].name, LETTERS SIGNS))
            board->keys[place].name = name;
    for (int place = SDL_SCANCODE_7; place <= SDL_SCANCODE_0 && !place_of(board, name); place++)
        if (!board->keys[place].shifted_name) board->keys[place].shifted_name = name;
}

void keyboard_learn(keyboard *board, SDL_Keycode (*typed)(SDL_Scancode place)) {
    if (!typed || !is_latin(typed)) typed = us_key;
    *board = (keyboard){0};
    for (int place = 0; place < KEYBOARD_PLACES; place++) {
        SDL_Keycode usual = us_key((SDL_Scancode)place);
        if (!usual) continue;
        SDL_Keycode name = typed((SDL_Scancode)place);
        if (key_is_digit(usual) || !is_character(name)) name = usual;
        board->keys[place] = (keyboard_key){name, .cap = name};
    }
    // SDL reports digits for AZERTY's top row, and so hides the French minus, which lies under the 6.
    if (board->keys[SDL_SCANCODE_Q].name == SDLK_a && !place_of(board, SDLK_MINUS))
        board->keys[SDL_SCANCODE_6] = (keyboard_key){SDLK_MINUS, SDLK_6, SDLK_MINUS};
    for (const char *sign = SIGNS; *sign; sign++) place_on_bearer(board, *sign);
    for (const char *name = SIGNS LETTERS; *name; name++) place_anywhere(board, *name);
}

static SDL_Keycode keypad_name(SDL_Keycode key, bool has_num_lock) {
    static const SDL_Keycode WITHOUT_NUM_LOCK[] = {SDLK_END,    SDLK_DOWN,  SDLK_PAGEDOWN, SDLK_LEFT,
                                                   SDLK_CLEAR,  SDLK_RIGHT, SDLK_HOME,     SDLK_UP,
                                                   SDLK_PAGEUP, SDLK_INSERT};
    if (key >= SDLK_KP_1 && key <= SDLK_KP_0)
        return has_num_lock ? US_DIGITS[key - SDLK_KP_1] : WITHOUT_NUM_LOCK[key - SDLK_KP_1];
    switch (key) {
    case SDLK_KP_PLUS: return SDLK_PLUS;
    case SDLK_KP_MINUS: return SDLK_MINUS;
    case SDLK_KP_DIVIDE: return SDLK_SLASH;
    case SDLK_KP_MULTIPLY: return SDLK_ASTERISK;
    case SDLK_KP_COMMA:
    case SDLK_KP_PERIOD: return SDLK_PERIOD;
    case SDLK_KP_ENTER: return SDLK_RETURN;
    default: return key;
    }
}

static void name_key(const keyboard *board, SDL_KeyboardEvent *event) {
    SDL_Keysym *key = &event->keysym;
    if (key->mod & KMOD_GUI) key->mod |= KMOD_LCTRL;
    // Windows and its browsers send AltGr as Ctrl with the right Alt.
    if (key->mod & (KMOD_RALT | KMOD_MODE))
        key->mod = (Uint16)((key->mod | KMOD_RALT) & ~(KMOD_CTRL | KMOD_GUI));
    // A key that the system has made another, such as Caps Lock into Esc, is that other.
    if (!us_key(key->scancode)) {
        key->sym = keypad_name(key->sym, key->mod & KMOD_NUM);
        return;
    }
    const keyboard_key *known = &board->keys[key->scancode];
    bool spends_shift = event->type == SDL_KEYDOWN && known->shifted_name && key->mod & KMOD_SHIFT;
    key->sym = spends_shift ? known->shifted_name : known->name;
    if (spends_shift) key->mod &= (Uint16)~KMOD_SHIFT;
}

bool keyboard_admit(keyboard *board, SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        name_key(board, &event->key);
        board->is_in_shortcut = event->type == SDL_KEYDOWN && event->key.keysym.mod & KMOD_CTRL;
    }
    return event->type != SDL_TEXTINPUT || !board->is_in_shortcut;
}

phrase key_spelling(SDL_Keycode name) {
    if (!is_character(name)) return phrase_of("%s", name == SDLK_ESCAPE ? "Esc" : SDL_GetKeyName(name));
    phrase capital = {{0}};
    SDL_Keycode upper = utf8proc_toupper(name);
    // The Turkish dotless i has the capital of another key.
    utf8proc_encode_char(utf8proc_tolower(upper) == name ? upper : name, (utf8proc_uint8_t *)capital.text);
    return capital;
}

SDL_Keycode key_spelt(const char *spelling) {
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t bytes = utf8proc_iterate((const utf8proc_uint8_t *)spelling, -1, &letter);
    if (bytes <= 0 || !letter) return SDLK_UNKNOWN;
    if (!spelling[bytes]) return is_character(letter) ? utf8proc_tolower(letter) : SDLK_UNKNOWN;
    if (letter > SDLK_DELETE) return SDLK_UNKNOWN; // SDL would read its first letter alone
    return SDL_strcasecmp(spelling, "Esc") == 0 ? SDLK_ESCAPE
                                                : keypad_name(SDL_GetKeyFromName(spelling), true);
}

phrase keyboard_label(const keyboard *board, SDL_Keycode name) {
    static const char *const ARROWS[] = {"→", "←", "↓", "↑"};
    if (name >= SDLK_RIGHT && name <= SDLK_UP) return phrase_of("%s", ARROWS[name - SDLK_RIGHT]);
    SDL_Scancode place = place_of(board, name);
    if (!place) return key_spelling(name);
    const keyboard_key *key = &board->keys[place];
    return key->name == name ? key_spelling(key->cap) : phrase_of("Shift+%c", us_key(place));
}
