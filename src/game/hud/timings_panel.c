// The timings overlay: a bar for each recent frame, and the figures behind it.
#include "game/hud/panels.h"
#include "platform/process.h"

#define PLOT_WIDTH (2.0F * TIMED_FRAMES)
#define PLOT_HEIGHT 40.0F
#define PLOT_SECONDS (2.0F / MUSTER_TICKS_PER_SECOND)
#define ROW_HEIGHT 18.0F
#define PHASE_HEIGHT 15.0F
#define PHASE_NAME_WIDTH 52.0F
#define PHASE_TIME_WIDTH 64.0F
#define ROWS 7

static void draw_plot(canvas *target, box area, const timings *costs) {
    draw_box(target, area, COLOUR_CARD);
    box rest = area;
    for (uint64_t i = 0; i < TIMED_FRAMES; i++) {
        const frame_cost *cost = &costs->frames[(costs->frame_count + i) % TIMED_FRAMES];
        box bar = cut_left(&rest, PLOT_WIDTH / TIMED_FRAMES);
        draw_box(target,
                 cut_bottom(&bar, lesser(cost->step_seconds / PLOT_SECONDS * PLOT_HEIGHT, bar.height)),
                 COLOUR_ACCENT);
        draw_box(target,
                 cut_bottom(&bar, lesser(cost->draw_seconds / PLOT_SECONDS * PLOT_HEIGHT, bar.height)),
                 COLOUR_INFO);
    }
    // The line is one tick of real time.
    draw_box(target, box_centred(area, area.width, 1), colour_fade(COLOUR_TEXT, 0.3F));
}

static void draw_row(ui *widgets, box *rest, colour paint, const char *name, const char *value) {
    box row = cut_top(rest, ROW_HEIGHT);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL_BOLD, COLOUR_TEXT, value);
    ui_text(widgets, row, TEXT_SMALL, paint, name);
}

static void draw_phases(ui *widgets, box *rest, const frame_cost *sum) {
    for (muster_phase phase = 0; phase < MUSTER_PHASE_COUNT; phase++) {
        box row = cut_top(rest, PHASE_HEIGHT);
        float seconds = sum->phase_seconds[phase];
        cut_left(&row, UI_MARGIN);
        ui_text(widgets, cut_left(&row, PHASE_NAME_WIDTH), TEXT_SMALL, COLOUR_MUTED,
                muster_inspect_phase_name(phase));
        draw_text(widgets->target, widgets->faces, cut_right(&row, PHASE_TIME_WIDTH), TEXT_SMALL, ALIGN_RIGHT,
                  COLOUR_MUTED, phrase_of("%.3f ms", 1000 * (double)seconds / fmax(sum->ticks, 1)).text);
        row = box_centred(row, row.width, 4);
        draw_box(widgets->target, row, COLOUR_CARD);
        row.width *= saturate(seconds / greater(sum->step_seconds, 1e-9F));
        draw_box(widgets->target, row, colour_fade(COLOUR_ACCENT, 0.75F));
    }
}

void timings_draw(const hud_state *hud, ui *widgets, box room) {
    const muster_world *world = runs_world(hud->runs);
    box column = cut_right(&room, PLOT_WIDTH + 2 * UI_PADDING);
    box inside =
        ui_panel(widgets, cut_top(&column, PLOT_HEIGHT + ROWS * ROW_HEIGHT +
                                               MUSTER_PHASE_COUNT * PHASE_HEIGHT + 2 * UI_PADDING + 2));
    draw_plot(widgets->target, cut_top(&inside, PLOT_HEIGHT), &hud->costs);
    cut_top(&inside, UI_PADDING / 2);
    frame_cost sum = timings_sum(&hud->costs);
    double frames = fmax(fmin((double)hud->costs.frame_count, TIMED_FRAMES), 1);
    muster_planner_info planner = muster_inspect_planner(world);
    draw_row(widgets, &inside, COLOUR_ACCENT, "Simulation, a tick",
             phrase_of("%.3f ms", 1000 * (double)sum.step_seconds / fmax(sum.ticks, 1)).text);
    draw_phases(widgets, &inside, &sum);
    draw_row(widgets, &inside, COLOUR_INFO, "Drawing, a frame",
             phrase_of("%.1f ms", 1000 * (double)sum.draw_seconds / frames).text);
    draw_row(widgets, &inside, COLOUR_MUTED, "Frames a second",
             phrase_of("%.0f", frames / fmax((double)sum.whole_seconds, 1e-3)).text);
    draw_row(
        widgets, &inside, COLOUR_MUTED, "Cores",
        phrase_of("%u%s", process_core_count(), muster_inspect_uses_avx2(world) ? ", with AVX2" : "").text);
    draw_row(widgets, &inside, COLOUR_MUTED, "Units awake",
             phrase_of("%s of %s", phrase_count(muster_inspect_awake_count(world)).text,
                       phrase_count(muster_unit_count(world)).text)
                 .text);
    draw_row(widgets, &inside, COLOUR_MUTED, "Plans waiting", phrase_count(planner.waiting).text);
    draw_row(widgets, &inside, COLOUR_MUTED, "Searches done", phrase_count(planner.searches).text);
}
