// Chooses the span and the series of the three charts.
#include "game/lab/plots_panel.h"

#include "game/lab/why.h"
#include "game/ui/chart.h"
#include "game/ui/controls.h"

#define LEAST_CHART_HEIGHT 112.0F
#define MOST_CHART_HEIGHT 170.0F
#define OTHER_HEIGHT 150.0F // of the side panel, beside the charts
#define COLOUR_GHOST 0xB097A5BAU

enum {
    SAMPLES_A_SECOND = MUSTER_TICKS_PER_SECOND / PLOT_SAMPLE_TICKS,
    STRETCH = 10 * SAMPLES_A_SECOND,
    SHOWN_GATES = 3,
    MOST_WEIGHED_GATES = 64
};

typedef enum figure { FIGURE_ARRIVED, FIGURE_QUEUED, FIGURE_STUCK, FIGURE_MEAN, FIGURE_WORST } figure;

static const struct {
    const char *name;
    uint32_t samples;
} SPANS[] = {{"2 minutes", 120 * SAMPLES_A_SECOND},
             {"20 seconds", 20 * SAMPLES_A_SECOND},
             {"10 minutes", PLOT_SAMPLES}};
static const int SPANS_IN_ORDER[] = {1, 0, 2};
static const colour GATE_COLOURS[SHOWN_GATES] = {COLOUR_INFO, COLOUR_RANGE, COLOUR_GATE};

static float read_figure(const void *run, uint32_t key, uint32_t number) {
    const plot_sample *sample = plot_sample_at(run, number);
    if (!sample) return NAN;
    const float figures[] = {(float)sample->arrived, (float)sample->queued, (float)sample->stuck,
                             sample->mean_milliseconds, sample->worst_milliseconds};
    return figures[key];
}

static float read_flow(const void *run, uint32_t gate, uint32_t number) {
    const plot_sample *sample = plot_sample_at(run, number);
    return sample ? plot_gate_flow(sample, gate) : NAN;
}

// The time axis grows in stretches, and stands still once all is at rest, so that a finished run stays in
// view.
static chart empty_chart(const lab_state *lab) {
    const plots *figures = &runs_history(lab->runs)->figures;
    uint32_t now = muster_tick(runs_world(lab->runs)) / PLOT_SAMPLE_TICKS;
    uint32_t span = SPANS[lab->plot_span].samples;
    uint32_t active = plot_last_activity(&figures->run, now + 1) + 1;
    uint32_t ghost = plot_last_activity(&figures->ghost, span - 1) + 1;
    uint32_t last = active < span ? ((active > ghost ? active : ghost) / STRETCH + 1) * STRETCH : active;
    return (chart){.first = last > span ? last - span : 0,
                   .last = last,
                   .now = now < last ? now : last,
                   .seconds_a_sample = 1.0F / SAMPLES_A_SECOND};
}

static void add_figure(chart *plot, const plot_run *run, figure key, const char *name, colour paint) {
    plot->series[plot->count] = (chart_series){
        phrase_of("%s", name), paint, plot->count == 0, false, key == FIGURE_WORST, run, key, read_figure};
    plot->count++;
}

// The first series again, from the run before the restart.
static void add_ghost(chart *plot, const plots *figures) {
    if (plot->count == 0) return;
    plot->series[plot->count++] = (chart_series){.paint = COLOUR_GHOST,
                                                 .is_ghost = true,
                                                 .source = &figures->ghost,
                                                 .key = plot->series[0].key,
                                                 .value = plot->series[0].value};
}

static chart arrivals_chart(const lab_state *lab) {
    const plots *figures = &runs_history(lab->runs)->figures;
    chart plot = empty_chart(lab);
    plot.title = "Arrivals";
    plot.unit = "units";
    plot.least_top = 2;
    add_figure(&plot, &figures->run, FIGURE_ARRIVED, "arrived", state_colour(MUSTER_ARRIVED));
    add_figure(&plot, &figures->run, FIGURE_QUEUED, "queued", state_colour(MUSTER_QUEUED));
    add_figure(&plot, &figures->run, FIGURE_STUCK, "stuck", state_colour(MUSTER_STALLED));
    add_ghost(&plot, figures);
    return plot;
}

