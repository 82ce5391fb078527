// Parsing the common options, playing the grid, and writing what was asked for.
#include "cli/grid_command.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "files/output/output.h"
#include "files/text/words.h"
#include "platform/interrupt.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TICKS = SCENARIO_MAX_SECONDS * MUSTER_TICKS_PER_SECOND, BAR_WIDTH = 30 };
enum { CSV, JSON, OUTPUT_COUNT };

typedef struct grid_job {
    const grid_command *command;
    grid all;
    map_choice map;
    contest runs;
    grid_results results;
    int sort; // a figure, or negative
    bool quiet, streams_output;
    const char *paths[OUTPUT_COUNT];
    output_file outputs[OUTPUT_COUNT];
    progress_line progress;
} grid_job;

static void print_help(const grid_command *command) {
    printf("%s" MAP_OPTIONS_HELP "      --ticks N          run exactly N ticks, 60 to a second\n"
           "      --jobs N           play N runs at a time (default: one for each core)\n"
           "      --sort FIGURE      the most arrivals first, and then the least of this: stalled, "
           "last_arrival,\n"
           "                         walked, reversals, overlap or tick_ms\n"
           "      --csv FILE         write the table as CSV\n"
           "      --json FILE        write the table as JSON\n"
           "  -q, --quiet            print no table\n"
           "  -h, --help             show this\n\n"
           "An output FILE of - is standard output. `muster run --help` lists the settings.\n"
           "Exit status: 0 done, 2 bad usage or bad input. No `expect` is judged.\n",
           command->help);
}

// ---- Options. These return 0, or the exit status of a usage error that they have printed ----------------

static int parse_sort(grid_job *job, const char *text) {
    const char *keys[SCORE_FIGURE_COUNT];
    for (int figure = 0; figure < SCORE_FIGURE_COUNT; figure++) keys[figure] = SCORE_FIGURES[figure].key;
    job->sort = words_find(WORDS(keys), text);
    return job->sort >= 0 ? 0
                          : console_usage_error(job->command->name, "--sort must be %s, not \"%s\"",
                                                words_join(WORDS(keys)).text, text);
}

static int parse_option(grid_job *job, int option, char *value) {
    const grid_command *command = job->command;
    problem error;
    if (is_map_option(option)) return map_option_parse(command->name, option, value, &job->map);
    switch (option) {
    case GRID_OPTION_TICKS:
        return console_parse_count(command->name, "--ticks", value, 1, MOST_TICKS, &job->runs.ticks);
    case GRID_OPTION_JOBS:
        return console_parse_count(command->name, "--jobs", value, 1, HEATS_MOST_JOBS, &job->runs.jobs);
    case GRID_OPTION_SORT: return parse_sort(job, value);
    case GRID_OPTION_CSV: return console_parse_path(command->name, value, &job->paths[CSV]);
    case GRID_OPTION_JSON: return console_parse_path(command->name, value, &job->paths[JSON]);
    case 'q': job->quiet = true; return 0;
    default: break;
    }
    return command->take(command->context, &job->all, option, value, &error)
               ? 0
               : console_usage_error(command->name, "%s", error.text);
}

static int take_files(grid_job *job, int count, char **files) {
    const grid_command *command = job->command;
    const char *const *paths = job->paths;
    if (count == 0) return console_usage_error(command->name, "name a scenario to run");
    if (paths[CSV] && paths[JSON] && replacement_paths_collide(paths[CSV], paths[JSON]))
        return console_usage_error(command->name, "two outputs cannot both go to %s", paths[CSV]);
    for (int i = 0; i < count; i++) {
        grid_choice *choice = grid_add_choice(&job->all.axes[0], files[i]);
        if (!choice) return console_error(&(problem){"out of memory"});
        choice->adds.file = files[i];
    }
    job->all.common.map = map_choice_options(&job->map);
    problem error;
    return command->finish(command->context, &job->all, &error) && grid_check(&job->all, &error)
               ? 0
               : console_usage_error(command->name, "%s", error.text);
}

// False if there is nothing to run.
static bool parse(grid_job *job, int argument_count, char **arguments, int *status) {
    const grid_command *command = job->command;
    for (int option;
         (option = getopt_long(argument_count, arguments, ":hq", command->options, NULL)) != -1;) {
        if (option == 'h') {
            print_help(command);
            return false;
        }
        *status = option == '?' || option == ':'
                      ? console_option_error(command->name, option, arguments, command->options)
                      : parse_option(job, option, optarg);
        if (*status) return false;
    }
    *status = take_files(job, argument_count - optind, arguments + optind);
    return *status == 0;
}

