// Looks for enemies: the cheap tests first, and rays and walks only for one that would be chosen.
#include "rules/combat/sight.h"

#include "rules/combat/duties.h"
#include "rules/combat/grid.h"

// With an army behind a wall, a look tries this many, then as many of every second one, and so on. The next
// look tries others.
enum { RAYS_A_ROUND = 16, MOST_WALKS = 2 };

#define DOORWAY_RADII 4.0F // of detour that any walk may take, to get round a door post
#define NARROW_RADII 9.0F  // from wall to wall
#define BEHIND_RADII 5.0F  // within which a friend is kept back by it
#define COMING_RADII 14.0F // likewise, one that will be before the next look
#define SQUEEZE 0.8F       // of two radii: a friend who is farther than that from its way is no hindrance

typedef struct scout {
    grid_search search; // first, so that a visit can find the rest
    const battle *fight;
    const fighter *unit;
    look wanted;
    bool is_thorough, has_met_immune;
    uint32_t tried, met, walks;
    float nearest;
    fighter *best;
} scout;

bool sight_hits_layer(const weapon_def *weapon, uint32_t layer) {
    return !weapon->layers || (layer < 32 && (weapon->layers >> layer & 1U));
}

bool sight_can_hurt(const battle *fight, const fighter *unit, const fighter *other) {
    return other->team != unit->team && other->health > 0 &&
           sight_hits_layer(weapon_of(fight, unit), type_of(fight, other)->layer);
}

bool sight_is_within_leash(const battle *fight, const fighter *unit, const fighter *enemy, float leash) {
    float apart =
        type_of(fight, unit)->radius + type_of(fight, enemy)->radius + weapon_of(fight, unit)->reach;
    return vec_distance(unit->post, enemy->at) - apart <= leash;
}

muster_vec sight_aim(const battle *fight, const fighter *unit, const fighter *enemy) {
    float speed = weapon_of(fight, unit)->missile_speed, top = type_of(fight, enemy)->speed / SECOND;
    // One that was thrown or teleported will not go on like that.
    if (speed <= 0 || vec_length(enemy->stride) > 2 * top) return enemy->at;
    return vec_advance(enemy->at, enemy->stride, vec_distance(unit->at, enemy->at) / speed * SECOND);
}

static bool is_in_view(const battle *fight, const fighter *unit, const fighter *enemy) {
    const weapon_def *weapon = weapon_of(fight, unit);
    muster_hit hit, back;
    if (muster_cast_ray_over(fight->world, weapon->over, weapon->over_count, unit->at, enemy->at, &hit) !=
        MUSTER_OK)
        return false;
    if (!hit.hit || !type_of(fight, enemy)->layer) return !hit.hit;
    // A wall does not hide one that flies above it.
    return muster_cast_ray_over(fight->world, weapon->over, weapon->over_count, enemy->at, enemy->at,
                                &back) == MUSTER_OK &&
           back.hit && back.wall.serial == hit.wall.serial;
}

static bool can_get_at(scout *party, const fighter *enemy) {
    const battle *fight = party->fight;
    const fighter *unit = party->unit;
    muster_type_id type = {unit->type};
    float way = gap_between(fight, unit, enemy) - weapon_of(fight, unit)->reach;
    muster_hit hit;
    if (way <= TOUCH ||
        (muster_cast_body(fight->world, type, unit->at, enemy->at, &hit) == MUSTER_OK && hit.distance >= way))
        return true;
    muster_walk walk;
    if (party->walks++ >= MOST_WALKS ||
        muster_measure_walk(fight->world, type, unit->at, enemy->at, &walk) != MUSTER_OK || !walk.reachable)
        return false;
    float straight = vec_distance(unit->at, enemy->at);
    return walk.length <= LONGEST_DETOUR * straight + DOORWAY_RADII * type_of(fight, unit)->radius &&
           vec_distance(walk.to, enemy->at) <= straight - way;
}

typedef struct friend_search {
    grid_search search;
    const battle *fight;
    const fighter *unit;
    muster_vec way; // of length 1
    float length;
    bool wants_melee, has_found;
} friend_search;

