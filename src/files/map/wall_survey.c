// Weighing the layers that could be a map's walls.
#include "files/map/wall_survey.h"

#include "files/map/shapes.h"

#include <math.h>
#include <stdlib.h>

static double area_of(const muster_shape *shape) {
    if (shape->kind == MUSTER_SHAPE_RECT) return (double)shape->size.x * shape->size.y;
    if (shape->kind == MUSTER_SHAPE_CIRCLE) return M_PI * shape->radius * shape->radius;
    double twice = 0;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        muster_vec a = shape->points[i], b = shape->points[(i + 1) % shape->point_count];
        twice += (double)a.x * b.y - (double)b.x * a.y;
    }
    return fabs(twice) / 2;
}

static double share_within(float low, float high, float side) {
    return high > low ? fmaxf(fminf(high, side) - fmaxf(low, 0), 0) / (high - low) : 0;
}

static float cover_of(const map_data *map) {
    double area = 0;
    for (const muster_shape *wall = map->walls; wall && wall < map->walls + map->wall_count; wall++) {
        muster_vec low, high;
        shape_extent(wall, &low, &high);
        area += area_of(wall) * share_within(low.x, high.x, map->size.x) *
                share_within(low.y, high.y, map->size.y);
    }
    return (float)fmin(area / map->size.x / map->size.y, 1);
}

// Objects are as often triggers and spawns as things in the way, so among equal hints tiles come first.
static bool is_likelier(const wall_candidate *candidate, const wall_candidate *best) {
    if (candidate->kind == CANDIDATE_GROUP || candidate->is_denied || candidate->cover == 0 ||
        candidate->cover > WALL_SURVEY_GROUND_COVER) {
        return false;
    }
    if (!best) return true;
    if (candidate->hint != best->hint) return candidate->hint > best->hint;
    return candidate->kind == best->kind ? candidate->cover > best->cover
                                         : candidate->kind == CANDIDATE_TILES;
}

void wall_survey_weigh(wall_survey *survey) {
    survey->likeliest = NULL;
    for (uint32_t i = 0; i < survey->count; i++) {
        wall_candidate *candidate = &survey->candidates[i];
        candidate->cover = cover_of(&candidate->preview);
        if (is_likelier(candidate, survey->likeliest)) survey->likeliest = candidate;
    }
}

bool wall_survey_suggests(const wall_survey *survey, const wall_candidate *candidate) {
    return candidate == survey->likeliest || (candidate->hint == HINT_BODIES && is_likelier(candidate, NULL));
}

void wall_survey_free(wall_survey *survey) {
    for (uint32_t i = 0; i < survey->count; i++) {
        free(survey->candidates[i].name);
        free(survey->candidates[i].trouble);
        map_free(&survey->candidates[i].preview);
    }
    free(survey->candidates);
    *survey = (wall_survey){0};
}
