// The field's moving layer: its flows as arrows on a grid, and what each stream does to get past the others.
#include "game/view/scene.h"

#include <stdlib.h>

#define LEAST_SQUARE_POINTS 17.0F // closer arrows would only be a haze, so squares are merged
#define MOST_ARROW_POINTS 100.0F
#define ALIKE_COSINE 0.5F
#define LEAST_LABELLED_POINTS 14.0F // from a stream's middle to its corner

enum { MOST_SQUARES = 4096, WAYS = 2, MOST_STREAM_LABELS = 8 };

// Sums over the units of a square that go about one way.
typedef struct arrow {
    vec way;
    float count, dodging;
} arrow;

// Squares of the screen's part of the map. They are the field's own cells, or blocks of 4, 16, ... of them.
typedef struct arrow_grid {
    const scene *view;
    vec corner;
    float side;
    int columns, rows;
    uint32_t stream; // of the last flow, which the next is likely to share
    bool stream_dodges;
    arrow squares[MOST_SQUARES][WAYS];
} arrow_grid;

static bool dodges(const muster_stream *stream) {
    return stream->veer != 0 || stream->pace < 1 || stream->stops_for.serial;
}

static void lay_grid(arrow_grid *grid, float cell) {
    const scene *view = grid->view;
    box seen = camera_box_to_world(view->lens, view->lens->view);
    grid->side = cell;
    while (grid->side * scene_zoom(view) < LEAST_SQUARE_POINTS ||
           (seen.width / grid->side + 2) * (seen.height / grid->side + 2) > MOST_SQUARES)
        grid->side *= 2;
    grid->columns = ceil_int(seen.width / grid->side) + 1;
    grid->rows = ceil_int(seen.height / grid->side) + 1;
    grid->corner = vec_scale((vec){floorf(seen.x / grid->side), floorf(seen.y / grid->side)}, grid->side);
}

// A third way through one square is left out.
static void add_flow(void *context, const muster_flow *flow) {
    arrow_grid *grid = context;
    int column = clamp_int(floor_int((flow->at.x - grid->corner.x) / grid->side), 0, grid->columns - 1);
    int row = clamp_int(floor_int((flow->at.y - grid->corner.y) / grid->side), 0, grid->rows - 1);
    vec way = vec_direction(flow->velocity);
    if (flow->stream != grid->stream) {
        muster_stream stream;
        grid->stream = flow->stream;
        grid->stream_dodges =
            muster_inspect_stream(grid->view->world, flow->stream, &stream) && dodges(&stream);
    }
    for (int i = 0; i < WAYS; i++) {
        arrow *sum = &grid->squares[row * grid->columns + column][i];
        if (sum->count > 0 && vec_dot(sum->way, way) < ALIKE_COSINE * vec_length(sum->way)) continue;
        sum->way = vec_advance(sum->way, way, (float)flow->count);
        sum->count += (float)flow->count;
        if (grid->stream_dodges) sum->dodging += (float)flow->count;
        return;
    }
}

// It lies over the bodies, so it has a dark border. The fuller the square, the longer it is.
static void draw_flow(const scene *view, vec middle, const arrow *sum, float room, float fullness) {
    vec way = vec_direction(sum->way);
    float length = room * (0.5F + 0.3F * sqrtf(saturate(fullness)));
    float width = clamp(length / 10, 1.3F, greater(2.8F, length / 16));
    vec from = vec_advance(middle, way, -length / 2);
    vec to = vec_advance(middle, way, length / 2);
    draw_arrow(view->target, vec_advance(from, way, -1), vec_advance(to, way, 2.6F), width + 1.1F,
               colour_fade(COLOUR_SHADOW, 0.75F));
    draw_arrow(view->target, from, to, width, 2 * sum->dodging > sum->count ? COLOUR_DODGE : COLOUR_FLOW);
}

static void draw_flows(const scene *view, float cell) {
    const float units_in_a_full_cell = 4;
    arrow_grid grid = {.view = view, .stream = UINT32_MAX};
    lay_grid(&grid, cell);
    muster_inspect_flows(view->world, grid.corner,
                         vec_advance(grid.corner, (vec){(float)grid.columns, (float)grid.rows}, grid.side),
                         add_flow, &grid);
    float room = lesser(grid.side * scene_zoom(view), MOST_ARROW_POINTS);
    float full = units_in_a_full_cell * (grid.side / cell) * (grid.side / cell);
    for (int square = 0; square < grid.columns * grid.rows; square++) {
        const arrow *sums = grid.squares[square];
        div_t place = div(square, grid.columns);
        vec middle = scene_point(
            view,
            vec_advance(grid.corner, (vec){(float)place.rem + 0.5F, (float)place.quot + 0.5F}, grid.side));
        // Two that share a square each keep to their right.
        float aside = sums[1].count > 0 ? room / 5 : 0;
        for (int i = 0; i < WAYS && sums[i].count > 0; i++)
            draw_flow(view, vec_advance(middle, vec_right(vec_direction(sums[i].way)), aside), &sums[i], room,
                      sums[i].count / full);
    }
}

static const char *dodge_words(const muster_stream *stream) {
    if (stream->stops_for.serial) return "stops";
    if (stream->veer == 0) return "slows";
    return stream->veer > 0 ? "veers right" : "veers left";
}

static void draw_dodges(const scene *view) {
    muster_stream stream;
    int labelled = 0;
    for (uint32_t number = 0; muster_inspect_stream(view->world, number, &stream); number++) {
        if (!stream.is_crowd || !dodges(&stream)) continue;
        if (stream.stops_for.serial) {
            vec ends[] = {scene_point(view, stream.stop[0]), scene_point(view, stream.stop[1])};
            draw_line(view->target, ends[0], ends[1], 5, colour_fade(COLOUR_SHADOW, 0.75F));
            draw_line(view->target, ends[0], ends[1], 3, COLOUR_BAD);
        }
        vec middle = scene_point(view, stream.at);
        vec reach = vec_scale(stream.reach, scene_zoom(view));
        if (labelled < MOST_STREAM_LABELS && vec_length(reach) >= LEAST_LABELLED_POINTS &&
            scene_shows(view, middle, 0))
            labelled += labels_add(
                view->tags, view->faces, box_between(vec_subtract(middle, reach), vec_add(middle, reach)),
                COLOUR_DODGE,
                phrase_of("stream of %s %s", phrase_count(stream.count).text, dodge_words(&stream)).text);
    }
}

void draw_streams(const scene *view) {
    float cell = muster_inspect_flow_cell(view->world);
    if (cell <= 0) return;
    draw_flows(view, cell);
    draw_dodges(view);
}
