/* The server. It answers one request at a time, and only to whoever has the address. */
#include "base/limits.h"
#include "render/embedded.h"
#include "render/render.h"
#include "tools/visual/session.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#if __has_include(<netinet/in.h>) /* elsewhere microhttpd.h brings what it has */
#include <netinet/in.h>
#endif

enum { SECRET_BYTES = 16 };

static const char NEW_AGENT[] = "states:\n  idle: {}\n";

typedef struct {
    Session session;
    const char *page;
    const char *host;   /* 127.0.0.1:PORT */
    const char *secret; /* with a slash on each side */
} Server;

typedef struct MHD_Connection Connection;

static enum MHD_Result respond(Connection *connection, unsigned status, const char *type,
                               const char *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
    const char *headers[][2] = {
        {"Content-Type", type},
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; connect-src 'self'; "
         "style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    }
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result turn_away(Connection *connection, unsigned status)
{
    return respond(connection, status, "text/plain", MHD_get_reason_phrase_for(status));
}

static const char *header(Connection *connection, const char *name, const char *otherwise)
{
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : otherwise;
}

/* Another site may get a browser to send a request here, but cannot forge these headers. The time
 * that this takes says nothing of how much of a secret was right. */
static bool is_from_owner(const Server *server, Connection *connection, const char *url)
{
    const char *origin = header(connection, "Origin", NULL);
    int difference = strlen(url) < strlen(server->secret);
    for (size_t i = 0; url[i] && server->secret[i]; i++) {
        difference |= url[i] ^ server->secret[i];
    }
    return difference == 0 && text_equal(header(connection, "Host", ""), server->host) &&
           (!origin || (text_starts_with(origin, "http://") &&
                        text_equal(origin + strlen("http://"), server->host)));
}

static enum MHD_Result get(const Server *server, Connection *connection, Arena *arena,
                           const char *name)
{
    const char *script =
        text_ends_with(name, ".js") ? embedded_text(CONCAT(arena, "templates/", name)) : NULL;
    return !*name   ? respond(connection, MHD_HTTP_OK, "text/html; charset=utf-8", server->page)
           : script ? respond(connection, MHD_HTTP_OK, "text/javascript; charset=utf-8", script)
                    : turn_away(connection, MHD_HTTP_NOT_FOUND);
}

static enum MHD_Result post(Server *server, Connection *connection, const Text *upload,
                            const char *verb)
{
    json_t *body = json_loadb(text_string(upload), upload->length, 0, NULL);
    Request request = {&server->session, upload->arena, body, diagnostics_create(upload->arena)};
    json_t *result = json_is_object(body) ? answer(&request, verb) : NULL;
    char *text = json_dumps(result, JSON_COMPACT);
    enum MHD_Result outcome = text ? respond(connection, MHD_HTTP_OK, "application/json", text)
                                   : turn_away(connection, MHD_HTTP_BAD_REQUEST);
    free(text);
    json_decref(result);
    json_decref(body);
    return outcome;
}

/* It is called with the headers, with each piece of the body, and once more at the end. */
static enum MHD_Result handle(void *context, Connection *connection, const char *url,
                              const char *method, const char *version, const char *piece,
                              size_t *size, void **state)
{
    (void)version;
    Server *server = context;
    Text *upload = *state;
    if (!upload) {
        if (!is_from_owner(server, connection, url)) {
            return turn_away(connection, MHD_HTTP_FORBIDDEN);
        }
        if (strtoull(header(connection, "Content-Length", "0"), NULL, 10) > LIMIT_EDITOR_REQUEST) {
            return turn_away(connection, 413); /* its name differs between versions */
        }
        Arena *arena = arena_create();
        *state = upload = NEW(arena, Text);
        upload->arena = arena;
        return MHD_YES;
    }
    if (*size > 0) {
        text_add_bytes(upload, piece, *size);
        *size = 0;
        return upload->length <= LIMIT_EDITOR_REQUEST ? MHD_YES : MHD_NO;
    }
    const char *name = url + strlen(server->secret);
    return text_equal(method, "POST") ? post(server, connection, upload, name)
                                      : get(server, connection, upload->arena, name);
}

static void end_request(void *context, Connection *connection, void **state,
                        enum MHD_RequestTerminationCode reason)
{
    (void)context, (void)connection, (void)reason;
    if (*state) {
        arena_destroy(((Text *)*state)->arena);
    }
}

/* ---- Starting ---- */

static struct MHD_Daemon *listen_locally(Server *server)
{
    Arena *arena = server->session.arena;
    unsigned char bytes[SECRET_BYTES];
    struct sockaddr_in address = {.sin_family = AF_INET};
    memcpy(&address.sin_addr, (unsigned char[]){127, 0, 0, 1}, sizeof address.sin_addr);
    struct MHD_Daemon *daemon =
        system_random_bytes(bytes, sizeof bytes)
            ? MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR,
                               &address, MHD_OPTION_NOTIFY_COMPLETED, end_request, NULL,
                               MHD_OPTION_CONNECTION_TIMEOUT, 120U, MHD_OPTION_END)
            : NULL;
    if (daemon) {
        Text secret = {.arena = arena};
        for (size_t i = 0; i < sizeof bytes; i++) {
            text_format(&secret, "%02x", bytes[i]);
        }
        server->secret = CONCAT(arena, "/", text_string(&secret), "/");
        server->host = arena_format(arena, "127.0.0.1:%u",
                                    MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    }
    return daemon;
}

/* Other users can read a browser's command line, so the address goes through a private file. */
static void announce(const Server *server, Diagnostics *diagnostics)
{
    Arena *arena = server->session.arena;
    const char *address = CONCAT(arena, "http://", server->host, server->secret);
    const char *door = path_join(arena, server->session.folder, "open.html");
    printf("%s\n", address);
    fflush(stdout);
    if (server->session.options->opens_browser) {
        write_output(arena, diagnostics,
                     text_output(door, CONCAT(arena, "<meta http-equiv=refresh content=\"0; url=",
                                              address, "\">\n")));
        system_open_in_browser(arena, door);
    }
}

void serve_visual_editor(Arena *arena, Diagnostics *diagnostics, const EditorOptions *options)
{
    Server server = {.session = {arena, options, .listing = {arena, .is_filled = true}}};
    Listing *listing = &server.session.listing;
    PUSH(arena, listing->paths, options->path);
    PUSH_ALL(arena, listing->paths, options->scenarios);
    json_t *variables = json_pack("{so sb}", "language", language_to_json(arena), "follows",
                                  options->trace != NULL);
    server.page = render_template(arena, diagnostics, "visual/page.html.j2", variables);
    json_decref(variables);
    if (server.page && (system_file_kind(options->path) == FILE_MISSING ||
                        output_is_current(&(Output){options->path, .text = ""}))) {
        write_output(arena, diagnostics, text_output(options->path, NEW_AGENT));
    }
    server.session.folder =
        diagnostics->errors == 0 ? make_temporary_folder(arena, diagnostics) : NULL;
    if (!server.session.folder) {
        return;
    }
    struct MHD_Daemon *daemon = listen_locally(&server);
    if (daemon) {
        announce(&server, diagnostics);
        while (MHD_run_wait(daemon, -1) == MHD_YES) {
        }
        MHD_stop_daemon(daemon);
    }
    report(diagnostics, CODE_TOOL, (Span){0}, "cannot listen on 127.0.0.1");
    system_remove_folder(server.session.folder);
}
