#include "c/functions.h"

#include "base/sizes.h"
#include "c/c89.h"
#include "c/expressions.h"
#include "c/wrapping.h"
#include "ir/simplify.h"
#include "ir/walk.h"

/* ---- Declarations ---- */

static const char *name_of(const Printer *printer, const Local *local)
{
    return local->implicit ? implicit_name(printer->names, local->implicit)
                           : printer->locals[local->index];
}

/* uint16_t first[16], or etho_status status = ETHO_SUCCESS */
static const char *local_text(const Printer *printer, const Local *local)
{
    const char *length =
        local->length && !local->initial ? print_expr(printer, local->length).text : "";
    const char *declarator = CONCAT(printer->arena, name_of(printer, local),
                                    local->length ? "[" : "", length, local->length ? "]" : "");
    return CONCAT(printer->arena, c_declaration(printer->names, local->type, declarator),
                  local->initial ? " = " : "",
                  local->initial ? print_as(printer, local->initial, local->type) : "");
}

static const char *signature(const Printer *printer, const Function *function, const char *name,
                             bool is_in_struct)
{
    StringList parameters = {0};
    EACH (const Local, parameter, function->parameters) {
        Local declared = *parameter;
        declared.type = passed_type(printer->names, declared.type);
        declared.type.is_in_struct = is_in_struct;
        PUSH(printer->arena, parameters, local_text(printer, &declared));
    }
    IrType result = returned_type(printer->names, function);
    result.is_in_struct = is_in_struct;
    if (takes_result(printer->names, function)) {
        PUSH(printer->arena, parameters,
             c_declaration(printer->names, result, c89_names(printer->names).result));
    }
    if (parameters.count == 0) {
        PUSH(printer->arena, parameters, "void");
    }
    return c_declaration(printer->names, result, call_text(printer, name, parameters));
}

static Printer printer_for(Arena *arena, Names *names, const Function *function)
{
    return (Printer){arena, names, name_locals(arena, names, function), function};
}

const char *prototype_of(Names *names, const Function *function)
{
    Printer printer = printer_for(names->arena, names, function);
    return wrapped(names->arena,
                   signature(&printer, function, function_name(names, function), false));
}

const char *table_entry_of(Names *names, const Function *hook)
{
    Printer printer = printer_for(names->arena, names, hook);
    return wrapped(
        names->arena,
        signature(&printer, hook, CONCAT(names->arena, "(*", table_field(names, hook), ")"), true));
}

/* ---- Statements ---- */

/* etho_internal.h has each macro. Calls of hooks are reported by their stand-ins, without one. */
static const char *trace_opening(TraceEvent event)
{
    static const char *const openings[] = {
        [TRACE_TICK] = "ETHO_TRACE_TICK(",
        [TRACE_END] = "ETHO_TRACE_END(",
        [TRACE_ENTER] = "ETHO_TRACE_ENTER(",
        [TRACE_VISIT] = "ETHO_TRACE_VISIT(",
        [TRACE_RESULT] = "ETHO_TRACE_RESULT(",
        [TRACE_REFUSE] = "ETHO_TRACE_REFUSE(",
        [TRACE_ABORT] = "ETHO_TRACE_ABORT(",
        [TRACE_ABORT_INSIDE] = "ETHO_TRACE_ABORT_INSIDE(",
        [TRACE_TAKE_OVER] = "ETHO_TRACE_TAKE_OVER(",
        [TRACE_PASS_OVER] = "ETHO_TRACE_PASS_OVER(",
        [TRACE_PREFER] = "ETHO_TRACE_PREFER(",
        [TRACE_SCORE] = "ETHO_TRACE_SCORE(",
        [TRACE_SCORES] = "ETHO_TRACE_SCORES(",
        [TRACE_FIRE] = "ETHO_TRACE_FIRE(",
        [TRACE_LEAVE] = "ETHO_TRACE_LEAVE(",
        [TRACE_OVERFLOW] = "ETHO_TRACE_OVERFLOW(",
        [TRACE_CALL] = "ETHO_REPORT(etho_trace_call, ",
        [TRACE_ANSWER] = "ETHO_REPORT(etho_trace_answer, ",
        [TRACE_ANSWERS] = "ETHO_REPORT(etho_trace_answers, ",
    };
    return openings[event];
}

typedef struct {
    Printer printer;
    const Function *function;
    Rows rows;
    Rooms rooms;               /* under C89 */
    LIST(const Local) hoisted; /* likewise: those that statements would declare */
} Writer;

