// `muster bench`: times Muster and DetourCrowd on the same work, and holds the figures to the targets.
#include "bench/growth.h"
#include "bench/results.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "files/output/output.h"
#include "game/game.h"
#include "platform/arguments.h"
#include "platform/interrupt.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

#define COMMAND "muster bench"

enum { KEEP_GOING = -1, MOST_PEER_UNITS = 10000, FRAME_UNITS = 5000, DRAWN_FRAMES = 12 };

// Which rows a workload has. DetourCrowd has no corridor mode and no approach, and plans its paths outside
// the timing. It knows no orders either, so `streams` would be `march` to it.
static const struct {
    uint32_t most_units;
    bool has_peer, on_two_threads;
} ROWS[WORKLOAD_COUNT] = {
    [WORKLOAD_MARCH] = {WORKLOAD_MOST_UNITS, .has_peer = true, .on_two_threads = true},
    [WORKLOAD_CROSS] = {WORKLOAD_MOST_UNITS, .has_peer = true, .on_two_threads = true},
    [WORKLOAD_GATES] = {WORKLOAD_MOST_UNITS, .has_peer = true, .on_two_threads = true},
    [WORKLOAD_CORRIDOR] = {WORKLOAD_MOST_UNITS, .on_two_threads = true},
    [WORKLOAD_MELEE] = {10000, .has_peer = false},
    [WORKLOAD_STREAMS] = {10000, .has_peer = false},
    [WORKLOAD_TWO_WAY] = {10000, .has_peer = true},
    [WORKLOAD_BATTLE] = {10000, .has_peer = false},
    [WORKLOAD_REST] = {WORKLOAD_MOST_UNITS, .has_peer = true},
    [WORKLOAD_ORDER] = {WORKLOAD_MOST_UNITS, .has_peer = false},
};

typedef struct bench {
    trial manner; // what all trials share; `units` and `threads` are 0 unless they were chosen
    bool chosen[WORKLOAD_COUNT], chose_building, has_choice;
    bool of_growth;
    const load *only_load; // or NULL
    const char *json, *pictures;
    FILE *table;
    bench_results results;
} bench;

static int print_help(void) {
    puts("Usage: muster bench [options]\n\n"
         "Times Muster and DetourCrowd on the same work, and holds the figures to the project's targets.\n\n"
         "Options:\n"
         "      --quick            keep every row, but time fewer ticks\n"
         "      --json FILE        write the rows and targets as JSON; - is standard output\n"
         "      --only WORKLOAD    march, cross, gates, corridor, melee, streams, two_way, battle, rest,\n"
         "                         order or build; may be given often\n"
         "      --units N          only this many units, from 100 to 100000\n"
         "      --threads N        only this many threads\n"
         "      --no-peer          leave DetourCrowd out\n"
         "      --portable         keep off AVX2\n"
         "      --cpu-time         count processor time, for a machine that is busy with other things\n"
         "      --pictures FOLDER  write a PNG of the end of each of Muster's trials\n"
         "      --growth[=COUNT]   in place of all that, time every count that a host controls, or one, at "
         "one\n"
         "                         and at ten times its size\n"
         "  -h, --help             show this\n\n"
         "Exit status: 0 done, whether or not the targets are met; 2 bad usage.");
    return EXIT_DONE;
}

enum {
    OPTION_QUICK = 256,
    OPTION_JSON,
    OPTION_ONLY,
    OPTION_UNITS,
    OPTION_THREADS,
    OPTION_NO_PEER,
    OPTION_PORTABLE,
    OPTION_CPU_TIME,
    OPTION_PICTURES,
    OPTION_GROWTH
};

static int choose_growth(bench *job, const char *name) {
    job->of_growth = true;
    job->only_load = name ? growth_find(name) : NULL;
    if (!name || job->only_load) return 0;
    return console_usage_error(COMMAND, "--growth has no count \"%s\"; without one it lists them all", name);
}

