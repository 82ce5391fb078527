// Draws the keep, the entrances, the ways between them, and the player's walls.
#include "game/view/defence_ground.h"

#define CHEVRON_PITCH 34.0F // points
#define CHEVRON_SIZE 4.5F
#define LEAST_DETAILED_CELL 11.0F // points
#define BREACH_TICKS 30.0F

look_id look_in_session(const session *play, muster_type_id type) {
    muster_type_def body = muster_type_def_default();
    (void)muster_type_read(session_world(play), type, &body); // or the default
    return look_of_type(session_type_traits(play, type)->look, &body,
                        battle_type(session_battle(play), type));
}

static void draw_chevron(canvas *target, vec tip, vec ahead, colour paint) {
    vec back = vec_advance(tip, ahead, -CHEVRON_SIZE);
    draw_line(target, vec_advance(back, vec_right(ahead), CHEVRON_SIZE), tip, 1.6F, paint);
    draw_line(target, vec_advance(back, vec_right(ahead), -CHEVRON_SIZE), tip, 1.6F, paint);
}

// The chevrons are counted from the keep, so that they fall together where ways do.
static void draw_way(const scene *view, const horde_way *way, colour paint) {
    float along = DEFENCE_KEEP_RADIUS * scene_zoom(view) + CHEVRON_SIZE;
    for (uint32_t i = way->count; i > 1; i--) {
        vec to = scene_point(view, way->points[i - 1]), from = scene_point(view, way->points[i - 2]);
        vec ahead = vec_direction(vec_subtract(to, from));
        float length = vec_distance(from, to);
        draw_line(view->target, from, to, 1.3F, colour_fade(paint, 0.4F));
        while (along < length) {
            vec tip = vec_advance(to, ahead, -along);
            if (scene_shows(view, tip, CHEVRON_SIZE)) draw_chevron(view->target, tip, ahead, paint);
            along += CHEVRON_PITCH;
        }
        along -= length;
    }
}

void draw_horde_ways(const scene *view, const horde_way *ways, colour paint) {
    for (uint32_t i = 0; ways && i < defence_rules(session_defence(view->play))->entrance_count; i++)
        draw_way(view, &ways[i], paint);
}

void draw_rampart(canvas *target, box cell, colour stone) {
    float opacity = (float)(stone >> 24) / UINT8_MAX;
    colour dark = colour_fade(colour_mix(stone | 0xFF000000U, COLOUR_SHADOW, 0.5F), opacity);
    colour middle = colour_fade(colour_mix(stone | 0xFF000000U, COLOUR_SHADOW, 0.28F), opacity);
    draw_box(target, cell, dark);
    cell = box_grow(cell, -greater(cell.width / 24, 0.6F));
    draw_box(target, cell, middle);
    if (cell.width < LEAST_DETAILED_CELL) return;
    float side = roundf(cell.width * 0.28F);
    for (int corner = 0; corner < 4; corner++)
        draw_box(target,
                 (box){corner % 2 ? box_right(cell) - side : cell.x,
                       corner / 2 ? box_bottom(cell) - side : cell.y, side, side},
                 stone);
}

void draw_tower_reach(const scene *view, muster_type_id type, vec place, colour paint) {
    const weapon_def *weapon = &battle_type(session_battle(view->play), type)->weapon;
    muster_type_def body;
    if (muster_type_read(view->world, type, &body) != MUSTER_OK) return;
    vec centre = scene_point(view, place);
    draw_ring(view->target, centre, (weapon->reach + body.radius) * scene_zoom(view), 1.3F, paint);
    if (weapon->least_reach > 0)
        draw_ring(view->target, centre, (weapon->least_reach + body.radius) * scene_zoom(view), 1,
                  colour_fade(paint, 0.5F));
}

