// Raises the alerts of a skirmish or a defence, and keeps the result of any match.
#include "game/session/match_watch.h"

#include "game/draw/theme.h"
#include "play/skirmish_setup.h"
#include "rules/defence/defence.h"

#include <string.h>

#define FIGHT_RADIUS 600.0F // a wound farther than this from the last is of another fight

enum {
    SECOND = MUSTER_TICKS_PER_SECOND,
    QUIET_TICKS = 15 * SECOND, // before the same thing is told again
    FRESH_TICKS = SECOND,      // of a wound
    LEAST_GAP_TICKS = 5 * SECOND,
};

bool match_is_scored(const session *play) {
    const match *game = session_match(play);
    return game && strcmp(game->kind->name, "sandbox") != 0;
}

bool match_has_player(const session *play) {
    return !session_scenario(play)->skirmish.has_computer[0];
}

static uint32_t player_team(const session *play) {
    return session_scenario(play)->skirmish.def.sides[0].team;
}

bool match_is_won(const session *play) {
    const match_verdict *verdict = &session_match(play)->verdict;
    return verdict->is_over && !verdict->is_draw && verdict->winner == player_team(play);
}

// ---- Alerts ---------------------------------------------------------------------------------------------

void match_watch_begin(run_state *runs) {
    match_state *seen = &runs->level.match;
    const skirmish *game = session_skirmish(runs_play(runs));
    *seen = (match_state){.tick = stage_tick(runs_shown(runs))};
    if (!game) return;
    for (uint32_t i = 0; i < skirmish_terms(game)->point_count; i++)
        seen->owners[i] = skirmish_point(game, i).owner;
    seen->levied = skirmish_side(game, 0).levied;
}

static void alert(run_state *runs, vec place, phrase words) {
    match_state *seen = &runs->level.match;
    seen->has_alert = true;
    seen->alert_place = place;
    seen->alert_tick = seen->tick;
    feedback_offer(runs->feedback, (action_request){ACTION_LOOK_AT_ALERT, 0}, "Look", "%s", words.text);
    feedback_sound(runs->feedback, CUE_ALERT);
    feedback_log(runs->feedback, "alert: %s", words.text);
    ripples_add(&runs->feedback->clicks, place, false, COLOUR_BAD);
}

static bool is_past(const match_state *seen, uint32_t tick, uint32_t ticks) {
    return tick == 0 || seen->tick >= tick + ticks;
}

static void watch_point(run_state *runs, const skirmish *game, uint32_t index) {
    match_state *seen = &runs->level.match;
    point_info point = skirmish_point(game, index);
    const char *name = runs->plan->skirmish.point_names[index];
    uint32_t before = seen->owners[index];
    seen->owners[index] = point.owner;
    if (before == 0 && point.owner != 0) {
        alert(runs, point.at, phrase_of("%s is lost.", name));
    } else if (before != 0 && point.owner == 0) {
        feedback_tell(runs->feedback, NOTICE_NEWS, "%s is yours.", name);
        feedback_sound(runs->feedback, CUE_ARRIVAL);
        feedback_log(runs->feedback, "took %s", name);
    } else if (before != 1 && point.owner == 1) {
        feedback_tell(runs->feedback, NOTICE_NEWS, "The enemy has taken %s.", name);
    } else if (point.owner == 0 && point.present[1] > 0) {
        if (is_past(seen, seen->point_alert_ticks[index], QUIET_TICKS))
            alert(runs, point.at, phrase_of("The enemy is at %s.", name));
        seen->point_alert_ticks[index] = seen->tick;
    }
}

static const char *name_near(const scenario *plan, vec place) {
    const skirmish_def *def = &plan->skirmish.def;
    const char *name = "your camp";
    float least = vec_distance(place, def->sides[0].start);
    for (uint32_t i = 0; i < def->point_count; i++) {
        if (vec_distance(place, def->points[i].at) >= least) continue;
        least = vec_distance(place, def->points[i].at);
        name = plan->skirmish.point_names[i];
    }
    return name;
}

// A wound is news if none that is near came shortly before it, and the unit was not seeking the fight.
static void watch_wounds(run_state *runs) {
    match_state *seen = &runs->level.match;
    const session *play = runs_play(runs);
    muster_bodies bodies = muster_inspect_bodies(session_world(play));
    for (uint32_t row = 0; row < bodies.count; row++) {
        fighter_info fighter;
        if (!bodies.id[row].serial || bodies.team[row] != player_team(play) ||
            !battle_unit_read(session_battle(play), bodies.id[row], &fighter) ||
            is_past(seen, fighter.hurt_tick, FRESH_TICKS))
            continue;
        vec place = bodies.position[row];
        bool is_known = !is_past(seen, seen->fight_tick, QUIET_TICKS);
        if (is_known && vec_distance(place, seen->fight_place) < FIGHT_RADIUS) {
            seen->fight_tick = seen->tick;
        } else if (is_past(seen, seen->alert_tick, is_known ? QUIET_TICKS : LEAST_GAP_TICKS)) {
            seen->fight_place = place;
            seen->fight_tick = seen->tick;
            alert(runs, place,
                  phrase_of("Under attack near %s: your %s.", name_near(runs->plan, place),
                            session_type_name_of(play, bodies.type[row])));
        }
    }
}

