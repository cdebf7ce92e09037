/* The Gregorian calendar, carried back to the year 0, whose first day is day 1. */
#pragma once

#include "runtime/matlab/builtins/text/buffer.h"

enum { MM_SECONDS_PER_DAY = 86400 };
enum { MM_YEAR, MM_MONTH, MM_DAY, MM_HOUR, MM_MINUTE, MM_SECOND, MM_DATE_FIELDS };

typedef struct MMDate {
    double fields[MM_DATE_FIELDS];
} MMDate;

/* The local time. Returns true in summer time. */
bool mm_read_clock(MMDate *date);

/* Months and days may lie beyond their usual range. */
double mm_day_number(double year, double month, double day);
double mm_serial_of(const MMDate *date);
/* All NaN unless the number is finite. Seconds are rounded to what a serial number can tell. */
MMDate mm_date_of(double serial);

/* The format of a number from 0 to 31, or NULL. */
const char *mm_numbered_date_format(int64_t number);
void mm_put_date(MMBuffer *out, double serial, const char *format);
/* With a NULL format it tries the usual ones. A year of two digits lies in the hundred years from
 * `pivot` on, or around today if that is NaN. Returns false unless the whole text is a valid date.
 */
bool mm_parse_date(const char *text, const char *format, double pivot, MMDate *date);
