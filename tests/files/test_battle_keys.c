// The keys and verbs of battles, as scenarios spell them.
#include "files/scenario/combat_keys.h"
#include "files/scenario/roster.h"
#include "support/playing.h"

#define MAP "'map': {'size': [900, 600], 'walls': [{'rect': [0, 0, 9, 9], 'kind': 'moat'}]}"

static const type_traits *traits_of(const scenario *plan, const char *name) {
    uint32_t index = 0;
    assert_true(name_table_find(&plan->type_names, name, &index));
    return &plan->traits[index];
}

static void a_weapon_needs_only_its_damage(void **state) {
    (void)state;
    scenario *plan =
        must_load_json("{" MAP ", 'types': {'club': {'weapon': {'damage': 4}}, 'sling': {'health': 9,"
                       " 'look': 'archers', 'weapon': {'damage': 1, 'over': 'moat', 'layers': [0, 2]}}}}");
    const combat_def *club = &traits_of(plan, "club")->combat, *sling = &traits_of(plan, "sling")->combat;
    assert_true(club->health == 0 && club->weapon.reach == 3 && club->weapon.cooldown == 1);
    assert_true(sling->weapon.layers == 5 && sling->weapon.over_count == 1 && sling->weapon.over[0] == 1);
    assert_string_equal(traits_of(plan, "sling")->look, "archers");
    assert_int_equal(plan->warnings.count, 0);
    scenario_free(plan);
}

static void a_likeness_changes_only_the_keys_that_it_gives(void **state) {
    (void)state;
    scenario *plan =
        must_load_json("{" MAP ", 'types': {'elite': {'like': 'Archers', 'weapon': {'damage': 77}}}}");
    stock_roster stock;
    problem error;
    uint32_t model = 0;
    REQUIRE(stock_roster_load(&stock, BUNDLE_ROSTER, &plan->map, &error) &&
            name_table_find(&stock.names, "archers", &model));
    for (combat_key key = 0; key < COMBAT_KEY_COUNT; key++)
        assert_true(combat_key_get(&plan->traits[0], key) ==
                    (key == COMBAT_KEY_DAMAGE ? 77 : combat_key_get(&stock.traits[model], key)));
    assert_false(type_keys_differ(&plan->types[0], &stock.types[model]));
    assert_int_equal(plan->warnings.count, 0); // though the map has no water to shoot over
    stock_roster_free(&stock);
    scenario_free(plan);
}

static void a_stock_type_needs_no_entry_and_never_replaces_one(void **state) {
    (void)state;
    scenario *plan =
        must_load_json("{" MAP ", 'types': {'Riders': {}, 'tank': {}},"
                       " 'units': [{'at': [99, 99], 'type': 'spears'}, {'at': [199, 99], 'type': 'riders'}],"
                       " 'script': [{'do': 'define_type', 'name': 'swords'}, {'do': 'spawn', 'at': [99, "
                       "199], 'type': 'swords'},"
                       " {'do': 'spawn', 'at': [99, 299], 'type': 'archers'}]}");
    const char *const names[] = {"Riders", "archers", "spears", "tank", "swords"};
    assert_true(plan->type_names.count == LENGTH_OF(names) && plan->first_types == 4);
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        assert_string_equal(plan->type_names.names[i], names[i]);
        assert_int_equal(type_fights(&plan->traits[i]), i == 1 || i == 2);
    }
    assert_int_equal(plan->blocks[0].type.serial, 3);
    scenario_free(plan);
}

static void mistakes_are_refused_with_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'types': {'a': {'health': -1}}", "types.a.health: must be a number from 0"},
        {"'types': {'a': {'shield': 2}}", "types.a.shield: must be a number from 0"},
        {"'types': {'a': {'cost': 1.5}}", "types.a.cost"},
        {"'types': {'a': {'weapon': 5}}", "types.a.weapon: must be"},
        {"'types': {'a': {'weapon': {'reach': 5}}}", "damage"},
        {"'types': {'a': {'weapon': {'damage': 5, 'least_reach': 9}}}", "is past its \"reach\" of 3"},
        {"'types': {'a': {'weapon': {'damage': 5, 'missile_speed': 0.5}}}",
         "weapon.missile_speed: must be 0"},
        {"'types': {'a': {'weapon': {'damage': 5, 'layers': [32]}}}", "weapon.layers[0]"},
        {"'types': {'a': {'weapon': {'damage': 5, 'over': 3}}}", "a kind of wall"},
        {"'types': {'a': {'like': 'speers'}}", "spears"},
        {"'types': {'a': {'look': 'a name that is far longer than any silhouette has'}}", "limit of 31"},
        {"'units': [{'at': [99, 99], 'type': 'pikes'}]", "units[0].type"},
        {"'script': [{'do': 'attack', 'units': [0]}]", "either \"target\""},
        {"'script': [{'do': 'attack_move', 'units': [0]}]", "to"},
        {"'script': [{'do': 'rally'}]", "to"},
        {"'goals': {'steps': [{'defeat': {'team': 1, 'group': 'a'}}]}", "but not both"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        problem text;
        problem_set(&text, "{" MAP ", %s}", cases[i][0]);
        assert_contains(refusal_of(write_json("bad.json", text.text)), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_weapon_needs_only_its_damage),
                                       SCRATCH_TEST(a_likeness_changes_only_the_keys_that_it_gives),
                                       SCRATCH_TEST(a_stock_type_needs_no_entry_and_never_replaces_one),
                                       SCRATCH_TEST(mistakes_are_refused_with_their_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
