// Long runs: commands good and bad, an hour of patrols, and several worlds at once.
#include "support/contact.h"

#include <pthread.h>
#include <stdatomic.h>

enum { ROUNDS = 120, MOST_ORDERS = ROUNDS + 2, HOUR = 3600 * SECOND, WORLDS = 3 };

// How many journeys have begun and not ended, by order and unit.
typedef struct Ledger {
    uint8_t open[MOST_ORDERS][MOST_SERIALS];
    uint32_t ended, refused;
    uint32_t *host_seed; // or NULL, if the library moves every body
} Ledger;

// The host moves its bodies as they want, and now and then loses one. It reports the library's bodies too.
static void report_as_host(Arena *arena, uint32_t *seed) {
    muster_unit_id ids[MOST_SERIALS];
    muster_vec positions[MOST_SERIALS];
    muster_command report = {MUSTER_DO_REPORT, ids, .positions = positions};
    for (uint32_t serial = 1; serial < MOST_SERIALS; serial++) {
        muster_unit_info unit;
        if (muster_unit_read(arena->world, (muster_unit_id){serial}, &unit) != MUSTER_OK) continue;
        assert_true(
            isfinite(unit.position.x + unit.position.y + unit.wanted_velocity.x + unit.wanted_velocity.y));
        muster_vec at = AT(unit.position.x + unit.wanted_velocity.x / SECOND,
                           unit.position.y + unit.wanted_velocity.y / SECOND);
        uint32_t dice = next_random(seed) % 1000;
        if (dice < 2) at.x = dice ? NAN : (float)(next_random(seed) % 1200);
        ids[report.unit_count] = (muster_unit_id){serial};
        positions[report.unit_count++] = at;
    }
    assert_int_equal(try_command(arena, &report, NULL), MUSTER_OK);
}

static muster_command change_of_pace(const muster_world *world, uint32_t *seed) {
    muster_command change = {MUSTER_DO_CHANGE_TYPE, .block.type = {1 + next_random(seed) % 2}};
    assert_int_equal(muster_type_read(world, change.block.type, &change.type), MUSTER_OK);
    change.type.speed = (float)(40 + next_random(seed) % 200);
    return change;
}

static void run_and_note(Arena *arena, Ledger *ledger, uint32_t ticks) {
    while (ticks--) {
        if (ledger->host_seed) report_as_host(arena, ledger->host_seed);
        run(arena, 1);
        uint32_t count;
        const muster_event *events = muster_events(arena->world, &count);
        for (const muster_event *event = events; event < events + count; event++) {
            bool ends = event->kind == MUSTER_EVENT_JOURNEY_ENDED;
            if (!ends && event->kind != MUSTER_EVENT_JOURNEY_RESUMED) continue;
            REQUIRE(event->order.serial < MOST_ORDERS);
            uint8_t *open = &ledger->open[event->order.serial][event->unit.serial];
            if ((*open > 0) != ends)
                fail_msg("run %u: unit %u of order %u %s twice", arena->label, event->unit.serial,
                         event->order.serial, ends ? "ends" : "begins");
            *open = ends ? *open - 1 : 1;
            ledger->ended += ends;
        }
    }
}

// One in four gets a value that its verb may have to refuse.
static void spoil(uint32_t *seed, muster_command *command, muster_unit_id *ids) {
    switch (next_random(seed) % 24) {
    case 0: command->to.x = command->by.y = command->block.at.x = command->shape.at.y = NAN; break;
    case 1: ids[0].serial = command->wall.serial = command->block.type.serial = UINT32_MAX; break;
    case 2: command->verb = MUSTER_VERB_COUNT; break;
    case 3: command->value = command->seconds = command->range = -INFINITY; break;
    case 4: command->mode = MUSTER_MODE_COUNT; break;
    case 5:
        *command = (muster_command){next_random(seed) % 2 ? MUSTER_DO_DEFINE_TYPE : MUSTER_DO_CHANGE_TYPE,
                                    .type = {.radius = 1e6f}};
        break;
    default: break;
    }
}

