// Standard error on POSIX.
#include "platform/terminal.h"

#include <fcntl.h>
#include <unistd.h>

void terminal_open(void) {}

void terminal_close(bool has_failed) {
    (void)has_failed;
}

bool terminal_shows_errors(void) {
    return isatty(STDERR_FILENO);
}

int terminal_mute(void) {
    int kept = dup(STDERR_FILENO);
    int nowhere = kept >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere >= 0) {
        (void)dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return kept;
}

void terminal_unmute(int muted) {
    if (muted < 0) return;
    (void)dup2(muted, STDERR_FILENO);
    close(muted);
}