// Sums each gate's flow over the span, in the order in which they were first used. Returns how many there
// are.
static int weigh_gates(const plot_run *run, const chart *plot, gate_flow sums[MOST_WEIGHED_GATES]) {
    int count = 0;
    for (uint32_t number = plot->first; number <= plot->now; number++) {
        const plot_sample *sample = plot_sample_at(run, number);
        for (int i = 0; sample && i < PLOT_GATES && sample->gates[i].flow > 0; i++) {
            int found = 0;
            while (found < count && sums[found].gate != sample->gates[i].gate) found++;
            if (found == MOST_WEIGHED_GATES) continue;
            if (found == count) sums[count++] = (gate_flow){sample->gates[i].gate, 0};
            sums[found].flow += sample->gates[i].flow;
        }
    }
    return count;
}

static chart flow_chart(const lab_state *lab) {
    const plots *figures = &runs_history(lab->runs)->figures;
    chart plot = empty_chart(lab);
    plot.title = "Gate flow";
    plot.unit = "units a second";
    plot.if_empty = "Nobody has passed a gate.";
    plot.least_top = 1;
    plot.decimals = 1;
    gate_flow sums[MOST_WEIGHED_GATES];
    int count = weigh_gates(&figures->run, &plot, sums);
    // They keep their order, and so their colours, as one overtakes another.
    for (int i = 0; i < count && plot.count < SHOWN_GATES; i++) {
        int busier = 0;
        for (int other = 0; other < count; other++) busier += sums[other].flow > sums[i].flow;
        if (busier >= SHOWN_GATES) continue;
        plot.series[plot.count] = (chart_series){phrase_of("gate %u:", sums[i].gate),
                                                 GATE_COLOURS[plot.count],
                                                 .is_filled = plot.count == 0,
                                                 .source = &figures->run,
                                                 .key = sums[i].gate,
                                                 .value = read_flow};
        plot.count++;
    }
    add_ghost(&plot, figures);
    return plot;
}

static chart cost_chart(const lab_state *lab) {
    const plots *figures = &runs_history(lab->runs)->figures;
    chart plot = empty_chart(lab);
    plot.title = "Tick cost";
    plot.unit = "milliseconds";
    plot.least_top = 0.1F;
    plot.decimals = 3;
    add_figure(&plot, &figures->run, FIGURE_MEAN, "mean", COLOUR_ACCENT);
    add_figure(&plot, &figures->run, FIGURE_WORST, "worst", colour_mix(COLOUR_BUILDING, COLOUR_CARD, 0.25F));
    add_ghost(&plot, figures);
    return plot;
}

void plots_draw(const lab_state *lab, ui *widgets, box *rest) {
    ui_button spans[COUNT_OF(SPANS)];
    for (int i = 0; i < COUNT_OF(SPANS); i++) {
        int span = SPANS_IN_ORDER[i];
        spans[i] = (ui_button){{ACTION_PLOT_SPAN, span},
                               .label = SPANS[span].name,
                               .tip = ACTIONS[ACTION_PLOT_SPAN].tip,
                               .is_on = span == lab->plot_span};
    }
    ui_segments(widgets, cut_top(rest, UI_SEGMENT_HEIGHT), spans, COUNT_OF(SPANS));
    const chart charts[] = {arrivals_chart(lab), flow_chart(lab), cost_chart(lab)};
    float height = floorf(clamp((lab->viewport->places.side.height - OTHER_HEIGHT) / (float)COUNT_OF(charts),
                                LEAST_CHART_HEIGHT, MOST_CHART_HEIGHT));
    for (int i = 0; i < COUNT_OF(charts); i++) {
        cut_top(rest, UI_GAP);
        chart_draw(widgets, cut_top(rest, height), &charts[i]);
    }
    cut_top(rest, UI_GAP);
    ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED,
                 runs_history(lab->runs)->figures.ghost.end > 0
                     ? "Grey is the run before the restart."
                     : "Restart, and this run stays to compare with.");
}

void plots_mark_map(const lab_state *lab, const scene *view) {
    chart plot = flow_chart(lab);
    for (int i = 0; i < plot.count; i++)
        if (!plot.series[i].is_ghost) mark_gate(view, plot.series[i].key, plot.series[i].paint);
}
