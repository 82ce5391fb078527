// Putting off Ctrl+C, Ctrl+Break and the closing of the console.
#include "platform/interrupt.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

static atomic_bool is_pending; // a handler can reach nothing but a global

// It runs on a thread of its own. FALSE hands the event on, which ends the program.
static BOOL WINAPI note_event(DWORD event) {
    bool is_second = atomic_exchange(&is_pending, true);
    // A closed console ends the program as soon as this returns, or else after a few seconds.
    if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return !is_second;
}

void interrupt_defer(void) {
    static bool is_deferred; // a second handler would take the first Ctrl+C for a second one
    if (!is_deferred) is_deferred = SetConsoleCtrlHandler(note_event, TRUE);
}

bool interrupt_is_pending(void) {
    return atomic_load(&is_pending);
}

void interrupt_deliver(void) {
    if (interrupt_is_pending()) exit((int)STATUS_CONTROL_C_EXIT);
}
