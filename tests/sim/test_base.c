// The containers and arithmetic of src/sim/base, each against a plain way to the same answer.
#include "sim/base/angle.h"
#include "sim/base/box_tree.h"
#include "sim/base/cell_sort.h"
#include "sim/base/disc_grid.h"
#include "sim/base/keys.h"
#include "sim/base/slots.h"
#include "sim/base/workers.h"
#include "support/arena.h"

enum { MANY = 700 };

static const uint32_t COUNTS[] = {0, 1, 8, 9, 48, 49, 64, 65, MANY};

static Vec random_vec(uint32_t *seed, double reach) {
    double x = random_between(seed, -reach, reach);
    return AT(x, random_between(seed, -reach, reach));
}

static void an_array_keeps_its_items_and_fills_new_ones(void **state) {
    (void)state;
    Memory memory = {0};
    Indices array = {0};
    for (uint32_t i = 0; i < MANY; i++) REQUIRE(array_push(&memory, &array, i));
    REQUIRE(array_resize(&memory, &array, 2 * MANY, 0xff));
    assert_false(array_reserve(&memory, &array, (size_t)NONE));
    assert_true(memory.failed);
    for (uint32_t i = 0; i < 2 * MANY; i++) assert_int_equal(array.at[i], i < MANY ? i : NONE);
    array_free(&memory, &array);
}

static void *refuse_to_resize(void *context, void *block, size_t size) {
    (void)context, (void)block, (void)size;
    return NULL;
}

static void a_trimmed_array_keeps_its_items_even_if_that_is_refused(void **state) {
    (void)state;
    Memory memory = {0}, refusing = {.allocator.resize = refuse_to_resize};
    Indices array = {0};
    for (uint32_t i = 0; i < 1000 * MANY; i++) REQUIRE(array_push(&memory, &array, i));
    assert_true(array.capacity < array.count + array.count / 10);
    array.count = MANY;
    array_trim(&memory, &array, 1000 * MANY);
    array_trim(&refusing, &array, 0);
    assert_true(array.capacity >= 1000 * MANY && !refusing.failed);
    array_trim(&memory, &array, 0);
    assert_in_range(array.capacity, MANY, 3 * MANY);
    for (uint32_t i = 0; i < MANY; i++) assert_int_equal(array.at[i], i);
    array_free(&memory, &array);
}

static void the_sort_is_stable_and_the_heap_agrees_with_it(void **state) {
    (void)state;
    uint32_t seed = 3;
    Memory memory = {0};
    for (size_t round = 0; round < LENGTH_OF(COUNTS); round++) {
        Keys keys = {0}, heap = {0};
        float values[MANY];
        for (uint32_t i = 0; i < COUNTS[round]; i++) {
            values[i] = (float)(next_random(&seed) % 200) * 1.37f - 100;
            REQUIRE(array_push(&memory, &keys, key_of(values[i], i)));
            REQUIRE(heap_push(&memory, &heap, key_of(values[i], i)));
        }
        REQUIRE(keys_sort_all(&memory, &keys));
        for (uint32_t i = 0; i < keys.count; i++) {
            assert_int_equal(keys.at[i], heap_pop(&heap));
            assert_true(key_value(keys.at[i]) == values[key_index(keys.at[i])]);
            assert_true(!i || key_value(keys.at[i - 1]) <= key_value(keys.at[i]));
        }
        array_free(&memory, &keys);
        array_free(&memory, &heap);
    }
}

static void free_slots(Slots *slots, Memory *memory) {
    array_free(memory, &slots->run_bits);
    array_free(memory, &slots->by_serial);
    array_free(memory, &slots->vacant);
}

