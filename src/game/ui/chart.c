// Draws a chart: title, axes, lines and legend.
#include "game/ui/chart.h"

#define LINE_HEIGHT 17.0F
#define PADDING 8.0F
#define AXIS_WIDTH 30.0F

static float value_of(const chart *plot, const chart_series *series, uint32_t sample) {
    return sample > plot->now && !series->is_ghost ? NAN : series->value(series->source, series->key, sample);
}

// A round number. Spikes would flatten all else, so they may run off it.
static float top_of(const chart *plot) {
    static const float STEPS[] = {1, 1.2F, 1.5F, 2, 3, 4, 5, 6, 8, 10};
    float most = plot->least_top;
    for (int i = 0; i < plot->count; i++)
        for (uint32_t sample = plot->first; sample <= plot->last && !plot->series[i].is_spiky; sample++)
            most = fmaxf(most, value_of(plot, &plot->series[i], sample));
    float power = powf(10, floorf(log10f(most)));
    int step = 0;
    while (step + 1 < COUNT_OF(STEPS) && STEPS[step] * power < most) step++;
    return STEPS[step] * power;
}

static phrase axis_figure(float value) {
    const float thousand = 1000;
    return value >= thousand ? phrase_of("%.4gk", (double)(value / thousand))
                             : phrase_of("%.3g", (double)value);
}

static float x_of(const chart *plot, box area, uint32_t sample) {
    return area.x + area.width * (float)(sample - plot->first) / (float)(plot->last - plot->first);
}

// Where samples are closer than a point, each stretch shows its peak.
static void draw_series(canvas *target, box area, const chart *plot, const chart_series *series, float top) {
    uint32_t stride = (plot->last - plot->first) / (uint32_t)area.width + 1;
    vec before = {0, NAN};
    for (uint32_t sample = plot->first; sample <= plot->last; sample += stride) {
        float value = NAN;
        for (uint32_t i = 0; i < stride && sample + i <= plot->last; i++)
            value = fmaxf(value, value_of(plot, series, sample + i));
        vec point = {x_of(plot, area, sample),
                     box_bottom(area) - area.height * (value > top ? 1 : value / top)};
        if (!isnan(before.y) && !isnan(point.y)) {
            float level = (before.y + point.y) / 2;
            if (series->is_filled)
                draw_box(target, box_between((vec){before.x, level}, (vec){point.x, box_bottom(area)}),
                         colour_fade(series->paint, 0.14F));
            draw_line(target, before, point, series->is_ghost ? 1.2F : 1.6F, series->paint);
        }
        before = point;
    }
}

static void draw_axes(ui *widgets, box area, const chart *plot, float top) {
    for (int half = 0; half <= 2; half++) {
        float y = box_bottom(area) - area.height * (float)half / 2;
        draw_box(widgets->target, (box){area.x, y, area.width, 1}, COLOUR_BORDER);
        box figure = {area.x - AXIS_WIDTH - PADDING / 2, y - LINE_HEIGHT / 2, AXIS_WIDTH, LINE_HEIGHT};
        if (half != 1)
            draw_text(widgets->target, widgets->faces, figure, TEXT_SMALL, ALIGN_RIGHT, COLOUR_MUTED,
                      axis_figure(top * (float)half / 2).text);
    }
    box times = {area.x, box_bottom(area), area.width, LINE_HEIGHT};
    ui_words(widgets, &times, ALIGN_LEFT, TEXT_SMALL, COLOUR_MUTED,
             phrase_seconds((double)((float)plot->first * plot->seconds_a_sample)).text);
    ui_words(widgets, &times, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED,
             phrase_seconds((double)((float)plot->last * plot->seconds_a_sample)).text);
}

static void draw_legend(ui *widgets, box row, const chart *plot, uint32_t sample) {
    if (!plot->series[0].name.text[0]) ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, plot->if_empty);
    for (int i = 0; i < plot->count; i++) {
        const chart_series *series = &plot->series[i];
        if (!series->name.text[0]) continue;
        float value = fmaxf(value_of(plot, series, sample), 0);
        phrase figure =
            plot->decimals ? phrase_of("%.*f", plot->decimals, (double)value) : phrase_count((uint64_t)value);
        ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL, series->paint,
                 phrase_of("%s ", series->name.text).text);
        ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_TEXT, figure.text);
        cut_left(&row, PADDING);
    }
}

void chart_draw(ui *widgets, box area, const chart *plot) {
    draw_rounded(widgets->target, area, UI_CORNER, COLOUR_CARD);
    area = box_centred(area, area.width - 2 * PADDING, area.height - PADDING);
    box title = cut_top(&area, LINE_HEIGHT + 2);
    box legend = cut_top(&area, LINE_HEIGHT);
    cut_top(&area, PADDING);
    cut_bottom(&area, LINE_HEIGHT - 2);
    cut_left(&area, AXIS_WIDTH);
    float top = top_of(plot);
    draw_axes(widgets, area, plot, top);
    for (int i = plot->count; i-- > 0;) draw_series(widgets->target, area, plot, &plot->series[i], top);

    uint32_t read = plot->now;
    bool is_pointed = box_contains(area, widgets->pointer) &&
                      box_contains(canvas_points(widgets->target, widgets->target->clip), widgets->pointer);
    if (is_pointed) {
        uint32_t pointed = plot->first + (uint32_t)round_int((widgets->pointer.x - area.x) / area.width *
                                                             (float)(plot->last - plot->first));
        read = pointed < read ? pointed : read;
        draw_box(widgets->target, (box){x_of(plot, area, read), area.y, 1, area.height}, COLOUR_MUTED);
    }
    ui_words(widgets, &title, ALIGN_LEFT, TEXT_BOLD, COLOUR_TEXT, plot->title);
    draw_text(
        widgets->target, widgets->faces, title, TEXT_SMALL, ALIGN_RIGHT, COLOUR_MUTED,
        is_pointed
            ? phrase_of("at %s", phrase_seconds((double)((float)read * plot->seconds_a_sample)).text).text
            : plot->unit);
    draw_legend(widgets, legend, plot, read);
}
