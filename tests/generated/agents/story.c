#include "story.h"

#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_CALL = 64 };

static char calls[4096];
static bool are_taken;

void note_call(const char *format, ...)
{
    size_t used = are_taken ? 0 : strlen(calls);
    are_taken = false;
    assert(used < sizeof calls - LONGEST_CALL);
    used += (size_t)snprintf(calls + used, sizeof calls - used, "%s", used ? ", " : "");

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(calls + used, sizeof calls - used, format, arguments);
    va_end(arguments);
}

const char *take_calls(void)
{
    const char *taken = are_taken ? "" : calls;
    are_taken = true;
    return taken;
}
