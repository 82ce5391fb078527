// Putting off signals that end the program.
#include "platform/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t pending; // a handler can reach nothing but a global

static void note_signal(int number) {
    pending = number;
}

void interrupt_defer(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue; // as under nohup
        // Only Ctrl+C is reset: a broken pipe signals on every write, and `timeout` signals twice.
        action = (struct sigaction){.sa_handler = note_signal,
                                    .sa_flags = signals[i] == SIGINT ? (int)SA_RESETHAND : 0};
        sigemptyset(&action.sa_mask);
        sigaction(signals[i], &action, NULL);
    }
}

bool interrupt_is_pending(void) {
    return pending != 0;
}

void interrupt_deliver(void) {
    if (pending && signal(pending, SIG_DFL) != SIG_ERR) (void)raise(pending);
}
