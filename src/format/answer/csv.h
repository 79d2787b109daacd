/* Cells of CSV. Each ends with a comma, which ending the row replaces. */
#ifndef TNT_CSV_WRITE_H
#define TNT_CSV_WRITE_H

#include "base/text.h"

/* Text that a spreadsheet would run as a formula gets an apostrophe in front. A character that
 * would steer a terminal becomes "?". */
void tnt_csv_put_text(text_buffer *out, const char *text);

/* For the program's own words, which need no quotes. */
void tnt_csv_put_word(text_buffer *out, const char *word);
void tnt_csv_put_number(text_buffer *out, double value);

/* To nine decimals, for a figure whose last digits are only rounding. */
void tnt_csv_put_rounded(text_buffer *out, double value);
void tnt_csv_end_row(text_buffer *out);

#endif
