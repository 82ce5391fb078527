// What programs that were built against a release rely on. Add lines here; never change one.
#include "muster.h"
#include "support/support.h"

#include <stdio.h>

// A field that is put in or taken out moves the last one that was released.
#define FROZEN_STRUCT(type, size, last_field, offset)                                                        \
    do {                                                                                                     \
        assert_int_equal(sizeof(type), size);                                                                \
        assert_int_equal(offsetof(type, last_field), offset);                                                \
    } while (0)

static void structs_keep_their_layout(void **state) {
    (void)state;
    if (sizeof(void *) != 8) skip(); // the figures are those of 64-bit systems
    FROZEN_STRUCT(muster_vec, 8, y, 4);
    FROZEN_STRUCT(muster_error, 168, message, 8);
    FROZEN_STRUCT(muster_shape, 40, point_count, 32);
    FROZEN_STRUCT(muster_allocator, 16, context, 8);
    FROZEN_STRUCT(muster_progress, 16, context, 8);
    FROZEN_STRUCT(muster_zone, 64, kind, 40);
    FROZEN_STRUCT(muster_area, 64, cost, 44);
    FROZEN_STRUCT(muster_link, 40, both_ways, 16);
    FROZEN_STRUCT(muster_world_def, 208, portable, 104);
    FROZEN_STRUCT(muster_type_def, 48, priority, 20);
    FROZEN_STRUCT(muster_cost, 8, cost, 4);
    FROZEN_STRUCT(muster_block, 64, hosted, 44);
    FROZEN_STRUCT(muster_slot_def, 32, role, 16);
    FROZEN_STRUCT(muster_stance, 36, width, 16);
    FROZEN_STRUCT(muster_command, 424, positions, 320);
    FROZEN_STRUCT(muster_outcome, 220, warning, 28);
    FROZEN_STRUCT(muster_unit_info, 120, wanted_velocity, 80);
    FROZEN_STRUCT(muster_order_info, 192, matched_speed, 152);
    FROZEN_STRUCT(muster_planner_stats, 56, work_spent, 20);
    FROZEN_STRUCT(muster_formation_info, 96, route_changes, 60);
    FROZEN_STRUCT(muster_slot_info, 88, commander, 69);
    FROZEN_STRUCT(muster_event, 56, is_short, 44);
    FROZEN_STRUCT(muster_painter, 80, high, 36);
    FROZEN_STRUCT(muster_unit_arrays, 96, states, 24);
    FROZEN_STRUCT(muster_filter, 72, context, 32);
    FROZEN_STRUCT(muster_hit, 48, distance, 24);
    FROZEN_STRUCT(muster_overlap, 32, unit, 8);
    FROZEN_STRUCT(muster_walk, 48, cost, 24);
    FROZEN_STRUCT(muster_writer, 16, context, 8);
    FROZEN_STRUCT(muster_load_info, 44, planned_again, 8);
    FROZEN_STRUCT(muster_world_def, 208, wall_kinds, 112);
    FROZEN_STRUCT(muster_world_def, 208, plan_again, 120);
    FROZEN_STRUCT(muster_type_def, 48, ghost, 30);
    FROZEN_STRUCT(muster_command, 424, purpose, 388);
    FROZEN_STRUCT(muster_unit_info, 120, is_ghostly, 101);
    FROZEN_STRUCT(muster_order_info, 192, pause, 168);
    FROZEN_STRUCT(muster_event, 56, wall, 52);
    FROZEN_STRUCT(muster_bake_def, 48, pass_count, 16);
    FROZEN_STRUCT(muster_slot_preview, 32, like, 8);
    FROZEN_STRUCT(muster_stance, 36, companies, 20);
    FROZEN_STRUCT(muster_formation_info, 96, files, 88);
    FROZEN_STRUCT(muster_slot_info, 88, placeless, 71);
    assert_int_equal(offsetof(muster_setting_info, help), 56);
}

