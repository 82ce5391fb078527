// Two wide streams squeeze into alternate bands before they touch, and keep to them until they are past.
#include "sim/steer/steering.h"

static float across_of(const Bands *bands, Vec at) {
    return cross(bands->way, sub(at, bands->origin));
}

// Of the nearest band for those with this velocity.
static float middle_of(const Bands *bands, float across, Vec velocity) {
    float phase = copysignf(bands->period / 4, dot(velocity, bands->way));
    return phase + bands->period * floorf((across - phase) / bands->period + 0.5f);
}

static bool holds_for(const Bands *bands, Vec at, Vec velocity) {
    return fabsf(dot(sub(at, bands->origin), bands->way)) < bands->half_size.x &&
           fabsf(across_of(bands, at)) < bands->half_size.y &&
           squared(dot(velocity, bands->way)) > length_squared(velocity) / 2;
}

const Bands *bands_at(const Steering *steering, uint32_t layer, Vec at, Vec velocity) {
    for (uint32_t i = 0; i < steering->bands.count; i++)
        if (steering->bands.at[i].layer == layer && holds_for(&steering->bands.at[i], at, velocity))
            return &steering->bands.at[i];
    return NULL;
}

// Each whole period is squeezed into its one band, so neighbours stay neighbours.
void bands_open(Steering *steering, const Units *units, Bands bands) {
    if (!array_resize(units->memory, &steering->band_lines, units->slots.counts.rows, 0) ||
        !array_push(units->memory, &steering->bands, bands))
        return;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (bands_at(steering, units_body_layer(units, unit), units->position.at[unit],
                     units->preferred.at[unit]) != &array_last(&steering->bands))
            continue;
        float across = across_of(&bands, units->position.at[unit]),
              middle = middle_of(&bands, across, units->preferred.at[unit]);
        steering->band_lines.at[unit] =
            middle +
            (across - middle) * (0.5f - (PITCH_RADII + SLACK_RADII) * units->radius.at[unit] / bands.period);
    }
}

void bands_expire(Steering *steering, uint32_t tick) {
    for (uint32_t i = steering->bands.count; i-- > 0;)
        if (tick >= steering->bands.at[i].until)
            steering->bands.at[i] = steering->bands.at[--steering->bands.count];
}

// One that is outside its band all but stops going forward, so the crowd draws out and the bands stay clear.
Vec bands_apply(const Steering *steering, const Bands *bands, const Units *units, uint32_t unit,
                Vec velocity) {
    float radius = units->radius.at[unit], across = across_of(bands, units->position.at[unit]);
    float line = unit < steering->band_lines.count ? steering->band_lines.at[unit] : FAR_AWAY;
    if (fabsf(line - across) > bands->period / 2) line = middle_of(bands, across, velocity);
    float outside =
        fabsf(across - middle_of(bands, line, velocity)) + (1 + SLACK_RADII) * radius - bands->period / 4;
    float slope =
        (line - across) / (CELL_RADII * radius) + copysignf(2 * greater(outside, 0) / radius, line - across);
    Vec way = add_scaled(scale(bands->way, copysignf(1, dot(velocity, bands->way))), right_of(bands->way),
                         clamp(slope, -8 * STEEPEST, 8 * STEEPEST));
    return scale(normalized(way), length(velocity));
}
