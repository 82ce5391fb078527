// Writes what a session holds besides its world as a saved game's notes, and reads that back.
#include "play/saved_session.h"

#include "files/map/map_object.h"
#include "files/map/shapes.h"
#include "muster_inspect.h"
#include "play/rules_state.h"
#include "play/saved_fields.h"
#include "play/saved_orders.h"
#include "play/saved_track.h"
#include "play/session_state.h"

#include <stdlib.h>

#define CLOCK(key, member) SAVED_COUNT(session_clock, key, member, UINT32_MAX)
static const saved_field CLOCK_FIELDS[] = {
    CLOCK("busy_tick", busy_tick),
    CLOCK("rest_tick", rest_tick),
    SAVED_COUNTS(session_clock, "state_counts", state_count),
    SAVED_COUNTS(session_clock, "steady_ticks", steady_tick),
    CLOCK("units_created", units_created),
    CLOCK("displaced", displaced),
    CLOCK("departed", departed),
    CLOCK("walls_added", walls_added),
    SAVED_COUNT(session_clock, "outcome", goals.outcome, GOALS_DEFEATED),
    CLOCK("step", goals.step),
    CLOCK("held_ticks", goals.held_ticks),
    CLOCK("goals_tick", goals.tick),
    CLOCK("orders_spent", goals.orders),
    SAVED_COUNT(session_clock, "stars", goals.stars, 3),
    CLOCK("latest_order", goals.latest_order.serial),
    CLOCK("caught", goals.caught.serial),
    CLOCK("hazard", goals.hazard),
    CLOCK("used", goals.used),
    SAVED_COUNT(session_clock, "loss", goals.loss, LOSS_COUNT - 1),
    CLOCK("lost_step", goals.lost_step),
    CLOCK("lost_region", goals.lost_region),
    CLOCK("lost_ward", goals.lost_ward),
    CLOCK("losses", goals.losses),
    SAVED_COUNTS(session_clock, "defeated", goals.defeated),
    {0}};

// ---- Saving

typedef struct saving {
    const session *play;
    notes_writer *write_more;
    const void *context;
} saving;

static void write_names(json_writer *out, const session *play) {
    json_begin(out, "groups", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < session_group_count(play); i++)
        json_put_text(out, NULL, session_group_name(play, i));
    json_end(out);
    json_begin(out, "types", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < session_type_count(play); i++)
        json_put_text(out, NULL, session_type_name(play, i));
    json_end(out);
    json_begin(out, "scenario_types", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < play->plan->type_names.count; i++)
        json_put_whole(out, NULL,
                       play->types[i].serial < session_type_count(play) ? play->types[i].serial : 0);
    json_end(out);
}

// Of the types that were defined during the run, of which the scenario may know nothing.
static void write_later_traits(json_writer *out, const session *play) {
    json_begin(out, "later_traits", JSON_LIST);
    for (uint32_t i = play->plan->first_types + 1; i < session_type_count(play); i++) {
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        type_traits_write(out, &play->plan->map, &play->names.types[i].traits);
        json_end(out);
    }
    json_end(out);
}

static void write_doors(json_writer *out, const door_table *table) {
    json_begin(out, "doors", JSON_LIST);
    for (uint32_t door = 0; door < table->count; door++)
        for (uint32_t i = 0; i < table->doors[door].count; i++) {
            json_begin(out, NULL, JSON_SHORT_OBJECT);
            json_put_whole(out, "door", door);
            json_put_whole(out, "wall", table->doors[door].walls[i].serial);
            json_put_whole(out, "kind", table->doors[door].kinds[i]);
            map_write_shape(out, &table->doors[door].shapes[i]);
            json_end(out);
        }
    json_end(out);
}

// In the past, the session's own counts are those of the last tick.
static void write_progress(json_writer *out, const session *play) {
    const scenario *plan = play->plan;
    uint32_t tick = muster_tick(play->world);
    bool is_past = play->past.is_past;
    json_put_whole(out, "next_event",
                   is_past ? script_count_before(plan->script, plan->event_count, tick) : play->next_event);
    json_put_whole(out, "next_of_solution",
                   is_past ? script_count_before(plan->goals.solution, plan->goals.solution_count, tick)
                           : play->next_of_solution);
    json_put_whole(out, "script_end", play->script_end);
    json_put_switch(out, "was_rewound", play->was_rewound || is_past);
    json_put_switch(out, "plays_solution", play->plays_solution);
    json_put_switch(out, "is_replaying", play->watch.is_on);
}