// 0, or the exit status of a usage error.
static int take_option(bench *job, int option, const char *value) {
    trial *manner = &job->manner;
    switch (option) {
    case OPTION_QUICK: manner->quick = true; return 0;
    case OPTION_JSON: return console_parse_path(COMMAND, value, &job->json);
    case OPTION_PICTURES: return console_parse_path(COMMAND, value, &job->pictures);
    case OPTION_UNITS:
        return console_parse_count(COMMAND, "--units", value, WORKLOAD_LEAST_UNITS, WORKLOAD_MOST_UNITS,
                                   &manner->units);
    case OPTION_THREADS:
        return console_parse_count(COMMAND, "--threads", value, 1, CONSOLE_MOST_THREADS, &manner->threads);
    case OPTION_NO_PEER: manner->with_peer = false; return 0;
    case OPTION_PORTABLE: manner->portable = true; return 0;
    case OPTION_CPU_TIME: manner->cpu_time = true; return 0;
    case OPTION_GROWTH: return choose_growth(job, value);
    default: break;
    }
    int workload = words_find(WORDS(WORKLOAD_NAMES), value);
    job->has_choice = true;
    if (strcmp(value, "build") == 0) {
        job->chose_building = true;
        return 0;
    }
    if (workload < 0)
        return console_usage_error(COMMAND, "--only must be build, %s, not \"%s\"",
                                   words_join(WORDS(WORKLOAD_NAMES)).text, value);
    job->chosen[workload] = true;
    return 0;
}

static int parse(bench *job, int argument_count, char **arguments) {
    static const struct option options[] = {{"quick", no_argument, NULL, OPTION_QUICK},
                                            {"json", required_argument, NULL, OPTION_JSON},
                                            {"only", required_argument, NULL, OPTION_ONLY},
                                            {"units", required_argument, NULL, OPTION_UNITS},
                                            {"threads", required_argument, NULL, OPTION_THREADS},
                                            {"no-peer", no_argument, NULL, OPTION_NO_PEER},
                                            {"portable", no_argument, NULL, OPTION_PORTABLE},
                                            {"cpu-time", no_argument, NULL, OPTION_CPU_TIME},
                                            {"pictures", required_argument, NULL, OPTION_PICTURES},
                                            {"growth", optional_argument, NULL, OPTION_GROWTH},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    for (int option; (option = getopt_long(argument_count, arguments, ":h", options, NULL)) != -1;) {
        if (option == 'h') return print_help();
        if (option == '?' || option == ':') return console_option_error(COMMAND, option, arguments, options);
        if (take_option(job, option, optarg) != 0) return EXIT_BAD_INPUT;
    }
    if (optind == argument_count) return KEEP_GOING;
    return console_usage_error(COMMAND, "it takes no \"%s\"; --only chooses a workload", arguments[optind]);
}

// A frame's cost includes following the tick, for trails and strips. The first also paints the ground.
static bool time_drawing(const trial *run, session *play, game_picture *picture, bench_row *row,
                         problem *error) {
    if (!game_picture_paint(picture, error)) return false;
    for (int frame = 0; frame < DRAWN_FRAMES; frame++) {
        if (!session_step(play, error)) return false;
        double began = trial_milliseconds(run);
        game_picture_observe(picture);
        if (!game_picture_paint(picture, error)) return false;
        row->draw_ms += (trial_milliseconds(run) - began) / DRAWN_FRAMES;
    }
    return true;
}

static bool write_picture(const char *folder, const trial *run, game_picture *picture, problem *error) {
    problem name;
    problem_set(&name, "%s_%u.png", WORKLOAD_NAMES[run->workload], run->units);
    char *path = path_join(folder, name.text);
    output_file output = {0};
    bool written = (path || FAIL_NO_MEMORY(error)) && output_open(&output, path, error) &&
                   game_picture_write(picture, output.stream, error) && output_commit(&output, error);
    output_discard(&output);
    free(path);
    return written;
}

static bool look(void *context, const trial *run, session *play, bench_row *row, problem *error) {
    const bench *job = context;
    bool is_drawn = run->workload == WORKLOAD_MARCH && run->threads > 1;
    if (!is_drawn && !job->pictures) return true;
    game_picture *picture = game_picture_create(play, error);
    bool done = picture && (!job->pictures || write_picture(job->pictures, run, picture, error)) &&
                (!is_drawn || time_drawing(run, play, picture, row, error));
    game_picture_destroy(picture);
    return done;
}

static bool run_trial(bench *job, workload_kind workload, uint32_t units, uint32_t threads, problem *error) {
    if (interrupt_is_pending()) return FAIL(error, "interrupted");
    trial run = job->manner;
    run.workload = workload;
    run.units = units;
    run.threads = threads;
    run.with_peer &= units <= MOST_PEER_UNITS && ROWS[workload].has_peer;
    bench_results *results = &job->results;
    if (!trial_run(&run, results->rows + results->count, error)) return false;
    for (int i = run.with_peer ? ENGINE_COUNT : 1; i > 0; i--)
        bench_print_row(job->table, &results->rows[results->count++]);
    return true;
}

// `march` also has the row of the peer that the targets compare the largest crowds with.
static bool run_workload(bench *job, workload_kind workload, problem *error) {
    static const uint32_t sizes[] = {1000, FRAME_UNITS, 10000, WORKLOAD_MOST_UNITS};
    const trial *manner = &job->manner;
    uint32_t threads = manner->threads ? manner->threads : 1, most = ROWS[workload].most_units;
    if (manner->units)
        return (manner->units > most && !job->has_choice) ||
               run_trial(job, workload, manner->units, threads, error);
    if (workload == WORKLOAD_ORDER) return run_trial(job, workload, 10000, threads, error);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes && sizes[i] <= most; i++) {
        if (sizes[i] == FRAME_UNITS && !(workload == WORKLOAD_MARCH && manner->with_peer)) continue;
        if (!run_trial(job, workload, sizes[i], threads, error)) return false;
    }
    return !ROWS[workload].on_two_threads || manner->threads || run_trial(job, workload, most, 2, error);
}

