// Sets the times for which a chaser cruises, trusts its way and rests from searching.
#include "sim/contact/pacing.h"

#define TRUSTED_SHARE 0.25f         // of a long way round, that it walks before it feels all of it again
#define FREE_SHARE 0.8f             // of its speed
#define REAR_RADII (2 * NEAR_RADII) // from reach

// A longer rest near the front would keep those at the flanks from following each other round.
enum { REST_TICKS = 3 * SLOW_TICKS, CRUISE_TICKS = 7 * SLOW_TICKS, LONGEST_TRUST = 8 * SLOW_TICKS };

static bool is_in_the_rear(const Units *units, uint32_t unit) {
    return units->chases.at[unit].clearance > REAR_RADII * units->radius.at[unit];
}

static uint32_t trusted_ticks(const Units *units, uint32_t unit, const FeltWay *way) {
    if (way->feeling != FEELING_SPOT || !way->side ||
        way->length <= 2 * STRETCH_RADII * units->radius.at[unit])
        return 0;
    return (uint32_t)lesser(TRUSTED_SHARE * way->length / (units->top_speed.at[unit] * TICK_SECONDS),
                            LONGEST_TRUST);
}

void pacing_note_way(const Units *units, uint32_t unit, const FeltWay *way) {
    if (!pacing_applies(units)) return;
    Chase *chase = &units->chases.at[unit];
    uint32_t now = units->now.tick;
    bool goes_straight = way->feeling == FEELING_SHUT || (way->feeling == FEELING_OPEN && !way->side);
    // Nothing stops a ghost, so it would never be held up.
    chase->cruises_until = goes_straight && !units_type(units, unit)->def.ghost ? now + CRUISE_TICKS : 0;
    chase->way_left = way->length;
    if (way->feeling != FEELING_ON) chase->trusts_until = now + trusted_ticks(units, unit, way);
    if (way->searched_in_vain) chase->rests_until = now + (is_in_the_rear(units, unit) ? 2 : 1) * REST_TICKS;
}

bool pacing_cruises(const Units *units, uint32_t unit) {
    const Chase *chase = &units->chases.at[unit];
    return units->now.tick < chase->cruises_until && is_in_the_rear(units, unit) &&
           units->state.at[unit] == MUSTER_MOVING && units->journey.at[unit].chase == CHASE_CLOSING &&
           dot(units->velocity.at[unit], direction(units->position.at[unit], chase->mark)) >
               FREE_SHARE * units->top_speed.at[unit];
}

float pacing_way_left(const Units *units, uint32_t unit) {
    const PathCursor *path = &units->path.at[unit];
    return units->chases.at[unit].way_left -
           dot(sub(units->position.at[unit], path->from), direction(path->from, path->aim));
}