static void slots_use_rows_again_but_never_serials(void **state) {
    (void)state;
    uint32_t seed = 3, row_of[MANY + 1], rows;
    bool taken[MANY] = {0};
    Memory memory = {0};
    Slots slots = {0};
    for (uint32_t serial = 1; serial <= MANY; serial++) {
        REQUIRE(slots_reserve(&slots, &memory, 1, &rows));
        row_of[serial] = slots_open(&slots);
        REQUIRE(row_of[serial] < rows && !taken[row_of[serial]]);
        taken[row_of[serial]] = true;
        for (int i = 0; i < 4; i++) {
            uint32_t victim = 1 + next_random(&seed) % serial;
            if (row_of[victim] == NONE) continue;
            slots_close(&slots, &memory, victim);
            taken[row_of[victim]] = false;
            row_of[victim] = NONE;
        }
        for (uint32_t other = 0; other <= serial + 1; other++)
            assert_int_equal(slots_find(&slots, other), other && other <= serial ? row_of[other] : NONE);
    }
    assert_true(slots.counts.rows < MANY / 2);
    free_slots(&slots, &memory);
}

// Blocks are opened in room that was reserved once, some serials are skipped, and the first block is lost
// whole.
static void slots_are_found_and_listed_across_their_first_run(void **state) {
    (void)state;
    for (uint32_t seed = 1, round = 0; round < 40; round++) {
        uint32_t row_of[MANY], rows;
        memset(row_of, 0xff, sizeof row_of);
        Memory memory = {0};
        Slots slots = {0};
        for (uint32_t block = 0; block < 8; block++) {
            uint32_t more = block ? 1 + next_random(&seed) % 70 : 1 + round % 2;
            slots.counts.last_serial += next_random(&seed) % 8 == 0;
            REQUIRE(slots_reserve(&slots, &memory, more, &rows));
            for (uint32_t serial = slots.counts.last_serial + 1; more--; serial++)
                row_of[serial] = slots_open(&slots);
            REQUIRE(slots.counts.rows == rows && slots.by_serial.count <= slots.by_serial.capacity);
            uint32_t entry = 0;
            for (uint32_t serial = 0; serial < MANY; serial++) {
                assert_int_equal(slots_find(&slots, serial), row_of[serial]);
                if (row_of[serial] == NONE) continue;
                while (slots_at_entry(&slots, entry) == NONE) entry++;
                assert_int_equal(slots_at_entry(&slots, entry++), row_of[serial]);
            }
            for (uint32_t serial = 0; (!block || block > round % 4) && serial < MANY; serial++) {
                if (row_of[serial] == NONE || (block && next_random(&seed) % 2)) continue;
                slots_close(&slots, &memory, serial);
                row_of[serial] = NONE;
            }
        }
        free_slots(&slots, &memory);
    }
}

static bool count_visit(void *context, uint32_t item) {
    ((uint8_t *)context)[item]++;
    return false;
}

static void a_disc_grid_finds_each_overlap_once(void **state) {
    (void)state;
    uint32_t seed = 3;
    Memory memory = {0};
    DiscGrid grid = {0};
    Disc discs[MANY] = {0};
    for (uint32_t count = 1; count <= MANY; count++) {
        REQUIRE(disc_grid_reserve(&grid, &memory, count));
        uint32_t put = next_random(&seed) % count, taken = next_random(&seed) % count;
        discs[put] = (Disc){random_vec(&seed, 1500), .radius = 2 + 98 / (float)(1 + next_random(&seed) % 50)};
        disc_grid_put(&grid, put, discs[put].at, discs[put].radius, 0);
        disc_grid_take(&grid, taken);
        discs[taken].radius = 0;
        Vec at = random_vec(&seed, 1500);
        float reach = 3000 / (float)(1 + next_random(&seed) % 30);
        uint8_t visits[MANY] = {0};
        disc_grid_find(&grid, 0, at, reach, count_visit, visits);
        uint32_t list[MANY + 1], few[3], listed = disc_grid_list(&grid, 0, at, reach, list, MANY + 1);
        uint8_t listings[MANY] = {0};
        for (uint32_t i = 0; i < listed; i++) listings[list[i]]++;
        assert_memory_equal(listings, visits, MANY);
        assert_int_equal(disc_grid_list(&grid, 0, at, reach, few, 3), listed);
        for (uint32_t i = 0; i < count; i++)
            assert_int_equal(visits[i],
                             discs[i].radius > 0 && apart(at, discs[i].at) < reach + discs[i].radius);
    }
    disc_grid_free(&grid, &memory);
}

static void count_scanned(void *context, uint32_t number) {
    ((uint32_t *)context)[number]++;
}

