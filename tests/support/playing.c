// Loading and playing scenarios in scratch tests.
#include "support/playing.h"

static void require_success(bool succeeded, const problem *error) {
    if (!succeeded) print_error("%s\n", error->text);
    REQUIRE(succeeded);
}

scenario *must_load(const char *path) {
    problem error;
    scenario *plan = scenario_load(path, &error);
    require_success(plan != NULL, &error);
    return plan;
}

scenario *must_load_json(const char *text) {
    return must_load(write_json("test.json", text));
}

session *must_start(const scenario *plan) {
    problem error;
    session *play = session_create(plan, NULL, &error);
    require_success(play != NULL, &error);
    return play;
}

void must_step(session *play, uint32_t ticks) {
    problem error;
    for (uint32_t i = 0; i < ticks; i++) require_success(session_step(play, &error), &error);
}

void must_play_to_the_end(session *play) {
    while (!session_is_over(play)) must_step(play, 1);
}

const char *refusal_of(const char *path) {
    problem error;
    scenario *plan = scenario_load(path, &error);
    if (plan) print_error("this was accepted:\n%.400s\n", read_file(path));
    REQUIRE(!plan);
    return format_text("%s", error.text);
}

void end_session(session *play) {
    scenario *plan = (scenario *)session_scenario(play);
    session_destroy(play);
    scenario_free(plan);
}
