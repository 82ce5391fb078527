// Parsing and explaining the options of `muster run`.
#include "cli/run_options.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/map_arguments.h"
#include "files/scenario/scenario.h"
#include "files/text/words.h"
#include "platform/arguments.h"
#include "platform/replacement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COMMAND "muster run"

enum { MOST_GIF_SPEED = 100, MOST_TICKS = SCENARIO_MAX_SECONDS * MUSTER_TICKS_PER_SECOND };

enum {
    OPTION_MODE = 256,
    OPTION_SET,
    OPTION_TICKS,
    OPTION_THREADS,
    OPTION_TRACE_EVERY,
    OPTION_NO_EXPECT,
    OPTION_PORTABLE,
    OPTION_SETTINGS,
    OPTION_GIF_FROM,
    OPTION_GIF_SPEED,
    OPTION_VIEW,
    OPTION_SOLUTION,
    OPTION_OUTPUT, // plus a run_output
};

static const struct option long_options[] = {
    {"mode", required_argument, NULL, OPTION_MODE},
    {"set", required_argument, NULL, OPTION_SET},
    {"settings", required_argument, NULL, OPTION_SETTINGS},
    MAP_OPTIONS,
    {"ticks", required_argument, NULL, OPTION_TICKS},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"report", required_argument, NULL, OPTION_OUTPUT + RUN_REPORT},
    {"trace", required_argument, NULL, OPTION_OUTPUT + RUN_TRACE},
    {"trace-every", required_argument, NULL, OPTION_TRACE_EVERY},
    {"screenshot", required_argument, NULL, OPTION_OUTPUT + RUN_SCREENSHOT},
    {"record", required_argument, NULL, OPTION_OUTPUT + RUN_REPLAY},
    {"gif", required_argument, NULL, OPTION_OUTPUT + RUN_GIF},
    {"gif-from", required_argument, NULL, OPTION_GIF_FROM},
    {"gif-speed", required_argument, NULL, OPTION_GIF_SPEED},
    {"view", required_argument, NULL, OPTION_VIEW},
    {"solution", no_argument, NULL, OPTION_SOLUTION},
    {"no-expect", no_argument, NULL, OPTION_NO_EXPECT},
    {"portable", no_argument, NULL, OPTION_PORTABLE},
    {"quiet", no_argument, NULL, 'q'},
    {"help", no_argument, NULL, 'h'},
    {NULL, 0, NULL, 0},
};

static void print_setting(const muster_setting_info *info) {
    printf("  %-23s ", info->key);
    if (info->kind == MUSTER_SETTING_CHOICE) {
        printf("%s; default %s\n", words_join(words_until_null(info->choices)).text,
               info->choices[(int)info->initial]);
    } else if (info->kind == MUSTER_SETTING_SWITCH) {
        printf("true or false; default %s\n", info->initial != 0 ? "true" : "false");
    } else {
        printf("%s%.10g to %.10g%s%s; default %.10g\n",
               info->kind == MUSTER_SETTING_WHOLE ? "whole numbers " : "", info->least, info->most,
               *info->unit ? " " : "", info->unit, info->initial);
    }
    printf("  %-23s %s\n", "", info->help);
}

static void print_help(void) {
    puts("Usage: muster run FILE [options]\n\n"
         "Plays a scenario with no window, and judges its `expect`. It ends at the scenario's duration, or\n"
         "2 s after the last command once every unit is at rest. A replay plays to its end, and is "
         "checked.\n\n"
         "Options:\n"
         "      --mode MODE        the mode of orders that name none\n"
         "      --set KEY=VALUE    change a setting; may be given many times\n"
         "      --settings FILE    lay a settings file or a preset over the scenario, before any "
         "--set\n" MAP_OPTIONS_HELP "      --ticks N          run exactly N ticks, 60 to a second\n"
         "      --threads N        use N threads; the result is the same for any number\n"
         "      --portable         keep off AVX2; the result is the same\n"
         "      --report FILE      write the outcome as JSON\n"
         "      --trace FILE       write every unit's position and state as CSV\n"
         "      --trace-every N    trace tick 0, every Nth tick and the last (default 1)\n"
         "      --screenshot FILE  write the last tick, with overlays, as a PNG\n"
         "      --record FILE      write a replay, which holds all that is needed to play the run again\n"
         "      --gif FILE         write the run as an animated GIF\n"
         "      --gif-from SECONDS begin it at this time\n"
         "      --gif-speed N      show it N times as fast (default 1)\n"
         "      --view X,Y,W,H     show only this rectangle in a screenshot or a GIF\n"
         "      --solution         play the solution of its goals, which must earn three stars\n"
         "      --no-expect        do not judge the scenario's `expect`\n"
         "  -q, --quiet            print no summary\n"
         "  -h, --help             show this\n\n"
         "An output FILE of - is standard output.\n"
         "Exit status: 0 done, 1 the `expect` failed or a replay of this version diverged,\n"
         "2 bad usage or bad input.\n\n"
         "Settings:");
    for (int i = 0; i < muster_setting_count(); i++) print_setting(muster_setting_describe(i));
}

