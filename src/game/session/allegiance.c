// Tells the player's units from the others.
#include "game/session/allegiance.h"

#include "play/goals.h"
#include "play/opening.h"
#include "rules/sandbox/sandbox.h"

int commanded_team(const session *play) {
    if (!battle_is_armed(session_battle(play)) || session_scenario(play)->goals.player.given)
        return EVERY_TEAM;
    if (match_is_sandbox(session_match(play))) {
        uint32_t team = sandbox_commanded(session_match(play));
        return session_is_in_opening(play) ? EVERY_TEAM : team == SANDBOX_NOBODY ? NO_TEAM : (int)team;
    }
    if (session_match(play)) return 0;
    uint32_t count = 0;
    const team_tally *teams = battle_teams(session_battle(play), &count);
    return count > 0 ? (int)teams[0].team : EVERY_TEAM;
}

bool takes_orders(const session *play, muster_unit_id unit) {
    muster_unit_info info;
    if (muster_unit_read(session_world(play), unit, &info) != MUSTER_OK) return false;
    const match *game = session_match(play);
    if (game && game->kind->takes_orders && !game->kind->takes_orders(game, &info)) return false;
    int team = commanded_team(play);
    return (team == EVERY_TEAM || team == (int)info.team) &&
           (!goals_are_open(play) || goals_may_command(play, info.tag));
}
