// A fighter: its health, its task, its target, its leash and its shield, and why it strikes or does not.
#include "game/lab/why.h"
#include "game/ui/controls.h"
#include "game/view/aims.h"
#include "play/skirmish_setup.h"
#include "rules/opponent/opponent.h"

typedef struct fighter {
    const muster_world *world;
    muster_unit_info body;
    fighter_info info;
    const combat_def *type;
    float sight;
} fighter;

// False unless it has health or a weapon.
static bool read_fighter(const session *play, muster_unit_id id, fighter *who) {
    *who = (fighter){.world = session_world(play)};
    if (muster_unit_read(who->world, id, &who->body) != MUSTER_OK ||
        !battle_unit_read(session_battle(play), id, &who->info))
        return false;
    who->type = battle_type(session_battle(play), who->body.type);
    who->sight = who->type->sight;
    return who->type->health > 0 || who->type->weapon.damage > 0;
}

static float gap_to(const fighter *who, const muster_unit_info *other) {
    return greater(vec_distance(who->body.position, other->position) - who->body.radius - other->radius, 0);
}

static phrase about_target(const fighter *who, const muster_unit_info *target) {
    const weapon_def *weapon = &who->type->weapon;
    float gap = gap_to(who, target);
    if (gap < weapon->least_reach) return phrase_of("Its target is too close for its weapon.");
    if (who->info.task == TASK_STRIKING) {
        float since = (float)(muster_tick(who->world) - who->info.struck_tick) / MUSTER_TICKS_PER_SECOND;
        return who->info.struck_tick && since < weapon->cooldown
                   ? phrase_of("Its target is in reach. Its next blow is ready in %.1f s.",
                               (double)(weapon->cooldown - since))
                   : phrase_of("Its target is in reach, and its blow is ready.");
    }
    if (gap <= weapon->reach) return phrase_of("Its target is near enough, but it has no clear blow yet.");
    bool is_kept = who->body.state == MUSTER_QUEUED || state_is_trouble(who->body.state);
    return phrase_of("Its target is %.0f beyond its reach, and %s.", (double)ceilf(gap - weapon->reach),
                     is_kept ? "its way there is not free" : "it is closing in");
}

static bool has_health(void *context, muster_unit_id id) {
    fighter other;
    return read_fighter(context, id, &other) && other.type->health > 0;
}

// It tells of nobody whom the unit could not see.
static phrase about_nearest_enemy(const session *play, const fighter *who) {
    muster_filter enemies = {MUSTER_TEAMS_OTHERS, who->body.team, .accept = has_health,
                             .context = (void *)play};
    muster_unit_id nearest =
        muster_nearest_unit(who->world, who->body.position, who->sight + who->body.radius, &enemies);
    muster_unit_info enemy;
    muster_type_def type;
    if (muster_unit_read(who->world, nearest, &enemy) != MUSTER_OK ||
        muster_type_read(who->world, enemy.type, &type) != MUSTER_OK)
        return phrase_of("No enemy is within its sight of %g.", (double)who->sight);
    const weapon_def *weapon = &who->type->weapon;
    if (weapon->layers && !(weapon->layers >> type.layer & 1U))
        return phrase_of("Its weapon cannot hit the nearest enemy%s.", type.layer ? ", who flies" : "");
    if (gap_to(who, &enemy) < weapon->least_reach)
        return phrase_of("The nearest enemy is too close for its weapon.");
    if (who->info.task == TASK_HOLDING && gap_to(who, &enemy) > weapon->reach)
        return phrase_of("It holds its ground, and no enemy is within its reach of %g.",
                         (double)weapon->reach);
    if (who->info.task == TASK_RETURNING) return phrase_of("It has given up the chase, and is going back.");
    muster_hit wall;
    if (muster_cast_ray_over(who->world, weapon->over, weapon->over_count, who->body.position, enemy.position,
                             &wall) == MUSTER_OK &&
        wall.hit)
        return phrase_of("A wall stands between it and the nearest enemy.");
    if (who->info.is_shielded) return phrase_of("It keeps its place in the ranks until an enemy is at hand.");
    return phrase_of("An enemy is in sight, but it has not taken that one on.");
}

// Why it strikes or does not. It is empty for a unit with neither health nor a weapon.
static phrase why_fight_reason(const session *play, muster_unit_id id) {
    fighter who;
    muster_unit_info target;
    if (!read_fighter(play, id, &who)) return (phrase){{0}};
    if (who.type->weapon.damage <= 0) return phrase_of("It has no weapon.");
    if (muster_unit_read(who.world, who.info.target, &target) == MUSTER_OK)
        return about_target(&who, &target);
    if (who.info.task == TASK_NONE)
        return phrase_of("It is on a plain order, so it does not fight on the way.");
    if (who.info.task == TASK_CLOSING)
        return phrase_of("It is on its way to enemies that are still beyond its reach.");
    return about_nearest_enemy(play, &who);
}

