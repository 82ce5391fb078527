// `muster check`: loads files, places their units, and says what is in them or what is wrong.
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/map_arguments.h"
#include "files/scenario/combat_keys.h"
#include "files/scenario/settings_file.h"
#include "platform/arguments.h"
#include "play/level_lint.h"
#include "play/solution.h"

enum { MOST_GROUPS_LISTED = 12 };

static int print_help(void) {
    puts("Usage: muster check FILE...\n\n"
         "Loads each scenario or map, places its units, and says what is in it or what is wrong.\n"
         "It warns of units that had to be moved, and of goals that are out of reach.\n"
         "Of a lesson or a challenge, it says what would make it unwinnable, and tries its solution.\n"
         "Any other script is read but not played: `muster run` does that.\n\n"
         "Options:\n" MAP_OPTIONS_HELP
         "      --strict           treat a warning, such as a misspelt key, as an error\n"
         "  -h, --help             show this\n\n"
         "Exit status: 0 if every file is sound, 2 otherwise.");
    return EXIT_DONE;
}

static void describe_map(const map_data *map) {
    console_line(stdout, "  map     %g x %g, %u wall%s, %u vertices", map->size.x, map->size.y,
                 map->wall_count, plural(map->wall_count), map->vertex_count);
    if (map->cell > 0)
        console_line(stdout, "  grid    %u x %u cells of %g", map->columns, map->rows, map->cell);
    if (map->wall_layers.count)
        console_line(stdout, "  layers  %s%s", name_table_listing(&map->wall_layers).text,
                     map->has_tiles_own_shapes ? ", by the tiles' own shapes" : "");
    if (map->area_count) console_line(stdout, "  areas   %u", map->area_count);
    if (map->zone_count) console_line(stdout, "  zones   %u", map->zone_count);
    if (map->link_count) console_line(stdout, "  links   %u", map->link_count);
}

static void describe_units(const session *play) {
    uint32_t units = muster_unit_count(session_world(play)), groups = session_group_count(play);
    console_line(stdout, "  units   %u in %u group%s", units, groups, plural(groups));
    for (uint32_t group = 0; group < groups && group < MOST_GROUPS_LISTED; group++) {
        const char *name = session_group_name(play, group);
        uint32_t count;
        session_group_units(play, group, &count);
        console_line(stdout, "          %s: %u", *name ? name : "(no name)", count);
    }
    if (groups > MOST_GROUPS_LISTED)
        console_line(stdout, "          and %u more", groups - MOST_GROUPS_LISTED);
    uint32_t displaced = session_displaced_count(play);
    if (displaced)
        console_line(stdout, "  moved   %u unit%s to the nearest free ground", displaced, plural(displaced));
}

static void describe_fighter(const char *name, const combat_def *figures) {
    const weapon_def *weapon = &figures->weapon;
    problem health = {"cannot be hurt"}, arms = {"unarmed"};
    if (figures->health > 0) problem_set(&health, "%g health", figures->health);
    if (weapon->damage > 0)
        problem_set(&arms, "%g damage every %g s at a reach of %g", weapon->damage, weapon->cooldown,
                    weapon->reach);
    console_line(stdout, "          %s: %s, %s", name, health.text, arms.text);
}

static void describe_battle(const session *play) {
    const scenario *plan = session_scenario(play);
    if (!scenario_is_battle(plan)) return;
    uint32_t count;
    const team_tally *teams = battle_teams(session_battle(play), &count);
    problem sides = {"nobody yet"};
    for (uint32_t i = 0; i < count; i++)
        problem_set(&sides, "%s%s%u of team %u", i ? sides.text : "", i ? ", " : "", teams[i].alive,
                    teams[i].team);
    console_line(stdout, "  battle  %s", sides.text);
    for (uint32_t i = 0, listed = 0; i < plan->type_names.count && listed < MOST_GROUPS_LISTED; i++) {
        if (!type_fights(&plan->traits[i])) continue;
        describe_fighter(plan->type_names.names[i], &plan->traits[i].combat);
        listed++;
    }
    if (session_match(play)) console_line(stdout, "  match   %s", session_match(play)->kind->name);
}

