/* The steps of reading a document. The editors' own reader takes some of them too. */
#pragma once

#include "base/diagnostics.h"
#include "base/source.h"
#include "base/text.h"
#include "read/document.h"

#include <yaml.h>

/* ---- decode.c ---- */

/* From a file's bytes to the UTF-8 that is parsed, and that messages quote. */

/* NULL, with a message, if the bytes are not text. */
const Source *decode_source(Arena *arena, Diagnostics *diagnostics, const char *path,
                            const char *bytes, size_t length);

/* ---- json_text.c ---- */

/* YAML includes JSON, but libyaml refuses some: surrogate pairs, a leading tab, a colon on the line
 * after its key. So in a file that is JSON, libyaml only finds the structure and the places, and
 * Jansson decodes the strings. */

/* As many characters as the source has, with plain spaces and with only `x` inside strings. NULL if
 * the source is not JSON. */
const char *json_outline(Arena *arena, const Source *source);

/* The value of a string in such a source, given with its quotes. */
const char *json_decoded(Arena *arena, Cursor written);

/* ---- places.c ---- */

/* Where each byte of a scalar's text was written. libyaml gives only the start and the end. */

/* `written` covers the scalar in the file, from its quote or its `|` if it has one. Gives one place
 * for each byte and one for the end, or NULL if the text is ASCII that stands just as written. */
const YamlPlace *find_places(Arena *arena, const Yaml *scalar, size_t length, Cursor written);

/* ---- mapping.c ---- */

/* The rules about a mapping's keys. */

/* Reports and drops keys that are repeated or are not text, and replaces `<<` with the entries that
 * it merges, at its own place. A key that the mapping has itself wins, then the first merged. */
void settle_keys(Arena *arena, Diagnostics *diagnostics, Yaml *map);

/* ---- traps.c ---- */

/* The ways in which YAML reads something other than its author meant, each with its fix. */

/* Says in an author's terms why libyaml stopped. */
void report_syntax_error(Diagnostics *diagnostics, const Source *source,
                         const yaml_parser_t *parser);

/* `written` is where the tag starts. */
void report_tag(Diagnostics *diagnostics, const Source *source, Cursor written);

/* Text pasted from a page or a chat is often indented with no-break spaces. Reports one at the
 * start of the text, and says whether it did. */
bool report_false_space(Diagnostics *diagnostics, const char *text, Span span);

/* Inside {...} and [...] a comma ends a value. Reports each call and `doc` that was cut so, and
 * drops the pieces. */
void repair_commas(Diagnostics *diagnostics, Yaml *collection);

/* `after` is just past an unquoted value. `#1` there was meant as text, and in prose so was `#a`.
 */
void warn_of_comment(Diagnostics *diagnostics, const Source *source, Cursor after, bool is_prose);
