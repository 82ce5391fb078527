// The options of `muster run`.
#ifndef CLI_RUN_OPTIONS_H
#define CLI_RUN_OPTIONS_H

#include "files/map/map_file.h"

typedef enum run_output {
    RUN_REPORT,
    RUN_TRACE,
    RUN_SCREENSHOT,
    RUN_REPLAY,
    RUN_GIF,
    RUN_OUTPUT_COUNT
} run_output;

typedef struct run_setting {
    const char *key, *value;
} run_setting;

// The texts point into the arguments.
typedef struct run_options {
    const char *file;
    map_choice map;                        // the caller frees it
    const char *settings_file;             // or NULL
    const char *outputs[RUN_OUTPUT_COUNT]; // NULL if not asked for
    run_setting *settings;                 // in the order given, so the last wins; the caller frees it
    uint32_t setting_count;
    bool has_ticks, skip_expect, portable, plays_solution, quiet;
    uint32_t ticks, threads, trace_every;
    uint32_t gif_from_tick, gif_speed;
    float view[4]; // x, y, width and height; all 0 for the whole map
} run_options;

// False if there is nothing to run, after --help or a usage error; `status` is then the exit status.
bool run_options_parse(run_options *options, int argument_count, char **arguments, int *status);

#endif
