// Standard error, where a person may be watching.
#ifndef PLATFORM_TERMINAL_H
#define PLATFORM_TERMINAL_H

#include <stdbool.h>

bool terminal_shows_errors(void);

// Drops what is written to standard error, until the result is handed to terminal_unmute.
int terminal_mute(void);
void terminal_unmute(int muted);

#endif
