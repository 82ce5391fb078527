// A unit's target, and what its layer, its ghostliness and its passes let it go through.
#include "game/lab/why.h"
#include "game/ui/controls.h"
#include "game/view/walls.h"

phrase why_target(const session *play, const muster_unit_info *unit) {
    if (unit->wall.serial) return phrase_of("target: %s", wall_name(play, unit->wall).text);
    return unit->target.serial ? phrase_of("target: unit %u", unit->target.serial - 1) : (phrase){{0}};
}

static phrase joined(phrase list, const char *separator, const char *more) {
    return phrase_of("%s%s%s", list.text, list.text[0] && *more ? separator : "", more);
}

static phrase passes_of(const session *play, muster_type_id type) {
    const map_data *map = &session_scenario(play)->map;
    kind_list passes = kinds_passed(map, session_world(play), type);
    phrase list = {{0}};
    for (uint32_t i = 0; i < passes.count; i++)
        list =
            joined(list, ", ",
                   passes.kinds[i] == MUSTER_EVERY_KIND ? "every wall" : map_kind_name(map, passes.kinds[i]));
    return list;
}

static phrase body_of(const session *play, const muster_unit_info *unit) {
    muster_type_def type;
    phrase words = {{0}};
    if (muster_type_read(session_world(play), unit->type, &type) != MUSTER_OK) return words;
    if (type.layer) words = phrase_of("layer %u", type.layer);
    return joined(words, "  ·  ",
                  unit->is_ghostly ? "ghostly just now"
                  : type.ghost     ? "a ghost, solid now"
                                   : "");
}

static phrase speed_of(const muster_unit_info *unit) {
    return unit->speed_factor < 1 ? phrase_of("%.0f%% speed", 100 * (double)unit->speed_factor)
                                  : (phrase){{0}};
}

phrase why_nature(const session *play, const muster_unit_info *unit) {
    phrase words = joined(body_of(play, unit), "  ·  ", speed_of(unit).text),
           passes = passes_of(play, unit->type);
    return passes.text[0] ? joined(words, "  ·  ", phrase_of("passes %s", passes.text).text) : words;
}

static void draw_target(ui *widgets, const scene *view, box *rest, const muster_unit_info *unit) {
    muster_unit_info target;
    if (unit->wall.serial)
        ui_fact(widgets, rest, "Target",
                joined(wall_name(view->play, unit->wall), "  ·  ", unit->in_reach ? "in reach" : "").text);
    if (muster_unit_read(view->world, unit->target, &target) != MUSTER_OK) return;
    float gap = greater(vec_distance(unit->position, target.position) - unit->radius - target.radius, 0);
    box row = ui_link_row(widgets, rest, (action_request){ACTION_WHY_UNIT, (int)unit->target.serial},
                          "Ask its target");
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_TEXT,
             unit->in_reach ? "  ·  in reach" : phrase_of("  ·  gap %.0f", (double)gap).text);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL_BOLD, COLOUR_APPROACH,
             phrase_of("Unit %u", unit->target.serial - 1).text);
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, "Target");
}

static void draw_if_any(ui *widgets, box *rest, const char *name, phrase value) {
    if (value.text[0]) ui_fact(widgets, rest, name, value.text);
}

void why_contact_draw(ui *widgets, const scene *view, box *rest, const muster_unit_info *unit) {
    draw_target(widgets, view, rest, unit);
    draw_if_any(widgets, rest, "Body", body_of(view->play, unit));
    draw_if_any(widgets, rest, "Passes", passes_of(view->play, unit->type));
    draw_if_any(widgets, rest, "Slowed to", speed_of(unit));
}
