// Two wide streams squeeze into alternate bands before they touch, and keep to them until they are past.
#include "sim/base/wide_scalars.h"
#include "sim/steer/steering.h"

enum { GRAIN = 4096 };

// Four units, each among its bands.
typedef struct Banded {
    WideVec way;
    Wide period, radius;
    Wide across;  // where it stands
    Wide forward; // positive if it walks their way
} Banded;

typedef struct Job {
    Steering *steering;
    const Units *units;
} Job;

WIDE Banded banded_of(const Units *units, const uint32_t *four, const Bands *const *bands, WideVec velocity) {
    WideVec way = WIDE_VEC_MEMBER(bands, way);
    return (Banded){
        way, WIDE_MEMBER(bands, period), wide_floats_at(units->radius.at, four),
        wide_cross(way, wide_sub(wide_vecs_at(units->position.at, four), WIDE_VEC_MEMBER(bands, origin))),
        wide_dot(velocity, way)};
}

// Of the nearest band for those who go its way.
WIDE Wide middle_of(const Banded *banded, Wide across) {
    Wide phase = wide_copysign(banded->period / 4, banded->forward);
    return phase + banded->period * wide_floor((across - phase) / banded->period + 0.5f);
}

// Each whole period is squeezed into its one band, so neighbours stay neighbours.
static void draw_lines(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->units;
    const Bands *opened = &array_last(&job->steering->bands), *bands[] = {opened, opened, opened, opened};
    for (uint32_t first = begin; first < end; first += WIDE_LANES) {
        uint32_t four[WIDE_LANES], holds = 0;
        wide_indices(first, end, four);
        FOR_EACH_LANE (lane) {
            uint32_t unit = four[lane] = units->awake.at[four[lane]];
            Vec at = units->position.at[unit], velocity = units->preferred.at[unit];
            holds |=
                (uint32_t)(bands_hold_for(opened, at, velocity) &&
                           bands_at(job->steering, units_body_layer(units, unit), at, velocity) == opened)
                << lane;
        }
        if (!holds) continue;
        Banded banded = banded_of(units, four, bands, wide_vecs_at(units->preferred.at, four));
        Wide middle = middle_of(&banded, banded.across);
        Wide line = middle + (banded.across - middle) *
                                 (0.5f - (PITCH_RADII + SLACK_RADII) * banded.radius / banded.period);
        FOR_LANES_IN (lane, holds) job->steering->band_lines.at[four[lane]] = line[lane];
    }
}

void bands_open(Steering *steering, const Orders *orders, Bands bands) {
    const Units *units = orders->units;
    if (array_resize(units->memory, &steering->band_lines, units->slots.counts.rows, 0) &&
        array_push(units->memory, &steering->bands, bands))
        workers_run(orders->nav->workers, draw_lines, &(Job){steering, units}, units->awake.count, GRAIN);
}

void bands_expire(Steering *steering, uint32_t tick) {
    for (uint32_t i = steering->bands.count; i-- > 0;)
        if (tick >= steering->bands.at[i].until)
            steering->bands.at[i] = steering->bands.at[--steering->bands.count];
}

// One that is outside its band all but stops going forward, so the crowd draws out and the bands stay clear.
WIDE Wide slope_into_band(const Banded *banded, Wide line) {
    WideTest has_strayed = wide_abs(line - banded->across) > banded->period / 2;
    if (wide_bits(has_strayed)) line = wide_pick(has_strayed, middle_of(banded, banded->across), line);
    Wide shift = line - banded->across, outside = wide_abs(banded->across - middle_of(banded, line)) +
                                                  (1 + SLACK_RADII) * banded->radius - banded->period / 4;
    return wide_clamp(shift / (CELL_RADII * banded->radius) +
                          wide_copysign(2 * wide_positive(outside) / banded->radius, shift),
                      wide_of(-8 * STEEPEST), wide_of(8 * STEEPEST));
}

void bands_apply(const Steering *steering, const Units *units, const uint32_t *listed,
                 const Bands *const *bands, uint32_t count) {
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        uint32_t four[WIDE_LANES];
        const Bands *own[WIDE_LANES];
        Wide line = {0};
        wide_indices(first, count, four);
        FOR_EACH_LANE (lane) {
            own[lane] = bands[four[lane]];
            four[lane] = listed[four[lane]];
            line[lane] =
                four[lane] < steering->band_lines.count ? steering->band_lines.at[four[lane]] : FAR_AWAY;
        }
        WideVec velocity = wide_vecs_at(units->regulated.at, four);
        Banded banded = banded_of(units, four, own, velocity);
        WideVec way = wide_add_scaled(wide_scale(banded.way, wide_copysign(wide_of(1), banded.forward)),
                                      wide_right_of(banded.way), slope_into_band(&banded, line));
        velocity = wide_scale(wide_normalized(way), wide_length(velocity));
        FOR_EACH_LANE (lane) units->regulated.at[four[lane]] = vec(velocity.x[lane], velocity.y[lane]);
    }
}
