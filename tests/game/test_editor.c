// Drawing, selecting and changing things in the editor.
#include "game/drafter.h"
#include "game/editor/entries.h"
#include "game/editor/lanes.h"

#define EMPTY "{'map': {'size': [900, 600]}}"
#define DOORWAY                                                                                              \
    "{'map': {'size': [900, 600], 'walls': [{'rect': [400, 0, 40, 280]}, {'rect': [400, 310, 40, 290]}]},"   \
    " 'types': {'tank': {'radius': 22}}, 'units': [{'group': 'a', 'at': [150, 300], 'count': 4}],"           \
    " 'script': [{'do': 'move', 'group': 'a', 'to': [750, 300]}], 'expect': {'arrived': 4}}"

static void every_kind_of_thing_can_be_drawn(void **state) {
    (void)state;
    editor *ed = start_editing(EMPTY);
    click_edit(ed, EDIT_USE_WALL, 0);
    drag_on_sheet(ed, (vec){302, 103}, (vec){198, 151});
    click_edit(ed, EDIT_CIRCLE, 0);
    drag_on_sheet(ed, (vec){500, 200}, (vec){540, 200});
    click_edit(ed, EDIT_USE_AREA, 0);
    click_edit(ed, EDIT_POLYGON, 0);
    const vec corners[] = {{600, 100}, {800, 100}, {700, 250}, {600, 100}};
    for (int i = 0; i < COUNT_OF(corners); i++) click_on_sheet(ed, corners[i].x, corners[i].y);
    fill_in(ed, "Cost", "5");
    press_key(game_of(ed), SDLK_z, 0);
    press_key(game_of(ed), SDLK_r, 0);
    drag_on_sheet(ed, (vec){600, 300}, (vec){700, 400});
    press_key(game_of(ed), SDLK_k, 0);
    drag_on_sheet(ed, (vec){100, 100}, (vec){100, 200});
    press_key(game_of(ed), SDLK_u, 0);
    drag_on_sheet(ed, (vec){100, 300}, (vec){220, 360});
    fill_in(ed, "Role", "medic");
    scroll_and_edit(ed, EDIT_TYPE, 6);
    press_key(game_of(ed), SDLK_l, 0);
    click_on_sheet(ed, LAYOUT_SHEET_SIDE / 2 + 40, LAYOUT_SHEET_SIDE / 2 + 20);
    fill_in(ed, "Layout's name", "pair");
    const char *const parts[] = {
        "{\"rect\": [200, 100, 100, 50]}",
        "{\"circle\": [500, 200, 40]}",
        "{\"polygon\": [[600, 100], [800, 100], [700, 250]], \"name\": \"marsh\", \"cost\": 5}",
        "{\"rect\": [600, 300, 100, 100], \"kind\": \"release\"}",
        "{\"from\": [100, 100], \"to\": [100, 200]}",
        "\"at\": [160, 330], \"count\": 8, \"columns\": 4, \"role\": \"medic\", \"type\": \"tank\"",
        "\"pair\": [",
        "\"at\": [40, -20]"};
    for (int i = 0; i < COUNT_OF(parts); i++) assert_contains(ed->work.text, parts[i]);
    app *game = game_of(ed);
    press_key(game, SDLK_d, 0);
    assert_true(!editor_is_open(game->editing) && muster_unit_count(runs_world(&game->runs)) == 8 &&
                unit_of(game, 1).radius == 22);
    press_key(game, SDLK_d, 0);
    assert_true(editor_is_open(game->editing) && !ed->asked && draft_can_step(&ed->work, -1));
    app_destroy(game);
}

static void a_gap_says_who_fits_while_its_wall_is_dragged(void **state) {
    (void)state;
    editor *ed = start_editing(DOORWAY);
    assert_true(has_label(game_of(ed), "30 wide: all but tank"));
    click_on_sheet(ed, 420, 450);
    set_button(game_of(ed), SDL_BUTTON_LEFT, on_sheet(ed, 440, 310), true);
    move_mouse(game_of(ed), on_sheet(ed, 440, 340));
    assert_true(has_label(game_of(ed), "60 wide: all fit"));
    press_key(game_of(ed), SDLK_ESCAPE, 0);
    assert_true(has_label(game_of(ed), "30 wide: all but tank") && draft_is_saved(&ed->work));
    app_destroy(game_of(ed));
}

