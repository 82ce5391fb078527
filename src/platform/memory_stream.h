// A stream that writes into memory.
#ifndef PLATFORM_MEMORY_STREAM_H
#define PLATFORM_MEMORY_STREAM_H

#include <stdbool.h>
#include <stdio.h>

// It must not be moved while it is open.
typedef struct memory_stream {
    FILE *stream;
    char *bytes; // valid once closed, with a zero after them; the caller frees them
    size_t size;
} memory_stream;

// Each is false for want of memory, and then `bytes` is NULL.
bool memory_stream_open(memory_stream *memory);
bool memory_stream_close(memory_stream *memory);

#endif