static void end_with_friend(friend_search *friends) {
    friends->has_found = true;
    friends->search.range = -1;
}

static void meet_in_splash(grid_search *search, const grid_body *body, float distance) {
    friend_search *friends = (friend_search *)search;
    const fighter *other = &friends->fight->fighters.at[body->row];
    (void)distance;
    if (body->team == friends->unit->team && other->health > 0 &&
        sight_hits_layer(weapon_of(friends->fight, friends->unit), type_of(friends->fight, other)->layer))
        end_with_friend(friends);
}

static bool spares_friends(const battle *fight, const fighter *unit, const fighter *enemy) {
    float splash = weapon_of(fight, unit)->splash;
    if (splash <= 0) return true;
    friend_search friends = {
        {sight_aim(fight, unit, enemy), splash, GRID_NOBODY, meet_in_splash}, .fight = fight, .unit = unit};
    grid_search_run(&fight->grid, &friends.search);
    return !friends.has_found;
}

static void meet_on_way(grid_search *search, const grid_body *body, float distance) {
    friend_search *friends = (friend_search *)search;
    const fighter *unit = friends->unit, *other = &friends->fight->fighters.at[body->row];
    const fighter_type *type = type_of(friends->fight, unit);
    muster_vec apart = vec_subtract(body->at, unit->at);
    float ahead = vec_dot(apart, friends->way);
    (void)distance;
    if (body->team != unit->team || ahead <= 0 || type_of(friends->fight, other)->layer != type->layer)
        return;
    muster_vec passing = vec_scale(friends->way, lesser(ahead, friends->length));
    if (vec_distance(apart, passing) < SQUEEZE * (type->radius + body->radius)) end_with_friend(friends);
}

bool sight_way_is_open(const battle *fight, const fighter *unit, const fighter *enemy) {
    float length = gap_between(fight, unit, enemy) - weapon_of(fight, unit)->reach;
    if (length <= TOUCH) return true;
    friend_search friends = {{unit->at, length + type_of(fight, unit)->radius, GRID_NOBODY, meet_on_way},
                             .fight = fight,
                             .unit = unit,
                             .way = vec_toward(unit->at, enemy->at),
                             .length = length};
    grid_search_run(&fight->grid, &friends.search);
    return !friends.has_found;
}

static void meet_behind(grid_search *search, const grid_body *body, float distance) {
    friend_search *friends = (friend_search *)search;
    const battle *fight = friends->fight;
    const fighter *unit = friends->unit, *other = &fight->fighters.at[body->row];
    (void)distance;
    if (body->team == unit->team && vec_dot(vec_subtract(body->at, unit->at), friends->way) < 0 &&
        !(friends->wants_melee && is_shooter(type_of(fight, other))) &&
        (other->task == TASK_CLOSING || other->task == TASK_ADVANCING) &&
        !has_in_reach(fight, other, fighter_of(fight, other->enemy)))
        end_with_friend(friends);
}

bool sight_screens_melee(const battle *fight, const fighter *unit, const fighter *enemy) {
    friend_search friends = {
        {unit->at, COMING_RADII * type_of(fight, unit)->radius, GRID_NOBODY, meet_behind},
        .fight = fight,
        .unit = unit,
        .way = vec_toward(unit->at, enemy->at),
        .wants_melee = true};
    grid_search_run(&fight->grid, &friends.search);
    return friends.has_found;
}

static bool is_narrow(const battle *fight, const fighter *unit, muster_vec at, muster_vec across) {
    float room = NARROW_RADII * type_of(fight, unit)->radius;
    for (int side = -1; side <= 1; side += 2) {
        muster_hit hit;
        muster_vec to = vec_advance(at, across, (float)side * room);
        if (muster_cast_ray(fight->world, (muster_type_id){unit->type}, at, to, &hit) != MUSTER_OK ||
            !hit.hit || hit.distance <= 0)
            return false;
        room -= hit.distance;
    }
    return true;
}

