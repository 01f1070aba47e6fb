/* Traces a game: to the file TRACE_FILE, or else to the board's serial port. */
#ifdef TRACE_FILE
#include "etho_trace_file.h"

static etho_trace_file file;

static void close_file(void)
{
    etho_trace_file_close(&file);
}

void etho_trace(const etho_event *event)
{
    if (!file.stream) {
        etho_trace_file_open(&file, TRACE_FILE);
        atexit(close_file);
    }
    etho_trace_file_write(&file, event);
}
#else
#include "board.h"
#include "etho_trace_stream.h"

/* simavr prints a line feed as a dot, and breaks long lines as it likes. */
static void put(char c)
{
#ifdef __AVR__
    if (c == '\n') {
        board_put('`');
    }
#endif
    board_put(c);
}

void etho_trace(const etho_event *event)
{
    static etho_trace_stream stream;
    etho_trace_stream_write(&stream, event, put);
}
#endif
