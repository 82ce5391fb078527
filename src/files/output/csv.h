// Writing text into a table that a spreadsheet will open.
#ifndef FILES_OUTPUT_CSV_H
#define FILES_OUTPUT_CSV_H

#include <stdio.h>

// One cell, without the comma after it. Text that would be run as a formula gets a ' before it; a number does
// not.
void csv_put_text(FILE *stream, const char *text);

#endif