static void write_notes(const void *context, json_writer *out) {
    const saving *job = context;
    const session *play = job->play;
    json_begin(out, "session", JSON_OBJECT);
    saved_fields_write(out, CLOCK_FIELDS, &play->clock);
    write_progress(out, play);
    write_names(out, play);
    write_later_traits(out, play);
    write_doors(out, &play->doors);
    saved_orders_write(out, "orders", &play->orders, play->world, play->fight);
    if (play->record.is_on) saved_track_write(out, "track", play->plan, &play->track, what_if_position(play));
    saved_rules_write(out, "rules", play);
    json_end(out);
    if (job->write_more) job->write_more(job->context, out);
}

bool session_save(const session *play, const char *path, notes_writer *write_more, const void *context,
                  problem *error) {
    return saved_game_write(path, play->plan, play->world, write_notes, &(saving){play, write_more, context},
                            error);
}

// ---- Resuming

static bool has_type(const session *play, uint32_t serial) {
    muster_type_def def;
    return muster_type_read(play->world, (muster_type_id){serial}, &def) == MUSTER_OK;
}

static bool read_groups(session *play, const json_node *list) {
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        const char *name = "";
        uint32_t group;
        if (!json_text(&entry, &name)) return false;
        if (!roster_add_group(&play->names, name, &group)) return JSON_FAIL_NO_MEMORY(&entry);
    }
    return session_group_count(play) >= play->plan->groups.count ||
           JSON_FAIL(list, "lacks some of the scenario's");
}

static bool read_types(session *play, const json_node *names, const json_node *own) {
    if (!json_list(names) || !json_list(own)) return false;
    for (json_node entry = json_first(names); entry.item; json_next(&entry)) {
        const char *name = "";
        if (!json_text(&entry, &name)) return false;
        if (!roster_add_type(&play->names, name, (muster_type_id){entry.index}, &(type_traits){0}))
            return JSON_FAIL_NO_MEMORY(&entry);
    }
    uint32_t count = session_type_count(play);
    if (!has_type(play, count - 1) || has_type(play, count)) return JSON_FAIL(names, "are not the world's");
    if (json_length(own) != play->plan->type_names.count) return JSON_FAIL(own, "are not the scenario's");
    for (json_node entry = json_first(own); entry.item; json_next(&entry))
        if (!json_count(&entry, 0, count - 1, &play->types[entry.index].serial)) return false;
    return true;
}

static bool read_traits(session *play, const json_node *later) {
    const scenario *plan = play->plan;
    named_type *types = play->names.types;
    for (uint32_t i = 0; i < plan->type_names.count; i++) {
        uint32_t serial = play->types[i].serial;
        if (!serial) continue;
        type_traits_free(&types[serial].traits);
        if (!type_traits_copy(&types[serial].traits, &plan->traits[i])) return JSON_FAIL_NO_MEMORY(later);
    }
    if (!json_list(later)) return false;
    for (json_node entry = json_first(later); entry.item; json_next(&entry)) {
        uint32_t serial = plan->first_types + 1 + entry.index;
        if (serial >= session_type_count(play)) return JSON_FAIL(&entry, "is of no type that the world has");
        if (!json_dictionary(&entry) || !type_traits_read(&entry, &plan->map, &types[serial].traits))
            return false;
    }
    return true;
}

static bool read_rules(session *play, const json_node *node) {
    play->fight = battle_create(play->world);
    if (!play->fight) return JSON_FAIL_NO_MEMORY(node);
    problem cause;
    bool is_made = true;
    for (uint32_t i = 1; is_made && i < session_type_count(play); i++)
        is_made = session_arm_type(play, session_type_id(play, i), &cause);
    if (!is_made || !session_make_match(play, &cause)) return JSON_FAIL(node, "%s", cause.text);
    return saved_rules_read(node, play);
}

static bool read_doors(session *play, const json_node *list) {
    door_table *table = &play->doors;
    if (!json_list(list)) return false;
    if (!door_table_create(table, play->plan)) return JSON_FAIL_NO_MEMORY(list);
    for (uint32_t door = 0; door < table->count; door++) table->doors[door].count = 0;
    play->resumed_shapes = json_allocate_entries(list, sizeof *play->resumed_shapes);
    if (!play->resumed_shapes) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        muster_shape *shape = &play->resumed_shapes[play->resumed_shape_count++];
        uint32_t door = UINT32_MAX, kind = 0;
        muster_wall_id wall = {0};
        if (!json_dictionary(&entry) || !json_count(MEMBER(&entry, "door"), 0, UINT32_MAX, &door) ||
            !json_count(MEMBER(&entry, "wall"), 0, UINT32_MAX, &wall.serial) ||
            !json_count(MEMBER(&entry, "kind"), 0, play->plan->map.kind_names.count, &kind) ||
            !shape_read(&entry, play->plan->map.size, shape))
            return false;
        if (door >= table->count) return JSON_FAIL(&entry, "is of no door that the scenario has");
        if (!door_add_part(&table->doors[door], shape, kind, wall)) return JSON_FAIL_NO_MEMORY(&entry);
    }
    return true;
}

