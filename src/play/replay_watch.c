// Checking a replay as it plays.
#include "muster_inspect.h"
#include "play/session_state.h"

static void diverge(replay_watch *watch, const scenario *plan, const problem *place) {
    const char *cause =
        replay_is_of_another_version(&plan->replay) ? "another version of the simulation recorded it"
        : watch->has_other_mesh
            ? "its navmesh is another, so its map was edited or another build of Recast recorded it"
            : "it was edited, or another build recorded it";
    problem_set(&watch->divergence, "%s: the replay diverges %s; %s", plan->path, place->text, cause);
    watch->has_diverged = true;
}

// Another version may hold the same run in other bytes, so its hashes say nothing.
void replay_watch_tick(replay_watch *watch, const session *play) {
    if (!watch->is_on || watch->has_diverged) return;
    const scenario *plan = play->plan;
    const muster_world *world = play->world;
    const replay_checks *checks = &plan->replay;
    uint32_t tick = muster_tick(world), next = watch->next_hash;
    if (tick == 0) watch->has_other_mesh = muster_inspect_mesh_hash(world) != checks->mesh_hash;
    problem place;
    if (tick < checks->fingerprint_count && checks->fingerprints[tick] != recorder_fingerprint(play)) {
        problem_set(&place, "at tick %u, where the bodies first differ", tick);
        diverge(watch, plan, &place);
    } else if (next < checks->hash_count && checks->hashes[next].tick == tick) {
        watch->next_hash++;
        if (replay_is_of_another_version(checks) || checks->hashes[next].hash == session_hash(play)) return;
        problem_set(&place, "at tick %u, where the state's hash first differs", tick);
        if (next > 0)
            problem_set(&place, "%s (it was the same at tick %u)", place.text, checks->hashes[next - 1].tick);
        diverge(watch, plan, &place);
    }
}

bool session_is_replaying(const session *play) {
    return play->watch.is_on && muster_tick(play->world) < play->plan->replay.ticks;
}

const problem *session_divergence(const session *play) {
    return play->watch.has_diverged ? &play->watch.divergence : NULL;
}

bool session_divergence_is_a_fault(const session *play) {
    return play->watch.has_diverged && !replay_is_of_another_version(&play->plan->replay);
}

void session_take_over(session *play) {
    if (!play->plan->replay.given) return;
    play->watch.is_on = false;
    if (play->next_event < play->script_end) play->script_end = play->next_event;
}
