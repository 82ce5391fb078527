// A formation's life cycle as a row of steps, with the present one lit.
#include "game/hud/panels.h"

#define LINK_WIDTH 10.0F
#define LEAST_PADDING 12.0F

phrase formation_state_title(muster_formation_state state) {
    return phrase_spaced(muster_formation_state_name(state));
}

phrase formation_narrowing_text(muster_narrowing narrowing, uint32_t files) {
    static const char *const VERBS[] = {[MUSTER_NARROWING_IN] = "Narrowing to",
                                        [MUSTER_NARROWING_COLUMN] = "Narrowed to",
                                        [MUSTER_NARROWING_OUT] = "Widening from"};
    return phrase_of("%s %u file%s", VERBS[narrowing], files, files == 1 ? "" : "s");
}

static phrase step_title(const life_cycle *life, life_step step) {
    if (step == life->step && life->files && life->state == MUSTER_FORMATION_MOVING_FORMED)
        return phrase_of("narrowed to %u", life->files);
    phrase title = formation_state_title(life_cycle_state_at(life, step));
    return step == STEP_RELEASED && life->releases > 1 ? phrase_of("%s ×%u", title.text, life->releases)
                                                       : title;
}

float life_strip_width(ui *widgets, const life_cycle *life) {
    float width = (STEP_COUNT - 1) * LINK_WIDTH + STEP_COUNT * LEAST_PADDING;
    for (life_step step = 0; step < STEP_COUNT; step++)
        width += text_width(widgets->faces, TEXT_SMALL_BOLD, step_title(life, step).text);
    return width;
}

// Filled now, tinted if it was passed, and hollow if it was not.
static void draw_step(ui *widgets, box area, const life_cycle *life, life_step step) {
    colour paint = formation_colour(life_cycle_state_at(life, step));
    float corner = area.height / 2;
    colour ink = COLOUR_FAINT;
    if (step == life->step) {
        draw_rounded_glow(widgets->target, area, corner, 6, colour_fade(paint, 0.4F));
        draw_rounded(widgets->target, area, corner, paint);
        ink = COLOUR_PANEL;
    } else if (life->passed >> step & 1U) {
        draw_rounded(widgets->target, area, corner, colour_fade(paint, 0.18F));
        ink = paint;
    } else {
        draw_rounded_outline(widgets->target, area, corner, 1, COLOUR_BORDER);
    }
    draw_text(widgets->target, widgets->faces, area, TEXT_SMALL_BOLD, ALIGN_CENTRE, ink,
              step_title(life, step).text);
}

void life_strip_draw(ui *widgets, box row, const life_cycle *life) {
    float padding = LEAST_PADDING + (row.width - life_strip_width(widgets, life)) / STEP_COUNT;
    for (life_step step = 0; step < STEP_COUNT; step++) {
        if (step > 0)
            draw_box(widgets->target, box_centred(cut_left(&row, LINK_WIDTH), LINK_WIDTH, 2),
                     step <= life->step ? COLOUR_FAINT : COLOUR_BORDER);
        float width = text_width(widgets->faces, TEXT_SMALL_BOLD, step_title(life, step).text) + padding;
        draw_step(widgets, cut_left(&row, width), life, step);
    }
}
