// Parsing JSON as people type it, with errors that say where and why.
#ifndef FILES_JSON_JSON_SYNTAX_H
#define FILES_JSON_JSON_SYNTAX_H

#include "files/text/text.h"

#include <cJSON.h>

// Allows comments and trailing commas. The caller gives the result to cJSON_Delete. NULL on failure.
cJSON *json_parse(const text_file *file, bool *has_comments, problem *error);

#endif
