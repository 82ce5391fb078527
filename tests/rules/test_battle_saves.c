// A battle is the same in every run, and after it has been saved and loaded at any moment.
#include "rules/battlefield.h"

#include <string.h>

enum { TAPE_WORDS = 1 << 15 };

typedef struct tape {
    uint32_t words[TAPE_WORDS], count, read;
} tape;

static bool record(void *context, uint32_t *words, uint32_t count) {
    tape *saved = context;
    REQUIRE(saved->count + count <= TAPE_WORDS);
    memcpy(saved->words + saved->count, words, count * sizeof *words);
    saved->count += count;
    return true;
}

static bool play_back(void *context, uint32_t *words, uint32_t count) {
    tape *saved = context;
    if (saved->read + count > saved->count) return false;
    memcpy(words, saved->words + saved->read, count * sizeof *words);
    saved->read += count;
    return true;
}

static tape *saved_from(const battlefield *field) {
    tape *saved = calloc(1, sizeof *saved);
    REQUIRE(saved);
    battle_archive(field->fight, &(archive){record, saved, .version = ARCHIVE_VERSION});
    return saved;
}

static bool load_into(battlefield *field, tape *saved) {
    archive walk = {play_back, saved, ARCHIVE_VERSION, .is_loading = true};
    saved->read = 0;
    battle_archive(field->fight, &walk);
    return !walk.has_failed;
}

static void copy_world(battlefield *to, const battlefield *from) {
    size_t size = muster_snapshot_size(from->world);
    void *bytes = malloc(size);
    assert_int_equal(muster_snapshot_save(from->world, bytes, size), MUSTER_OK);
    assert_int_equal(muster_snapshot_restore(to->world, bytes, size, NULL), MUSTER_OK);
    free(bytes);
}

// All arms, in formation and loose, with queued orders.
static battlefield *pitched_battle(uint32_t each) {
    static const char *const NAMES[] = {"spears", "swords", "archers", "riders", "catapult", "flyer"};
    battlefield *field = field_open(20);
    muster_type_id types[LENGTH_OF(NAMES)];
    troop sides[2];
    field_wall(field, -20, 100, 20, 250, 0);
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++) types[i] = field_stock_type(field, NAMES[i], NULL);
    for (uint32_t team = 0; team < 2; team++) {
        for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
            uint32_t count = i < 3 ? 3 * each : each;
            troop added = field_spawn(field, types[i], team, (team ? 1.0F : -1.0F) * (250 + 50 * (float)i), 0,
                                      count, count);
            sides[team] = i ? troops_joined(sides[team], added) : added;
        }
    }
    field_order(field, sides[0], field_attack_move(field, 400, 0, MUSTER_MODE_FORMATION));
    field_order(field, sides[1], field_attack_move(field, 0, 0, MUSTER_MODE_ALLOCATION));
    field_attack(field, sides[1], sides[0], MUSTER_MODE_ALLOCATION, true);
    return field;
}

static void a_battle_that_is_loaded_again_and_again_stays_the_same(void **state) {
    (void)state;
    battlefield *whole = pitched_battle(2), *broken = pitched_battle(2);
    for (int round = 0; round < 110; round++) {
        tape *saved = saved_from(whole), *other = saved_from(broken);
        assert_int_equal(muster_hash(whole->world), muster_hash(broken->world));
        assert_memory_equal(saved, other, sizeof *saved);
        copy_world(broken, whole);
        assert_true(load_into(broken, saved));
        assert_int_equal(saved->read, saved->count);
        free(saved);
        free(other);
        field_run(whole, 23 / 60.0F);
        field_run(broken, 23 / 60.0F);
    }
    uint32_t fallen;
    battle_fallen(broken->fight, &fallen);
    assert_true(fallen > 20);
    field_close(whole);
    field_close(broken);
}

static void a_damaged_archive_is_refused_or_harmless(void **state) {
    (void)state;
    static const uint32_t DAMAGE[] = {0, 1, 5, 0x7F000000, UINT32_MAX};
    battlefield *source = pitched_battle(1), *field = pitched_battle(1);
    field_run(source, 4);
    tape *saved = saved_from(source);
    uint32_t refused = 0;
    for (uint32_t word = 0; word < saved->count; word++) {
        uint32_t kept = saved->words[word];
        saved->words[word] = DAMAGE[word % LENGTH_OF(DAMAGE)];
        copy_world(field, source);
        if (load_into(field, saved))
            field_run(field, 0.1F);
        else
            refused++;
        saved->words[word] = kept;
    }
    saved->count--;
    assert_false(load_into(field, saved));
    assert_false(battle_is_armed(field->fight));
    assert_true(refused > 100);
    free(saved);
    field_close(source);
    field_close(field);
}

static void a_battle_with_no_fight_leaves_the_world_as_it_would_be(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int is_armed = 0; is_armed < 2; is_armed++) {
        battlefield *field = field_open(0);
        troop army =
            field_spawn(field, field_type(field, is_armed ? FIELD_FOOT : (combat_def){0}), 0, -300, 0, 20, 5);
        muster_command later = field_move(field, 0, 300, MUSTER_MODE_ALLOCATION);
        later.queue = true;
        field_order(field, army, field_attack_move(field, 0, 0, MUSTER_MODE_FORMATION));
        field_order(field, army, later);
        field_run(field, 10);
        assert_int_equal(battle_is_armed(field->fight), is_armed);
        hashes[is_armed] = muster_hash(field->world);
        field_close(field);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battle_that_is_loaded_again_and_again_stays_the_same),
        cmocka_unit_test(a_damaged_archive_is_refused_or_harmless),
        cmocka_unit_test(a_battle_with_no_fight_leaves_the_world_as_it_would_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