static void a_corner_is_added_between_two_others(void **state) {
    (void)state;
    editor *ed = start_editing(
        "{'map': {'size': [900, 600], 'walls': [{'polygon': [[100, 100], [500, 100], [300, 400]]}]}}");
    click_on_sheet(ed, 300, 200);
    drag_on_sheet(ed, (vec){300, 100}, (vec){300, 50});
    assert_contains(ed->work.text, "[[100, 100], [300, 50], [500, 100], [300, 400]]");
    app_destroy(game_of(ed));
}

static void things_move_copy_and_go(void **state) {
    (void)state;
    editor *ed = start_editing(DOORWAY);
    drag_on_sheet(ed, (vec){420, 100}, (vec){521, 100});
    press_key(game_of(ed), SDLK_DOWN, KMOD_LSHIFT);
    assert_contains(ed->work.text, "[500, 1, 40, 280]");
    fill_in(ed, "Width", "41");
    assert_contains(ed->work.text, "[500, 1, 41, 280]");
    press_control(ed, SDLK_z);
    press_control(ed, SDLK_c);
    move_mouse(game_of(ed), on_sheet(ed, 720, 141));
    press_control(ed, SDLK_v);
    assert_contains(ed->work.text, "[700, 1, 40, 280]");
    drag_on_sheet(ed, (vec){480, 60}, (vec){800, 200});
    assert_int_equal(ed->chosen_count, 2);
    click_edit(ed, EDIT_DELETE, 0);
    assert_int_equal(ed->work.plan->map.wall_count, 1);
    app_destroy(game_of(ed));
}

static void an_edit_that_would_not_load_is_refused(void **state) {
    (void)state;
    editor *ed = start_editing(DOORWAY);
    click_on_sheet(ed, 150, 300);
    edit_run(ed, (action_request){EDIT_FIELD, field_row_of(ed, "Group")});
    press_key(game_of(ed), SDLK_BACKSPACE, 0);
    press_key(game_of(ed), SDLK_RETURN, 0);
    assert_contains(last_notice(game_of(ed)), "script[0].group");
    fill_in(ed, "Count", "many");
    assert_contains(last_notice(game_of(ed)), "not a number");
    fill_in(ed, "Count", "-3");
    assert_contains(last_notice(game_of(ed)), "units[0].count");
    press_key(game_of(ed), SDLK_p, 0);
    const vec bow[] = {{600, 100}, {700, 200}, {700, 100}, {600, 200}};
    for (int i = 0; i < COUNT_OF(bow); i++) click_on_sheet(ed, bow[i].x, bow[i].y);
    press_key(game_of(ed), SDLK_RETURN, 0);
    assert_contains(last_notice(game_of(ed)), "polygon");
    assert_true(draft_is_saved(&ed->work) && !draft_can_step(&ed->work, -1));
    app_destroy(game_of(ed));
}

static void text_in_any_script_is_saved_with_the_script_and_expect(void **state) {
    (void)state;
    editor *ed = start_editing(DOORWAY);
    fill_in(ed, "Name", "Мост \"%s\" στο ποτάμι");
    click_edit(ed, EDIT_FIELD, 1);
    type_text(ed, "Đường é");
    press_key(game_of(ed), SDLK_BACKSPACE, 0);
    press_key(game_of(ed), SDLK_LEFT, 0);
    press_key(game_of(ed), SDLK_LEFT, 0);
    press_key(game_of(ed), SDLK_LEFT, 0);
    press_key(game_of(ed), SDLK_BACKSPACE, 0);
    click_on_sheet(ed, 150, 300);
    fill_in(ed, "Group", "Ωμέγα");
    press_control(ed, SDLK_s);
    scenario *saved = must_load("test.json");
    assert_string_equal(saved->name, "Мост \"%s\" στο ποτάμι");
    assert_string_equal(saved->description, "Đưng ");
    assert_true(saved->event_count == 1 && saved->expect.in_state[MUSTER_ARRIVED] == 4);
    assert_string_equal(saved->groups.names[0], "Ωμέγα");
    scenario_free(saved);
    app_destroy(game_of(ed));
}

