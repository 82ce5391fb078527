// Recruits companies, and moves the rally point.
#include "game/session/reinforcing.h"

#include "game/draw/theme.h"
#include "play/skirmish_setup.h"

bool reinforcing_is_possible(run_state *runs) {
    bool is_skirmish = session_skirmish(runs_play(runs)) != NULL;
    if (!is_skirmish) feedback_tell(runs->feedback, NOTICE_NEWS, "Only a skirmish has reinforcements.");
    return is_skirmish;
}

static muster_command own_command(const run_state *runs, command_purpose purpose) {
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = purpose;
    command.team = runs->plan->skirmish.def.sides[0].team;
    return command;
}

// Asking too early is no error, so it gets a passing word and not a refusal that stays.
static bool can_afford(run_state *runs, const company_offer *offer, const side_info *own) {
    if (own->funds >= offer->price && own->room >= offer->count) return true;
    feedback_sound(runs->feedback, CUE_REFUSAL);
    if (own->room < offer->count)
        feedback_tell(runs->feedback, NOTICE_NEWS, "Your army has no room for %u more.", offer->count);
    else
        feedback_tell(runs->feedback, NOTICE_NEWS, "You can pay for the %s in %u s.", offer->name,
                      (offer->price - own->funds) * 60 / own->income + 1);
    return false;
}

// The offers are numbered from 1.
static void recruit(run_state *runs, int number) {
    if (!reinforcing_is_possible(runs)) return;
    const skirmish *game = session_skirmish(runs_play(runs));
    uint32_t count = 0;
    const company_offer *offers = skirmish_offers(game, &count);
    if (number < 1 || (uint32_t)number > count) return;
    const company_offer *offer = &offers[number - 1];
    side_info own = skirmish_side(game, 0);
    muster_command command = own_command(runs, PURPOSE_RECRUIT);
    command.block.type = offer->type;
    if (!can_afford(runs, offer, &own) || !runs_apply(runs, &command, NULL)) return;
    ripples_add(&runs->feedback->clicks, own.start, false, COLOUR_ACCENT);
    feedback_sound(runs->feedback, CUE_ORDER);
    feedback_log(runs->feedback, "recruited %s", offer->name);
}

bool reinforcing_act(run_state *runs, action_request request) {
    if (request.action < ACTION_RECRUIT || request.action > ACTION_RECRUIT_6) return false;
    recruit(runs,
            request.action == ACTION_RECRUIT ? request.argument : (int)(request.action - ACTION_RECRUIT));
    return true;
}

void reinforcing_set_rally(run_state *runs, vec place) {
    muster_command command = own_command(runs, PURPOSE_RALLY);
    command.to = runs_nearest_on_map(runs, place);
    if (!runs_apply(runs, &command, NULL)) return;
    ripples_add(&runs->feedback->clicks, command.to, false, COLOUR_ACCENT);
    feedback_sound(runs->feedback, CUE_ORDER);
    feedback_log(runs->feedback, "rally %.0f %.0f", (double)command.to.x, (double)command.to.y);
}
