/* The tokens of one scalar, as the grammar reads them, and the messages for a token that is out of
 * place. After the first mistake the text seems to have ended, so the grammar simply unwinds. */
#pragma once

#include "model/expr.h"
#include "read/document.h"

#include <stddef.h>

/* ---- lexer.c ---- */

/* Cuts the text of an expression into tokens. It judges nothing: the grammar reports mistakes. */
typedef enum {
    TOKEN_END,
    TOKEN_WORD, /* a keyword, a name or a dotted path */
    TOKEN_INTEGER,
    TOKEN_REAL,
    TOKEN_TEXT,   /* with its quotes */
    TOKEN_SYMBOL, /* an operator, or any other character */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    size_t length;
} Token;

/* The first token in the text. */
Token scan_token(const char *text);

/* ---- tokens.c ---- */

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Yaml *scalar;
    const Span *use;
    Token token, previous;
    bool has_failed;
} Tokens;

Tokens tokens_of(Arena *arena, Diagnostics *diagnostics, const Yaml *scalar, const Span *use);

/* Moves on, and returns the token that it has passed. */
Token tokens_take(Tokens *tokens);

bool token_is(Token token, const char *text);
const char *token_text(const Tokens *tokens, Token token);

/* Takes the next token if it is that one. */
bool tokens_accept(Tokens *tokens, const char *text);

/* All from `first` to the token last taken, as one. */
Token tokens_since(const Tokens *tokens, Token first);

Span token_span(const Tokens *tokens, Token token);

/* Only the first mistake is reported. `help` may be NULL. */
void tokens_fail(Tokens *tokens, MessageCode code, Token token, const char *message,
                 const char *help);

/* The same where the help is to write `replacement` in the token's place. */
void tokens_correct(Tokens *tokens, Token token, const char *message, const char *help,
                    const char *replacement);

/* Likewise in place of `whole`, which holds the token. The help says just that. */
void tokens_rewrite(Tokens *tokens, Token token, const char *message, Token whole,
                    const char *replacement);

/* Fails at the next token, where `expected` should be. It knows what other languages write. */
void tokens_refuse(Tokens *tokens, const char *expected, const char *help);

static inline bool is_ticks(Token token)
{
    return token_is(token, "ticks") || token_is(token, "tick");
}

/* ---- literals.c: each takes the next token, and gives the literal its type and value ---- */

void take_number(Tokens *tokens, Expr *literal); /* with its unit of time, if it has one */
void take_text(Tokens *tokens, Expr *literal);
