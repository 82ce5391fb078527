// Poses each fighter from its last blow, its last wound and its pace.
#include "game/view/fighters.h"

#define SWING_SECONDS 0.08F // from drawn back to the blow
#define WIND_UP_SECONDS 0.25F
#define RECOVERY_SECONDS 0.3F
#define RELOAD_SHARE 0.7F // of a catapult's cooldown, in which its arm is wound down
#define DRAWN_BACK 0.35F
#define FLASH_SECONDS 0.09F
#define LUNGE_RADII 0.28F
#define STEPS_PER_SECOND 2.6F
#define STRIDING_SPEED 25.0F
#define STRIDING_RADIUS_PIXELS 8.0F // the legs of a smaller figure do not show
#define SHARP_RADIUS_PIXELS 10.0F   // a smaller sprite has fewer headings, and is placed to half a pixel
#define POSE_STEPS 3.0F

// The next blow is foreseen from the cooldown, so that the weapon arrives just as it lands.
static float strike_of(const outfit *worn, const fighter_info *fighter, float age) {
    const weapon_def *weapon = &worn->combat->weapon;
    if (worn->look == LOOK_CATAPULT)
        return saturate(1 - age / greater(weapon->cooldown * RELOAD_SHARE, SWING_SECONDS));
    float left = saturate(1 - age / RECOVERY_SECONDS), until = weapon->cooldown - age;
    if (left > 0 || fighter->task != TASK_STRIKING || until < 0) return left * left;
    if (until < SWING_SECONDS && weapon->missile_speed == 0)
        return 1 - (1 + DRAWN_BACK) * until / SWING_SECONDS;
    return -DRAWN_BACK * saturate(1 - (until - SWING_SECONDS) / WIND_UP_SECONDS);
}

static float stride_of(const scene *view, uint32_t row, float radius) {
    bool flies = view->bodies.layer[row] > 0;
    if (!flies && radius * view->target->scale < STRIDING_RADIUS_PIXELS) return 0;
    const uint32_t cycle_ticks = 5 * MUSTER_TICKS_PER_SECOND; // a whole number of steps
    float seconds = (float)(view->tick % cycle_ticks) / MUSTER_TICKS_PER_SECOND - view->lag;
    float turns = seconds * STEPS_PER_SECOND + scatter(view->bodies.id[row].serial, 0);
    return sinf(turns * FULL_TURN) * saturate(vec_length(view->bodies.velocity[row]) / STRIDING_SPEED);
}

// It turns to each blow, and back. A building's weapon stays where it last shot.
static vec facing_of(const scene *view, const outfit *worn, uint32_t row, const fighter_info *fighter,
                     float age) {
    vec heading = view->bodies.heading[row];
    float share = saturate((worn->combat->weapon.cooldown + 2 * RECOVERY_SECONDS - age) / RECOVERY_SECONDS);
    if (fighter->task != TASK_STRIKING && vec_length(view->bodies.velocity[row]) > 0)
        share = saturate(2 - age / (RECOVERY_SECONDS / 2));
    if (fighter->struck_tick && look_is_building(worn->look)) share = 1;
    if (share == 0) return heading;
    vec aim = vec_direction(vec_subtract(fighter->struck_at, view->bodies.position[row]));
    return vec_direction(vec_between(heading, aim, share));
}

typedef struct figure {
    look_id look;
    vec point, heading;
    float radius;
    colour team;
    pose stance;
} figure;

static void paint_figure(canvas *target, vec origin, const void *context) {
    const figure *shown = context;
    draw_posed_look(target, shown->look, vec_add(origin, shown->point), shown->radius, shown->heading,
                    shown->team, shown->stance);
}

// What tells one sprite from another, in whole numbers.
typedef struct sprite_terms {
    const figure *exact;
    int quarter_pixels, heading, strike, stride, right, down;
} sprite_terms;

enum { HEADINGS = 64 };

static void paint_sprite(canvas *easel, vec middle, const void *context) {
    const sprite_terms *terms = context;
    figure rounded = *terms->exact;
    rounded.point = vec_scale((vec){(float)terms->right, (float)terms->down}, 0.5F / easel->scale);
    rounded.radius = (float)terms->quarter_pixels / 4 / easel->scale;
    rounded.heading = vec_from_angle((float)terms->heading * FULL_TURN / HEADINGS);
    rounded.stance.strike = (float)terms->strike / POSE_STEPS;
    rounded.stance.stride = (float)terms->stride;
    paint_figure(easel, middle, &rounded);
}