static void give(Arena *arena, Ledger *ledger, const muster_command *command) {
    uint32_t before[MOST_SERIALS] = {0};
    muster_unit_info unit;
    for (uint32_t i = 0; i < command->unit_count; i++)
        if (muster_unit_read(arena->world, command->units[i], &unit) == MUSTER_OK)
            before[i] = unit.order.serial;
    uint64_t hash = muster_hash(arena->world);
    muster_outcome outcome = {0};
    if (try_command(arena, command, &outcome) != MUSTER_OK) {
        assert_int_equal(muster_hash(arena->world), hash);
        ledger->refused++;
        return;
    }
    for (uint32_t i = 0; i < command->unit_count; i++) {
        uint32_t order = outcome.order.serial;
        if (command->verb == MUSTER_DO_JOIN &&
            muster_unit_read(arena->world, command->units[i], &unit) == MUSTER_OK &&
            unit.order.serial != before[i])
            order = unit.order.serial;
        REQUIRE(order < MOST_ORDERS);
        if (command->verb == MUSTER_DO_FOLLOW && command->units[i].serial == command->with.serial)
            continue; // nobody follows itself
        // To join an order that it had queued for is a second journey in that order.
        if (order) ledger->open[order][command->units[i].serial]++;
    }
}

static void remove_all(Arena *arena) {
    for (uint32_t serial = 1; serial < MOST_SERIALS; serial++)
        if (muster_unit_exists(arena->world, (muster_unit_id){serial}))
            tell(arena, (Squad){serial, 1}, MUSTER_DO_REMOVE);
}

typedef struct Heap {
    size_t held;
    pthread_t owner;
    atomic_uint foreign_calls;
} Heap;