// What a jump in time has changed is no news, and nor is how a run began.
static void watch_waves(run_state *runs, const defence *siege, uint32_t tick) {
    match_state *seen = &runs->level.match;
    const defence_def *def = defence_rules(siege);
    defence_standing now = defence_read(siege);
    bool is_news = tick >= seen->tick && tick <= seen->tick + LEAST_GAP_TICKS && seen->tick > 0;
    if (is_news && now.waves_begun > seen->waves_begun) {
        feedback_sound(runs->feedback, CUE_ALERT);
        feedback_log(runs->feedback, "wave %u begins", now.waves_begun);
    }
    if (is_news && now.waves_held > seen->waves_held && now.pause_ticks > 0) {
        uint32_t reward = def->waves[now.waves_held - 1].reward;
        feedback_tell(runs->feedback, NOTICE_NEWS,
                      reward ? "Wave %u is held, for %u gold." : "Wave %u is held.", now.waves_held, reward);
        feedback_sound(runs->feedback, CUE_ARRIVAL);
    }
    if (is_news && now.lives > 0 && now.breach_tick > seen->breach_tick &&
        is_past(seen, seen->breach_tick, QUIET_TICKS))
        alert(runs, def->keep, phrase_of("They are in the keep!"));
    seen->tick = tick;
    seen->waves_begun = now.waves_begun;
    seen->waves_held = now.waves_held;
    seen->breach_tick = now.breach_tick;
}

void match_watch_alerts(run_state *runs) {
    match_state *seen = &runs->level.match;
    const session *play = runs_play(runs);
    const skirmish *game = session_skirmish(play);
    uint32_t tick = stage_tick(runs_shown(runs));
    if (defence_of(session_match(play))) watch_waves(runs, defence_of(session_match(play)), tick);
    if (!session_fog(play) || tick == seen->tick) return;
    // What a jump in time has changed is no news.
    if (tick < seen->tick || tick > seen->tick + LEAST_GAP_TICKS || runs_are_split(runs)) {
        match_watch_begin(runs);
        return;
    }
    seen->tick = tick;
    for (uint32_t i = 0; i < skirmish_terms(game)->point_count; i++) watch_point(runs, game, i);
    watch_wounds(runs);
    side_info own = skirmish_side(game, 0);
    if (own.levied > seen->levied)
        feedback_tell(runs->feedback, NOTICE_NEWS,
                      "Your funds were full, so a company was recruited for you.");
    if (own.ticks_to_rout > 0 && !seen->was_failing) feedback_sound(runs->feedback, CUE_ALERT);
    seen->levied = own.levied;
    seen->was_failing = own.ticks_to_rout > 0;
}

// ---- The end --------------------------------------------------------------------------------------------

void match_watch_take_tally(run_state *runs) {
    const session *play = runs_play(runs);
    uint32_t *lost = runs->level.match.lost, count = 0;
    const team_tally *teams = battle_teams(session_battle(play), &count);
    lost[0] = lost[1] = 0;
    for (uint32_t i = 0; i < count; i++) lost[teams[i].team != player_team(play)] += teams[i].lost;
}

static void keep_result(run_state *runs) {
    const session *play = runs_play(runs);
    const match *game = session_match(play);
    match_identity identity;
    if (!feedback_check_memory(runs->feedback, match_identify(runs->plan, game->kind->name, &identity)))
        return;
    match_result result = {match_is_won(play), game->verdict.score, game->verdict.tick};
    problem error;
    // Side by side, the player has two goes at once.
    if (runs->level.practice == PRACTICE_NONE && !runs_are_split(runs) &&
        !user_store_offer_result(runs->store, &identity, runs->plan->name, result, &runs->level.is_best,
                                 &error))
        feedback_tell(runs->feedback, NOTICE_ERROR, "The result is not kept: %s", error.text);
    runs->level.match.record = user_store_match_record(runs->store, &identity);
}

void match_watch_finish(run_state *runs) {
    const session *play = runs_play(runs);
    const match_verdict *verdict = &session_match(play)->verdict;
    runs->level.is_best = false;
    if (runs->store && match_has_player(play)) keep_result(runs);
    feedback_sound(runs->feedback, match_is_won(play) || !match_has_player(play) ? CUE_VICTORY : CUE_DEFEAT);
    notices_withdraw_offer(&runs->feedback->messages);
    feedback_log(runs->feedback, "verdict: %s, %s",
                 verdict->is_draw     ? "draw"
                 : match_is_won(play) ? "won"
                                      : "lost",
                 verdict->cause);
}
