// Runs the check that its argument names, or with --list names them all.
#include "platform/windows/checks.h"

#include "platform/cause.h"
#include "platform/process.h"
#include "platform/windows/wide.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail_check(const char *file, int line, const char *condition) {
    (void)fprintf(stderr, "%s:%d: not true: %s (errno: %s)\n", file, line, condition, cause_words(errno));
    exit(EXIT_FAILURE);
}

PROCESS_INFORMATION start_program(const char *path, const char *arguments, bool shares_console) {
    char line[4096];
    (void)snprintf(line, sizeof line, "\"%s\" %s", path, arguments);
    wchar_t *wide = wide_from_text(line);
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    if (shares_console) {
        SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
        start.hStdOutput = start.hStdError =
            CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                        &inherited, OPEN_EXISTING, 0, NULL);
    }
    PROCESS_INFORMATION started;
    REQUIRE(wide && CreateProcessW(NULL, wide, NULL, NULL, shares_console,
                                   shares_console ? 0 : DETACHED_PROCESS, NULL, NULL, &start, &started));
    free(wide);
    return started;
}

DWORD await_status(PROCESS_INFORMATION started) {
    DWORD status;
    REQUIRE(WaitForSingleObject(started.hProcess, INFINITE) == WAIT_OBJECT_0 &&
            GetExitCodeProcess(started.hProcess, &status));
    CloseHandle(started.hThread);
    CloseHandle(started.hProcess);
    return status;
}

bool is_text(char *found, const char *expected) {
    bool is_equal = found && strcmp(found, expected) == 0;
    if (!is_equal) (void)fprintf(stderr, "found \"%s\"\n", found ? found : "");
    free(found);
    return is_equal;
}

int main(int argument_count, char **arguments) {
    const named_check *const tables[] = {FILE_CHECKS, TEXT_CHECKS, DESKTOP_CHECKS, FILE_PARTS};
    REQUIRE(process_start(&argument_count, &arguments) && argument_count == 2);
    bool lists = strcmp(arguments[1], "--list") == 0;
    for (size_t i = 0; i < ARRAYSIZE(tables); i++) {
        for (const named_check *check = tables[i]; check->name; check++) {
            if (lists && tables[i] != FILE_PARTS) puts(check->name);
            if (strcmp(arguments[1], check->name) != 0) continue;
            check->run();
            return EXIT_SUCCESS;
        }
    }
    return lists ? EXIT_SUCCESS : EXIT_FAILURE;
}
