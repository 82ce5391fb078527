// What is read off a bare map: its doorways, and firm ground to start on.
#include "files/map/shapes.h"
#include "play/doorways.h"
#include "play/firm_ground.h"
#include "play/region_ground.h"
#include "support/playing.h"

#include <stdlib.h>

static session *start_on(const char *map) {
    return must_start(must_load_json(format_text("{'map': {'size': [1000, 800], %s}, 'units': []}", map)));
}

// Each as "width x length at x y".
static const char *doorways_of(const char *walls) {
    session *play = start_on(format_text("'walls': [%s]", walls));
    doorway_list found = {0};
    doorway_query query = {{1000, 800}, .high = {1000, 800}, .widest = 120};
    REQUIRE(doorways_find(session_world(play), &query, &found));
    const char *text = "";
    for (const doorway *door = found.items; door < found.items + found.count; door++) {
        muster_vec at = point_between(door->ends[0], door->ends[1], 0.5F);
        assert_float_equal(point_distance(door->ends[0], door->ends[1]), door->width, 0.1);
        text = format_text("%s%.0f x %.0f at %.0f %.0f%s;", text, door->width, door->length, at.x, at.y,
                           door->is_at_edge ? " edge" : "");
    }
    free(found.items);
    end_session(play);
    return text;
}

static void a_doorway_is_measured_between_its_own_jambs(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'rect': [380, 0, 20, 375]}, {'rect': [380, 425, 20, 375]}", "50 x 20 at 390 400;"},
        {"{'rect': [380, 200, 20, 175]}, {'rect': [380, 425, 20, 175]}", "50 x 20 at 390 400;"},
        {"{'rect': [300, 0, 300, 375]}, {'rect': [300, 425, 300, 375]}", "50 x 300 at 450 400;"},
        {"{'rect': [300, 0, 40, 375]}, {'rect': [320, 0, 60, 375]}, {'rect': [300, 425, 80, 375]}",
         "50 x 80 at 340 400;"},
        {"{'polygon': [[200, 200], [360, 320], [348, 336], [188, 216]]},"
         "{'polygon': [[400, 350], [560, 470], [548, 486], [388, 366]]}",
         "50 x 20 at 374 343;"},
        {"{'circle': [400, 400, 50]}, {'circle': [520, 400, 30]}", "40 x 0 at 470 400;"},
        {"{'circle': [400, 400, 50]}, {'polygon': [[480, 400], [600, 300], [600, 500]]}",
         "30 x 0 at 465 400;"},
        {"{'rect': [380, 36, 20, 764]}", "36 x 20 at 390 18 edge;"},
        {"{'rect': [380, 0, 20, 360]}, {'rect': [380, 440, 20, 360]}, {'circle': [390, 395, 10]}",
         "25 x 0 at 390 372;35 x 0 at 390 422;"},
        {"{'rect': [380, 0, 20, 375]}, {'rect': [380, 425, 20, 375]}, {'rect': [370, 360, 40, 80]}", ""},
        {"{'rect': [300, 300, 200, 20]}, {'rect': [300, 300, 20, 200]}", ""},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) assert_string_equal(doorways_of(cases[i][0]), cases[i][1]);
}

static bool start_is_within(const char *map, muster_shape wanted) {
    session *play = start_on(map);
    muster_command bake = muster_command_default(MUSTER_DO_SPAWN);
    bake.block.count = 0;
    problem error;
    muster_vec place;
    REQUIRE(session_group_add(play, "", &bake.block.tag, &error) && session_apply(play, &bake, NULL, &error));
    REQUIRE(firm_ground_find(session_world(play), &session_scenario(play)->map, 100, &place));
    end_session(play);
    return shape_covers(&wanted, place);
}

static muster_shape rect(float x, float y, float width, float height) {
    return (muster_shape){MUSTER_SHAPE_RECT, {x, y}, .size = {width, height}};
}

static void a_squad_starts_on_firm_ground_that_leads_somewhere(void **state) {
    (void)state;
    assert_true(start_is_within("'walls': []", rect(490, 390, 20, 20)));
    assert_true(start_is_within("'areas': [{'rect': [250, 0, 750, 800], 'cost': 3}]", rect(99, 0, 52, 800)));
    assert_true(start_is_within("'areas': [{'rect': [0, 0, 1000, 800], 'cost': 3}]", rect(490, 390, 20, 20)));
    // The courtyard has the most room, and no way out.
    assert_false(start_is_within("'walls': [{'rect': [150, 150, 700, 150]}, {'rect': [150, 600, 700, 50]},"
                                 "{'rect': [150, 150, 200, 500]}, {'rect': [650, 150, 200, 500]}]",
                                 rect(150, 150, 700, 500)));
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_doorway_is_measured_between_its_own_jambs),
                                       SCRATCH_TEST(a_squad_starts_on_firm_ground_that_leads_somewhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
