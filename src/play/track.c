// Adding to a track, overruling its tuning, and renumbering what it refers to.
#include "play/track.h"

#include "files/text/grow.h"
#include "play/what_if.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t NEVER_MADE = UINT32_MAX;

bool command_is_tuning(const muster_command *command) {
    return command->verb == MUSTER_DO_SET || command->verb == MUSTER_DO_SET_FOR_TYPE ||
           command->verb == MUSTER_DO_CHANGE_TYPE;
}

bool track_reserve(track *list) {
    track_entry *entries =
        grow_array(list->entries, &list->capacity, (size_t)list->count + 1, sizeof *entries);
    if (entries) list->entries = entries;
    return entries != NULL;
}

static bool copy_ranges(unit_choice *copy, const unit_choice *choice) {
    if (choice->range_count == 0) return true;
    copy->ranges = copy_array(choice->ranges, choice->range_count, sizeof *choice->ranges);
    copy->range_count = choice->range_count;
    return copy->ranges != NULL;
}

static bool copy_entry(track_entry *copy, const track_entry *entry) {
    const scenario_event *event = &entry->event;
    *copy = *entry;
    copy->is_own = false;
    bool whole = script_event_from(&copy->event, &event->command, &(new_type){event->name, event->traits});
    copy->event.tick = event->tick;
    copy->event.door = event->door;
    copy->event.type_keys = event->type_keys;
    return whole && copy_ranges(&copy->event.members, &event->members) &&
           copy_ranges(&copy->event.targets, &event->targets);
}

bool track_copy(track *copy, const track *list) {
    *copy = (track){0};
    bool whole = true;
    for (uint32_t i = 0; whole && i < list->count; i++)
        whole = track_reserve(copy) && copy_entry(&copy->entries[copy->count++], &list->entries[i]);
    return whole;
}

void track_drop_rest(track *list) {
    while (list->count > list->next) script_event_free(&list->entries[--list->count].event);
}

void track_remove(track *list, uint32_t index) {
    track_entry *entry = &list->entries[index];
    script_event_free(&entry->event);
    memmove(entry, entry + 1, (--list->count - index) * sizeof *entry);
}

bool track_overrule(scenario_event *later, const scenario_event *tuning) {
    const muster_command *change = &tuning->command;
    if (change->verb == MUSTER_DO_SET && change->setting == muster_setting_find("mode"))
        later->command.mode = MUSTER_MODE_DEFAULT;
    if (later->command.verb != change->verb) return true;
    if (change->verb != MUSTER_DO_SET && later->command.block.type.serial != change->block.type.serial)
        return true;
    if (change->verb != MUSTER_DO_CHANGE_TYPE) return later->command.setting != change->setting;
    later->type_keys &= ~tuning->type_keys;
    return later->type_keys != 0;
}

static void overrule_rest(track *list, const scenario_event *tuning) {
    uint32_t kept = list->next;
    for (uint32_t i = list->next; i < list->count; i++) {
        if (track_overrule(&list->entries[i].event, tuning))
            list->entries[kept++] = list->entries[i];
        else
            script_event_free(&list->entries[i].event);
    }
    list->count = kept;
}

void track_insert(track *list, track_entry entry) {
    if (command_is_tuning(&entry.event.command))
        overrule_rest(list, &entry.event);
    else
        track_drop_rest(list);
    track_entry *place = &list->entries[list->next];
    memmove(place + 1, place, (list->count - list->next) * sizeof *place);
    *place = entry;
    list->count++;
    list->next++;
}

typedef struct id_gap {
    uint32_t first, count;
} id_gap;

static uint32_t past_gap(uint32_t serial, id_gap gap, uint32_t if_inside) {
    if (serial < gap.first || serial == NEVER_MADE) return serial;
    return serial - gap.first < gap.count ? if_inside : serial - gap.count;
}

static void renumber(uint32_t *serial, id_gap gap) {
    *serial = past_gap(*serial, gap, NEVER_MADE);
}

// A range that lay in the gap is left with its end before its start.
static void renumber_ranges(unit_choice *choice, id_gap gap) {
    for (uint32_t i = 0; i < choice->range_count; i++) {
        unit_range *range = &choice->ranges[i];
        *range =
            (unit_range){past_gap(range->first, gap, gap.first), past_gap(range->last, gap, gap.first - 1)};
    }
}

void track_close_gap(track *list, muster_verb maker, uint32_t first, uint32_t count) {
    id_gap gap = {first, count};
    for (uint32_t i = list->next; i < list->count; i++) {
        scenario_event *event = &list->entries[i].event;
        muster_command *command = &event->command;
        if (maker == MUSTER_DO_SPAWN) {
            renumber_ranges(&event->members, gap);
            renumber_ranges(&event->targets, gap);
            renumber(&command->with.serial, gap);
        } else if (maker == MUSTER_DO_DEFINE_TYPE) {
            renumber(&command->block.type.serial, gap);
        } else {
            renumber(&command->wall.serial, gap);
            muster_wall_id *stops = (muster_wall_id *)command->walls; // the event's own
            for (uint32_t stop = 0; stop < command->wall_count; stop++) renumber(&stops[stop].serial, gap);
        }
    }
}

uint32_t track_count_before(const track *list, uint32_t tick) {
    uint32_t count = list->next;
    while (count > list->first && list->entries[count - 1].event.tick >= tick) count--;
    return count;
}

void track_free(track *list) {
    list->next = 0;
    track_drop_rest(list);
    free(list->entries);
    *list = (track){0};
}
