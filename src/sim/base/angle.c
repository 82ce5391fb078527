// Sine and arctangent from their power series, on a range small enough for a few terms.
#include "sim/base/angle.h"

#define EXACT_RADIANS 0.017453292519943295 // in a degree

enum { SERIES_TERMS = 8 };

Vec angle_to_direction(float degrees) {
    double wrapped = fmod(degrees, 360);
    double quarters = floor(wrapped / 90 + 0.5);
    double x = (wrapped - quarters * 90) * EXACT_RADIANS;
    double sine = 1, cosine = 1;
    for (int n = 2 * SERIES_TERMS; n > 0; n -= 2) {
        sine = 1 - sine * x * x / (n * (n + 1));
        cosine = 1 - cosine * x * x / (n * (n - 1));
    }
    Vec result = vec((float)cosine, (float)(sine * x));
    for (int turns = ((int)quarters + 4) % 4; turns > 0; turns--) result = right_of(result);
    return result;
}

// For 0 to 1. Halving the angle first makes the series converge quickly.
static double arctangent_degrees(double slope) {
    double x = slope / (1 + sqrt(1 + slope * slope));
    double sum = 0;
    for (int n = 2 * SERIES_TERMS + 1; n > 0; n -= 2) sum = 1.0 / n - sum * x * x;
    return 2 * sum * x / EXACT_RADIANS;
}

float angle_of(Vec direction) {
    if (is_zero(direction)) return 0;
    double x = fabsf(direction.x), y = fabsf(direction.y);
    double degrees = y <= x ? arctangent_degrees(y / x) : 90 - arctangent_degrees(x / y);
    if (direction.x < 0) degrees = 180 - degrees;
    if (direction.y < 0) degrees = 360 - degrees;
    return (float)degrees < 360 ? (float)degrees : 0;
}
