// The one place where a scenario's section becomes a match, and the session as that match's host.
#include "play/session_state.h"
#include "play/skirmish_setup.h"
#include "rules/defence/defence.h"
#include "rules/sandbox/sandbox.h"

// A match numbers its own companies.
static bool name_groups_up_to(session *play, uint32_t tag) {
    problem name;
    for (uint32_t number = session_group_count(play), group; session_group_count(play) <= tag; number++) {
        problem_set(&name, "company %u", number);
        if (!roster_add_group(&play->names, name.text, &group)) return false;
    }
    return true;
}

static muster_status apply_for_match(void *context, const muster_command *command, muster_outcome *outcome,
                                     muster_error *error) {
    session *play = context;
    const muster_block *block = &command->block;
    if (command->verb == MUSTER_DO_SPAWN &&
        !(name_groups_up_to(play, block->tag) && session_reserve_units(play, block))) {
        if (error) *error = (muster_error){.status = MUSTER_ERROR_NO_MEMORY, .message = "out of memory"};
        return MUSTER_ERROR_NO_MEMORY;
    }
    muster_outcome unwanted;
    return session_change_world(play, command, outcome ? outcome : &unwanted, error);
}

static match_host session_as_host(session *play) {
    return (match_host){play->world, play->fight, apply_for_match, play};
}

// Each kind of match has a line here, which sets `play->contest` if the scenario has its section.
bool session_make_match(session *play, problem *error) {
    if (play->plan->skirmish.given) {
        play->contest = skirmish_from_plan(play->plan, session_as_host(play));
        return play->contest || FAIL_NO_MEMORY(error);
    }
    if (play->plan->defence) {
        play->contest = defence_create(play->plan->defence, session_as_host(play));
        return play->contest || FAIL_NO_MEMORY(error);
    }
    if (play->plan->is_sandbox) {
        play->contest = sandbox_create(session_as_host(play));
        return play->contest || FAIL_NO_MEMORY(error);
    }
    return true;
}

bool match_admits(const session *play, const muster_command *command, problem *error) {
    muster_error refusal;
    return !play->contest || play->is_scripted ||
           play->contest->kind->admit(play->contest, command, &refusal) == MUSTER_OK ||
           FAIL(error, "%s", refusal.message);
}
