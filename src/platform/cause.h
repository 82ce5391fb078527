// Why a call failed, in words.
#ifndef PLATFORM_CAUSE_H
#define PLATFORM_CAUSE_H

// For a value of errno, where a system may also leave causes that C has no name for. The words last until the
// thread calls this again.
const char *cause_words(int cause);

#endif