// It has no choice of units, so `--units` leaves it out unless it is asked for.
static bool run_building(bench *job, problem *error) {
    bench_results *results = &job->results;
    if (!job->chose_building && (job->has_choice || job->manner.units)) return true;
    for (building_case which = 0; which < BUILDING_COUNT; which++) {
        if (interrupt_is_pending()) return FAIL(error, "interrupted");
        if (!building_run(&job->manner, which, &results->building[results->building_count++], error))
            return false;
    }
    bench_print_building(job->table, results);
    return true;
}

static bool measure_growth(const bench *job, output_file *json, problem *error) {
    growth_row rows[MOST_LOADS];
    uint32_t count = 0;
    growth_print_heading(job->table);
    for (const load *next = LOADS; next < LOADS + LOAD_COUNT; next++) {
        if (job->only_load && next != job->only_load) continue;
        if (interrupt_is_pending()) return FAIL(error, "interrupted");
        if (!growth_measure(next, &rows[count], error)) return false;
        growth_print_row(job->table, &rows[count++]);
    }
    if (job->json) growth_write_json(json->stream, rows, count);
    return output_commit(json, error);
}

static bool perform(bench *job, output_file *json, problem *error) {
    interrupt_defer();
    if (job->json && !output_open(json, job->json, error)) return false;
    job->table = job->json && !json->pending ? stderr : stdout;
    if (job->of_growth) return measure_growth(job, json, error);
    job->results.in_cpu_time = job->manner.cpu_time;
    bench_print_heading(job->table);
    for (int workload = 0; workload < WORKLOAD_COUNT; workload++) {
        if ((!job->has_choice || job->chosen[workload]) && !run_workload(job, workload, error)) return false;
    }
    if (!run_building(job, error)) return false;
    bench_print_targets(job->table, &job->results);
    if (job->json) bench_write_json(json->stream, &job->results, &job->manner);
    return output_commit(json, error);
}

int command_bench(int argument_count, char **arguments) {
    bench job = {.manner = {.with_peer = true, .look = look, .context = &job}};
    int status = parse(&job, argument_count, arguments);
    if (status != KEEP_GOING) return status;
    output_file json = {0};
    problem error;
    bool done = perform(&job, &json, &error);
    output_discard(&json);
    interrupt_deliver();
    return done ? EXIT_DONE : console_error(&error);
}
