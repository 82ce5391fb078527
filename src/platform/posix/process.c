// The running program on Linux and its kin.
#include "platform/process.h"

#include "platform/paths.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *process_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

char *process_program_path(void) {
    return realpath("/proc/self/exe", NULL);
}

char *process_user_data_folder(void) {
    const char *data = process_variable("XDG_DATA_HOME"), *home = process_variable("HOME");
    if (data && path_is_absolute(data)) return strdup(data);
    return home ? path_join(home, ".local/share") : NULL;
}

uint32_t process_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (uint32_t)cores : 1;
}

uint32_t process_id(void) {
    return (uint32_t)getpid();
}

bool process_has_ended(uint32_t id) {
    return id > 0 && id <= INT32_MAX && kill((pid_t)id, 0) != 0 && errno == ESRCH;
}