// ---- Running ------------------------------------------------------------------------------------------

static bool changes_the_mode(const grid *all) {
    contest_variant variant;
    for (uint32_t run = 0; run < grid_run_count(all) / all->axes[0].count; run++) {
        grid_describe(all, run, &variant);
        for (uint32_t i = 0; i < variant.change_count; i++) {
            if (variant.changes[i].key && strcmp(variant.changes[i].key, "mode") == 0) return true;
        }
    }
    return false;
}

static void warn_of_fixed_modes(const scenario *plan) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->event_count; i++)
        count += plan->script[i].command.mode != MUSTER_MODE_DEFAULT;
    if (count)
        console_line(stderr, "muster: warning: %s: the mode stays as it is written in %u order%s", plan->path,
                     count, plural(count));
}

// Each file is read once beforehand, so that a bad one is refused at once and warnings come only once.
static bool check_file(const grid_job *job, const char *file, problem *error) {
    scenario *plan = scenario_load_with(file, &job->all.common.map, error);
    if (!plan) return false;
    bool fine = grid_try_changes(&job->all, plan, error);
    console_problems("warning", &plan->warnings);
    if (fine && changes_the_mode(&job->all)) warn_of_fixed_modes(plan);

    for (int i = 0; fine && i < OUTPUT_COUNT; i++)
        fine = !job->paths[i] || scenario_check_output(plan, job->paths[i], error);
    scenario_free(plan);
    return fine;
}

static bool prepare(grid_job *job, problem *error) {
    for (uint32_t i = 0; i < job->all.axes[0].count; i++) {
        if (!check_file(job, job->all.axes[0].choices[i].adds.file, error)) return false;
    }
    interrupt_defer();
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (job->paths[i] && !output_open(&job->outputs[i], job->paths[i], error)) return false;
        job->streams_output |= job->paths[i] && !job->outputs[i].pending;
    }
    uint32_t count = grid_run_count(&job->all);
    job->results =
        (grid_results){&job->all, calloc(count, sizeof(contest_result)), calloc(count, sizeof(uint32_t))};
    if (!job->results.of_run || !job->results.order) return FAIL_NO_MEMORY(error);
    for (uint32_t run = 0; run < count; run++) job->results.order[run] = run;
    return true;
}

static bool show_progress(void *context, float fraction) {
    grid_job *job = context;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = (float)i < fraction * BAR_WIDTH ? '#' : '.';
    problem text;
    problem_set(&text, "[%s] %.0f of %u runs", bar, fraction * (float)job->runs.count, job->runs.count);
    progress_line_show(&job->progress, text.text, fraction);
    return !interrupt_is_pending();
}

static bool play(grid_job *job, problem *error) {
    job->progress = progress_line_start();
    job->progress.on_terminal &= !job->quiet;
    job->runs.count = grid_run_count(&job->all);
    job->runs.describe = grid_describe;
    job->runs.source = &job->all;
    job->runs.progress = (muster_progress){show_progress, job};
    bool played = contest_run(&job->runs, job->results.of_run, error);
    progress_line_clear(&job->progress);
    return played && (job->sort < 0 || grid_sort(&job->results, job->sort) || FAIL_NO_MEMORY(error));
}

static bool write_outputs(grid_job *job, problem *error) {
    if (!job->quiet) grid_print_table(&job->results, job->streams_output ? stderr : stdout);
    if (job->paths[CSV]) grid_write_csv(&job->results, job->outputs[CSV].stream);
    if (job->paths[JSON]) grid_write_json(&job->results, job->outputs[JSON].stream);
    return output_finish(&job->outputs[CSV], error) && output_finish(&job->outputs[JSON], error) &&
           output_commit(&job->outputs[CSV], error) && output_commit(&job->outputs[JSON], error);
}

int grid_command_run(const grid_command *command, int argument_count, char **arguments) {
    grid_job job = {.command = command, .all = {.axes = {{.name = "scenario"}}, .axis_count = 1}, .sort = -1};
    int status = EXIT_DONE;
    problem error;
    if (parse(&job, argument_count, arguments, &status) &&
        !(prepare(&job, &error) && play(&job, &error) && write_outputs(&job, &error)))
        status = interrupt_is_pending() ? EXIT_BAD_INPUT : console_error(&error);
    for (int i = 0; i < OUTPUT_COUNT; i++) output_discard(&job.outputs[i]);
    free(job.results.of_run);
    free(job.results.order);
    grid_release(&job.all);
    map_choice_free(&job.map);
    interrupt_deliver();
    return status;
}