static void describe(const session *play) {
    const scenario *plan = session_scenario(play);
    if (plan->is_bare_map)
        console_line(stdout, "%s: %s map", plan->path, plan->map.format);
    else
        console_line(stdout, "%s: %s \"%s\"", plan->path, plan->replay.given ? "replay" : "scenario",
                     plan->name);
    describe_map(&plan->map);
    uint32_t houses = 0;
    for (uint32_t i = 0; i < plan->doors.count; i++) houses += scenario_is_house(plan, i);
    if (plan->doors.count > houses) console_line(stdout, "  doors   %u", plan->doors.count - houses);
    if (houses) console_line(stdout, "  houses  %u with an id", houses);
    if (plan->map.kind_names.count)
        console_line(stdout, "  kinds   %s", name_table_listing(&plan->map.kind_names).text);
    if (plan->is_bare_map) return;
    describe_units(play);
    describe_battle(play);
    if (plan->layout_names.count) console_line(stdout, "  layouts %u", plan->layout_names.count);
    console_line(stdout, "  script  %u command%s, %s mode, up to %g s", plan->event_count,
                 plural(plan->event_count), muster_mode_name(muster_world_mode(session_world(play))),
                 (double)plan->duration_ticks / MUSTER_TICKS_PER_SECOND);
    if (plan->goals.given)
        console_line(stdout, "  goals   %u step%s, %s", plan->goals.step_count,
                     plural(plan->goals.step_count),
                     plan->goals.solution_count ? "with a solution" : "with no solution");
    if (plan->replay.given)
        console_line(stdout, "  replay  %u ticks, recorded by version %u of the simulation",
                     plan->replay.ticks, plan->replay.simulation);
    else
        console_line(stdout, "  expect  %s", plan->expect.given ? "yes" : "none");
}

static bool show_bake(void *line, float fraction) {
    progress_line_show(line, "Baking the navmesh", fraction);
    return true;
}

static bool check_settings_file(const char *path, bool strict) {
    settings_file file;
    problem_list warnings = {0};
    problem error;
    bool sound = settings_file_load(&file, path, &warnings, &error);
    console_problems("warning", &warnings);
    if (sound)
        console_line(stdout, "%s: settings file with %u setting%s and %u type%s", path, file.setting_count,
                     plural(file.setting_count), file.type_names.count, plural(file.type_names.count));
    else
        console_error(&error);
    settings_file_free(&file);
    return sound && !(strict && warnings.count);
}

static bool check_level(const scenario *plan, uint32_t *finding_count, problem *error) {
    level_findings found;
    if (!level_lint(plan, NULL, &found, error)) return false;
    if (plan->goals.solution_count) {
        solution_trial trial;
        if (!solution_trial_start(&trial, plan, NULL, error)) return false;
        solution_trial_advance(&trial, UINT32_MAX, &found);
        solution_trial_free(&trial);
    }
    problem_list lines = {.omitted = found.omitted};
    for (const level_finding *finding = found.items; finding < found.items + found.count; finding++)
        problem_list_add(&lines, "%s: %s: %s", plan->path, finding->path, finding->text);
    console_problems("warning", &lines);
    *finding_count = found.count;
    return true;
}

static bool check_file(const char *path, const map_options *options, bool strict) {
    problem error;
    scenario *plan = scenario_load_with(path, options, &error);
    if (!plan && settings_file_recognise(path)) return check_settings_file(path, strict);
    if (plan) console_problems("warning", &plan->warnings);
    progress_line line = progress_line_start();
    session *play =
        plan ? session_create(plan, &(session_options){.progress = {show_bake, &line}}, &error) : NULL;
    progress_line_clear(&line);
    if (play) describe(play); // first, because the lint spawns the script's units
    bool sound = play && session_lint(play, &error);
    if (sound) console_problems("warning", session_warnings(play));
    uint32_t findings = 0;
    sound = sound && check_level(plan, &findings, &error);
    if (sound)
        sound = !strict || plan->warnings.count + session_warnings(play)->count + findings == 0;
    else
        console_error(&error);
    session_destroy(play);
    scenario_free(plan);
    return sound;
}

static int check_all(int argument_count, char **arguments, map_choice *choice) {
    enum { OPTION_STRICT = 256 };
    static const struct option options[] = {MAP_OPTIONS,
                                            {"help", no_argument, NULL, 'h'},
                                            {"strict", no_argument, NULL, OPTION_STRICT},
                                            {NULL, 0, NULL, 0}};
    bool strict = false;
    int status = EXIT_DONE;
    for (int result; (result = getopt_long(argument_count, arguments, ":h", options, NULL)) != -1;) {
        if (result == 'h') return print_help();
        if (result == OPTION_STRICT)
            strict = true;
        else
            status = is_map_option(result) ? map_option_parse("muster check", result, optarg, choice)
                                           : console_option_error("muster check", result, arguments, options);
        if (status) return status;
    }
    if (optind == argument_count) return console_usage_error("muster check", "name at least one file");
    map_options chosen = map_choice_options(choice);
    for (int i = optind; i < argument_count; i++) {
        if (!check_file(arguments[i], &chosen, strict)) status = EXIT_BAD_INPUT;
    }
    return status;
}

int command_check(int argument_count, char **arguments) {
    map_choice choice = {0};
    int status = check_all(argument_count, arguments, &choice);
    map_choice_free(&choice);
    return status;
}
