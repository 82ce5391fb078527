// `muster convert`: writes any map that can be read as a Muster map.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/map_arguments.h"
#include "files/map/map_object.h"
#include "files/output/output.h"
#include "files/scenario/scenario.h"
#include "platform/arguments.h"
#include "platform/interrupt.h"

#define COMMAND "muster convert"

enum { KEEP_GOING = -1 };

static int print_help(void) {
    puts("Usage: muster convert IN OUT [options]\n\n"
         "Writes a Moving AI, Tiled or Muster map, or the map of a scenario, as a Muster map with its\n"
         "walls merged. An OUT of - is standard output.\n\n"
         "Options:\n" MAP_OPTIONS_HELP "  -h, --help             show this\n\n"
         "Exit status: 0 done, 2 bad usage or bad input.");
    return EXIT_DONE;
}

// Returns an exit status, or KEEP_GOING.
static int parse(int argument_count, char **arguments, map_choice *choice) {
    static const struct option options[] = {
        MAP_OPTIONS, {"help", no_argument, NULL, 'h'}, {NULL, 0, NULL, 0}};
    for (int option; (option = getopt_long(argument_count, arguments, ":h", options, NULL)) != -1;) {
        if (option == 'h') return print_help();
        int status = is_map_option(option) ? map_option_parse(COMMAND, option, optarg, choice)
                                           : console_option_error(COMMAND, option, arguments, options);
        if (status) return status;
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
    bool done = write_map(plan, to, error);
    interrupt_deliver();
    scenario_free(plan);
    return done;
}

int command_convert(int argument_count, char **arguments) {
    map_choice choice = {0};
    int status = parse(argument_count, arguments, &choice);
    map_options options = map_choice_options(&choice);
    problem error;
    if (status == KEEP_GOING)
        status = convert(arguments[optind], arguments[optind + 1], &options, &error) ? EXIT_DONE
                                                                                     : console_error(&error);
    map_choice_free(&choice);
    return status;
}
