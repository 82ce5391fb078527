// A formation that is sent a short way, or to the same click again, goes as it stands: it keeps its facing,
// and its members keep their slots. On any move it keeps its pace.
#include "sim/base/angle.h"
#include "sim/formation/site.h"
#include "sim/formation/track.h"

#define SHORT_SPACINGS 4.0f
#define SAME_HEADING 0.9999f // cosine

static bool has_stance(const Formation *formation, const muster_stance *stance) {
    return formation->spacing == stance->spacing && !formation->companies == !stance->companies &&
           (!stance->width || stance->width == formation->width);
}

Habit formations_habit(const Formations *formations, const muster_command *command, const Indices *members) {
    const Units *units = formations->orders->units;
    if (!members->count) return (Habit){0};
    uint32_t order = units->journey.at[members->at[0]].order;
    const Formation *formation = formations_of_order(formations, order);
    if (!formation || formation->state == MUSTER_FORMATION_FAILED ||
        (command->queue && formation->state != MUSTER_FORMATION_ARRIVED))
        return (Habit){0};
    for (uint32_t i = 0; i < members->count; i++)
        if (units->journey.at[members->at[i]].order != order) return (Habit){0};
    uint32_t layout = command->stance.layout.serial ? command->stance.layout.serial : MUSTER_LAYOUT_BOX;
    Habit habit = formation->site.former; // one that is not yet in force hands on its own
    if (formation_is_running(formation))
        habit = (Habit){.is_known = true,
                        .has_slots = formation->state == MUSTER_FORMATION_MOVING_FORMED ||
                                     formation->state == MUSTER_FORMATION_ARRIVED,
                        .had_finished = formation->finished,
                        .members = formation->placed,
                        .to = formation_order(formations, formation)->to,
                        .end = formation->end.at,
                        .end_heading = formation->end.heading,
                        .heading = formation->pose.heading,
                        .width = formation->width,
                        .speed = formation->finished ? 0 : formation->speed,
                        .pattern = formation->pattern};
    habit.has_slots &= habit.members == members->count && habit.pattern.layout == layout &&
                       has_stance(formation, &command->stance);
    for (uint32_t i = 0; habit.has_slots && formation_is_running(formation) && i < members->count; i++) {
        uint32_t unit = members->at[i];
        habit.has_slots = unit < formations->posts.count && formation_has_slot(formations, unit);
    }
    return habit;
}

void formations_take_habit(Formations *formations, uint32_t order, const Habit *habit,
                           const Indices *members) {
    Formation *formation = &formations->list.at[order];
    formation->site.former = *habit;
    if (!habit->has_slots) return;
    // The room is reserved.
    (void)array_resize(formations->orders->memory, &formations->draft.former_slots, formations->posts.count,
                       0);
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t slot = formations->posts.at[members->at[i]].slot;
        if (slot != NONE) formations->draft.former_slots.at[members->at[i]] = slot;
    }
}

bool habit_is_short(const Formation *formation, float way) {
    return way <= greater(SHORT_SPACINGS * formation->pattern.spacing,
                          distance(formation->footprint.low, formation->footprint.high) / 2);
}

void habit_note_route(Formations *formations, Formation *formation) {
    Site *site = &formation->site;
    const Stops *route = &formations->draft.taut;
    float way = 0;
    for (uint32_t i = 1; i < route->count; i++) way += distance(route->at[i - 1].at, route->at[i].at);
    bool is_move = site->former.is_known && formation_order(formations, formation)->verb == MUSTER_DO_MOVE;
    site->is_same_click =
        is_move && distance(formation_order(formations, formation)->to, site->former.to) <= formation->radius;
    site->keeps_facing = site->is_same_click || (is_move && habit_is_short(formation, way));
    site->facing = site->is_same_click ? site->former.end_heading : site->former.heading;
    Vec facing = formation->has_facing ? angle_to_direction(formation->facing) : site->facing;
    site->former.has_slots &= site->keeps_facing && dot(facing, site->former.heading) > SAME_HEADING;
    if (site->former.has_slots) formation->width = site->former.width;
}

uint32_t habit_slot_of(const Formations *formations, const Formation *formation, uint32_t unit) {
    if (formation_is_running(formation)) return formations->posts.at[unit].slot;
    const Indices *slots = &formations->draft.former_slots;
    return formation->site.former.has_slots && unit < slots->count &&
                   slots->at[unit] < formation->site.former.pattern.count
               ? slots->at[unit]
               : NONE;
}

// One that is on its site already does not march at all, so even members of a scattered one stay put.
void habit_end(Formations *formations, Formation *formation) {
    Site *site = &formation->site;
    if (site->is_same_click && site->former.has_slots && site->former.had_finished &&
        distance(formation->end.at, site->former.end) <= formation->radius &&
        !formation_has_further_orders(formations, formation)) {
        formation->travelled = track_length(formation);
        formation->pose = formation->end;
        formation->finished = true;
    }
    if (site->former.is_known)
        formation->speed =
            site->former.speed *
            greater(dot(site->former.heading, track_pose(formations, formation, 0).heading), 0);
    site->former = (Habit){0};
    site->is_same_click = false;
}
