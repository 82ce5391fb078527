// Noting the player's commands on a session's track, and giving them again.
#include "play/what_if.h"

#include "play/opening.h"
#include "play/session_state.h"

// The highest id so far of what this verb adds.
static uint32_t last_made(const session *play, muster_verb verb) {
    switch (verb) {
    case MUSTER_DO_SPAWN: return play->clock.units_created;
    case MUSTER_DO_DEFINE_TYPE: return session_type_count(play) - 1;
    case MUSTER_DO_ADD_WALL: return play->plan->map.wall_count + play->clock.walls_added;
    default: return 0;
    }
}

// ---- Noting -------------------------------------------------------------------------------------------

static bool is_by_hand(const session *play) {
    return !play->is_scripted && !play->is_automatic;
}

// A change that alters nothing says that the whole type is to stay as it is.
static uint32_t changed_keys(const session *play, const muster_command *change) {
    muster_type_def before;
    uint32_t keys = 0;
    if (muster_type_read(play->world, change->block.type, &before) != MUSTER_OK) return 0;
    for (int key = 0; key < TYPE_KEY_COUNT; key++)
        keys |= (uint32_t)(type_key_get(&before, key) != type_key_get(&change->type, key)) << key;
    return keys ? keys : (1U << TYPE_KEY_COUNT) - 1;
}

bool what_if_prepare(session *play, const muster_command *command, const new_type *type, track_entry *entry,
                     problem *error) {
    *entry = (track_entry){.event.command.verb = command->verb};
    if (!is_by_hand(play)) return true;
    timeline_reopen(play);
    if (!play->record.is_on) return true;
    if (!track_reserve(&play->track) || !script_event_from(&entry->event, command, type)) {
        script_event_free(&entry->event);
        play->counts_as_order = false;
        return FAIL_NO_MEMORY(error);
    }
    entry->event.tick = muster_tick(play->world);
    if (command->verb == MUSTER_DO_CHANGE_TYPE) entry->event.type_keys = changed_keys(play, command);
    entry->made = last_made(play, command->verb);
    return true;
}

bool what_if_settle(session *play, track_entry *entry, bool was_applied) {
    bool is_new = was_applied && is_by_hand(play);
    if (is_new) play->watch.is_on = false;
    if (is_new && !command_is_tuning(&entry->event.command)) session_take_over(play);
    if (is_new && play->record.is_on) {
        entry->made = last_made(play, entry->event.command.verb) - entry->made;
        entry->is_own = true;
        track_insert(&play->track, *entry);
    } else {
        script_event_free(&entry->event);
    }
    return was_applied;
}

// ---- Playing ------------------------------------------------------------------------------------------

static bool has_lost_its_target(const session *play, const scenario_event *event,
                                const muster_command *command) {
    if (command->verb == MUSTER_DO_FOLLOW || command->verb == MUSTER_DO_JOIN)
        return command->with.serial && !muster_unit_exists(play->world, command->with);
    return event->targets.range_count && command->target_count == 0;
}

static bool give_again(session *play, track_entry *entry, problem *why) {
    const scenario_event *event = &entry->event;
    if (entry->is_void) return FAIL(why, "it was refused in an earlier try");
    if (event->door)
        return session_door_set(play, event->door - 1, event->command.verb == MUSTER_DO_ADD_WALL, why);
    muster_command command;
    if (!script_with_units(play, event, &command)) return FAIL_NO_MEMORY(why);
    if (event->members.range_count && command.unit_count == 0) return FAIL(why, "its units are not there");
    if (has_lost_its_target(play, event, &command)) return FAIL(why, "its target is not there");
    if (command.verb == MUSTER_DO_CHANGE_TYPE) script_change_keys(play, event, &command);
    if (!event->name) return session_apply(play, &command, NULL, why);
    return goals_admit(play, &command, why) &&
           session_define_named(play, &command, &(new_type){event->name, event->traits}, NULL, why);
}

static void play_next(session *play) {
    track_entry *entry = &play->track.entries[play->track.next++];
    muster_verb verb = entry->event.command.verb;
    uint32_t before = last_made(play, verb);
    problem why;
    entry->fate = FATE_GIVEN;
    play->is_automatic = true;
    if (!give_again(play, entry, &why)) {
        entry->fate = FATE_SKIPPED;
        problem_list_add(&play->warnings, "Your %s at %.1f s is skipped: %s",
                         script_verb_name(verb, entry->event.command.purpose),
                         (double)entry->event.tick / MUSTER_TICKS_PER_SECOND, why.text);
    }
    play->is_automatic = false;
    play->track.has_played |= !command_is_tuning(&entry->event.command);
    uint32_t made = last_made(play, verb) - before;
    if (made >= entry->made) return;
    track_close_gap(&play->track, verb, before + made + 1, entry->made - made);
    entry->made = made;
    entry->is_void = made == 0;
}