bool sight_plugs_doorway(const battle *fight, const fighter *unit, const fighter *enemy) {
    float radius = type_of(fight, unit)->radius;
    friend_search friends = {{unit->at, BEHIND_RADII * radius, GRID_NOBODY, meet_behind},
                             .fight = fight,
                             .unit = unit,
                             .way = vec_toward(unit->at, enemy->at)};
    grid_search_run(&fight->grid, &friends.search);
    for (int step = -2; friends.has_found && step <= 3; step++) {
        muster_vec at = vec_advance(unit->at, friends.way, 2 * radius * (float)step);
        if (is_narrow(fight, unit, at, vec_right(friends.way))) return true;
    }
    return false;
}

static bool is_fought_on_the_way(const battle *fight, const fighter *unit, const fighter *enemy,
                                 muster_vec goal) {
    return is_recent(fight, enemy->hurt_tick) &&
           vec_distance(unit->at, enemy->at) < vec_distance(unit->at, goal) &&
           vec_dot(vec_toward(unit->at, enemy->at), vec_toward(unit->at, goal)) >= AHEAD_COSINE;
}

static bool passes_cheap_tests(const scout *party, const fighter *enemy, float gap) {
    const battle *fight = party->fight;
    const look *wanted = &party->wanted;
    float least = weapon_of(fight, party->unit)->least_reach;
    return sight_can_hurt(fight, party->unit, enemy) && (least <= 0 || gap >= least) &&
           (!wanted->goal || is_fought_on_the_way(fight, party->unit, enemy, *wanted->goal)) &&
           (!wanted->is_for_blow || enemy->doom < enemy->health) &&
           (!wanted->quarry || duty_names(wanted->quarry, enemy)) &&
           (wanted->leash <= 0 || has_in_reach(fight, party->unit, enemy) ||
            sight_is_within_leash(fight, party->unit, enemy, wanted->leash));
}

static bool passes_dear_tests(scout *party, const fighter *enemy) {
    const look *wanted = &party->wanted;
    return is_in_view(party->fight, party->unit, enemy) && (wanted->leash <= 0 || can_get_at(party, enemy)) &&
           (!wanted->is_for_blow || wanted->quarry || spares_friends(party->fight, party->unit, enemy));
}

static bool is_sampled(scout *party) {
    uint32_t round = party->tried / RAYS_A_ROUND,
             turn = party->fight->now / THINK_TICKS + party->unit->id.serial;
    if (round >= 32 || (party->met++ + turn) % (1U << round)) return false;
    party->tried++;
    return true;
}

static void meet_enemy(grid_search *search, const grid_body *body, float distance) {
    scout *party = (scout *)search;
    fighter *enemy = &party->fight->fighters.at[body->row];
    party->nearest = lesser(party->nearest, distance);
    party->has_met_immune |= !sight_can_hurt(party->fight, party->unit, enemy);
    if (!passes_cheap_tests(party, enemy, distance - type_of(party->fight, party->unit)->radius) ||
        (party->is_thorough && !(is_sampled(party) && passes_dear_tests(party, enemy))))
        return;
    party->best = enemy;
    search->range = greater(distance, 0);
}

static scout scout_for(const battle *fight, const fighter *unit, look wanted) {
    return (scout){{unit->at, wanted.range + type_of(fight, unit)->radius, unit->team, meet_enemy},
                   .fight = fight,
                   .unit = unit,
                   .wanted = wanted,
                   .nearest = INFINITY};
}

sighting sight_find(const battle *fight, const fighter *unit, look wanted) {
    scout party = scout_for(fight, unit, wanted);
    grid_search_run(&fight->grid, &party.search);
    if (!party.best) return (sighting){NULL, !party.has_met_immune};
    if (passes_dear_tests(&party, party.best))
        return (sighting){party.best, party.search.range <= greater(party.nearest, 0)};
    party = scout_for(fight, unit, wanted);
    party.is_thorough = true;
    grid_search_run(&fight->grid, &party.search);
    return (sighting){party.best, false};
}

bool sight_accepts(const battle *fight, const fighter *unit, look wanted, const fighter *enemy) {
    if (!enemy) return false;
    scout party = scout_for(fight, unit, wanted);
    float gap = gap_between(fight, unit, enemy);
    return gap <= wanted.range && passes_cheap_tests(&party, enemy, gap) && passes_dear_tests(&party, enemy);
}
