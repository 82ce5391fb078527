// Standard output and error, where a person may be watching.
#ifndef PLATFORM_TERMINAL_H
#define PLATFORM_TERMINAL_H

#include <stdbool.h>

// Around all that a program writes there, which is UTF-8 and arrives byte for byte, at the latest when it is
// flushed. A program that Windows has started with neither shows the words in a message box at its end.
void terminal_open(void);
void terminal_close(bool has_failed);

bool terminal_shows_errors(void);

// Drops what is written to standard error, until the result is handed to terminal_unmute.
int terminal_mute(void);
void terminal_unmute(int muted);

#endif
