// Counts a battle's noises from its state.
#include "game/view/din.h"

#include "game/view/fighters.h"

#define LEAST_NEARNESS 0.45F

static bool is_heard(const scene *view, uint32_t team, vec place) {
    return scene_shows(view, scene_point(view, place), 0) && scene_sees(view, team, place);
}

static noise noise_of(const weapon_def *weapon, uint32_t bonuses) {
    if (weapon->missile_speed > 0) return weapon->splash > 0 ? NOISE_THROW : NOISE_VOLLEY;
    return bonuses & (BLOW_CHARGE | BLOW_BRACE) ? NOISE_CHARGE : NOISE_BLOW;
}

din din_since(const scene *view, uint32_t tick) {
    din heard = {.nearness = clamp(sqrtf(scene_zoom(view)), LEAST_NEARNESS, 1)};
    if (!view->is_battle || view->tick <= tick) return heard;
    const muster_bodies *bodies = &view->bodies;
    for (uint32_t row = 0; row < bodies->count; row++) {
        fighter_info fighter;
        if (battle_unit_read(view->fight, bodies->id[row], &fighter) && fighter.struck_tick > tick &&
            is_heard(view, bodies->team[row], bodies->position[row]))
            heard.counts[noise_of(&battle_type(view->fight, bodies->type[row])->weapon,
                                  fighter.struck_bonuses)]++;
    }
    uint32_t count = 0;
    const missile *landed = battle_impacts(view->fight, &count);
    for (uint32_t i = 0; i < count; i++)
        heard.counts[NOISE_IMPACT] +=
            landed[i].landing_tick > tick && is_heard(view, UINT32_MAX, landed[i].to);
    const fallen_unit *fallen = battle_fallen(view->fight, &count);
    for (uint32_t i = 0; i < count; i++)
        heard.counts[NOISE_FALL] += fallen[i].tick > tick && is_heard(view, fallen[i].team, fallen[i].at);
    return heard;
}
