// Formats notices and lines of the log.
#include "game/session/feedback.h"

#include <stdlib.h>

void feedback_log(const feedback_state *feedback, const char *format, ...) {
    if (!feedback->log) return;
    problem line;
    va_list values;
    va_start(values, format);
    problem_set_list(&line, format, values);
    va_end(values);
    // The game goes on if nobody reads its log.
    if (fprintf(feedback->log, "%s\n", line.text) > 0) (void)fflush(feedback->log);
}

// Naming the keys leaves a format's conversions as they are, which the attribute tells the compiler.
__attribute__((format_arg(2))) static const char *keyed_or_plain(const char *keyed, const char *format) {
    return keyed ? keyed : format;
}

PRINTF_LIKE(3, 0)
static void tell(feedback_state *feedback, notice_kind kind, const char *format, va_list values) {
    problem message;
    char *keyed = feedback->keys ? key_text_format(feedback->keys, format) : NULL;
    problem_set_list(&message, keyed_or_plain(keyed, format), values);
    free(keyed);
    notices_add(&feedback->messages, kind, &message);
    feedback->told++;
    feedback_log(feedback, "%s: %s", kind == NOTICE_ERROR ? "error" : "notice", message.text);
}

void feedback_tell(feedback_state *feedback, notice_kind kind, const char *format, ...) {
    va_list values;
    va_start(values, format);
    tell(feedback, kind, format, values);
    va_end(values);
}

void feedback_offer(feedback_state *feedback, action_request request, const char *label, const char *format,
                    ...) {
    va_list values;
    va_start(values, format);
    tell(feedback, NOTICE_OFFER, format, values);
    va_end(values);
    notices_add_button(&feedback->messages, request, label);
}

bool feedback_check_memory(feedback_state *feedback, bool succeeded) {
    if (!succeeded) feedback_tell(feedback, NOTICE_ERROR, "Out of memory.");
    return succeeded;
}

void feedback_age(feedback_state *feedback, float seconds) {
    ripples_age(&feedback->clicks, seconds);
    notices_age(&feedback->messages, seconds);
}
