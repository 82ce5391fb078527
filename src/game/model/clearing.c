// A distance transform over a coarse picture of the walls.
#include "game/model/clearing.h"

#include "game/draw/mask.h"

#define SIDE_PIXELS 512

// Lowers each open pixel to one more than its least neighbour already passed. `step` is 1 or -1.
static void sweep(uint8_t *distance, int width, int height, int step) {
    for (int i = 1; i < height - 1; i++) {
        int y = step > 0 ? i : height - 1 - i;
        for (int j = 1; j < width - 1; j++) {
            uint8_t *here = &distance[y * width + (step > 0 ? j : width - 1 - j)];
            const uint8_t *passed_row = here - (ptrdiff_t)step * width;
            int least =
                lesser_int(lesser_int(here[-step], passed_row[0]), lesser_int(passed_row[-1], passed_row[1]));
            *here = (uint8_t)lesser_int(*here, least + 1);
        }
    }
}

static vec widest_pixel(const uint8_t *distance, int width, int height) {
    vec middle = {(float)width / 2, (float)height / 2};
    vec best = middle;
    uint8_t widest = 1;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            uint8_t room = distance[y * width + x];
            vec here = {(float)x + 0.5F, (float)y + 0.5F};
            if (room < widest || (room == widest && vec_distance(here, middle) > vec_distance(best, middle)))
                continue;
            widest = room;
            best = here;
        }
    return best;
}

bool clearing_find(const map_data *map, vec *place) {
    float zoom = SIDE_PIXELS / greater(map->size.x, map->size.y);
    int width = ceil_int(map->size.x * zoom);
    int height = ceil_int(map->size.y * zoom);
    mask walls = {0};
    bool has_memory = mask_begin(&walls, width, height);
    if (has_memory) {
        for (uint32_t i = 0; i < map->wall_count; i++) mask_add(&walls, &map->walls[i], zoom, (vec){0, 0});
        mask_finish(&walls);
        uint8_t *distance = walls.covered;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                bool is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
                distance[y * width + x] = is_edge || distance[y * width + x] > UINT8_MAX / 4 ? 0 : UINT8_MAX;
            }
        sweep(distance, width, height, 1);
        sweep(distance, width, height, -1);
        *place = vec_scale(widest_pixel(distance, width, height), 1 / zoom);
    }
    mask_free(&walls);
    return has_memory;
}
