// getopt_long, which C lacks and systems keep in different places.
#ifndef PLATFORM_ARGUMENTS_H
#define PLATFORM_ARGUMENTS_H

#include <getopt.h>

#endif