static const muster_command *next_due(const session *play) {
    const track *list = &play->track;
    bool is_due =
        list->next < list->count && list->entries[list->next].event.tick <= muster_tick(play->world);
    return is_due ? &list->entries[list->next].event.command : NULL;
}

void what_if_play_due(session *play) {
    while (next_due(play)) play_next(play);
}

// A bare map's squad is a command of tick 0. It has to be there before the first step, and to outlast a new
// order on that tick.
void what_if_set_up(session *play) {
    for (const muster_command *due; (due = next_due(play));) {
        bool adds = due->verb == MUSTER_DO_SPAWN || due->verb == MUSTER_DO_DEFINE_TYPE;
        if (!command_is_tuning(due) && (!adds || session_is_in_opening(play))) return;
        play_next(play);
    }
}

bool what_if_repeat(session *play, const session *other, problem *error) {
    if (other->plan != play->plan) return FAIL(error, "the run to repeat is of another scenario");
    if (!session_can_be_repeated(other)) return FAIL(error, "the start of that run is not recorded");
    for (uint32_t i = 0, group; i < session_group_count(other); i++)
        if (!session_group_add(play, session_group_name(other, i), &group, error)) return false;
    play->script_end = other->script_end;
    return track_copy(&play->track, &other->track) || FAIL_NO_MEMORY(error);
}

// False if later tuning by hand has replaced all of it.
static bool keep_what_stands(const track *list, uint32_t index, scenario_event *tuning) {
    for (uint32_t i = index + 1; i < list->count; i++) {
        const track_entry *later = &list->entries[i];
        if (later->is_own && command_is_tuning(&later->event.command) &&
            !track_overrule(tuning, &later->event))
            return false;
    }
    return true;
}

void session_adopt_tuning(session *play, const session *other) {
    const track *list = &other->track;
    for (uint32_t i = 0; i < list->count; i++) {
        scenario_event event = list->entries[i].event;
        if (!list->entries[i].is_own || !command_is_tuning(&event.command) ||
            !keep_what_stands(list, i, &event))
            continue;
        muster_command command = event.command;
        if (command.verb == MUSTER_DO_CHANGE_TYPE) script_change_keys(play, &event, &command);
        problem ignored; // it is still on the track, at its own tick
        (void)session_apply(play, &command, NULL, &ignored);
    }
}

bool what_if_amend(const session *play, scenario_event *event) {
    for (uint32_t i = 0; i < play->track.next; i++) {
        const scenario_event *tuning = &play->track.entries[i].event;
        if (command_is_tuning(&tuning->command) && !track_overrule(event, tuning)) return false;
    }
    return true;
}

// ---- Readings -----------------------------------------------------------------------------------------

uint32_t what_if_position(const session *play) {
    return play->past.is_past ? track_count_before(&play->track, muster_tick(play->world)) : play->track.next;
}

track_counts session_track_counts(const session *play) {
    track_counts counts = {.to_come = session_track_ticks(play, NULL, 0)};
    for (uint32_t i = 0, reached = what_if_position(play); i < reached; i++) {
        const track_entry *entry = &play->track.entries[i];
        if (command_is_tuning(&entry->event.command)) continue;
        counts.given += entry->fate != FATE_SKIPPED;
        counts.skipped += entry->fate == FATE_SKIPPED;
    }
    return counts;
}

uint32_t session_track_ticks(const session *play, uint32_t *ticks, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t i = what_if_position(play); i < play->track.count; i++) {
        const scenario_event *event = &play->track.entries[i].event;
        if (command_is_tuning(&event->command)) continue;
        if (count < capacity) ticks[count] = event->tick;
        count++;
    }
    return count;
}

const muster_command *session_track_command(const session *play, uint32_t index) {
    return index < play->track.count ? &play->track.entries[index].event.command : NULL;
}

bool session_can_be_repeated(const session *play) {
    return play->record.is_on && !play->track.lacks_start;
}

static bool was_tuned(const session *play) {
    const int mode = muster_setting_find("mode");
    for (uint32_t i = 0, reached = what_if_position(play); i < reached; i++) {
        const track_entry *entry = &play->track.entries[i];
        const muster_command *command = &entry->event.command;
        bool picks_mode = command->verb == MUSTER_DO_SET && command->setting == mode;
        if (entry->fate == FATE_GIVEN && command_is_tuning(command) && !picks_mode) return true;
    }
    return false;
}

practice_cause session_practice(const session *play) {
    if (play->plan->replay.given) return PRACTICE_REPLAY;
    if (play->plays_solution) return PRACTICE_SOLUTION;
    if (play->was_rewound) return PRACTICE_REWOUND;
    if (play->track.has_played || session_track_ticks(play, NULL, 0)) return PRACTICE_TRACK;
    return was_tuned(play) ? PRACTICE_TUNED : PRACTICE_NONE;
}
