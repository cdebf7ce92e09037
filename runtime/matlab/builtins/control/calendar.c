/* Serial day numbers and calendar dates. The year is taken to start in March, so that a leap day is
 * its last, and the months before it follow a pattern of 153 days in five. */
#include "runtime/matlab/builtins/control/calendar.h"

#include <math.h>

enum { DAYS_BEFORE_MARCH = 60 }; /* in the year 0 */

double mm_day_number(double year, double month, double day) {
    double months = 12 * year + month - 3;
    double years = floor(months / 12);
    double leap_days = floor(years / 4) - floor(years / 100) + floor(years / 400);
    return 365 * years + leap_days + floor((153 * (months - 12 * years) + 2) / 5) + day +
           DAYS_BEFORE_MARCH;
}

double mm_serial_of(const MMDate *date) {
    const double *field = date->fields;
    double month = field[MM_MONTH] < 1 ? 1 : trunc(field[MM_MONTH]);
    return mm_day_number(trunc(field[MM_YEAR]), month, field[MM_DAY]) +
           (field[MM_HOUR] * 3600 + field[MM_MINUTE] * 60 + field[MM_SECOND]) / MM_SECONDS_PER_DAY;
}

MMDate mm_date_of(double serial) {
    if (!isfinite(serial))
        return (MMDate){{NAN, NAN, NAN, NAN, NAN, NAN}};
    const double ticks = 1e4; /* in a second; today's serial numbers are 1e-5 seconds apart */
    double day = floor(serial);
    double seconds = round((serial - day) * MM_SECONDS_PER_DAY * ticks) / ticks;
    if (seconds >= MM_SECONDS_PER_DAY) {
        day++;
        seconds = 0;
    }
    double year = floor(day / 365.2425);
    year += (mm_day_number(year + 1, 1, 1) <= day) - (mm_day_number(year, 1, 1) > day);
    int month = 12;
    while (month > 1 && mm_day_number(year, month, 1) > day)
        month--;
    MMDate date = {{year, month, day - mm_day_number(year, month, 0), floor(seconds / 3600),
                    floor(fmod(seconds, 3600) / 60), round(fmod(seconds, 60) * ticks) / ticks}};
    if (day == 0) { /* a time of day alone */
        date.fields[MM_YEAR] = date.fields[MM_MONTH] = date.fields[MM_DAY] = 0;
    }
    return date;
}
