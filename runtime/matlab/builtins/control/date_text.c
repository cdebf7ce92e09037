/* Dates as text, in the formats of datestr. One table of codes serves writing and reading. */
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "runtime/matlab/builtins/control/calendar.h"

/* The first kinds are the fields of an MMDate. */
enum { MONTH_NAME = MM_DATE_FIELDS, DAY_NAME, MILLISECOND, HALF_DAY, QUARTER };
enum { WHOLE_NAME = 9 };

typedef struct Code {
    const char *letters;
    int kind, width;
    bool in_any_case;
} Code;

/* Longer codes come before those that they start with. */
static const Code codes[] = {{"yyyy", MM_YEAR, 4, true},
                             {"yy", MM_YEAR, 2, true},
                             {"mmmm", MONTH_NAME, WHOLE_NAME, false},
                             {"mmm", MONTH_NAME, 3, false},
                             {"mm", MM_MONTH, 2, false},
                             {"m", MONTH_NAME, 1, false},
                             {"dddd", DAY_NAME, WHOLE_NAME, true},
                             {"ddd", DAY_NAME, 3, true},
                             {"dd", MM_DAY, 2, true},
                             {"d", DAY_NAME, 1, false},
                             {"HH", MM_HOUR, 2, true},
                             {"MM", MM_MINUTE, 2, false},
                             {"SS", MM_SECOND, 2, true},
                             {"FFF", MILLISECOND, 3, true},
                             {"AM", HALF_DAY, 2, false},
                             {"PM", HALF_DAY, 2, false},
                             {"QQ", QUARTER, 2, true}};

static const char *const month_names[] = {"January",  "February", "March",  "April",     "May",
                                          "June",     "July",     "August", "September", "October",
                                          "November", "December", NULL};
static const char *const day_names[] = {"Friday",  "Saturday",  "Sunday",   "Monday",
                                        "Tuesday", "Wednesday", "Thursday", NULL}; /* from day 0 */

const char *mm_numbered_date_format(int64_t number) {
    static const char *const formats[] = {"dd-mmm-yyyy HH:MM:SS",
                                          "dd-mmm-yyyy",
                                          "mm/dd/yy",
                                          "mmm",
                                          "m",
                                          "mm",
                                          "mm/dd",
                                          "dd",
                                          "ddd",
                                          "d",
                                          "yyyy",
                                          "yy",
                                          "mmmyy",
                                          "HH:MM:SS",
                                          "HH:MM:SS PM",
                                          "HH:MM",
                                          "HH:MM PM",
                                          "QQ-YY",
                                          "QQ",
                                          "dd/mm",
                                          "dd/mm/yy",
                                          "mmm.dd,yyyy HH:MM:SS",
                                          "mmm.dd,yyyy",
                                          "mm/dd/yyyy",
                                          "dd/mm/yyyy",
                                          "yy/mm/dd",
                                          "yyyy/mm/dd",
                                          "QQ-YYYY",
                                          "mmmyyyy",
                                          "yyyy-mm-dd",
                                          "yyyymmddTHHMMSS",
                                          "yyyy-mm-dd HH:MM:SS"};
    return number >= 0 && number < (int64_t)(sizeof formats / sizeof *formats) ? formats[number]
                                                                               : NULL;
}

static const Code *code_at(const char *format) {
    for (const Code *code = codes; code < codes + sizeof codes / sizeof *codes; code++)
        if ((code->in_any_case ? strncasecmp : strncmp)(format, code->letters,
                                                        strlen(code->letters)) == 0)
            return code;
    return NULL;
}

static bool has_kind(const char *format, int kind) {
    for (const Code *code; *format; format += code ? strlen(code->letters) : 1)
        if ((code = code_at(format)) && code->kind == kind)
            return true;
    return false;
}

static double positive_remainder(double value, double divisor) {
    return value - divisor * floor(value / divisor);
}

static void put_code(MMBuffer *out, const Code *code, const MMDate *date, bool has_halves) {
    const double *field = date->fields;
    double value = code->kind < MM_DATE_FIELDS ? floor(field[code->kind]) : 0;
    double day = mm_day_number(field[MM_YEAR], field[MM_MONTH], field[MM_DAY]);
    if (code->kind == MONTH_NAME)
        mm_put_printf(out, "%.*s", code->width, month_names[(int)field[MM_MONTH] - 1]);
    else if (code->kind == DAY_NAME)
        mm_put_printf(out, "%.*s", code->width, day_names[(int)positive_remainder(day, 7)]);
    else if (code->kind == MILLISECOND)
        mm_put_printf(out, "%03.0f", fmod(round(field[MM_SECOND] * 1000), 1000));
    else if (code->kind == HALF_DAY)
        mm_put_utf8(out, field[MM_HOUR] < 12 ? "AM" : "PM");
    else if (code->kind == QUARTER)
        mm_put_printf(out, "Q%.0f", ceil(field[MM_MONTH] / 3));
    else if (code->kind == MM_HOUR && has_halves)
        mm_put_printf(out, "%2.0f", fmod(value + 11, 12) + 1);
    else
        mm_put_printf(out, "%0*.0f", code->width,
                      code->width == 2 ? positive_remainder(value, 100) : value);
}