// Any widget of the side panel, but for those that leave the editor.
static void click_in_panel(editor *ed, uint32_t *seed) {
    ui *widgets = &ed->screen->widgets;
    if (next_random(seed) % 3 == 0) click_edit(ed, EDIT_TAB, (int)(next_random(seed) % PANEL_TAB_COUNT));
    widgets->scrolls[SCROLL_EDITOR_SIDE].offset = (float)(next_random(seed) % 3) * 200;
    settle(game_of(ed));
    for (int tries = 0; tries < 20; tries++) {
        ui_region region = widgets->regions[next_random(seed) % (uint32_t)widgets->region_count];
        action_id id = region.request.action;
        if (!box_contains(ed->places.side, box_centre(region.area)) || id <= EDIT_PLAY || id == EDIT_WATCH ||
            id == EDIT_TAB || id == EDIT_TYPE_SLIDE || id == EDIT_FIELD || id == EDIT_CHECKS ||
            id == EDIT_FINDING)
            continue;
        edit_run(ed, region.request);
        settle(game_of(ed));
        return;
    }
}

static float random_between(uint32_t *seed, float least, float span) {
    return least + (float)(next_random(seed) % (uint32_t)span);
}

// Gives a lane's group or door an entry, drags along the time line, or works the tab of types.
static void random_script_edit(editor *ed, uint32_t *seed) {
    static const action_id OF_TYPES[] = {EDIT_NEW_TYPE, EDIT_DELETE_TYPE, EDIT_SHOW_TYPE, EDIT_TYPE_RESET};
    app *game = game_of(ed);
    uint32_t pick = next_random(seed);
    box lane = lane_box(ed, EVERY_LANE), room = box_grow(ed->places.focus, -50);
    vec in_time = {random_between(seed, lane.x, lane.width), box_centre(lane).y};
    vec on_map = {random_between(seed, room.x, room.width), random_between(seed, room.y, room.height)};
    lane_mark marks[MOST_MARKS];
    uint32_t mark_count = (uint32_t)lane_marks(ed, EVERY_LANE, marks);
    if (ed->layout_name) return;
    switch (next_random(seed) % 4) {
    case 0:
        drag_mouse(game, SDL_BUTTON_LEFT,
                   mark_count && pick % 2 ? marks[pick / 2 % mark_count].centre : in_time, in_time);
        break;
    case 1:
        edit_run(ed, (action_request){EDIT_TAB, PANEL_TYPES});
        edit_run(ed, (action_request){OF_TYPES[pick % LENGTH_OF(OF_TYPES)], (int)(pick / 4 % 3)});
        settle(game);
        box slider =
            ui_area_of(&ed->screen->widgets, (action_request){EDIT_TYPE_SLIDE, TYPE_KEY_FIRST_TUNABLE});
        if (slider.width > 0) drag_mouse(game, SDL_BUTTON_LEFT, box_centre(slider), on_map);
        break;
    default:
        edit_run(ed, (action_request){EDIT_LANE,
                                      (int)(pick % (uint32_t)greater_int(lane_count(ed->work.plan), 1))});
        edit_run(ed, (action_request){EDIT_ORDER, (int)(next_random(seed) % ENTRY_VERB_COUNT)});
        click(game, SDL_BUTTON_RIGHT, on_map, 1);
    }
    settle(game);
}

static void random_edit(editor *ed, uint32_t *seed) {
    static const SDL_Keycode KEYS[] = {
        SDLK_v, SDLK_v, SDLK_w,      SDLK_a,      SDLK_z,    SDLK_k,      SDLK_u, SDLK_l, SDLK_r, SDLK_c,
        SDLK_p, SDLK_g, SDLK_RETURN, SDLK_DELETE, SDLK_LEFT, SDLK_ESCAPE, SDLK_o, SDLK_o, SDLK_h};
    static const SDL_Keycode WITH_CONTROL[] = {SDLK_c, SDLK_v, SDLK_d, SDLK_x, SDLK_a, SDLK_z, SDLK_y};
    static const char *const TEXTS[] = {"7", "33.33", "640", "ü\\\"", "gate", "-1e9"};
    box room = box_grow(ed->places.focus, -50);
    vec points[2];
    for (int i = 0; i < 2; i++)
        points[i] = (vec){room.x + (float)(next_random(seed) % (uint32_t)room.width),
                          room.y + (float)(next_random(seed) % (uint32_t)room.height)};
    handle handles[MOST_HANDLES];
    int handle_count = handles_of(ed, handles);
    uint32_t pick = next_random(seed);
    int row = (int)(next_random(seed) % (uint32_t)FIELD_COUNT);
    switch (next_random(seed) % 12) {
    case 8:
    case 9:
    case 10:
    case 11: click_in_panel(ed, seed); break;
    case 0:
    case 1: press_key(game_of(ed), KEYS[pick % LENGTH_OF(KEYS)], 0); break;
    case 2: press_control(ed, WITH_CONTROL[pick % LENGTH_OF(WITH_CONTROL)]); break;
    case 3: click(game_of(ed), SDL_BUTTON_LEFT, points[0], 1); break;
    case 4:
        while (!field_is_shown(ed, row) && row > 0) row--;
        edit_run(ed, FIELDS[row].kind > FIELD_NUMBER
                         ? (action_request){EDIT_CHOICE, field_choice(row, (int)(pick % 2))}
                         : (action_request){EDIT_FIELD, row});
        type_text(ed, TEXTS[pick % LENGTH_OF(TEXTS)]);
        press_key(game_of(ed), SDLK_RETURN, 0);
        break;
    default:
        if (handle_count > 0 && pick % 2)
            points[0] = box_nearest(
                room, camera_to_screen(&ed->lens, handles[pick / 2 % (uint32_t)handle_count].place));
        drag_mouse(game_of(ed), SDL_BUTTON_LEFT, points[0], points[1]);
    }
}

