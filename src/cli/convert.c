// `muster convert`: writes any map that can be read as a Muster map.
#include "cli/commands.h"
#include "cli/console.h"
#include "files/map/map_object.h"
#include "files/output/output.h"
#include "files/scenario/map_reader.h"
#include "files/scenario/scenario.h"
#include "platform/arguments.h"
#include "platform/interrupt.h"

#include <stdlib.h>

#define COMMAND "muster convert"

enum { KEEP_GOING = -1 };

static int print_help(void) {
    puts("Usage: muster convert IN OUT [options]\n\n"
         "Writes a Moving AI, Tiled or Muster map, or the map of a scenario, as a Muster map with its\n"
         "walls merged. An OUT of - is standard output.\n\n"
         "Options:\n"
         "      --cell N      world units across a cell (default 32, or Tiled's tile width)\n"
         "      --walls NAME  take the walls from this Tiled layer or group; may be given many times\n"
         "  -h, --help        show this\n\n"
         "Exit status: 0 done, 2 bad usage or bad input.");
    return EXIT_DONE;
}

static int parse_cell(const char *text, float *cell) {
    char *end;
    double value = strtod(text, &end);
    if (*end || !(value >= MAP_LEAST_CELL && value <= MUSTER_MAX_MAP_SIDE)) {
        return console_usage_error(COMMAND, "--cell must be a number from %g to the limit of %d, not \"%s\"",
                                   MAP_LEAST_CELL, MUSTER_MAX_MAP_SIDE, text);
    }
    *cell = (float)value;
    return KEEP_GOING;
}

// Returns an exit status, or KEEP_GOING. `layers` has room for every argument.
static int parse(int argument_count, char **arguments, const char **layers, map_options *map) {
    enum { OPTION_CELL = 256, OPTION_WALLS };
    static const struct option options[] = {{"cell", required_argument, NULL, OPTION_CELL},
                                            {"walls", required_argument, NULL, OPTION_WALLS},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    for (int option; (option = getopt_long(argument_count, arguments, ":h", options, NULL)) != -1;) {
        if (option == 'h') return print_help();
        if (option == OPTION_WALLS) {
            layers[map->wall_layers.count++] = optarg;
            map->wall_layers.words = layers;
        } else if (option != OPTION_CELL) {
            return console_option_error(COMMAND, option, arguments, options);
        } else if (parse_cell(optarg, &map->cell) != KEEP_GOING) {
            return EXIT_BAD_INPUT;
        }
    }
    if (argument_count - optind == 2) return KEEP_GOING;
    return console_usage_error(COMMAND, "name the map to read, and then the file to write");
}

static bool write_map(scenario *plan, const char *path, problem *error) {
    if (!scenario_check_output(plan, path, error)) return false;
    if (!map_merge_walls(&plan->map)) return FAIL(error, "%s: out of memory", plan->path);
    output_file output;
    if (!output_open(&output, path, error)) return false;
    FILE *summary = output.pending ? stdout : stderr;
    const map_data *map = &plan->map;
    map_write(output.stream, map, plan->name, plan->is_bare_map ? plan->description : "");
    if (!output_commit(&output, error)) return false;
    console_line(summary, "%s: %g x %g, %u wall%s", path, map->size.x, map->size.y, map->wall_count,
                 plural(map->wall_count));
    return true;
}

static bool convert(const char *from, const char *to, const map_options *options, problem *error) {
    scenario *plan = scenario_load_with(from, options, error);
    if (!plan) return false;
    console_problems("warning", &plan->warnings);
    interrupt_defer();
    bool done = !plan->is_bare_map && (options->cell > 0 || options->wall_layers.words)
                    ? FAIL(error, "%s: is a scenario, which gives \"cell\" and \"walls\" under \"map\"", from)
                    : write_map(plan, to, error);
    interrupt_deliver();
    scenario_free(plan);
    return done;
}

int command_convert(int argument_count, char **arguments) {
    const char **layers = calloc((size_t)argument_count, sizeof *layers);
    if (!layers) return console_error(&(problem){"out of memory"});
    map_options options = {0};
    int status = parse(argument_count, arguments, layers, &options);
    problem error;
    if (status == KEEP_GOING)
        status = convert(arguments[optind], arguments[optind + 1], &options, &error) ? EXIT_DONE
                                                                                     : console_error(&error);
    free((void *)layers);
    return status;
}