static void write_statements(Writer *writer, StmtList statements, int depth);

/* Beside `--standalone` a stub has no runtime. So in C89 its zeroed struct is static. */
static bool is_stub(const Writer *writer)
{
    return writer->function->linkage == LINKAGE_GAME;
}

static const char *text_of(Writer *writer, const IrExpr *expr, Origin origin)
{
    const char *text = expr ? print_expr(&writer->printer, expr).text : "";
    return finished_line(&writer->printer, text, origin, &writer->rooms);
}

/* In C89 it is declared at the top, and only gets its value here. NULL if it has none. */
static const char *declaration_here(Writer *writer, const Local *local, Origin origin)
{
    const Printer *printer = &writer->printer;
    if (!prints_c89(printer)) {
        return local_text(printer, local);
    }
    Local *bare = NEW(printer->arena, Local);
    *bare = *local;
    bare->initial = NULL;
    bare->type.is_const &= bare->type.is_pointer;
    PUSH(printer->arena, writer->hoisted, bare);
    if (!local->initial || is_stub(writer)) {
        return NULL;
    }
    Arena *arena = printer->arena;
    const char *name = name_of(printer, local);
    const char *address = CONCAT(arena, local->length || local->type.count ? "" : "&", name);
    const char *value = print_as(printer, local->initial, local->type);
    const char *text = CONCAT(arena, name, " = ", value);
    if (local->initial->kind == IR_RUNTIME_NAME &&
        text_equal(local->initial->text, "ETHO_ZEROED")) {
        text = CONCAT(arena, "etho_clear(", address, ", sizeof ", name, ")");
    } else if (goes_by_pointer(printer->names, local->type)) {
        text = struct_copy(printer, address, print_expr(printer, local->initial), local->type);
    } else if (is_long(local->type)) {
        text = CONCAT(arena, "etho_copy64(", name, ", ", value, ")");
    }
    return finished_line(printer, text, origin, &writer->rooms);
}

/* ETHO_TRACE_ENTER(ENEMY_STATE_IDLE) */
static const char *trace_text(const Writer *writer, const Stmt *stmt)
{
    return CONCAT(writer->printer.arena, trace_opening(stmt->event),
                  print_arguments(&writer->printer, stmt->value->operands), ")");
}

/* A result that is dropped says so: (void)enemy_tick(&agents[i], step) */
static const char *effect_text(Writer *writer, const Stmt *stmt)
{
    const IrExpr *value = stmt->value;
    bool is_dropped = value->kind == IR_CALL && !ir_is_void(value->function->returns);
    return CONCAT(writer->printer.arena, is_dropped ? "(void)" : "",
                  text_of(writer, value, stmt->origin));
}

static void write_if(Writer *writer, const Stmt *stmt, int depth)
{
    Arena *arena = writer->printer.arena;
    EACH (const Arm, arm, stmt->arms) {
        const char *test =
            arm->test ? CONCAT(arena, "if (", text_of(writer, arm->test, arm->origin), ") {") : "{";
        if (arm == stmt->arms.items[0]) {
            add_line(&writer->rows, depth, test, arm->comment, arm->origin);
        } else {
            add_closing_line(&writer->rows, depth, CONCAT(arena, "} else ", test), arm->comment,
                             arm->origin);
        }
        write_statements(writer, arm->body, depth + 1);
    }
    add_line(&writer->rows, depth, "}", NULL, stmt->origin);
}

static void write_switch(Writer *writer, const Stmt *stmt, int depth)
{
    Arena *arena = writer->printer.arena;
    add_line(&writer->rows, depth,
             CONCAT(arena, "switch (", text_of(writer, stmt->value, stmt->origin), ") {"),
             stmt->comment, stmt->origin);
    EACH (const Arm, arm, stmt->arms) {
        const char *label =
            arm->test ? CONCAT(arena, "case ", text_of(writer, arm->test, arm->origin), ":")
                      : "default:";
        add_line(&writer->rows, depth, label, arm->comment, arm->origin);
        write_statements(writer, arm->body, depth + 1);
    }
    add_line(&writer->rows, depth, "}", NULL, stmt->origin);
}