static void draw_works(const scene *view, const defence *siege) {
    const defence_def *def = defence_rules(siege);
    uint32_t count = 0;
    const defence_work *works = defence_works(siege, &count);
    for (const defence_work *each = works; each < works + count; each++) {
        vec place = defence_cell_centre(def, each->cell);
        box cell = camera_box_to_screen(view->lens, box_around(place, def->cell / 2));
        if (box_overlaps(cell, view->lens->view)) draw_rampart(view->target, cell, COLOUR_RAMPART);
        if (each->tower && each->crew.serial == view->hovered.serial)
            draw_tower_reach(view, def->towers[each->tower - 1].type, place, COLOUR_INFO);
    }
}

static void draw_entrance(const scene *view, vec place, bool is_due, const char *words) {
    vec centre = scene_point(view, place);
    float radius = DEFENCE_ENTRANCE_RADIUS * scene_zoom(view);
    colour paint = is_due ? team_colour(HORDE, 0) : COLOUR_FAINT;
    draw_soft_disc(view->target, centre, radius * 1.25F, 0.7F, colour_fade(paint, is_due ? 0.3F : 0.12F));
    draw_soft_disc(view->target, centre, radius * 0.8F, 0.6F, colour_fade(COLOUR_SHADOW, 0.85F));
    for (int spoke = 0; spoke < 8; spoke++)
        draw_arc(view->target, centre, radius, 2, vec_from_degrees(45.0F * (float)spoke), 0.08F, paint);
    if (words) labels_add(view->tags, view->faces, box_around(centre, radius), paint, words);
}

// While a wave comes in they show that one, and otherwise the next.
static void draw_entrances(const scene *view, const defence_def *def, const defence_standing *standing) {
    bool is_coming = standing->to_enter > 0;
    uint32_t wave = standing->waves_begun - is_coming;
    for (uint32_t i = 0; i < def->entrance_count; i++) {
        bool is_due = wave < def->wave_count && defence_wave_uses(def, wave, i);
        phrase words = phrase_of("Wave %u comes in here", wave + 1);
        draw_entrance(view, def->entrances[i], is_due,
                      is_due && standing->pause_ticks > 0 ? words.text : NULL);
    }
}

static void draw_keep(const scene *view, const defence_def *def, const defence_standing *standing) {
    vec centre = scene_point(view, def->keep);
    float radius = DEFENCE_KEEP_RADIUS * scene_zoom(view), share = (float)standing->lives / (float)def->lives;
    float age = (float)(muster_tick(view->world) - standing->breach_tick) / BREACH_TICKS;
    colour team = standing->lives > 0 ? team_colour(DEFENDERS, 0) : COLOUR_FAINT;
    draw_soft_disc(view->target, centre, radius * 1.7F, 0.6F, colour_fade(team, 0.16F));
    if (standing->breach_tick && age < 1)
        draw_soft_disc(view->target, centre, radius * (1.5F + age), 0.5F,
                       colour_fade(COLOUR_BAD, 0.6F * (1 - age)));
    draw_look(view->target, LOOK_KEEP, centre, radius * 0.8F, (vec){0, -1}, team);
    float ring = radius * 1.25F + 1;
    draw_ring(view->target, centre, ring, 3, colour_fade(COLOUR_SHADOW, 0.6F));
    if (share > 0)
        draw_arc(view->target, centre, ring, 3, vec_from_degrees(180 * share - 90), share,
                 share > 0.3F ? COLOUR_GOOD : COLOUR_BAD);
    if (standing->waves_begun == 0)
        labels_add(view->tags, view->faces, box_around(centre, ring), team, "Your keep");
}

void draw_defence_ground(const scene *view) {
    const defence *siege = session_defence(view->play);
    if (!siege) return;
    const defence_def *def = defence_rules(siege);
    defence_standing standing = defence_read(siege);
    draw_horde_ways(view, defence_ways(siege, NULL),
                    colour_fade(team_colour(HORDE, 0), standing.pause_ticks > 0 ? 0.75F : 0.25F));
    draw_entrances(view, def, &standing);
    draw_works(view, siege);
    draw_keep(view, def, &standing);
}
