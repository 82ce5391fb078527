// Thins and measures a stroke.
#include "game/model/stroke.h"

void stroke_extend(stroke *line, vec place, float step) {
    if (line->count >= 2 && vec_distance(line->points[line->count - 2], line->points[line->count - 1]) < step)
        line->count--;
    if (line->count == STROKE_POINTS) {
        line->count /= 2;
        for (size_t i = 1; i < line->count; i++) line->points[i] = line->points[2 * i];
    }
    line->points[line->count++] = place;
}

float stroke_length(const stroke *line) {
    float length = 0;
    for (uint32_t i = 1; i < line->count; i++) length += vec_distance(line->points[i - 1], line->points[i]);
    return length;
}

static vec stroke_at(const stroke *line, float distance, vec *way) {
    const vec *from = line->points;
    for (; from + 2 < line->points + line->count && distance > vec_distance(from[0], from[1]); from++)
        distance -= vec_distance(from[0], from[1]);
    *way = vec_direction(vec_subtract(from[1], from[0]));
    return vec_advance(*from, *way, distance);
}

spread stroke_spread(const stroke *line, uint32_t count, float pitch, vec from) {
    const float bend_allowance = 1.02F;
    float length = stroke_length(line);
    uint32_t files = (uint32_t)lesser(1 + length / (pitch * bend_allowance), (float)count);
    vec right = vec_right(vec_subtract(line->points[line->count - 1], line->points[0]));
    return (spread){count, files, (count + files - 1) / files, length,
                    vec_dot(right, vec_subtract(from, line->points[0])) < 0 ? -pitch : pitch};
}

vec stroke_place(const stroke *line, const spread *ranks, uint32_t index) {
    uint32_t rank = index / ranks->files;
    uint32_t file = index % ranks->files;
    if (rank == ranks->ranks - 1) file += (ranks->ranks * ranks->files - ranks->count) / 2;
    float step = ranks->files > 1 ? ranks->length / (float)(ranks->files - 1) : 0;
    vec way;
    vec place = stroke_at(line, ranks->files > 1 ? step * (float)file : ranks->length / 2, &way);
    return vec_advance(vec_advance(place, way, rank % 2 ? step / 2 : 0), vec_right(way),
                       (float)rank * ranks->back);
}
