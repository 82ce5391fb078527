// What stands in for parts of glibc: encodings, streams into memory and a stable sort.
#include "platform/windows/checks.h"

#include "platform/encoding.h"
#include "platform/memory_stream.h"

#include <stdlib.h>
#include <string.h>

static bool converts(const char *encoding, const char *bytes, size_t size, const char *expected,
                     bool is_whole) {
    converted_text result = encoding_to_utf8(encoding, bytes, size);
    return is_text(result.text, expected) && result.length == strlen(expected) && result.is_whole == is_whole;
}

static void text_is_converted_up_to_its_first_fault(void) {
    REQUIRE(converts("WINDOWS-1252", "\x80\xE9", 2, "€é", true));
    REQUIRE(converts("WINDOWS-1252", "a\x81z", 3, "a", false));
    REQUIRE(converts("UTF-16LE", "a\0\x3D\xD8\xFA\xDD", 6, "a🗺", true));
    REQUIRE(converts("UTF-16BE", "\0a\xD8\x3D\xDD\xFA", 6, "a🗺", true));
    REQUIRE(converts("UTF-16LE", "a\0\x3D\xD8z\0", 6, "a", false));
    REQUIRE(converts("UTF-16LE", "a\0\xFA\xDD", 4, "a", false));
    REQUIRE(converts("UTF-16LE", "a\0z", 3, "a", false));
    REQUIRE(converts("UTF-32LE", "\xFA\xF5\1\0", 4, "🗺", true));
    REQUIRE(converts("UTF-32BE", "\0\0\0a\0\x11\0\0", 8, "a", false));
    REQUIRE(converts("UTF-32BE", "\xFF\xFF\xFF\xFE", 4, "", false));
}

static void streams_into_memory_keep_their_own_bytes(void) {
    enum { LINES = 100000 };
    memory_stream large, empty;
    REQUIRE(memory_stream_open(&large) && memory_stream_open(&empty));
    for (int i = 0; i < LINES; i++) REQUIRE(fwrite("\x1A\0\n", 3, 1, large.stream) == 1);
    REQUIRE(memory_stream_close(&empty) && empty.size == 0 && is_text(empty.bytes, ""));
    REQUIRE(memory_stream_close(&large) && large.size == 3 * LINES);
    REQUIRE(memcmp(large.bytes + large.size - 3, "\x1A\0\n", 4) == 0);
    free(large.bytes);
}

static int by_last_digit(const void *a, const void *b) {
    return *(const int *)a % 10 - *(const int *)b % 10;
}

static void equal_items_keep_their_order_in_a_sort(void) {
    int items[1000];
    for (int i = 0; i < 1000; i++) items[i] = i;
    qsort(items, ARRAYSIZE(items), sizeof *items, by_last_digit);
    for (int i = 0; i < 1000; i++) REQUIRE(items[i] == i % 100 * 10 + i / 100);
}

const named_check TEXT_CHECKS[] = {NAMED(text_is_converted_up_to_its_first_fault),
                                   NAMED(streams_into_memory_keep_their_own_bytes),
                                   NAMED(equal_items_keep_their_order_in_a_sort),
                                   {0}};