static bool is_leashed(const fighter *who) {
    return who->type->weapon.damage > 0 && who->info.task != TASK_NONE && who->info.task != TASK_HOLDING &&
           who->info.task != TASK_ADVANCING;
}

static void draw_target(ui *widgets, const session *play, box *rest, const fighter *who) {
    muster_unit_info target;
    if (muster_unit_read(who->world, who->info.target, &target) != MUSTER_OK) {
        ui_fact(widgets, rest, "Target", "none");
        return;
    }
    box row = ui_link_row(widgets, rest, (action_request){ACTION_WHY_UNIT, (int)who->info.target.serial},
                          "Ask its target");
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_TEXT,
             phrase_of("  ·  %s  ·  gap %.0f", session_type_name_of(play, target.type),
                       (double)gap_to(who, &target))
                 .text);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL_BOLD, COLOUR_ATTACK,
             phrase_of("Unit %u", who->info.target.serial - 1).text);
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, "Target");
}

static phrase shield_of(const fighter *who) {
    if (who->type->shield <= 0) return phrase_of("none");
    return who->info.is_shielded ? phrase_of("stops %.0f%% from the front", 100 * (double)who->type->shield)
                                 : phrase_of("down: it is not in a slot");
}

// The computer's plans stay secret while there is fog.
static void draw_plan(ui *widgets, const session *play, box *rest, muster_unit_id id) {
    const skirmish *game = session_skirmish(play);
    for (uint32_t side = 0; game && !session_fog(play) && side < SKIRMISH_SIDES; side++) {
        const computer_player *computer = skirmish_terms(game)->sides[side].computer;
        company_intent intent;
        if (!computer || !opponent_intent(computer, id, &intent)) continue;
        const char *job = company_job_text(intent.job);
        ui_fact(widgets, rest, "Company",
                intent.odds > 0 ? phrase_of("%s  ·  odds %.1f to 1", job, (double)intent.odds).text : job);
    }
}

void why_fight_draw(ui *widgets, const scene *view, box *rest, muster_unit_id id) {
    fighter who;
    if (!read_fighter(view->play, id, &who)) return;
    const weapon_def *weapon = &who.type->weapon;
    draw_paragraph(widgets->target, widgets->faces, cut_top(rest, 2 * text_line_height(TEXT_BODY) + UI_GAP),
                   TEXT_BODY, COLOUR_TEXT, why_fight_reason(view->play, id).text);
    if (who.type->health > 0)
        why_meter_draw(
            widgets, rest, "Health", who.info.health / who.info.full_health, COLOUR_GOOD,
            phrase_of("%.0f of %g", (double)ceilf(who.info.health), (double)who.info.full_health).text);
    ui_fact(widgets, rest, "Task", fighter_task_text(who.info.task));
    draw_plan(widgets, view->play, rest, id);
    if (weapon->damage > 0) {
        draw_target(widgets, view->play, rest, &who);
        ui_fact(widgets, rest, "Weapon",
                phrase_of("%g every %g s  ·  reach %g", (double)weapon->damage, (double)weapon->cooldown,
                          (double)weapon->reach)
                    .text);
        float strayed = vec_distance(who.body.position, who.info.post);
        why_meter_draw(widgets, rest, "Leash", is_leashed(&who) ? strayed / who.sight : 0, COLOUR_WARNING,
                       is_leashed(&who) ? phrase_of("%.0f of %g", (double)strayed, (double)who.sight).text
                                        : "none");
    }
    ui_fact(widgets, rest, "Shield", shield_of(&who).text);
    ui_heading(widgets, rest, "MOVEMENT");
    cut_top(rest, UI_GAP);
}

void why_mark_fight(const scene *view, muster_unit_id id) {
    fighter who;
    muster_unit_info target;
    if (!read_fighter(view->play, id, &who) || who.type->weapon.damage <= 0) return;
    draw_ring(view->target, scene_unit_point(view, &who.body),
              (who.body.radius + who.type->weapon.reach) * scene_zoom(view), 1.2F,
              colour_fade(COLOUR_ATTACK, 0.7F));
    if (is_leashed(&who))
        draw_range_ring(view, scene_point(view, who.info.post), who.sight, colour_fade(COLOUR_WARNING, 0.5F));
    if (muster_unit_read(who.world, who.info.target, &target) == MUSTER_OK)
        draw_target_mark(view, &target, COLOUR_ATTACK);
}