static void write_loop(Writer *writer, const Stmt *stmt, int depth)
{
    Arena *arena = writer->printer.arena;
    const Arm *arm = stmt->arms.items[0];
    const char *test = text_of(writer, arm->test, arm->origin);
    const char *head = stmt->tests_last ? "do {" : CONCAT(arena, "while (", test, ") {");
    if (stmt->advance) {
        head = CONCAT(arena, "for (",
                      stmt->local ? declaration_here(writer, stmt->local, stmt->origin) : "", "; ",
                      test, "; ", text_of(writer, stmt->advance, stmt->origin), ") {");
    }
    add_line(&writer->rows, depth, head, arm->comment, arm->origin);
    write_statements(writer, arm->body, depth + 1);
    add_line(&writer->rows, depth, stmt->tests_last ? CONCAT(arena, "} while (", test, ");") : "}",
             NULL, stmt->origin);
}

static void write_line(Writer *writer, const Stmt *stmt, int depth, const char *text)
{
    if (text) {
        text = finished_line(&writer->printer, text, stmt->origin, &writer->rooms);
        add_line(&writer->rows, depth, CONCAT(writer->printer.arena, text, ";"), stmt->comment,
                 stmt->origin);
    }
}

static void write_return(Writer *writer, const Stmt *stmt, int depth)
{
    const Printer *printer = &writer->printer;
    IrType type = writer->function->returns;
    const char *result = c89_names(printer->names).result;
    const char *value = stmt->value ? print_as(printer, stmt->value, type) : NULL;
    if (goes_by_pointer(printer->names, type)) {
        write_line(writer, &(Stmt){.origin = stmt->origin}, depth,
                   is_stub(writer)
                       ? CONCAT(printer->arena, "*", result, " = ", value)
                       : struct_copy(printer, result, print_expr(printer, stmt->value), type));
        value = result;
    } else if (takes_result(printer->names, writer->function)) {
        value = CONCAT(printer->arena, "etho_copy64(", result, ", ", value, ")");
    }
    write_line(writer, stmt, depth, CONCAT(printer->arena, "return", value ? " " : NULL, value));
}

static void write_statement(Writer *writer, const Stmt *stmt, int depth)
{
    switch (stmt->kind) {
    case STMT_EVALUATE:
    case STMT_RUN:
        write_line(writer, stmt, depth, effect_text(writer, stmt));
        break;
    case STMT_DECLARE:
        write_line(writer, stmt, depth, declaration_here(writer, stmt->local, stmt->origin));
        break;
    case STMT_TRACE:
        write_line(writer, stmt, depth, trace_text(writer, stmt));
        break;
    case STMT_REMARK:
        if (stmt->comment) {
            add_line(&writer->rows, depth, "", stmt->comment, stmt->origin);
        }
        break;
    case STMT_IF:
        write_if(writer, stmt, depth);
        break;
    case STMT_SWITCH:
        write_switch(writer, stmt, depth);
        break;
    case STMT_LOOP:
        write_loop(writer, stmt, depth);
        break;
    case STMT_BREAK:
        write_line(writer, stmt, depth, "break");
        break;
    case STMT_RETURN:
        write_return(writer, stmt, depth);
        break;
    }
}

static void write_statements(Writer *writer, StmtList statements, int depth)
{
    EACH (const Stmt, stmt, statements) {
        write_statement(writer, stmt, depth);
    }
}

/* ---- Functions ---- */

/* The routines that are inlined in it may have been all that it passed `self` to. */
static bool only_traces_self(const Function *function, StmtList body)
{
    const Local *first = function->parameters.count > 0 ? function->parameters.items[0] : NULL;
    return function->linkage == LINKAGE_PRIVATE && function->section != SECTION_TRACING && first &&
           first->implicit == USES_SELF && !(ir_uses(body) & USES_SELF);
}

/* cc65 reaches only 256 bytes of locals and arguments, so a function that has nearly that many
 * keeps the large ones off the stack on every machine. */
static const char *scratch_keyword(const Writer *writer)
{
    enum { MOST_BYTES = 180, GUESS_FOR_A_STRUCT = 16 };
    size_t bytes =
        writer->rooms.longs * sizeof(int64_t) + writer->rooms.structs.count * GUESS_FOR_A_STRUCT;
    EACH (const Local, local, writer->hoisted) {
        bytes += larger(scratch_bytes(writer->printer.names, local), sizeof(int32_t));
    }
    return bytes > MOST_BYTES || is_stub(writer) ? "static " : "ETHO_SCRATCH ";
}

/* On the 8051 all parameters but the first are on the stack, but a public function may not read
 * them. */
