// Spells a key press, and finds the action that is bound to that spelling.
#include "game/input/keymap.h"

#include <stdio.h>
#include <string.h>

#define ANY_DIGIT "digit"

enum { DIGITS = 10 };

void keymap_reset(keymap *keys) {
    for (action_id id = 0; id < ACTION_COUNT; id++)
        (void)snprintf(keys->bound[id], KEY_NAME_CAPACITY, "%s",
                       ACTIONS[id].usual_key ? ACTIONS[id].usual_key : "");
}

static const char *key_name(SDL_Keycode key) {
    switch (key) {
    case SDLK_ESCAPE: return "Esc";
    case SDLK_EQUALS:
    case SDLK_KP_PLUS: return "+";
    case SDLK_KP_MINUS: return "-";
    case SDLK_KP_PERIOD: return ".";
    case SDLK_KP_ENTER: return "Return";
    default: return SDL_GetKeyName(key);
    }
}

static bool is_in_set(action_id id, key_set set) {
    return set == KEYS_OF_GAME ? id < EDIT_FIRST : id >= EDIT_FIRST || ACTIONS[id].traits & KEY_IN_EDITOR;
}

static action_id bound_to(const keymap *keys, key_set set, const char *spelling) {
    for (action_id id = 0; id < ACTION_COUNT && spelling[0]; id++) {
        const char *other = ACTIONS[id].other_key;
        if (is_in_set(id, set) &&
            (strcmp(keys->bound[id], spelling) == 0 || (other && strcmp(other, spelling) == 0)))
            return id;
    }
    return ACTION_NONE;
}

// Where Shift makes no other action of a key, it is left for the action to read.
static action_id find_named(const keymap *keys, key_set set, Uint16 modifiers, const char *name) {
    const char *control = modifiers & (KMOD_CTRL | KMOD_GUI) ? "Ctrl+" : "";
    action_id shifted = modifiers & KMOD_SHIFT
                            ? bound_to(keys, set, phrase_of("%sShift+%s", control, name).text)
                            : ACTION_NONE;
    return shifted ? shifted : bound_to(keys, set, phrase_of("%s%s", control, name).text);
}

action_request keymap_find(const keymap *keys, key_set set, const SDL_Keysym *key) {
    if (key->mod & KMOD_LALT) return (action_request){0}; // Alt+Tab is the desktop's
    action_id named = find_named(keys, set, key->mod, key_name(key->sym));
    // Digits go by position, since some layouts need Shift to type them.
    if (named || key->scancode < SDL_SCANCODE_1 || key->scancode > SDL_SCANCODE_0)
        return (action_request){named, 0};
    return (action_request){find_named(keys, set, key->mod, ANY_DIGIT),
                            (int)(key->scancode - SDL_SCANCODE_1 + 1) % DIGITS};
}

phrase keymap_key_for(const keymap *keys, action_request request) {
    const char *key = keymap_key(keys, request.action);
    const char *digit = strstr(key, ANY_DIGIT);
    return digit ? phrase_of("%.*s%d", (int)(digit - key), key, request.argument) : phrase_of("%s", key);
}
