// Setting up and running the battles of the tests.
#include "rules/battlefield.h"

#include "files/scenario/roster.h"

battlefield *field_open(float degrees) {
    battlefield *field = calloc(1, sizeof *field);
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){FIELD_SIDE, FIELD_SIDE};
    def.threads = 1;
    REQUIRE(field);
    field->degrees = degrees;
    field->world = muster_world_create(&def, NULL);
    field->fight = battle_create(field->world);
    REQUIRE(field->world && field->fight);
    return field;
}

void field_close(battlefield *field) {
    battle_destroy(field->fight);
    muster_world_destroy(field->world);
    free(field);
}

muster_vec field_at(const battlefield *field, float x, float y) {
    muster_vec east = vec_from_turns(field->degrees / 360), middle = {FIELD_SIDE / 2.0F, FIELD_SIDE / 2.0F};
    return vec_advance(vec_advance(middle, east, x), vec_right(east), y);
}

muster_outcome field_apply(battlefield *field, muster_command command) {
    muster_outcome outcome;
    muster_error error;
    if (battle_apply(field->fight, &command, &outcome, &error) != MUSTER_OK) fail_msg("%s", error.message);
    return outcome;
}

void field_wall(battlefield *field, float left, float top, float right, float bottom, uint32_t kind) {
    muster_vec corners[] = {field_at(field, left, top), field_at(field, right, top),
                            field_at(field, right, bottom), field_at(field, left, bottom)};
    field_apply(field,
                (muster_command){.verb = MUSTER_DO_ADD_WALL,
                                 .wall_kind = kind,
                                 .shape = {MUSTER_SHAPE_POLYGON, .points = corners, .point_count = 4}});
}

void field_barrier(battlefield *field, float x, float door) {
    field_wall(field, x - 15, -FIELD_SIDE, x + 15, -door / 2, 0);
    field_wall(field, x - 15, door / 2, x + 15, FIELD_SIDE, 0);
}

static muster_type_id define(battlefield *field, muster_command command, const combat_def *def) {
    muster_type_id type = field_apply(field, command).type;
    assert_int_equal(battle_define(field->fight, type, def, NULL), MUSTER_OK);
    return type;
}

muster_type_id field_type_on(battlefield *field, muster_type_def body, combat_def def) {
    return define(field, (muster_command){.verb = MUSTER_DO_DEFINE_TYPE, .type = body}, &def);
}

muster_type_id field_type(battlefield *field, combat_def def) {
    return field_type_on(field, muster_type_def_default(), def);
}

muster_type_id field_stock_type(battlefield *field, const char *name, uint32_t *cost) {
    stock_roster stock;
    problem error;
    uint32_t index = 0;
    if (!stock_roster_load(&stock, BUNDLE_ROSTER, &(map_data){0}, &error)) fail_msg("%s", error.text);
    REQUIRE(name_table_find(&stock.names, name, &index));
    const type_traits *traits = &stock.traits[index];
    muster_command command = {.verb = MUSTER_DO_DEFINE_TYPE,
                              .type = stock.types[index],
                              .passes = traits->passes,
                              .pass_count = traits->pass_count};
    muster_type_id type = define(field, command, &traits->combat);
    if (cost) *cost = traits->cost;
    stock_roster_free(&stock);
    return type;
}

troop field_spawn(battlefield *field, muster_type_id type, uint32_t team, float x, float y, uint32_t count,
                  uint32_t abreast) {
    muster_type_def body;
    assert_int_equal(muster_type_read(field->world, type, &body), MUSTER_OK);
    uint32_t deep = (count + abreast - 1) / abreast, last = 0;
    float pitch = 2 * body.radius + 10;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = i / abreast;
        float ahead = ((float)(deep - 1) / 2 - (float)rank) * (team ? -pitch : pitch);
        muster_vec at =
            field_at(field, x + ahead, y + ((float)(i % abreast) - (float)(abreast - 1) / 2) * pitch);
        muster_block block = {type, at, .count = 1, .heading = field->degrees + (team ? 180.0F : 0),
                              .team = team};
        last =
            field_apply(field, (muster_command){.verb = MUSTER_DO_SPAWN, .block = block}).first_unit.serial;
        REQUIRE(last <= FIELD_MOST_UNITS);
        field->marks[last] = at;
    }
    return (troop){last + 1 - count, count};
}

troop troops_joined(troop first, troop next) {
    assert_int_equal(first.first + first.count, next.first);
    return (troop){first.first, first.count + next.count};
}

