// The benchmark's results as a table and as JSON. The caller finds a failed write in the stream.
#include "bench/results.h"

#include "files/json/json_writer.h"

PRINTF_LIKE(2, 3) static void put(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vfprintf(stream, format, values);
    va_end(values);
}

void bench_print_heading(FILE *stream) {
    put(stream, "%-8s %6s %-12s %7s %8s %8s %8s %8s %7s  ns/unit by phase\n", "workload", "units", "engine",
        "threads", "ns/unit", "ms/tick", "worst ms", "progress", "overlap");
    put(stream, "%81s", "");
    for (int phase = 0; phase < MUSTER_PHASE_COUNT; phase++)
        put(stream, " %7s", muster_inspect_phase_name(phase));
    put(stream, "\n");
}

void bench_print_row(FILE *stream, const bench_row *row) {
    put(stream, "%-8s %6u %-12s %7u %8.1f %8.3f %8.3f %7.0f%% %7.2f ", WORKLOAD_NAMES[row->workload],
        row->units, ENGINE_NAMES[row->engine], row->threads, bench_row_nanoseconds(row), row->tick_ms,
        row->worst_tick_ms, 100 * row->progress, row->overlap);
    for (int phase = 0; row->engine == ENGINE_MUSTER && phase < MUSTER_PHASE_COUNT; phase++)
        put(stream, " %7.1f", row->phase_ms[phase] * 1e6 / row->units);
    put(stream, "\n");
    if (row->draw_ms > 0)
        put(stream, "%-8s %6u %-12s %7s %8.1f %8.3f\n", "draw", row->units, "muster", "",
            row->draw_ms * 1e6 / row->units, row->draw_ms);
    (void)fflush(stream);
}

void bench_print_building(FILE *stream, const bench_results *results) {
    if (results->building_count)
        put(stream, "\n%-8s %6s %9s %6s %9s\n", "build", "map", "its walls", "added", "ms");
    for (uint32_t i = 0; i < results->building_count; i++) {
        const building_row *row = &results->building[i];
        put(stream, "%-8s %6u %9u %6u %9.3f\n", BUILDING_NAMES[i], row->map_side, row->map_walls, row->added,
            row->ms);
    }
}

void bench_print_targets(FILE *stream, const bench_results *results) {
    bench_target targets[BENCH_MOST_TARGETS];
    uint32_t count = bench_targets(results, targets);
    if (count) put(stream, "\n%-56s %9s  target\n", "measure", "measured");
    for (const bench_target *target = targets; target < targets + count; target++) {
        put(stream, "%-56s %9.4g  %-8s %-5g %s\n", target->measure, target->measured,
            target->is_upper_bound ? "at most" : "at least", target->bound,
            bench_target_is_met(target) ? "met" : "MISSED");
    }
}

static void write_muster_figures(json_writer *out, const bench_row *row) {
    json_put_switch(out, "avx2", row->uses_avx2);
    json_put_rounded(out, "bytes_per_unit", row->held_bytes, 1);
    json_put_rounded(out, "peak_bytes_per_unit", row->peak_bytes, 1);
    if (row->draw_ms > 0) json_put_rounded(out, "draw_ms", row->draw_ms, 6);
    json_begin(out, "phase_ms", JSON_SHORT_OBJECT);
    for (int phase = 0; phase < MUSTER_PHASE_COUNT; phase++)
        json_put_rounded(out, muster_inspect_phase_name(phase), row->phase_ms[phase], 6);
    json_end(out);
}

static void write_row(json_writer *out, const bench_row *row) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_text(out, "workload", WORKLOAD_NAMES[row->workload]);
    json_put_whole(out, "units", row->units);
    json_put_text(out, "engine", ENGINE_NAMES[row->engine]);
    json_put_whole(out, "threads", row->threads);
    json_put_rounded(out, "ns_per_unit_tick", bench_row_nanoseconds(row), 6);
    json_put_whole(out, "ticks", row->ticks);
    json_put_rounded(out, "tick_ms", row->tick_ms, 6);
    json_put_rounded(out, "worst_tick_ms", row->worst_tick_ms, 6);
    json_put_rounded(out, "progress", row->progress, 4);
    json_put_rounded(out, "overlap", row->overlap, 3);
    if (row->engine == ENGINE_MUSTER) write_muster_figures(out, row);
    json_end(out);
}

static void write_building(json_writer *out, const char *name, const building_row *row) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_text(out, "case", name);
    json_put_whole(out, "map_side", row->map_side);
    json_put_whole(out, "map_walls", row->map_walls);
    json_put_whole(out, "added", row->added);
    json_put_rounded(out, "ms", row->ms, 6);
    json_end(out);
}

static void write_target(json_writer *out, const bench_target *target) {
    json_begin(out, NULL, JSON_SHORT_OBJECT);
    json_put_text(out, "measure", target->measure);
    json_put_rounded(out, "measured", target->measured, 6);
    json_put_double(out, target->is_upper_bound ? "at_most" : "at_least", target->bound);
    json_put_switch(out, "met", bench_target_is_met(target));
    json_end(out);
}

void bench_write_json(FILE *stream, const bench_results *results, const trial *manner) {
    json_writer out = {.stream = stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", 1);
    json_put_switch(&out, "quick", manner->quick);
    json_put_text(&out, "clock", manner->cpu_time ? "cpu" : "wall");
    json_begin(&out, "rows", JSON_LIST);
    for (uint32_t i = 0; i < results->count; i++) write_row(&out, &results->rows[i]);
    json_end(&out);
    json_begin(&out, "building", JSON_LIST);
    for (uint32_t i = 0; i < results->building_count; i++)
        write_building(&out, BUILDING_NAMES[i], &results->building[i]);
    json_end(&out);
    bench_target targets[BENCH_MOST_TARGETS];
    uint32_t count = bench_targets(results, targets);
    json_begin(&out, "targets", JSON_LIST);
    for (uint32_t i = 0; i < count; i++) write_target(&out, &targets[i]);
    json_end(&out);
    json_end(&out);
}
