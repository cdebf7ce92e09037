/* Open files, by their ids. Ids 0, 1 and 2 are C's stdin, stdout and stderr as they stand at each
 * call. A write that fails raises an error, or at the end of the program fails it. */
#pragma once

#include "runtime/matlab/builtins/files/contents.h"

enum { MM_FIRST_FILE_ID = 3 };

typedef enum MMAccess { MM_NO_ACCESS = 0, MM_READ = 1, MM_WRITE = 2 } MMAccess;

typedef struct MMStream {
    FILE *file;
    const char *name;
    char mode[8];      /* as fopen(id) gives it */
    char encoding[24]; /* UTF-8, or one with a byte for each character */
    int allowed;       /* MMAccess bits */
    MMAccess last_access;
    bool is_big_endian;
    bool flushes;        /* after every write */
    bool is_past_mark;   /* text has been read since the file was last at its start */
    bool has_met_end;    /* what feof says */
    const char *problem; /* what ferror says, or NULL */
} MMStream;

/* Takes over the file, copies the name, and returns the lowest free id. */
int mm_add_stream(MMStream stream);
MMStream *mm_find_stream(double id); /* or NULL */
/* One more than the highest id that may be open. */
int mm_stream_limit(void);
/* Returns NULL, or a message if what was written could not be stored. */
const char *mm_close_stream(int id);

/* The stream of the id in the first argument, ready for this access. */
MMStream *mm_arg_stream(const MMCall *call, MMAccess access);
void mm_stream_write(const MMCall *call, MMStream *stream, MMBytes bytes);
/* Every built-in that writes ends with this. */
void mm_stream_end_write(const MMCall *call, MMStream *stream);
/* A whole write. Returns the number of bytes. */
int64_t mm_stream_write_text(const MMCall *call, MMStream *stream, MMSpan text);
void mm_stream_flush(const MMCall *call, MMStream *stream);
/* Returns fewer bytes only at the end of the file. */
size_t mm_stream_read(const MMCall *call, MMStream *stream, void *bytes, size_t count);
/* Raises the error of a read that failed, if one did. */
void mm_stream_check_read(const MMCall *call, MMStream *stream);

/* The size argument of fread, fscanf and sscanf. */
typedef struct MMReadSize {
    int64_t limit; /* of elements; INT64_MAX if there is none */
    int64_t rows;  /* -1 unless the size is [m n] */
} MMReadSize;
MMReadSize mm_arg_read_size(const MMCall *call, int index);
/* Whether a machine format such as 'ieee-be' is big-endian. */
bool mm_arg_is_big_endian(const MMCall *call, int index);