void mm_put_date(MMBuffer *out, double serial, const char *format) {
    const double per_day = MM_SECONDS_PER_DAY * 1e3;
    double day = floor(serial);
    MMDate date = mm_date_of(day + round((serial - day) * per_day) / per_day);
    date.fields[MM_MONTH] = fmax(date.fields[MM_MONTH], 1);
    bool has_halves = has_kind(format, HALF_DAY);
    while (*format) {
        const Code *code = code_at(format);
        size_t length = code ? strlen(code->letters) : 1;
        while (!code && format[length] && !code_at(format + length))
            length++;
        if (code)
            put_code(out, code, &date, has_halves);
        else
            mm_put_printf(out, "%.*s", (int)length, format);
        format += length;
    }
}

typedef struct Reader {
    const char *next;
    MMDate date;
    double pivot;
    bool is_guessing; /* then yyyy must have four digits */
} Reader;

/* Returns the name's place, or -1. A name may be cut to three letters. */
static int read_name(Reader *reader, const char *const *names) {
    for (int k = 0; names[k]; k++) {
        size_t length =
            strncasecmp(reader->next, names[k], strlen(names[k])) ? 3 : strlen(names[k]);
        if (strncasecmp(reader->next, names[k], length) == 0) {
            reader->next += length;
            return k;
        }
    }
    return -1;
}

/* Returns the number of digits. */
static int read_digits(Reader *reader, int most, double *value) {
    int count = 0;
    for (*value = 0; count < most && isdigit((unsigned char)*reader->next); count++)
        *value = *value * 10 + (*reader->next++ - '0');
    return count;
}

static bool read_half_day(Reader *reader) {
    double *hour = &reader->date.fields[MM_HOUR];
    bool is_afternoon = strncasecmp(reader->next, "PM", 2) == 0;
    if ((!is_afternoon && strncasecmp(reader->next, "AM", 2) != 0) || *hour > 12)
        return false;
    *hour = fmod(*hour, 12) + 12 * is_afternoon;
    reader->next += 2;
    return true;
}

static bool read_code(Reader *reader, const Code *code) {
    double *field = reader->date.fields, value;
    reader->next += strspn(reader->next, " ");
    if (code->kind == MONTH_NAME)
        return (field[MM_MONTH] = read_name(reader, month_names) + 1) > 0;
    if (code->kind == DAY_NAME)
        return read_name(reader, day_names) >= 0;
    if (code->kind == HALF_DAY)
        return read_half_day(reader);
    if (code->kind == QUARTER && toupper((unsigned char)*reader->next) == 'Q')
        reader->next++;
    int count = read_digits(reader, code->width, &value);
    if (code->kind == MILLISECOND)
        field[MM_SECOND] += value / pow(10, count);
    else if (code->kind == QUARTER)
        field[MM_MONTH] = 3 * value - 2;
    else if (code->kind == MM_YEAR && count <= 2)
        field[MM_YEAR] = reader->pivot + positive_remainder(value - reader->pivot, 100);
    else
        field[code->kind] = value;
    return count > 0 && !(reader->is_guessing && code->kind == MM_YEAR && count < code->width);
}

static bool read_format(Reader *reader, const char *format) {
    for (const Code *code; *format; format += code ? strlen(code->letters) : 1) {
        code = code_at(format);
        if (!code && *format == ' ')
            reader->next += strspn(reader->next, " ");
        else if (code ? !read_code(reader, code) : *reader->next++ != *format)
            return false;
    }
    return true;
}

static bool is_finished(const Reader *reader) {
    const double *field = reader->date.fields;
    double year = field[MM_YEAR], month = field[MM_MONTH];
    return !reader->next[strspn(reader->next, " \t\r\n")] && month >= 1 && month <= 12 &&
           field[MM_DAY] >= 1 &&
           field[MM_DAY] <= mm_day_number(year, month + 1, 0) - mm_day_number(year, month, 0) &&
           field[MM_HOUR] <= 24 && field[MM_MINUTE] < 60 && field[MM_SECOND] < 61;
}

static bool guess_time(Reader *reader) {
    static const char *const times[] = {
        "", "HH:MM:SS.FFF", "HH:MM:SS.FFF PM", "HH:MM:SS", "HH:MM:SS PM", "HH:MM", "HH:MM PM"};
    reader->next += *reader->next == 'T';
    for (size_t k = 0; k < sizeof times / sizeof *times; k++) {
        Reader trial = *reader;
        if (read_format(&trial, times[k]) && is_finished(&trial)) {
            *reader = trial;
            return true;
        }
    }
    return false;
}

static bool guess_date(Reader *reader) {
    static const char *const days[] = {
        "dd-mmm-yyyy", "yyyy-mm-dd",  "mm/dd/yyyy",  "yyyy/mm/dd",   "yyyymmddTHHMMSS",
        "mm/dd/yy",    "dd-mmm-yy",   "mmm.dd,yyyy", "mmm dd, yyyy", "mmm-dd-yyyy",
        "dd mmm yyyy", "dd.mmm.yyyy", "mm-dd-yyyy",  "mm/dd",        ""};
    reader->is_guessing = true;
    for (size_t k = 0; k < sizeof days / sizeof *days; k++) {
        Reader trial = *reader;
        if (read_format(&trial, days[k]) && guess_time(&trial)) {
            *reader = trial;
            return true;
        }
    }
    return false;
}

bool mm_parse_date(const char *text, const char *format, double pivot, MMDate *date) {
    mm_read_clock(date);
    double year = date->fields[MM_YEAR];
    Reader reader = {text, {{year, 1, 1, 0, 0, 0}}, isnan(pivot) ? year - 50 : pivot, false};
    bool is_date =
        text[strspn(text, " ")] &&
        (format ? read_format(&reader, format) && is_finished(&reader) : guess_date(&reader));
    *date = reader.date;
    return is_date;
}