static uint64_t key_of(const sprite_terms *terms) {
    const figure *shown = terms->exact;
    const int fields[][2] = {{(int)shown->look, 5},
                             {terms->quarter_pixels, 8},
                             {terms->heading, 6},
                             {terms->strike, 3},
                             {terms->stride, 2},
                             {terms->right, 1},
                             {terms->down, 1},
                             {shown->stance.is_shielded, 1},
                             {shown->stance.is_flashing, 1},
                             {shown->stance.is_chosen, 1}};
    uint64_t key = shown->team;
#pragma GCC unroll 10
    for (int i = 0; i < COUNT_OF(fields); i++)
        key = key << fields[i][1] | ((uint64_t)fields[i][0] & ((1U << fields[i][1]) - 1));
    return key;
}

// False if it is too large for a sprite, or there is no memory for one.
static bool stamp_figure(const scene *view, const figure *shown) {
    float scale = view->target->scale, radius = shown->radius * scale;
    int reach = ceil_int(radius * LOOK_REACH) + 2;
    if (!view->sprites || reach > MOST_SPRITE_REACH) return false;
    int coarseness = radius < SHARP_RADIUS_PIXELS ? 2 : 1;
    float halves = scale * (float)coarseness, turns = atan2f(shown->heading.y, shown->heading.x) / FULL_TURN;
    int x = round_int(shown->point.x * halves) * (2 / coarseness);
    int y = round_int(shown->point.y * halves) * (2 / coarseness);
    sprite_terms terms = {shown,
                          round_int(radius * 4),
                          round_int(turns * HEADINGS / (float)coarseness) * coarseness,
                          round_int(shown->stance.strike * POSE_STEPS),
                          round_int(shown->stance.stride),
                          x & 1,
                          y & 1};
    return sprite_draw(view->sprites, view->target,
                       &(sprite_recipe){key_of(&terms), reach, paint_sprite, &terms}, (x - terms.right) / 2,
                       (y - terms.down) / 2);
}

static figure figure_for(const scene *view, const outfit *worn, uint32_t row, vec point, float radius) {
    fighter_info fighter = {0};
    (void)battle_unit_read(view->fight, view->bodies.id[row], &fighter); // else it stands at ease
    float age = scene_age(view, fighter.struck_tick);
    figure shown = {
        worn->look,
        point,
        facing_of(view, worn, row, &fighter, age),
        radius,
        scene_body_colour(view, row),
        {strike_of(worn, &fighter, age), stride_of(view, row, radius), fighter.is_shielded,
         scene_age(view, fighter.hurt_tick) < FLASH_SECONDS && !(fighter.hurt_bonuses & BLOW_SHIELDED),
         selection_has(view->chosen, view->bodies.id[row])}};
    if (worn->combat->weapon.missile_speed == 0 && !look_is_building(worn->look))
        shown.point = vec_advance(point, shown.heading, shown.stance.strike * LUNGE_RADII * radius);
    return shown;
}

void draw_fighter(const scene *view, const outfit *worn, uint32_t row, vec point, float radius,
                  bool is_in_crowd) {
    figure shown = figure_for(view, worn, row, point, radius);
    if (view->bodies.is_ghostly[row])
        draw_look(view->target, shown.look, shown.point, radius, shown.heading,
                  colour_fade(shown.team, 0.5F));
    else if (!is_in_crowd || !stamp_figure(view, &shown))
        paint_figure(view->target, (vec){0, 0}, &shown);
}

void draw_flyer_shadow(const scene *view, const outfit *worn, uint32_t row, vec point, float radius) {
    figure shown = figure_for(view, worn, row, point, radius);
    draw_look_shadow(view->target, shown.look, shown.point, radius * 0.85F, shown.heading, shown.stance);
}

bool battle_is_in_motion(const session *play) {
    const battle *fight = session_battle(play);
    uint32_t tick = muster_tick(session_world(play));
    return battle_is_armed(fight) && tick < session_busy_tick(play) + AFTERMATH_TICKS;
}
