// Gives each cell of the vision's grid a depth of shade, softens those, and spreads them over the pixels.
#include "game/view/fog.h"

#include "play/skirmish_setup.h"

#define COLOUR_FOG 0xFF05080EU
#define EXPLORED_DEPTH 0.40F
#define UNEXPLORED_DEPTH 0.58F // the map still shows, as it does to the computer

enum { FRACTION_BITS = 16 };

static bool shows(const void *sight, vec place) {
    return vision_sees(sight, place);
}

scene_fog fog_of(const session *play) {
    const vision *sight = session_fog(play);
    return sight ? (scene_fog){shows, sight, session_scenario(play)->skirmish.def.sides[0].team}
                 : (scene_fog){0};
}

typedef struct veil {
    const vision *sight;
    float phase; // from the last look but one to the last
    vec first;   // the centre of the first cell, in pixels
    float pitch; // likewise, from one cell to the next
} veil;

static float depth_in(const uint32_t *seen, const uint32_t *explored, uint32_t cell) {
    if (vision_bit(seen, cell)) return 0;
    return vision_bit(explored, cell) ? EXPLORED_DEPTH : UNEXPLORED_DEPTH;
}

// A row of cells, each mixed with its eight neighbours. A row past the grid is its nearest.
static void soften_row(const veil *fog, int row, float *depths) {
    static const float SHARES[] = {0.25F, 0.5F, 0.25F};
    const vision *sight = fog->sight;
    int columns = (int)sight->grid.columns;
    float mixed[VISION_MOST_SIDE] = {0};
    for (int near = 0; near < COUNT_OF(SHARES); near++) {
        int first = clamp_int(row + near - 1, 0, (int)sight->grid.rows - 1) * columns;
        for (int column = 0; column < columns; column++) {
            uint32_t cell = (uint32_t)(first + column);
            float before = depth_in(sight->was_seen, sight->was_explored, cell);
            mixed[column] += SHARES[near] *
                             (before + (depth_in(sight->seen, sight->explored, cell) - before) * fog->phase);
        }
    }
    for (int column = 0; column < columns; column++)
        depths[column] =
            FULL_WEIGHT * (SHARES[0] * mixed[greater_int(column - 1, 0)] + SHARES[1] * mixed[column] +
                           SHARES[2] * mixed[lesser_int(column + 1, columns - 1)]);
}

// The weight runs from `from` by `step` a pixel.
static void shade_span(colour *pixels, int left, int right, float from, float step) {
    int32_t weight = (int32_t)((from + 0.5F) * (1 << FRACTION_BITS)),
            change = (int32_t)(step * (1 << FRACTION_BITS));
    for (int x = left; x < right; x++, weight += change)
        pixels[x] = colour_blend(pixels[x], COLOUR_FOG, (uint32_t)weight >> FRACTION_BITS);
}

// Most of a row is of one depth, which goes in long plain spans.
static void shade_row(const veil *fog, colour *pixels, pixel_box area, const float *above, const float *below,
                      float down) {
    int last = (int)fog->sight->grid.columns - 1;
    for (int x = area.left, column = floor_int(((float)x + 0.5F - fog->first.x) / fog->pitch); x < area.right;
         column++) {
        int here = clamp_int(column, 0, last), next = clamp_int(column + 1, 0, last);
        float from = above[here] + (below[here] - above[here]) * down;
        float to = above[next] + (below[next] - above[next]) * down;
        float start = fog->first.x + (float)column * fog->pitch;
        while (from == to && column + 2 <= last && above[column + 2] == above[next] &&
               below[column + 2] == below[next])
            column++;
        int end = clamp_int(ceil_int(fog->first.x + (float)(column + 1) * fog->pitch - 0.5F), x, area.right);
        float step = (to - from) / fog->pitch;
        if (from != to)
            shade_span(pixels, x, end, from + step * ((float)x + 0.5F - start), step);
        else if (from > 0)
            paint_span(pixels, x, end, (COLOUR_FOG & 0xFFFFFFU) | (uint32_t)from << 24);
        x = end;
    }
}

void fog_draw(const scene *view, vec corner, float zoom) {
    const vision *sight = view->fog.context;
    if (!sight) return;
    canvas *target = view->target;
    const vision_grid *grid = &sight->grid;
    uint32_t tick = muster_tick(view->world);
    vec first = vec_add(grid->origin, (vec){grid->cell_size / 2, grid->cell_size / 2});
    veil fog = {
        sight,
        saturate(((float)(tick % VISION_TICKS + 1) - view->lag * MUSTER_TICKS_PER_SECOND) / VISION_TICKS),
        vec_scale(vec_advance(corner, first, zoom), target->scale), grid->cell_size * zoom * target->scale};
    pixel_box area = pixel_box_intersect(
        canvas_snap(target, box_between(corner, vec_advance(corner, view->map->size, zoom))), target->clip);
    float above[VISION_MOST_SIDE] = {0}, below[VISION_MOST_SIDE] = {0};
    for (int y = area.top, row = INT32_MIN; y < area.bottom; y++) {
        float place = ((float)y + 0.5F - fog.first.y) / fog.pitch;
        if (floor_int(place) != row) {
            row = floor_int(place);
            soften_row(&fog, row, above);
            soften_row(&fog, row + 1, below);
        }
        shade_row(&fog, canvas_row(target, y), area, above, below, place - (float)row);
    }
}