// The functions below return 0, or the exit status of a usage error that they have printed.

static int parse_time(const char *name, const char *text, uint32_t *tick) {
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || *end || !(seconds >= 0 && seconds <= SCENARIO_MAX_SECONDS))
        return console_usage_error(COMMAND, "%s must be seconds from 0 to the limit of %d, not \"%s\"", name,
                                   SCENARIO_MAX_SECONDS, text);
    *tick = (uint32_t)lrint(seconds * MUSTER_TICKS_PER_SECOND);
    return 0;
}

static int parse_view(const char *text, float *view) {
    const char *at = text;
    for (int i = 0; i < 4; i++) {
        char *end;
        view[i] = strtof(at, &end);
        bool fits = view[i] >= (i < 2 ? 0.0F : 1.0F) && view[i] <= MUSTER_MAX_MAP_SIDE;
        if (end == at || *end != (i < 3 ? ',' : '\0') || !fits)
            return console_usage_error(
                COMMAND, "--view takes X,Y,WIDTH,HEIGHT in world units, such as 0,0,800,450, not \"%s\"",
                text);
        at = end + 1;
    }
    return 0;
}

static int parse_setting(run_options *options, char *text) {
    char *equals = strchr(text, '=');
    if (!equals) return console_usage_error(COMMAND, "--set takes KEY=VALUE, not \"%s\"", text);
    *equals = '\0';
    options->settings[options->setting_count++] = (run_setting){text, equals + 1};
    return 0;
}

static int parse_option(run_options *options, int option, char *value) {
    if (is_map_option(option)) return map_option_parse(COMMAND, option, value, &options->map);
    switch (option) {
    case OPTION_MODE: options->settings[options->setting_count++] = (run_setting){"mode", value}; return 0;
    case OPTION_SET: return parse_setting(options, value);
    case OPTION_TICKS:
        options->has_ticks = true;
        return console_parse_count(COMMAND, "--ticks", value, 0, MOST_TICKS, &options->ticks);
    case OPTION_THREADS:
        return console_parse_count(COMMAND, "--threads", value, 1, CONSOLE_MOST_THREADS, &options->threads);
    case OPTION_TRACE_EVERY:
        return console_parse_count(COMMAND, "--trace-every", value, 1, UINT32_MAX, &options->trace_every);
    case OPTION_NO_EXPECT: options->skip_expect = true; return 0;
    case OPTION_PORTABLE: options->portable = true; return 0;
    case OPTION_SETTINGS:
        if (options->settings_file)
            return console_usage_error(COMMAND, "it takes one --settings; --set changes more");
        options->settings_file = value;
        return 0;
    case OPTION_GIF_FROM: return parse_time("--gif-from", value, &options->gif_from_tick);
    case OPTION_GIF_SPEED:
        return console_parse_count(COMMAND, "--gif-speed", value, 1, MOST_GIF_SPEED, &options->gif_speed);
    case OPTION_VIEW: return parse_view(value, options->view);
    case OPTION_SOLUTION: options->plays_solution = true; return 0;
    case 'q': options->quiet = true; return 0;
    default: break;
    }
    return console_parse_path(COMMAND, value, &options->outputs[option - OPTION_OUTPUT]);
}

static int check_outputs(const run_options *options) {
    for (int i = 0; i < RUN_OUTPUT_COUNT; i++) {
        const char *path = options->outputs[i];
        if (!path) continue;
        for (int j = 0; j < i; j++) {
            if (options->outputs[j] && replacement_paths_collide(path, options->outputs[j])) {
                return console_usage_error(COMMAND, "two outputs cannot both go to %s", path);
            }
        }
    }
    return 0;
}

static int take_file(run_options *options, int count, char **files) {
    if (count == 0) return console_usage_error(COMMAND, "name a scenario to run");
    if (count > 1) return console_usage_error(COMMAND, "it runs one file, and \"%s\" is a second", files[1]);
    options->file = files[0];
    return check_outputs(options);
}

bool run_options_parse(run_options *options, int argument_count, char **arguments, int *status) {
    *options = (run_options){.gif_speed = 1, .trace_every = 1};
    options->settings = calloc((size_t)argument_count, sizeof *options->settings);
    if (!options->settings) {
        *status = console_error(&(problem){"out of memory"});
        return false;
    }
    *status = 0;
    while (*status == 0) {
        int option = getopt_long(argument_count, arguments, ":hq", long_options, NULL);
        if (option == -1) {
            *status = take_file(options, argument_count - optind, arguments + optind);
            return *status == 0;
        }
        if (option == 'h') {
            print_help();
            return false;
        }
        if (option == '?' || option == ':')
            *status = console_option_error(COMMAND, option, arguments, long_options);
        else
            *status = parse_option(options, option, optarg);
    }
    return false;
}
