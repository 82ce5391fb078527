// Judging what a run of the built program left: its exit status and its JSON.
#ifndef TESTS_CLI_RESULTS_H
#define TESTS_CLI_RESULTS_H

#include "support/support.h"

// Fails the test, showing the program's errors, if it ended otherwise.
program_result with_status(int status, program_result result);

// The JSON at a path such as "orders/0/mode". A last step of "#" gives a list's length.
const char *field(const char *json, const char *path);
double number_at(const char *json, const char *path);

#endif
