// The scale is the logarithm of (distance from the least value + a toe); the toe sets how fine its low end
// is.
#include "game/model/knob_scale.h"

#include <math.h>

#define MOST_EVEN_RATIO 12.0 // of the range to the default's distance from its low end
#define TOE_OF_DEFAULT 0.1
#define DEFAULT_PULL 0.012F // of the track

// 0 for an even scale.
static double toe_of(const muster_setting_info *info) {
    double range = info->most - info->least;
    double rise = info->initial - info->least;
    if (range <= 1 || range <= MOST_EVEN_RATIO * rise) return 0;
    if (info->least > 0) return info->least;
    return rise > 0 ? rise * TOE_OF_DEFAULT : 1;
}

float knob_share(const muster_setting_info *info, double value) {
    double toe = toe_of(info);
    double range = info->most - info->least;
    double rise = fmin(fmax(value - info->least, 0), range);
    return (float)(toe > 0 ? log1p(rise / toe) / log1p(range / toe) : rise / range);
}

// To two significant digits, by a division, which gives the double that the same digits in a file do.
static double round_off(double value) {
    const double finest = 1000;
    if (value == 0) return 0;
    double power = 1 - floor(log10(fabs(value)));
    if (power <= 0) return round(value / pow(10, -power)) * pow(10, -power);
    double factor = fmin(pow(10, power), finest);
    return round(value * factor) / factor;
}

double knob_value_at(const muster_setting_info *info, float share) {
    if (share <= 0) return info->least;
    if (share >= 1) return info->most;
    if (fabsf(share - knob_share(info, info->initial)) < DEFAULT_PULL) return info->initial;
    double toe = toe_of(info);
    double range = info->most - info->least;
    double value = round_off(
        info->least + (toe > 0 ? toe * expm1((double)share * log1p(range / toe)) : (double)share * range));
    if (info->kind != MUSTER_SETTING_NUMBER) value = round(value) + 0.0; // the sum turns -0 into 0
    return fmin(fmax(value, info->least), info->most);
}