static void enums_grow_only_at_their_end(void **state) {
    (void)state;
    assert_int_equal(MUSTER_LAYOUT_CIRCLE, 5);
    assert_int_equal(MUSTER_ERROR_CANCELLED, 6);
    assert_int_equal(MUSTER_ERROR_NO_NAVMESH, 7);
    assert_int_equal(MUSTER_TEAMS_OTHERS, 2);
    assert_int_equal(MUSTER_MODE_CORRIDOR, 4);
    assert_int_equal(MUSTER_SETTING_CHOICE, 3);
    assert_int_equal(MUSTER_SHAPE_POLYGON, 2);
    assert_int_equal(MUSTER_ZONE_REFORM, 1);
    assert_int_equal(MUSTER_DO_REPORT, 18);
    assert_int_equal(MUSTER_STALLED, 10);
    assert_int_equal(MUSTER_REASON_BAD_REPORT, 28);
    assert_int_equal(MUSTER_ALLOCATION_FULL, 2);
    assert_int_equal(MUSTER_RESULT_TARGET_LOST, 6);
    assert_int_equal(MUSTER_FORMATION_FAILED, 6);
    assert_int_equal(MUSTER_CAUSE_INVALID_SLOT, 4);
    assert_int_equal(MUSTER_TRIGGER_LINK, 3);
    assert_int_equal(MUSTER_EVENT_LANDED, 7);
    assert_int_equal(MUSTER_ENDING_CANCELLED, 2);
    assert_int_equal(MUSTER_FAILURE_BAD_REPORT, 6);
    assert_int_equal(MUSTER_LAYER_VELOCITIES, 64);
    assert_int_equal(MUSTER_DO_SET_FOR_TYPE, 22);
    assert_int_equal(MUSTER_TARGET_WALL, 2);
    assert_int_equal(MUSTER_THEN_REMOVE, 1);
    assert_int_equal(MUSTER_REASON_PAUSE, 33);
    assert_int_equal(MUSTER_EVENT_CONTACT_LOST, 9);
    assert_int_equal(MUSTER_DO_HOST, 23);
    assert_int_equal(MUSTER_TRIGGER_DISORDER, 4);
    assert_int_equal(MUSTER_NARROWING_OUT, 3);
    assert_int_equal(MUSTER_EVERY_KIND, UINT32_MAX);
}

#define FROZEN_CALL(name, result, ...)                                                                       \
    assert_true(_Generic(&(name), result(*)(__VA_ARGS__) : true, default : false))

