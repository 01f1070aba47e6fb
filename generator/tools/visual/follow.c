/* A trace that grows, passed on to the page in pieces. */
#include "tools/visual/session.h"

#include <string.h>

/* So that a long trace holds up no gesture. */
enum { EVENTS_AT_ONCE = 200 * 1000 };

void stop_following(Follower *follower)
{
    if (follower->reader) {
        trace_close(follower->reader);
    }
    if (follower->arena) {
        arena_destroy(follower->arena);
    }
    *follower = (Follower){.epoch = follower->epoch + 1};
}

static void read_tail(FILE *stream, long end, char *tail, size_t size)
{
    memset(tail, 0, size);
    size = end < (long)size ? (size_t)end : size;
    if (fseek(stream, end - (long)size, SEEK_SET) != 0 || fread(tail, 1, size, stream) != size) {
        tail[0] = '\0';
    }
}

/* A game that starts again writes a new trace over the old one. False while there is none. */
static bool look_at_file(Follower *follower, const char *path)
{
    FILE *stream = system_file_kind(path) == FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (!stream) {
        return false;
    }
    char tail[sizeof follower->tail];
    read_tail(stream, follower->size, tail, sizeof tail);
    if (memcmp(tail, follower->tail, sizeof tail) != 0) {
        stop_following(follower);
    }
    follower->size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : 0;
    read_tail(stream, follower->size, follower->tail, sizeof tail);
    fclose(stream);
    return follower->size > (long)strlen("etho trace 1\n");
}

/* The page sends the `epoch` and the `length` that it was last given. */
json_t *follow_trace(Request *request, const char *path, const Model *model, json_int_t version)
{
    Follower *follower = &request->session->follower;
    Recording *recording = &follower->recording;
    /* A capture from a chip is no trace until its names have come. */
    bool may_mend =
        follower->arena && recording->diagnostics->errors > 0 && recording->agents.count == 0;
    if (may_mend || (follower->arena && follower->version != version)) {
        stop_following(follower);
    }
    if (look_at_file(follower, path) && !follower->arena) {
        Arena *arena = follower->arena = arena_create();
        *recording = (Recording){
            arena, diagnostics_create(arena), model, {.to = UINT64_MAX}, .records.arena = arena};
        follower->reader = trace_open(arena, recording->diagnostics, arena_string(arena, path));
        follower->version = version;
    }
    if (!follower->reader) {
        return NULL;
    }
    const TraceEvent *event = NULL;
    recording->current = NULL; /* so that each piece says whose it is */
    for (size_t count = 0; count < EVENTS_AT_ONCE && recording->diagnostics->errors == 0 &&
                           (event = trace_next(follower->reader));
         count++) {
        record_event(recording, event);
    }
    diagnostics_pass_on(recording->diagnostics, request->diagnostics);

    size_t length = recording->records.length;
    size_t had = (size_t)number_in(request->body, "length");
    had = number_in(request->body, "epoch") == follower->epoch && had <= length ? had : 0;
    json_t *piece = json_pack("{sI sI ss sb}", "epoch", follower->epoch, "length",
                              (json_int_t)length, "records", text_string(&recording->records) + had,
                              "isBehind", event && recording->diagnostics->errors == 0);
    size_t described = recording->agents.count + recording->reasons.count;
    if (had == 0 || described != (size_t)number_in(request->body, "described")) {
        describe_recording(recording, piece);
    }
    json_object_set_new(piece, "described", json_size(described));
    return json_pack("{so*}", "piece", piece);
}
