// Writing a trace. A large run has many millions of rows, so numbers are formatted here and not by printf.
#include "files/output/trace.h"

#include "files/text/grow.h"
#include "muster_inspect.h"
#include "platform/substrings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_SIZE = 1 << 16, LONGEST_ROW = 256 };

struct trace_writer {
    output_file *output;
    uint32_t *row_of; // by serial less the lowest living one: one more than the unit's row, or 0
    uint32_t row_capacity;
    char buffer[BUFFER_SIZE];
};

static char *format_whole(char *text, uint64_t value) {
    int length = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) length++;
    for (int i = length - 1; i >= 0; i--, value /= 10) text[i] = (char)('0' + value % 10);
    return text + length;
}

char *trace_format_decimal(char *text, float value) {
    if (!(fabsf(value) < 1e15F)) return stpcpy(text, "nan"); // no world holds such a number
    // The product is exact in a double, so this rounds once, and to even, as printf does.
    long long thousandths = llrint((double)value * 1000);
    if (thousandths < 0) *text++ = '-';
    uint64_t size = (uint64_t)llabs(thousandths);
    text = format_whole(text, size / 1000);
    unsigned fraction = (unsigned)(size % 1000);
    text[0] = '.';
    text[1] = (char)('0' + fraction / 100);
    text[2] = (char)('0' + fraction / 10 % 10);
    text[3] = (char)('0' + fraction % 10);
    return text + 4;
}

static char *format_point(char *text, muster_vec point) {
    text = trace_format_decimal(text, point.x);
    *text++ = ',';
    return trace_format_decimal(text, point.y);
}

// From 0 up to, but never rounding to, 360.
static float degrees_of(muster_vec heading) {
    double degrees = atan2((double)heading.y, (double)heading.x) * (180 / M_PI);
    if (degrees < 0) degrees += 360;
    return degrees < 359.9994 ? (float)degrees : 0;
}

static char *format_row(char *text, uint32_t tick, const muster_bodies *bodies, uint32_t row) {
    text = format_whole(text, tick);
    *text++ = ',';
    text = format_whole(text, bodies->id[row].serial - 1);
    *text++ = ',';
    text = format_point(text, bodies->position[row]);
    *text++ = ',';
    text = stpcpy(text, muster_state_name(bodies->state[row]));
    *text++ = ',';
    if (bodies->has_goal[row])
        text = format_point(text, bodies->goal[row]);
    else
        *text++ = ',';
    *text++ = ',';
    text = trace_format_decimal(text, degrees_of(bodies->heading[row]));
    *text++ = '\n';
    return text;
}

// Fills `row_of`, and sets `span` to the length of it that is in use. False for want of memory.
static bool order_by_serial(trace_writer *trace, const muster_bodies *bodies, uint32_t *span) {
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t row = 0; row < bodies->count; row++) {
        uint32_t serial = bodies->id[row].serial;
        if (serial && serial < lowest) lowest = serial;
        if (serial > highest) highest = serial;
    }
    *span = highest ? highest - lowest + 1 : 0;
    uint32_t *row_of = grow_array(trace->row_of, &trace->row_capacity, *span, sizeof *row_of);
    if (!row_of) return false;
    trace->row_of = row_of;
    memset(row_of, 0, *span * sizeof *row_of);
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (bodies->id[row].serial) row_of[bodies->id[row].serial - lowest] = row + 1;
    }
    return true;
}

bool trace_write(trace_writer *trace, const muster_world *world, problem *error) {
    muster_bodies bodies = muster_inspect_bodies(world);
    uint32_t tick = muster_tick(world), span;
    if (!order_by_serial(trace, &bodies, &span)) return FAIL_NO_MEMORY(error);
    for (uint32_t next = 0; next < span;) {
        char *end = trace->buffer;
        for (; next < span && end <= trace->buffer + BUFFER_SIZE - LONGEST_ROW; next++) {
            if (trace->row_of[next]) end = format_row(end, tick, &bodies, trace->row_of[next] - 1);
        }
        if (!output_write(trace->output, trace->buffer, (size_t)(end - trace->buffer), error)) return false;
    }
    return true;
}

trace_writer *trace_create(output_file *output, problem *error) {
    static const char header[] = "tick,unit,x,y,state,goal_x,goal_y,heading\n";
    if (!output_write(output, header, sizeof header - 1, error)) return NULL;
    trace_writer *trace = calloc(1, sizeof *trace);
    if (trace)
        trace->output = output;
    else
        problem_set(error, "out of memory");
    return trace;
}

void trace_destroy(trace_writer *trace) {
    if (trace) free(trace->row_of);
    free(trace);
}
