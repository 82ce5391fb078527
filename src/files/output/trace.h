// Writing a trace: CSV with a row for each living unit, by tick and then by unit.
#ifndef FILES_OUTPUT_TRACE_H
#define FILES_OUTPUT_TRACE_H

#include "files/output/output.h"
#include "muster.h"

typedef struct trace_writer trace_writer;

// Writes the header. `output` is borrowed. NULL on failure.
trace_writer *trace_create(output_file *output, problem *error);
void trace_destroy(trace_writer *trace);

// Writes the rows of the world's present tick.
bool trace_write(trace_writer *trace, const muster_world *world, problem *error);

// Writes `value` with three decimals, as printf would but for the sign of zero, and returns its end.
// It takes up to 25 bytes, and is exact below 1e15.
char *trace_format_decimal(char *text, float value);

#endif
