/* Hooks that note their calls, so that a test can say what happened in a tick as one string. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

void note_call(const char *format, ...);

/* Those since it was last asked, joined by commas. */
const char *take_calls(void);

#define assert_calls(expected) assert_string_equal(take_calls(), expected)

#define NOTING_ACTION(agent, name)                                                                 \
    void agent##_hook_##name(agent##_agent *self)                                                  \
    {                                                                                              \
        (void)self;                                                                                \
        note_call(#name);                                                                          \
    }

#define NOTING_TASK(agent, name, result)                                                           \
    etho_status agent##_hook_##name(agent##_agent *self)                                           \
    {                                                                                              \
        (void)self;                                                                                \
        note_call(#name);                                                                          \
        return result;                                                                             \
    }