// Each block begins with its size.
static void *count_bytes(void *context, void *block, size_t size) {
    Heap *heap = context;
    heap->foreign_calls += !pthread_equal(pthread_self(), heap->owner);
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    size_t before = 0;
    if (head) memcpy(&before, head, sizeof before);
    heap->held += size - before;
    if (!size) {
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    REQUIRE(head);
    memcpy(head, &size, sizeof size);
    return head + 1;
}

// A wall comes or goes, and a new squad takes over the patrol. False if any command is refused.
static bool change_the_guard(muster_world *world, uint32_t round, muster_unit_id *squad, uint32_t count) {
    muster_command wall = {MUSTER_DO_ADD_WALL, .shape = RECT(140, 40 + round % 7 * 10, 20, 60)};
    if (round % 2) wall = (muster_command){MUSTER_DO_REMOVE_WALL, .wall = {round / 2 + 1}};
    muster_outcome outcome = {0};
    bool fine =
        muster_apply(world, &wall, NULL, NULL) == MUSTER_OK &&
        muster_apply(world, &(muster_command){MUSTER_DO_REMOVE, squad, .unit_count = round ? count : 0}, NULL,
                     NULL) == MUSTER_OK &&
        muster_apply(
            world,
            &(muster_command){MUSTER_DO_SPAWN, .block = {.at = {50, 100}, .count = count, .spacing = -1}},
            &outcome, NULL) == MUSTER_OK;
    for (uint32_t i = 0; i < count; i++) squad[i].serial = outcome.first_unit.serial + i;
    muster_command patrol = {MUSTER_DO_PATROL, squad, count, .to = {250, 100},
                             .mode = MUSTER_MODE_ALLOCATION + round % 3};
    return fine && muster_apply(world, &patrol, NULL, NULL) == MUSTER_OK;
}

// Leaves 0 if anything fails, since cmocka's assertions are for one thread.
static void *patrol_a_while(void *hash) {
    muster_world *world = muster_world_create(&(muster_world_def){.size = {300, 200}, .threads = 2}, NULL);
    muster_unit_id squad[6];
    bool fine = world != NULL;
    for (uint32_t tick = 0; fine && tick < 12 * SECOND; tick++)
        fine =
            (tick % (3 * SECOND) || change_the_guard(world, tick / (3 * SECOND), squad, LENGTH_OF(squad))) &&
            muster_step(world) == MUSTER_OK;
    *(uint64_t *)hash = fine ? muster_hash(world) : 0;
    if (world) muster_world_destroy(world);
    return NULL;
}

static void give_random_commands(bool hosts) {
    Seeds seeds = seeds_to_try(4);
    for (uint32_t label = seeds.first; label <= seeds.last; label++) {
        uint32_t seed = label * 2654435761u | 1;
        Arena *arena = arena_new(900, 700);
        Ledger *ledger = calloc(1, sizeof *ledger);
        REQUIRE(ledger);
        arena->label = label;
        ledger->host_seed = hosts ? &seed : NULL;
        add_clutter(&arena->terrain, &seed, 10, 150);
        add_random_terrain(&arena->terrain, &seed);
        bool has_kinds = label % 4 >= 2;
        if (has_kinds) give_walls_kinds(&arena->terrain, &seed);
        define_random_types(arena_open(arena)->world, &seed, 8, 18, 300);
        define_army_types(arena->world, &seed);
        if (label % 2 == 0) layer_types(arena->world, &seed);
        if (has_kinds) define_passing_types(arena, &seed);
        for (int round = 0; round < ROUNDS; round++) {
            muster_unit_id ids[MOST_SERIALS];
            muster_vec line[3];
            muster_command command = random_command(&seed, &arena->terrain, arena->world, ids);
            arm_command(&seed, &arena->terrain, &command, line);
            muster_wall_id walls[2];
            if (label % 3) contact_command(&seed, &arena->terrain, arena->world, &command, walls);
            if (round % 5 == 0) command.route_limit = 400;
            if (round % 8 == 7) command = random_wall_command(&seed, &arena->terrain, arena->world);
            if (has_kinds && round % 8 >= 5)
                command = random_wall_command(&seed, &arena->terrain, arena->world);
            if (has_kinds) give_command_kinds(arena, &seed, &command);
            if (hosts && round % 16 == 9) command = change_of_pace(arena->world, &seed);
            if (label % 2 == 0 && round % 12 == 2) command = random_type_command(&seed, arena->world);
            command.block.hosted = hosts && round % 3;
            spoil(&seed, &command, ids);
            give(arena, ledger, &command);
            // Some commands then come while walls are pending.
            if (has_kinds && round % 8 >= 5) continue;
            run_and_note(arena, ledger, 1 + next_random(&seed) % 30);
        }
        remove_all(arena);
        run_and_note(arena, ledger, 1);
        assert_memory_equal(ledger->open, (uint8_t[sizeof ledger->open]){0}, sizeof ledger->open);
        assert_true(ledger->ended > 50 && ledger->refused > 5);
        free(ledger);
        arena_close(arena);
    }
}

static void every_journey_ends_once_among_good_and_bad_commands(void **state) {
    (void)state;
    give_random_commands(false);
}

static void so_it_does_among_a_hosts_bodies_and_changing_types(void **state) {
    (void)state;
    give_random_commands(true);
}

// Every few seconds a wall comes or goes and the squad is sent anew, and now and then it is replaced.
static void an_hour_of_patrols_keeps_the_promises_and_holds_its_memory(void **state) {
    (void)state;
    enum { ORDER_TICKS = 8 * SECOND, SQUAD_TICKS = 6 * ORDER_TICKS, SQUAD = 12 };
    Heap heap = {.owner = pthread_self()};
    Arena *arena = arena_new(500, 300);
    arena->allocator = (muster_allocator){count_bytes, &heap};
    arena_open(arena);
    size_t most[2] = {0};
    Squad squad = {0};
    muster_wall_id wall = {0};
    uint32_t walking = 0, planning = 0;
    for (uint32_t tick = 0, round = 0; tick < HOUR; tick++) {
        if (tick % SQUAD_TICKS == 0) {
            tell(arena, squad, MUSTER_DO_REMOVE);
            squad = spawn(arena, AT(70, 150), SQUAD);
        }
        if (tick % ORDER_TICKS == 0) {
            if (round % 2)
                remove_wall(arena, wall);
            else
                wall = build_wall(arena, RECT(240, 60 + round % 7 * 10, 20, 120));
            muster_command patrol = {MUSTER_DO_PATROL, .to = AT(round % 2 ? 70 : 430, 150),
                                     .mode = MUSTER_MODE_ALLOCATION + round % 3};
            command_squad(arena, squad, patrol);
            round++;
        }
        run(arena, 1);
        walking += muster_state_count(arena->world, MUSTER_MOVING) > 0;
        planning += muster_state_count(arena->world, MUSTER_PLANNING) == SQUAD;
        if (heap.held > most[tick > HOUR / 2]) most[tick > HOUR / 2] = heap.held;
    }
    assert_true(walking > HOUR / 10 * 8); // a formation that is sent to where it stands has no beat
    assert_true(planning < HOUR / 50);
    // Pools are swept now and then, so peaks differ a little.
    assert_in_range(most[1], 1, most[0] + most[0] / 5);
    arena_close(arena);
    assert_int_equal(heap.held, 0);
}

// The map has tiles enough, and the crowd units enough, for every phase to be shared among the workers.
static void workers_never_call_the_hosts_allocator(void **state) {
    (void)state;
    enum { CROWD = 5000 };
    Heap heap = {.owner = pthread_self()};
    muster_shape wall = RECT(3000, 500, 40, 3000);
    muster_world_def def = {.size = {6000, 4000},
                            .walls = &wall,
                            .wall_count = 1,
                            .threads = 4,
                            .allocator = {count_bytes, &heap}};
    muster_world *world = muster_world_create(&def, NULL);
    REQUIRE(world);
    static muster_unit_id crowd[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) crowd[i].serial = i + 1;
    const muster_command commands[] = {
        {MUSTER_DO_SPAWN, .block = {.at = {1500, 2000}, .count = CROWD, .spacing = -1}},
        {MUSTER_DO_MOVE, crowd, CROWD, .to = {4500, 2000}, .mode = MUSTER_MODE_ALLOCATION},
        {MUSTER_DO_ADD_WALL, .shape = RECT(100, 3700, 5000, 20)},
        {MUSTER_DO_MOVE, crowd, CROWD, .to = {4500, 1500}, .mode = MUSTER_MODE_CORRIDOR},
    };
    for (size_t i = 0; i < LENGTH_OF(commands); i++) {
        assert_int_equal(muster_apply(world, &commands[i], NULL, NULL), MUSTER_OK);
        for (int tick = 0; tick < SECOND / 2; tick++) assert_int_equal(muster_step(world), MUSTER_OK);
    }
    assert_true(muster_state_count(world, MUSTER_MOVING) > CROWD / 2);
    muster_world_destroy(world);
    assert_int_equal(heap.foreign_calls, 0);
}

static void worlds_on_several_threads_run_as_one_alone(void **state) {
    (void)state;
    uint64_t alone, hashes[WORLDS];
    pthread_t threads[WORLDS];
    patrol_a_while(&alone);
    assert_int_not_equal(alone, 0);
    for (int i = 0; i < WORLDS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, patrol_a_while, &hashes[i]), 0);
    for (int i = 0; i < WORLDS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < WORLDS; i++) assert_int_equal(hashes[i], alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_journey_ends_once_among_good_and_bad_commands),
        cmocka_unit_test(so_it_does_among_a_hosts_bodies_and_changing_types),
        cmocka_unit_test(an_hour_of_patrols_keeps_the_promises_and_holds_its_memory),
        cmocka_unit_test(workers_never_call_the_hosts_allocator),
        cmocka_unit_test(worlds_on_several_threads_run_as_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