// Its rows shift as they wrap, and a query may cover many laps or none.
static void a_large_disc_grid_finds_each_overlap_once(void **state) {
    (void)state;
    uint32_t seed = 5;
    Memory memory = {0};
    DiscGrid grid = {0};
    REQUIRE(disc_grid_reserve(&grid, &memory, 5000));
    for (uint32_t i = 0; i < MANY; i++) disc_grid_put(&grid, i, random_vec(&seed, 9000), i % 2 ? 4 : 12, 0);
    for (uint32_t round = 1; round < 200; round++) {
        Vec at = random_vec(&seed, 9000);
        float reach = 20000 / (float)round;
        Box tall = box_of(vec(at.x, 0), vec(at.x + 300, reach));
        uint8_t visits[MANY] = {0};
        uint32_t list[MANY + 1], scanned[MANY] = {0}, expected = 0;
        disc_grid_find(&grid, 0, at, reach, count_visit, visits);
        disc_grid_scan(&grid, tall, count_scanned, scanned);
        for (uint32_t i = 0; i < MANY; i++) {
            const Disc *disc = &grid.discs.at[i];
            assert_int_equal(visits[i], distance_squared(at, disc->at) < squared(reach + disc->radius));
            assert_int_equal(scanned[i], boxes_touch(tall, box_around(disc->at, disc->radius)));
            expected += visits[i];
        }
        assert_int_equal(disc_grid_list(&grid, 0, at, reach, list, MANY + 1), expected);
    }
    disc_grid_free(&grid, &memory);
}

static void a_sort_by_cell_is_stable_on_any_threads(void **state) {
    (void)state;
    enum { COUNT = 20011, CELLS = 9000 };
    static uint32_t items[COUNT], cells[COUNT], sorted[COUNT], starts[CELLS + 1];
    uint32_t seed = 9;
    Memory memory = {0};
    for (uint32_t threads = 1; threads <= 5; threads += 2) {
        Workers *workers = workers_create(&memory, threads);
        // All in one cell, nearly in order, and in no order.
        const uint32_t scatters[] = {0, 40, CELLS};
        for (size_t round = 0; round < LENGTH_OF(scatters); round++) {
            for (uint32_t i = 0; i < COUNT; i++) {
                items[i] = i;
                cells[i] =
                    scatters[round] ? (i * CELLS / COUNT + next_random(&seed) % scatters[round]) % CELLS : 7;
            }
            cell_sort(&(CellSort){items, cells, COUNT, CELLS, sorted, starts}, workers);
            assert_true(starts[0] == 0 && starts[CELLS] == COUNT);
            for (uint32_t cell = 0; cell < CELLS; cell++)
                for (uint32_t i = starts[cell]; i != starts[cell + 1]; i++) {
                    assert_int_equal(cells[sorted[i]], cell);
                    assert_true(i == starts[cell] || sorted[i - 1] < sorted[i]);
                }
        }
        workers_destroy(workers, &memory);
    }
}

static Box box_at(const void *boxes, uint32_t index) {
    return ((const Box *)boxes)[index];
}

static void a_disc_index_follows_discs_that_move_and_grow(void **state) {
    (void)state;
    uint32_t seed = 3;
    Memory memory = {0};
    DiscIndex index = {0};
    Vec centres[MANY];
    float radii[MANY];
    REQUIRE(disc_index_reserve(&index, &memory, MANY));
    for (uint32_t round = 0; round < 3 * LENGTH_OF(COUNTS); round++) {
        uint32_t puts = COUNTS[round % LENGTH_OF(COUNTS)];
        bool is_in[MANY] = {0};
        disc_index_clear(&index, puts);
        for (uint32_t i = 0; i < puts; i++) {
            uint32_t put = next_random(&seed) % MANY, found[MANY] = {0};
            centres[put] = random_vec(&seed, 1500);
            radii[put] = 2 + 98 / (float)(1 + next_random(&seed) % 50);
            is_in[put] = true;
            disc_index_put(&index, put, centres[put], radii[put]);
            Box box = box_around(random_vec(&seed, 1500), (float)random_between(&seed, 0, 1500));
            disc_index_scan(&index, centres, radii, box, count_scanned, found);
            for (uint32_t k = 0; k < MANY; k++)
                assert_int_equal(found[k], is_in[k] && boxes_touch(box, box_around(centres[k], radii[k])));
        }
    }
    disc_index_free(&index, &memory);
}

