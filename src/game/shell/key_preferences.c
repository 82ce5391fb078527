// Keeps the keys that the player has changed in the user's store, by the names of their actions.
#include "game/shell/preferences.h"

static phrase entry_name(action_id id) {
    return phrase_of("key_%s", ACTIONS[id].name);
}

// False if the action has no entry that can be used.
static bool load_key(app *game, action_id id, problem_list *messages) {
    keymap *keys = &game->input.keys;
    phrase entry = entry_name(id);
    const char *spelling = user_store_text(game->store, entry.text, NULL);
    if (!user_store_has_text(game->store, entry.text)) return false;
    key_chord chord = {0};
    bool is_key = spelling && chord_read(spelling, &chord) && chord_suits(chord, id);
    action_id rival = is_key ? keymap_rival(keys, id, chord, ACTION_NONE) : ACTION_NONE;
    if (!spelling)
        problem_list_add(messages, "preferences.json: %s is passed over: it is not text in quotes.",
                         entry.text);
    else if (!is_key)
        problem_list_add(messages,
                         "preferences.json: %s is passed over: \"%.40s\" is not a key that it can have.",
                         entry.text, spelling);
    else if (rival)
        problem_list_add(messages, "preferences.json: %s is passed over: %s has that key.", entry.text,
                         entry_name(rival).text);
    else
        keymap_bind(keys, id, chord);
    return is_key && !rival;
}

// The player's keys come first, so that a new action's usual key takes none of them.
void preferences_load_keys(app *game, problem_list *messages) {
    keymap *keys = &game->input.keys;
    bool is_loaded[ACTION_COUNT];
    for (action_id id = 0; id < ACTION_COUNT; id++) keymap_bind(keys, id, (key_chord){0});
    for (action_id id = 0; id < ACTION_COUNT; id++)
        is_loaded[id] = ACTIONS[id].name && load_key(game, id, messages);
    for (action_id id = 0; id < ACTION_COUNT; id++) {
        if (is_loaded[id]) continue;
        action_id rival = keymap_rival(keys, id, chord_usual(id), ACTION_NONE);
        if (rival)
            problem_list_add(messages,
                             "“%s” has no key, since “%s” is on %s. The menu's Keys screen can give it one.",
                             action_title(id).text, action_title(rival).text, keymap_key(keys, rival));
        else
            keymap_bind(keys, id, chord_usual(id));
    }
}

void preferences_keep_keys(app *game) {
    const keymap *keys = &game->input.keys;
    game->binder.has_changed = false;
    if (!game->store) return;
    bool has_memory = true;
    for (action_id id = 0; id < ACTION_COUNT && has_memory; id++) {
        phrase spelling = chord_spelling(keys->bound[id]);
        bool is_usual = chords_match(keys->bound[id], chord_usual(id));
        if (ACTIONS[id].name)
            has_memory =
                user_store_set_text(game->store, entry_name(id).text, is_usual ? NULL : spelling.text);
    }
    problem error;
    if (feedback_check_memory(&game->feedback, has_memory) && !user_store_save(game->store, &error))
        game->binder.outcome = phrase_of("The keys are not kept: %s", error.text);
}
