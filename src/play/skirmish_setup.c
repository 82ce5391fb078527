// Seats the computer players, and answers for the fog.
#include "play/skirmish_setup.h"

#include <stdlib.h>

match *skirmish_from_plan(const scenario *plan, match_host host) {
    const skirmish_plan *terms = &plan->skirmish;
    skirmish_def def = terms->def;
    def.map_size = plan->map.size;
    def.screens = (wall_screens){terms->low_walls, plan->map.wall_count, .may_change = plan->doors.count > 0};
    for (uint32_t i = 0; i < plan->event_count; i++)
        def.screens.may_change |= plan->script[i].command.verb == MUSTER_DO_ADD_WALL;
    for (uint32_t i = 0; i < def.recruit_count; i++)
        def.recruits[i].name = plan->type_names.names[def.recruits[i].type.serial - 1];
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        if (!terms->has_computer[side]) continue;
        def.sides[side].computer =
            opponent_create(terms->strengths[side], terms->seed * SKIRMISH_SIDES + side);
        if (def.sides[side].computer) continue;
        if (def.sides[0].computer) def.sides[0].computer->destroy(def.sides[0].computer);
        return NULL;
    }
    return skirmish_create(&def, host);
}

const skirmish *session_skirmish(const session *play) {
    return skirmish_of(session_match(play));
}

const vision *session_fog(const session *play) {
    const skirmish *game = session_skirmish(play);
    if (!game || session_match(play)->verdict.is_over || session_is_replaying(play) ||
        skirmish_terms(game)->sides[0].computer)
        return NULL;
    return skirmish_vision(game, 0);
}

bool session_keeps_secret(const session *play, muster_unit_id unit) {
    muster_unit_info info;
    return session_fog(play) && muster_unit_read(session_world(play), unit, &info) == MUSTER_OK &&
           info.team != session_scenario(play)->skirmish.def.sides[0].team;
}

point_info session_known_point(const session *play, uint32_t point) {
    point_info known = skirmish_point(session_skirmish(play), point);
    const vision *sight = session_fog(play);
    if (!sight || known.present[0] > 0 || vision_sees(sight, known.at)) return known;
    return (point_info){known.at, known.radius, known.owner, known.owner,
                        .progress = known.owner != SKIRMISH_NOBODY ? 1 : 0};
}

bool point_is_disputed(const point_info *point) {
    return (point->present[0] > 0 && point->present[1] > 0) ||
           (point->owner != SKIRMISH_NOBODY && point->present[1 - point->owner] > 0);
}