static void check_walks(const BoxTree *tree, const Box *boxes, uint32_t count, Vec a, Vec b) {
    uint8_t in_box[MANY] = {0}, on_segment[MANY] = {0};
    BoxWalk walk;
    box_walk_box(&walk, tree, box_of(a, b));
    for (uint32_t item; box_walk_next(&walk, &item);) in_box[item]++;
    box_walk_segment(&walk, tree, a, b, 20);
    for (uint32_t item; box_walk_next(&walk, &item);) on_segment[item]++;
    for (uint32_t i = 0; i < count; i++) {
        assert_in_range(in_box[i], boxes_touch(boxes[i], box_of(a, b)),
                        boxes_touch(box_grown(boxes[i], 0.1f), box_of(a, b)));
        float away = segment_distance_squared(boxes[i].low, a, b);
        assert_in_range(on_segment[i], away < squared(20), away < squared(200));
    }
}

static void a_box_tree_finds_what_a_box_or_a_segment_touches(void **state) {
    (void)state;
    uint32_t seed = 3;
    Memory memory = {0};
    BoxTree tree = {0};
    Box boxes[MANY];
    for (size_t round = 0; round < LENGTH_OF(COUNTS); round++) {
        for (uint32_t i = 0; i < COUNTS[round]; i++) {
            Vec at = random_vec(&seed, 1000);
            boxes[i] = box_of(at, add(at, random_vec(&seed, 60)));
        }
        REQUIRE(box_tree_build(&tree, &memory, COUNTS[round], box_at, boxes));
        for (int query = 0; query < 50; query++) {
            Vec start = random_vec(&seed, 1000);
            check_walks(&tree, boxes, COUNTS[round], start, random_vec(&seed, 1000));
        }
    }
    box_tree_free(&tree, &memory);
}

static void count_run(void *context, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) count_visit(context, i);
}

static void workers_cover_each_index_once(void **state) {
    (void)state;
    Memory memory = {0};
    const uint32_t threads[] = {0, 1, 3, 2 * MOST_WORKERS};
    for (size_t pool = 0; pool < LENGTH_OF(threads); pool++) {
        Workers *workers = workers_create(&memory, threads[pool]);
        for (size_t round = 0; round < LENGTH_OF(COUNTS); round++) {
            uint8_t visits[MANY + 1] = {0};
            workers_run(workers, count_run, visits, COUNTS[round], 3);
            for (uint32_t i = 0; i <= MANY; i++) assert_int_equal(visits[i], i < COUNTS[round]);
        }
        workers_destroy(workers, &memory);
    }
}

static void angles_agree_with_the_c_library(void **state) {
    (void)state;
    for (int quarters = -4000; quarters <= 4000; quarters++) {
        float degrees = (float)quarters / 4;
        Vec direction = angle_to_direction(degrees);
        assert_true(apart(direction, turned(AT(0, 0), degrees, AT(1, 0))) < 1e-6);
        assert_float_equal(angle_of(direction), fmod(degrees + 1080, 360), 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_and_fills_new_ones),
        cmocka_unit_test(a_trimmed_array_keeps_its_items_even_if_that_is_refused),
        cmocka_unit_test(the_sort_is_stable_and_the_heap_agrees_with_it),
        cmocka_unit_test(slots_use_rows_again_but_never_serials),
        cmocka_unit_test(slots_are_found_and_listed_across_their_first_run),
        cmocka_unit_test(a_disc_grid_finds_each_overlap_once),
        cmocka_unit_test(a_disc_index_follows_discs_that_move_and_grow),
        cmocka_unit_test(a_box_tree_finds_what_a_box_or_a_segment_touches),
        cmocka_unit_test(a_large_disc_grid_finds_each_overlap_once),
        cmocka_unit_test(a_sort_by_cell_is_stable_on_any_threads),
        cmocka_unit_test(workers_cover_each_index_once),
        cmocka_unit_test(angles_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
