// Loads fuzzed files from memory, and checks what must hold of any result.
#include "fuzz/harness.h"

#include "files/map/map_object.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define INPUT_PATH "input"
#define ASSETS MUSTER_SOURCE_FOLDER "/assets/"

static struct {
    const uint8_t *bytes;
    size_t size;
} first_file, second_file;

static void require(bool holds, const char *promise, const char *detail) {
    if (holds) return;
    (void)fprintf(stderr, "This does not hold: %s\n%s\n", promise, detail);
    abort();
}

// The linker sends the readers' calls of fopen here. Only the game's own assets, such as the roster, are
// real.
FILE *__real_fopen(const char *path, const char *mode);  // NOLINT(bugprone-reserved-identifier)
FILE *__wrap_fopen(const char *path, const char *mode);  // NOLINT(bugprone-reserved-identifier)
FILE *__wrap_fopen(const char *path, const char *mode) { // NOLINT(bugprone-reserved-identifier)
    if (strcmp(path, INPUT_PATH) == 0) return fmemopen((void *)first_file.bytes, first_file.size, mode);
    if (strncmp(path, ASSETS, strlen(ASSETS)) == 0 && !strchr(path + strlen(ASSETS), '/'))
        return __real_fopen(path, mode);
    if (second_file.bytes) return fmemopen((void *)second_file.bytes, second_file.size, mode);
    errno = ENOENT;
    return NULL;
}

static void serve(const uint8_t *bytes, size_t size) {
    size_t length = strlen(SECOND_FILE_MARK);
    first_file.bytes = bytes;
    first_file.size = size;
    second_file.bytes = NULL;
    for (size_t at = 0; at + length <= size && !second_file.bytes; at++) {
        if (bytes[at] != '\n' || memcmp(bytes + at, SECOND_FILE_MARK, length) != 0) continue;
        first_file.size = at;
        second_file.bytes = bytes + at + length;
        second_file.size = size - at - length;
    }
}

static void check_units(const scenario *plan, const unit_choice *units) {
    for (uint32_t i = 0; i < units->range_count; i++)
        require(units->ranges[i].first >= 1 && units->ranges[i].first <= units->ranges[i].last, "ranges rise",
                "");
    for (uint32_t i = 0; i < units->group_count; i++)
        require(units->groups[i] < plan->groups.count, "groups exist", "");
}

static void check_script(const scenario *plan) {
    for (uint32_t i = 0; i < plan->event_count; i++) {
        const scenario_event *event = &plan->script[i];
        require(i == 0 || event[-1].tick <= event->tick, "the script is sorted", "");
        require(event->with <= plan->groups.count, "groups exist", "");
        require(event->door <= plan->doors.count, "doors exist", "");
        require(event->command.wall_kind <= plan->map.kind_names.count, "kinds exist", "");
        for (uint32_t k = 0; k < event->command.wall_count; k++)
            require(event->named_walls[k] <= plan->doors.count, "stops exist", "");
        check_units(plan, &event->members);
        check_units(plan, &event->targets);
    }
}

scenario *harness_load(const uint8_t *bytes, size_t size) {
    serve(bytes, size);
    problem error = {""};
    scenario *plan = scenario_load(INPUT_PATH, &error);
    if (!plan) {
        require(strncmp(error.text, INPUT_PATH ": ", strlen(INPUT_PATH ": ")) == 0,
                "a refusal names the file", error.text);
        return NULL;
    }
    for (uint32_t i = 0; i < plan->map.wall_count; i++) {
        muster_error flaw = {0};
        require(muster_shape_check(&plan->map.walls[i], &flaw) == MUSTER_OK, "the library takes every wall",
                flaw.message);
    }
    check_script(plan);
    for (uint32_t i = 0; i < plan->replay.hash_count; i++)
        require(plan->replay.hashes[i].tick <= plan->replay.ticks, "every hash is reached", "");
    return plan;
}

static char *text_of(const map_data *map, size_t *size) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    require(stream != NULL, "there is memory", "");
    map_write(stream, map, "", "");
    require(fclose(stream) == 0, "there is memory", "");
    return text;
}

void harness_round_trip(const uint8_t *bytes, size_t size, const char *format) {
    scenario *plan = harness_load(bytes, size);
    if (plan && strcmp(plan->map.format, format) == 0 && map_merge_walls(&plan->map)) {
        size_t length = 0;
        char *first = text_of(&plan->map, &length);
        scenario *again = harness_load((const uint8_t *)first, length);
        require(again != NULL, "a written map can be read", first);
        char *second = text_of(&again->map, &length);
        require(strcmp(first, second) == 0, "a written map reads back the same", first);
        free(second);
        scenario_free(again);
        free(first);
    }
    scenario_free(plan);
}
