// strcasecmp and strncasecmp, which C lacks and systems keep in different places.
#ifndef PLATFORM_CASELESS_H
#define PLATFORM_CASELESS_H

#include <strings.h>

#endif