static bool read_progress(session *play, const json_node *node) {
    const scenario *plan = play->plan;
    const goal_standing *goals = &play->clock.goals;
    if (!saved_fields_read(node, CLOCK_FIELDS, &play->clock) ||
        !json_count(MEMBER(node, "next_event"), 0, plan->event_count, &play->next_event) ||
        !json_count(MEMBER(node, "next_of_solution"), 0, plan->goals.solution_count,
                    &play->next_of_solution) ||
        !json_switch(MEMBER(node, "plays_solution"), &play->plays_solution) ||
        !json_switch(MEMBER(node, "was_rewound"), &play->was_rewound) ||
        !json_switch(MEMBER(node, "is_replaying"), &play->watch.is_on))
        return false;
    if (plan->replay.given && !play->watch.is_on) play->script_end = 0; // unless the notes say where
    if (!json_count(MEMBER(node, "script_end"), 0, plan->event_count, &play->script_end)) return false;
    uint32_t tick = muster_tick(play->world), *next_hash = &play->watch.next_hash;
    while (*next_hash < plan->replay.hash_count && plan->replay.hashes[*next_hash].tick <= tick) ++*next_hash;
    bool is_open = plan->goals.given && goals->outcome == GOALS_OPEN;
    return (goals->step <= plan->goals.step_count - is_open &&
            (goals->outcome != GOALS_CAUGHT || goals->hazard < plan->goals.hazard_count)) ||
           JSON_FAIL(node, "its goals are not the scenario's");
}

static bool check_units(const session *play, const json_node *node) {
    muster_bodies bodies = muster_inspect_bodies(play->world);
    for (uint32_t row = 0; row < bodies.count; row++) {
        muster_unit_info unit;
        if (muster_unit_read(play->world, bodies.id[row], &unit) == MUSTER_OK &&
            (unit.tag >= session_group_count(play) || bodies.id[row].serial > play->clock.units_created))
            return JSON_FAIL(node, "does not know unit %u of its world", bodies.id[row].serial - 1);
    }
    return true;
}

static bool read_session(session *play, const json_node *node) {
    const scenario *plan = play->plan;
    play->types = calloc((size_t)plan->type_names.count + 1, sizeof *play->types);
    play->layouts = calloc((size_t)plan->layout_names.count + 1, sizeof *play->layouts);
    if (!play->types || !play->layouts) return JSON_FAIL_NO_MEMORY(node);
    for (uint32_t i = 0; i < plan->layout_names.count; i++)
        play->layouts[i].serial = MUSTER_LAYOUT_FIRST_DEFINED + i;
    return json_required(node) && json_dictionary(node) && read_progress(play, node) &&
           read_groups(play, MEMBER(node, "groups")) &&
           read_types(play, MEMBER(node, "types"), MEMBER(node, "scenario_types")) &&
           read_traits(play, MEMBER(node, "later_traits")) && read_doors(play, MEMBER(node, "doors")) &&
           check_units(play, node) &&
           saved_orders_read(MEMBER(node, "orders"), &play->orders, play->world, session_group_count(play)) &&
           saved_track_read(MEMBER(node, "track"), plan, &play->track) &&
           (session_refill_groups(play) || JSON_FAIL_NO_MEMORY(node)) &&
           read_rules(play, MEMBER(node, "rules"));
}

bool session_begin_saved(session *play, const json_node *notes, const session_options *options) {
    if (!read_session(play, MEMBER(notes, "session"))) return false;
    play->record = (recorder){.is_on = options->records || options->rewind_bytes, .is_resumed = true};
    play->past.most_bytes = options->rewind_bytes;
    (void)recorder_note_tick(&play->record, play); // a resumed one needs no memory
    timeline_note_tick(play);
    return true;
}

bool session_was_resumed(const session *play) {
    return play->record.is_resumed;
}

bool session_plays_solution(const session *play) {
    return play->plays_solution;
}
