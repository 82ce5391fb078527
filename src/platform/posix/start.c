// On POSIX, the arguments and the environment are taken to be UTF-8 as they come.
#include "platform/process.h"

bool process_start(int *argument_count, char ***arguments) {
    (void)argument_count;
    (void)arguments;
    return true;
}