static void count_wall(void *context, muster_wall_id wall, const muster_shape *shape) {
    (void)wall;
    (void)shape;
    ++*(uint32_t *)context;
}

// Those that the preview's world has, for as far as any can lie.
static uint32_t preview_walls(const editor *ed) {
    uint32_t count = 0;
    REQUIRE(muster_inspect_walls(ed->model.world, (vec){-1e7F, -1e7F}, (vec){1e7F, 1e7F}, count_wall,
                                 &count) == MUSTER_OK);
    return count;
}

// 0 if its units find no room.
static uint64_t world_hash(const scenario *plan) {
    problem error;
    session *play = session_create(plan, NULL, &error);
    for (int tick = 0; play && tick < 10 && session_step(play, &error);) tick++;
    uint64_t hash =
        play ? muster_hash(session_world(play)) ^ muster_inspect_mesh_hash(session_world(play)) : 0;
    if (play) session_destroy(play);
    return hash;
}

static void any_run_of_edits_survives_saving_and_undoes_to_the_start(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(4);
    for (uint32_t number = seeds.first; number <= seeds.last; number++) {
        uint32_t seed = number * 7919;
        editor *ed = start_editing(number % 2 ? DOORWAY : GUARDED_LEVEL);
        uint64_t first_world = world_hash(game_of(ed)->runs.plan);
        const char *first = format_text("%s", ed->work.text);
        for (int edits = 0; edits < 1000 && ed->work.steps_done < 30; edits++) {
            (next_random(&seed) % 4 ? random_edit : random_script_edit)(ed, &seed);
            assert_int_equal(preview_walls(ed), ed->work.plan->map.wall_count);
        }
        uint32_t steps = ed->work.steps_done;
        assert_true(steps >= 30);
        const char *last = format_text("%s", ed->work.text);
        const char *path = format_text("edited_%u.json", number);
        uint64_t last_world = world_hash(ed->work.plan);
        save_as(ed, path);
        while (draft_can_step(&ed->work, -1)) press_control(ed, SDLK_z);
        assert_string_equal(ed->work.text, first);
        assert_true(first_world && world_hash(ed->work.plan) == first_world);
        for (uint32_t i = 0; i < steps; i++) press_key(game_of(ed), SDLK_z, KMOD_LCTRL | KMOD_LSHIFT);
        assert_string_equal(ed->work.text, last);
        drop_file(game_of(ed), path);
        assert_true(!draft_can_step(&ed->work, -1) && world_hash(ed->work.plan) == last_world);
        assert_string_equal(read_file(path), last);
        app_destroy(game_of(ed));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_kind_of_thing_can_be_drawn),
        SCRATCH_TEST(a_gap_says_who_fits_while_its_wall_is_dragged),
        SCRATCH_TEST(a_corner_is_added_between_two_others),
        SCRATCH_TEST(things_move_copy_and_go),
        SCRATCH_TEST(an_edit_that_would_not_load_is_refused),
        SCRATCH_TEST(text_in_any_script_is_saved_with_the_script_and_expect),
        SCRATCH_TEST(any_run_of_edits_survives_saving_and_undoes_to_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
