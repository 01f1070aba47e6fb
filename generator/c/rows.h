/* Lines of C, as they cross to the templates. */
#pragma once

#include "c/listing.h"
#include "ir/ir.h"

#include <jansson.h>

/* Wraps a line that is too long. The comment stands beside it if it fits, and otherwise above. */
void add_line(Rows *rows, int depth, const char *text, const char *comment, Origin origin);

/* For a line that begins with `}`, whose comment would go below it. */
void add_closing_line(Rows *rows, int depth, const char *text, const char *comment, Origin origin);

/* `#line 12 "enemy.yaml"`, or NULL if it is not wanted or has no place. */
const char *line_directive(const Rows *rows, const Span *span);

/* `{a, b},` in a table. Cells that are NULL are left out. */
void add_table_row(Rows *rows, const char *const *cells, size_t count, const char *comment);

/* A list of [text, remark]. A large agent has a million rows, so those up to a remark share one. */
json_t *rows_to_json(const Rows *rows);
