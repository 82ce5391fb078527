// Tiled's XML files: maps (.tmx), tilesets (.tsx) and templates (.tx).
#ifndef FILES_JSON_TILED_XML_H
#define FILES_JSON_TILED_XML_H

#include "files/text/text.h"

#include <cJSON.h>

// What Tiled would export as JSON, as far as walls need it, so that one reader serves both forms.
// The caller gives the result to cJSON_Delete. NULL on failure.
cJSON *tiled_xml_parse(const text_file *file, problem *error);

#endif