static bool needs_frame(const Writer *writer)
{
    const Function *function = writer->function;
    return !is_stub(writer) &&
           (function->parameters.count < 2 || function->linkage == LINKAGE_PUBLIC);
}

/* Puts the declarations of C89 above the rows that are written. */
static void add_hoisted(Writer *writer, Origin top)
{
    const Printer *printer = &writer->printer;
    Arena *arena = printer->arena;
    const char *scratch = scratch_keyword(writer);
    C89Names names = c89_names(printer->names);
    Rows body = writer->rows;
    writer->rows = (Rows){body.arena, body.has_directives, {0}};
    EACH (const Local, local, writer->hoisted) {
        add_line(&writer->rows, 1,
                 CONCAT(arena,
                        scratch_bytes(printer->names, local) > 0 || is_stub(writer) ? scratch : "",
                        local_text(printer, local), ";"),
                 NULL, top);
    }
    if (writer->rooms.longs > 0) {
        add_line(
            &writer->rows, 1,
            arena_format(arena, "%setho_long %s[%zu];", scratch, names.room, writer->rooms.longs),
            NULL, top);
    }
    Text members = {.arena = arena};
    for (size_t i = 0; i < writer->rooms.structs.count; i++) {
        text_format(&members, "%s r%zu; ", writer->rooms.structs.items[i], i);
    }
    if (members.length > 0) {
        add_line(
            &writer->rows, 1,
            CONCAT(arena, scratch, "struct { ", text_string(&members), "} ", names.returned, ";"),
            NULL, top);
    }
    bool has_declarations = writer->rows.rows.count > 0;
    if (needs_frame(writer)) {
        add_line(&writer->rows, 1, "ETHO_FRAME", NULL, top);
    }
    if (has_declarations) {
        add_line(&writer->rows, 0, "", NULL, top);
    }
    EACH (const PrintedRow, row, body.rows) {
        PUSH(body.arena, writer->rows.rows, row);
    }
}

static void write_body(Writer *writer)
{
    const Function *function = writer->function;
    const Printer *printer = &writer->printer;
    Origin top = {.unit = function->unit};
    StmtList body = simplified_body(printer->arena, function);
    EACH (const Local, local, function->declarations) {
        write_line(writer, &(Stmt){.origin = top}, 1, declaration_here(writer, local, top));
    }
    if (function->declarations.count > 0 && !prints_c89(printer)) {
        add_line(&writer->rows, 0, "", NULL, top);
    }
    if (only_traces_self(function, body)) {
        add_line(&writer->rows, 1,
                 CONCAT(printer->arena, "(void)", implicit_name(printer->names, USES_SELF), ";"),
                 printer->names->model->target.is_untraced ? NULL : "only tracing needs it", top);
    }
    write_statements(writer, body, 1);
    if (prints_c89(printer)) {
        add_hoisted(writer, top);
    }
}

/* The game's stub for a registered hook is its own affair, and so static too. */
static const char *qualifiers(const Function *function)
{
    static const char *const hints[] = {[HINT_NONE] = "static ",
                                        [HINT_INLINE] = "static ETHO_HOT ",
                                        [HINT_KEEP_APART] = "static ETHO_APART "};
    bool is_static = function->linkage == LINKAGE_PRIVATE ||
                     (function->linkage == LINKAGE_GAME && function->callback->is_registered);
    return is_static                                     ? hints[function->placement.hint]
           : function->placement.hint == HINT_KEEP_APART ? "ETHO_APART "
                                                         : "";
}

PrintedFunction list_function(Arena *arena, Names *names, const Function *function,
                              bool line_directives)
{
    Writer writer = {printer_for(arena, names, function), function,
                     .rows = {arena, line_directives, {0}}};
    const char *name = function_name(names, function);
    const char *head =
        CONCAT(arena, qualifiers(function), signature(&writer.printer, function, name, false));
    write_body(&writer);
    return (PrintedFunction){name, wrapped(arena, head), function->unit, writer.rows};
}

json_t *function_to_json(Arena *arena, Names *names, const Function *function, bool line_directives)
{
    if (!function) {
        return json_null();
    }
    PrintedFunction listing = list_function(arena, names, function, line_directives);
    return json_pack("{ss sb ss ss? ss? so}", "name", listing.name, "is_public",
                     function->linkage == LINKAGE_PUBLIC, "signature", listing.signature, "comment",
                     function->doc, "directive",
                     line_directive(&listing.body, function->body.origin.span), "lines",
                     rows_to_json(&listing.body));
}
