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

vec stroke_at(const stroke *line, float distance, vec *way) {
    const vec *from = line->points;
    for (; from + 2 < line->points + line->count && distance > vec_distance(from[0], from[1]); from++)
        distance -= vec_distance(from[0], from[1]);
    *way = vec_direction(vec_subtract(from[1], from[0]));
    return vec_advance(*from, *way, distance);
}
