// Binds chords to actions, so that no press asks for two.
#include "game/input/keymap.h"

#include <string.h>

#define ANY_DIGIT "digit"
#define CONTROL "Ctrl+"
#define SHIFT "Shift+"

// ---- Chords -------------------------------------------------------------------------------------------

static bool skip_prefix(const char **text, const char *prefix) {
    bool is_there = SDL_strncasecmp(*text, prefix, strlen(prefix)) == 0;
    if (is_there) *text += strlen(prefix);
    return is_there;
}

bool chord_read(const char *spelling, key_chord *chord) {
    *chord = (key_chord){0};
    if (!spelling[0]) return true;
    chord->has_control = skip_prefix(&spelling, CONTROL);
    chord->has_shift = skip_prefix(&spelling, SHIFT);
    chord->name = strcmp(spelling, ANY_DIGIT) == 0 ? KEY_ANY_DIGIT : key_spelt(spelling);
    return chord->name != SDLK_UNKNOWN;
}

static phrase with_modifiers(key_chord chord, const char *control, phrase key) {
    return phrase_of("%s%s%s", chord.has_control ? control : "", chord.has_shift ? SHIFT : "",
                     chord.name == KEY_ANY_DIGIT ? ANY_DIGIT : key.text);
}

phrase chord_spelling(key_chord chord) {
    return with_modifiers(chord, CONTROL, key_spelling(greater_int(chord.name, 0)));
}

key_chord chord_pressed(const SDL_Keysym *key) {
    return (key_chord){key->sym, (key->mod & KMOD_CTRL) != 0, (key->mod & KMOD_SHIFT) != 0};
}

static key_chord chord_of(const char *spelling) {
    key_chord chord = {0};
    return spelling && chord_read(spelling, &chord) ? chord : (key_chord){0};
}

key_chord chord_usual(action_id id) {
    return chord_of(ACTIONS[id].usual_key);
}

bool chords_match(key_chord a, key_chord b) {
    return a.name == b.name && a.has_control == b.has_control && a.has_shift == b.has_shift;
}

bool chord_suits(key_chord chord, action_id id) {
    SDL_Keycode name = chord.name;
    if ((name >= SDLK_LCTRL && name <= SDLK_RGUI) || name == SDLK_MODE || name == SDLK_CAPSLOCK ||
        name == SDLK_NUMLOCKCLEAR)
        return false;
    if (name > 0 && !key_spelling(name).text[0]) return false; // it could not be kept
    return !name || (name == KEY_ANY_DIGIT) == (chord_usual(id).name == KEY_ANY_DIGIT);
}

static key_chord on_any_digit(key_chord chord) {
    if (key_is_digit(chord.name)) chord.name = KEY_ANY_DIGIT;
    return chord;
}

static bool chords_overlap(key_chord a, key_chord b) {
    return a.name &&
           (chords_match(a, b) || chords_match(on_any_digit(a), b) || chords_match(a, on_any_digit(b)));
}

// ---- Binding ------------------------------------------------------------------------------------------

phrase keymap_label(const keymap *keys, key_chord chord) {
    return with_modifiers(chord, keys->needs_alt && keys->needs_alt(chord) ? "Alt+" : CONTROL,
                          keyboard_label(&keys->board, greater_int(chord.name, 0)));
}

static void set_chord(keymap *keys, action_id id, key_chord chord) {
    keys->bound[id] = chord;
    SDL_utf8strlcpy(keys->labels[id], keymap_label(keys, chord).text, KEY_NAME_CAPACITY);
}

void keymap_init(keymap *keys) {
    keys->needs_alt = NULL;
    keyboard_learn(&keys->board, NULL);
    keymap_reset(keys);
}

void keymap_reset(keymap *keys) {
    for (action_id id = 0; id < ACTION_COUNT; id++) set_chord(keys, id, chord_usual(id));
}

void keymap_learn_layout(keymap *keys, SDL_Keycode (*typed)(SDL_Scancode place)) {
    keyboard_learn(&keys->board, typed);
    for (action_id id = 0; id < ACTION_COUNT; id++) set_chord(keys, id, keys->bound[id]);
}

static bool is_in_set(action_id id, key_set set) {
    return set == KEYS_OF_GAME ? id < EDIT_FIRST : id >= EDIT_FIRST || ACTIONS[id].traits & KEY_IN_EDITOR;
}

static bool share_a_set(action_id a, action_id b) {
    return (is_in_set(a, KEYS_OF_GAME) && is_in_set(b, KEYS_OF_GAME)) ||
           (is_in_set(a, KEYS_OF_EDITOR) && is_in_set(b, KEYS_OF_EDITOR));
}

action_id keymap_rival(const keymap *keys, action_id id, key_chord chord, action_id after) {
    for (action_id other = after + 1; other < ACTION_COUNT; other++)
        if (other != id && share_a_set(id, other) && chords_overlap(chord, keys->bound[other])) return other;
    return ACTION_NONE;
}

void keymap_bind(keymap *keys, action_id id, key_chord chord) {
    for (action_id rival = ACTION_NONE; (rival = keymap_rival(keys, id, chord, rival));)
        set_chord(keys, rival, (key_chord){0});
    set_chord(keys, id, chord);
}

// ---- Looking up ---------------------------------------------------------------------------------------

// An action's second key goes with its usual one, and gives way to any binding.
static action_id bound_to(const keymap *keys, key_set set, key_chord chord) {
    action_id by_other_key = ACTION_NONE;
    for (action_id id = 0; id < ACTION_COUNT; id++) {
        if (!is_in_set(id, set)) continue;
        if (chords_overlap(chord, keys->bound[id])) return id;
        if (chords_overlap(chord, chord_of(ACTIONS[id].other_key)) &&
            chords_match(keys->bound[id], chord_usual(id)))
            by_other_key = id;
    }
    return by_other_key;
}

action_request keymap_find(const keymap *keys, key_set set, const SDL_Keysym *key) {
    if (key->mod & KMOD_ALT) return (action_request){0}; // Alt+Tab is the desktop's, and AltGr types
    key_chord chord = chord_pressed(key);
    action_id id = bound_to(keys, set, chord);
    // Where Shift makes no other action of a key, it is left for the action to read.
    chord.has_shift = false;
    if (!id) id = bound_to(keys, set, chord);
    return (action_request){id, keys->bound[id].name == KEY_ANY_DIGIT ? chord.name - SDLK_0 : 0};
}

phrase keymap_key_for(const keymap *keys, action_request request) {
    key_chord chord = keys->bound[request.action];
    if (chord.name == KEY_ANY_DIGIT) chord.name = SDLK_0 + request.argument;
    return keymap_label(keys, chord);
}
