// The time, by POSIX's calls, which MinGW has too.
#include "platform/clock.h"

#include <time.h>

double clock_milliseconds(clock_kind kind) {
    static const clockid_t clocks[] = {[CLOCK_KIND_WALL] = CLOCK_MONOTONIC,
                                       [CLOCK_KIND_PROCESS] = CLOCK_PROCESS_CPUTIME_ID,
                                       [CLOCK_KIND_THREAD] = CLOCK_THREAD_CPUTIME_ID};
    struct timespec now = {0};
    clock_gettime(clocks[kind], &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void clock_sleep(uint32_t milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, (long)(milliseconds % 1000) * 1000000}, NULL);
}

bool clock_local_date(int64_t seconds, char *text, size_t size) {
    time_t moment = (time_t)seconds;
    struct tm when;
    return localtime_r(&moment, &when) && strftime(text, size, "%Y-%m-%d at %H:%M", &when) > 0;
}
