// A qsort that keeps equal items in their order, as glibc's does. Detour's trees and Muster's searches for
// ground sort with ties, which another C library would order otherwise. A port links with --wrap=qsort.
#include <stdlib.h>
#include <string.h>

typedef int comparison(const void *left, const void *right);

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names
void __real_qsort(void *items, size_t count, size_t size, comparison *compare);
void __wrap_qsort(void *items, size_t count, size_t size, comparison *compare);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// `spare` has room for half of the items.
static void merge_sort(char *items, size_t count, size_t size, comparison *compare, char *spare) {
    if (count < 2) return;
    size_t half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(items, half, size, compare, spare);
    merge_sort(right, count - half, size, compare, spare);
    memcpy(spare, items, half * size);
    for (char *left = spare, *left_end = spare + half * size; left < left_end; items += size) {
        char **next = right < end && compare(left, right) > 0 ? &right : &left;
        memcpy(items, *next, size);
        *next += size;
    }
}

void __wrap_qsort(void *items, size_t count, size_t size, comparison *compare) {
    if (count < 2) return;
    char *spare = malloc(count / 2 * size);
    if (spare)
        merge_sort(items, count, size, compare, spare);
    else
        __real_qsort(items, count, size, compare); // glibc gives up the order too
    free(spare);
}
