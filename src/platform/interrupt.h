// Putting off Ctrl+C and its kin until temporary files have been removed.
#ifndef PLATFORM_INTERRUPT_H
#define PLATFORM_INTERRUPT_H

#include <stdbool.h>

// From now on, such a signal is only noted. A second Ctrl+C ends the program at once.
void interrupt_defer(void);
bool interrupt_is_pending(void);

// Ends the program by the noted signal, if there is one, so that the caller's shell sees how it ended.
void interrupt_deliver(void);

#endif
