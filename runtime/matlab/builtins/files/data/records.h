/* The scanner of textscan, which reads one record, a pass over the format, at a time. */
#pragma once

#include "runtime/matlab/builtins/files/data/marks.h"
#include "runtime/matlab/builtins/files/data/pattern.h"
#include "runtime/matlab/builtins/files/window.h"

typedef struct MMScanStyle {
    MMMarks delimiters, comment, empty_words;
    MMSpan whitespace;
    MMSpan line_end; /* empty for LF, CRLF or CR */
    double empty_value;
    bool has_delimiters; /* if not, white space and line ends separate fields */
    bool joins_delimiters;
    bool lines_are_fields; /* the line feed is a delimiter */
} MMScanStyle;

/* A column of numbers, or a cell column of texts, with room to grow. */
typedef struct MMColumn {
    DArray *values;
    int64_t count;
} MMColumn;

typedef struct MMScanner {
    MMWindow window;
    int64_t at;
    MMScanStyle style;
    MMPattern pattern;
    MMColumn *columns; /* one for each step */
    int64_t records;   /* that were read whole */
    int64_t field;     /* the step that did not match */
} MMScanner;

typedef enum MMScanResult { MM_SCAN_READ, MM_SCAN_ENDED, MM_SCAN_MISMATCH } MMScanResult;

void mm_skip_lines(MMScanner *scanner, int64_t count);
/* Of the next line that is not blank. */
int64_t mm_count_fields(MMScanner *scanner);
MMScanResult mm_scan_record(MMScanner *scanner);
