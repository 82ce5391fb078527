// Running the built program as a user would.
#include "support/support.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 32, COULD_NOT_START = 127 };

static const char OUTPUT_FILE[] = ".stdout", ERRORS_FILE[] = ".stderr";

int program_start(const char *const *arguments) {
    const char *program = getenv("MUSTER");
    const char *line[MOST_ARGUMENTS + 2] = {program ? program : MUSTER_SOURCE_FOLDER "/build/muster"};
    for (int i = 0; arguments[i]; i++) {
        REQUIRE(i < MOST_ARGUMENTS);
        line[i + 1] = arguments[i];
    }
    REQUIRE(fflush(NULL) == 0); // or the child would write our buffers again
    pid_t process = fork();
    REQUIRE(process >= 0);
    if (process > 0) return process;
    // A shell has its background jobs ignore interrupts, and that is inherited.
    (void)signal(SIGINT, SIG_DFL);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    if (freopen(OUTPUT_FILE, "w", stdout) && freopen(ERRORS_FILE, "w", stderr)) execv(line[0], (char **)line);
    _exit(COULD_NOT_START);
}

program_result program_wait(int process) {
    int status;
    REQUIRE(waitpid(process, &status, 0) == process);
    program_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                             read_file(OUTPUT_FILE), read_file(ERRORS_FILE)};
    REQUIRE(unlink(OUTPUT_FILE) == 0 && unlink(ERRORS_FILE) == 0);
    return result;
}
