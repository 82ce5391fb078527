// The time.
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum clock_kind {
    CLOCK_KIND_WALL,    // never put back
    CLOCK_KIND_PROCESS, // processor time, which other work on the machine does not add to
    CLOCK_KIND_THREAD,
} clock_kind;

// Milliseconds since some moment.
double clock_milliseconds(clock_kind kind);

void clock_sleep(uint32_t milliseconds);

// Seconds since 1970 as local time, such as "2031-05-17 at 09:30". False if it has no such form.
bool clock_local_date(int64_t seconds, char *text, size_t size);

#endif
