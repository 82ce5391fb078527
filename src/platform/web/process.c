// The running program in a browser, where each tab is a process. The page's side is in ports/web/bridge.js.
#include "platform/process.h"

#include <stdlib.h>

const char *process_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

// The page names both folders, in MUSTER_DATA and MUSTER_USER.
char *process_program_path(void) {
    return NULL;
}

char *process_user_data_folder(void) {
    return NULL;
}

uint32_t process_core_count(void) {
    return 1;
}
