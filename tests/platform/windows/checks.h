// What the checks of the Windows port share. tests/ports/windows runs each one under Wine, in an empty
// folder.
#ifndef TESTS_PLATFORM_WINDOWS_CHECKS_H
#define TESTS_PLATFORM_WINDOWS_CHECKS_H

#include <stdbool.h>
#include <windows.h>

typedef struct named_check {
    const char *name;
    void (*run)(void);
} named_check;

#define NAMED(function)                                                                                      \
    { #function, function }

// Each ends with an empty row. A part is not a check, but what another process does in one.
extern const named_check FILE_CHECKS[], FILE_PARTS[], TEXT_CHECKS[], DESKTOP_CHECKS[];

_Noreturn void fail_check(const char *file, int line, const char *condition);
#define REQUIRE(condition) ((condition) ? (void)0 : fail_check(__FILE__, __LINE__, #condition))

// It is started as Explorer would start it, with no standard streams, unless it is to share the console.
PROCESS_INFORMATION start_program(const char *path, const char *arguments, bool shares_console);
DWORD await_status(PROCESS_INFORMATION started);

// It frees `found`, which may be NULL.
bool is_text(char *found, const char *expected);

#endif