// Those of release 1.0 are held by its own header, in tests/install.
static void calls_keep_their_types(void **state) {
    (void)state;
    FROZEN_CALL(muster_type_setting_value, double, const muster_world *, muster_type_id, int);
    FROZEN_CALL(muster_save, muster_status, const muster_world *, muster_writer, muster_error *);
    FROZEN_CALL(muster_load, muster_world *, const void *, size_t, const muster_world_def *,
                muster_load_info *, muster_error *);
    FROZEN_CALL(muster_load_begin, muster_loader *, const void *, size_t, const muster_world_def *,
                muster_error *);
    FROZEN_CALL(muster_load_step, float, muster_loader *);
    FROZEN_CALL(muster_load_end, muster_world *, muster_loader *, muster_load_info *, muster_error *);
    FROZEN_CALL(muster_load_abandon, void, muster_loader *);
    FROZEN_CALL(muster_bake, muster_status, muster_world *, const muster_bake_def *, float *, muster_error *);
    FROZEN_CALL(muster_bake_abandon, void, muster_world *);
    FROZEN_CALL(muster_move_preview, uint32_t, const muster_world *, const muster_stance *, muster_vec,
                const muster_unit_id *, uint32_t, muster_slot_preview *, uint32_t);
    FROZEN_CALL(muster_units_read, uint32_t, const muster_world *, const muster_unit_arrays *, uint32_t);
    FROZEN_CALL(muster_units_in_circle, uint32_t, const muster_world *, muster_vec, float,
                const muster_filter *, muster_unit_id *, uint32_t);
    FROZEN_CALL(muster_units_in_box, uint32_t, const muster_world *, muster_vec, muster_vec,
                const muster_filter *, muster_unit_id *, uint32_t);
    FROZEN_CALL(muster_nearest_unit, muster_unit_id, const muster_world *, muster_vec, float,
                const muster_filter *);
    FROZEN_CALL(muster_cast_ray, muster_status, const muster_world *, muster_type_id, muster_vec, muster_vec,
                muster_hit *);
    FROZEN_CALL(muster_cast_body, muster_status, const muster_world *, muster_type_id, muster_vec, muster_vec,
                muster_hit *);
    FROZEN_CALL(muster_cast_ray_over, muster_status, const muster_world *, const uint32_t *, uint32_t,
                muster_vec, muster_vec, muster_hit *);
    FROZEN_CALL(muster_shape_overlap, muster_status, const muster_world *, muster_type_id,
                const muster_shape *, const muster_filter *, muster_overlap *);
    FROZEN_CALL(muster_nearest_ground, muster_status, const muster_world *, muster_type_id, muster_vec,
                muster_vec *);
    FROZEN_CALL(muster_can_reach, muster_status, const muster_world *, muster_type_id, muster_vec, muster_vec,
                bool *);
    FROZEN_CALL(muster_measure_walk, muster_status, const muster_world *, muster_type_id, muster_vec,
                muster_vec, muster_walk *);
    FROZEN_CALL(muster_would_cut, muster_status, const muster_world *, muster_type_id, const muster_shape *,
                uint32_t, muster_vec, muster_vec, bool *);
    FROZEN_CALL(muster_order_walls, uint32_t, const muster_world *, muster_order_id, muster_wall_id *,
                uint32_t);
    FROZEN_CALL(muster_slot_evidence, muster_status, const muster_world *, muster_unit_id,
                muster_slot_info *);
    FROZEN_CALL(muster_trigger_name, const char *, muster_trigger);
}

static void settings_keep_their_keys(void **state) {
    (void)state;
    static const char *const keys[] = {"mode",
                                       "arrival_tolerance",
                                       "margin",
                                       "max_rings",
                                       "unreachable",
                                       "places_avoid",
                                       "patience",
                                       "repath_cooldown",
                                       "planning_budget",
                                       "target_budget",
                                       "follow_deadband",
                                       "full_rate_units",
                                       "give_way",
                                       "gate_queues",
                                       "stream_rules",
                                       "queue_spacing",
                                       "queue_fan",
                                       "gate_turn",
                                       "detour_after",
                                       "auto_release",
                                       "straggler_timeout",
                                       "straggler_policy",
                                       "formation_cruise",
                                       "pace_soft_band",
                                       "pace_hard_band",
                                       "formed_distance",
                                       "formed_hold",
                                       "slot_lead",
                                       "catch_up_rate",
                                       "ease_off_rate",
                                       "slot_deadband",
                                       "slot_reach",
                                       "obstacle_radius",
                                       "release_lookahead",
                                       "reform_hold",
                                       "group_arrival_distance",
                                       "group_arrival_speed",
                                       "group_arrival_hold",
                                       "narrow_to"};
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        if (muster_setting_find(keys[i]) < 0) fail_msg("the setting %s is gone", keys[i]);
}

static void the_version_has_one_meaning(void **state) {
    (void)state;
    char text[32];
    uint32_t number = muster_version_number();
    (void)snprintf(text, sizeof text, "%u.%u.%u", number / 10000, number / 100 % 100, number % 100);
    assert_string_equal(text, MUSTER_VERSION);
    assert_int_equal(muster_simulation_version(), MUSTER_SIMULATION_VERSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_keep_their_layout),   cmocka_unit_test(enums_grow_only_at_their_end),
        cmocka_unit_test(calls_keep_their_types),      cmocka_unit_test(settings_keep_their_keys),
        cmocka_unit_test(the_version_has_one_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