static uint32_t list_living(const battlefield *field, troop units, muster_unit_id *ids) {
    uint32_t count = 0;
    for (muster_unit_id id = {units.first}; id.serial < units.first + units.count; id.serial++)
        if (muster_unit_exists(field->world, id)) ids[count++] = id;
    return count;
}

muster_order_id field_order(battlefield *field, troop units, muster_command command) {
    muster_unit_id ids[FIELD_MOST_UNITS];
    command.unit_count = list_living(field, units, ids);
    command.units = ids;
    return field_apply(field, command).order;
}

muster_command field_move(const battlefield *field, float x, float y, muster_mode mode) {
    return (muster_command){.verb = MUSTER_DO_MOVE, .to = field_at(field, x, y), .mode = mode};
}

muster_command field_attack_move(const battlefield *field, float x, float y, muster_mode mode) {
    muster_command command = field_move(field, x, y, mode);
    command.purpose = PURPOSE_ATTACK;
    return command;
}

muster_order_id field_attack(battlefield *field, troop units, troop targets, muster_mode mode, bool queues) {
    muster_unit_id ids[FIELD_MOST_UNITS];
    muster_command command = muster_command_default(MUSTER_DO_APPROACH);
    command.purpose = PURPOSE_ATTACK;
    command.mode = mode;
    command.queue = queues;
    command.target_count = list_living(field, targets, ids);
    command.targets = ids;
    return field_order(field, units, command);
}

void field_hold(battlefield *field, troop units) {
    field_order(field, units, muster_command_default(MUSTER_DO_HOLD));
}

void field_step(battlefield *field) {
    assert_int_equal(battle_step(field->fight), MUSTER_OK);
    muster_unit_id ids[FIELD_MOST_UNITS];
    muster_vec places[FIELD_MOST_UNITS];
    uint32_t count = muster_units_read(field->world, &(muster_unit_arrays){.ids = ids, .positions = places},
                                       FIELD_MOST_UNITS);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t unit = ids[i].serial;
        if (vec_distance(places[i], field->marks[unit]) < 1) continue;
        muster_vec way = vec_toward(field->marks[unit], places[i]);
        field->reversals += vec_dot(way, field->ways[unit]) < -0.5F;
        field->ways[unit] = way;
        field->marks[unit] = places[i];
    }
}

void field_run(battlefield *field, float seconds) {
    for (long tick = 0; tick < lroundf(seconds * MUSTER_TICKS_PER_SECOND); tick++) field_step(field);
}

float field_settle(battlefield *field, float most_seconds) {
    uint32_t ticks = 0;
    for (uint32_t quiet = 0; quiet < MUSTER_TICKS_PER_SECOND; ticks++) {
        if ((float)ticks > (most_seconds + 1) * MUSTER_TICKS_PER_SECOND)
            fail_msg("it is not over in %g s, turned by %g", most_seconds, field->degrees);
        field_step(field);
        bool is_busy = battle_is_on(field->fight);
        for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++)
            is_busy |= muster_state_is_active(state) && muster_state_count(field->world, state);
        quiet = is_busy ? 0 : quiet + 1;
    }
    return (float)ticks / MUSTER_TICKS_PER_SECOND - 1;
}

uint32_t troop_alive(const battlefield *field, troop units) {
    muster_unit_id ids[FIELD_MOST_UNITS];
    return list_living(field, units, ids);
}

// All zero for one that is dead.
muster_unit_info troop_body(const battlefield *field, troop units, uint32_t index) {
    muster_unit_info info = {0};
    (void)muster_unit_read(field->world, (muster_unit_id){units.first + index}, &info);
    return info;
}

fighter_info troop_fighter(const battlefield *field, troop units, uint32_t index) {
    fighter_info info = {0};
    battle_unit_read(field->fight, (muster_unit_id){units.first + index}, &info);
    return info;
}

float troop_health(const battlefield *field, troop units) {
    float health = 0;
    for (uint32_t i = 0; i < units.count; i++) health += troop_fighter(field, units, i).health;
    return health;
}

uint32_t troop_count_in(const battlefield *field, troop units, muster_state state) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        muster_unit_info body = troop_body(field, units, i);
        count += body.radius > 0 && body.state == state;
    }
    return count;
}

float troop_farthest_from(const battlefield *field, troop units, float x, float y) {
    float farthest = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        muster_unit_info body = troop_body(field, units, i);
        if (body.radius > 0) farthest = fmaxf(farthest, vec_distance(body.position, field_at(field, x, y)));
    }
    return farthest;
}
