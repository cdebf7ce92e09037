/* The table of open files. As in MATLAB, a write reaches the system before the call returns, unless
 * the file was opened with 'W' or 'A'; so a job that is killed loses nothing that it wrote. */
#include "runtime/matlab/builtins/files/stream.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/matlab/builtins/text/buffer.h"
#include "runtime/matlab/core/program.h"

static MMStream standard[MM_FIRST_FILE_ID] = {
    {.name = "stdin", .mode = "r", .encoding = "UTF-8", .allowed = MM_READ},
    {.name = "stdout", .mode = "w", .encoding = "UTF-8", .allowed = MM_WRITE},
    {.name = "stderr", .mode = "w", .encoding = "UTF-8", .allowed = MM_WRITE},
};
static MMStream *opened; /* from MM_FIRST_FILE_ID on; one with no file is free */
static int opened_count;

int mm_stream_limit(void) {
    return MM_FIRST_FILE_ID + opened_count;
}

MMStream *mm_find_stream(double id) {
    if (!(id >= 0 && id < mm_stream_limit()) || id != floor(id))
        return NULL;
    if (id >= MM_FIRST_FILE_ID) {
        MMStream *stream = &opened[(int)id - MM_FIRST_FILE_ID];
        return stream->file ? stream : NULL;
    }
    standard[(int)id].file = id == 0 ? stdin : id == 1 ? stdout : stderr;
    return &standard[(int)id];
}

const char *mm_close_stream(int id) {
    static char message[1024];
    MMStream *stream = mm_find_stream(id);
    bool is_lost = fclose(stream->file) != 0 && stream->allowed & MM_WRITE;
    if (is_lost)
        (void)snprintf(message, sizeof message, "cannot write '%s': %s", stream->name,
                       strerror(errno));
    free((void *)stream->name);
    *stream = (MMStream){0};
    return is_lost ? message : NULL;
}

static bool close_at_exit(void) {
    bool is_complete = true;
    for (int id = MM_FIRST_FILE_ID; id < mm_stream_limit(); id++) {
        const char *failure = mm_find_stream(id) ? mm_close_stream(id) : NULL;
        if (failure) {
            mm_report("error", failure);
            is_complete = false;
        }
    }
    return is_complete;
}

int mm_add_stream(MMStream stream) {
    int index = 0;
    while (index < opened_count && opened[index].file)
        index++;
    MMStream *larger = index == opened_count ? realloc(opened, (index + 1) * sizeof *opened) : NULL;
    if (larger) {
        opened = larger;
        opened[opened_count++] = (MMStream){0};
    }
    if (index == opened_count || !(stream.name = strdup(stream.name))) {
        (void)fclose(stream.file);
        da_fail("MATLAB:nomem", "Out of memory.");
    }
    opened[index] = stream;
    mm_close_files = close_at_exit;
    return MM_FIRST_FILE_ID + index;
}

static _Noreturn void fail_writing(const MMCall *call, MMStream *stream) {
    stream->problem = strerror(errno);
    mm_fail(call, "MATLAB:FileIO:WriteFailed", "cannot write '%s': %s", stream->name,
            stream->problem);
}

void mm_stream_flush(const MMCall *call, MMStream *stream) {
    if (stream->last_access == MM_WRITE && fflush(stream->file) != 0)
        fail_writing(call, stream);
}

MMStream *mm_arg_stream(const MMCall *call, MMAccess access) {
    const DArray *id = call->args[0];
    bool is_number = da_is_numeric(id) && id->numel == 1;
    MMStream *stream = is_number ? mm_find_stream(da_real_at(id, 0)) : NULL;
    if (!stream)
        mm_fail(call, "MATLAB:badfid_mx", "invalid file identifier; %s",
                is_number && da_real_at(id, 0) == -1 ? "fopen could not open the file"
                                                     : "use one that fopen gave");
    if (access == MM_NO_ACCESS)
        return stream;
    if (!(stream->allowed & access))
        mm_fail(call, "MATLAB:FileIO:InvalidAccess", "'%s' is not open for %s", stream->name,
                access == MM_READ ? "reading" : "writing");
    if (stream == &standard[0] || stream == &standard[2])
        (void)fflush(stdout); /* shows a prompt, and keeps the order where both go to one place */
    if (stream->last_access != access && stream->last_access != MM_NO_ACCESS) {
        /* C asks for a seek between reading and writing. */
        mm_stream_flush(call, stream);
        (void)fseeko(stream->file, 0, SEEK_CUR);
    }
    if (access == MM_READ)
        clearerr(stream->file); /* the file may have grown */
    stream->last_access = access;
    stream->problem = NULL;
    return stream;
}

void mm_stream_write(const MMCall *call, MMStream *stream, MMBytes bytes) {
    if (bytes.length > 0 && fwrite(bytes.data, 1, bytes.length, stream->file) != bytes.length)
        fail_writing(call, stream);
}

void mm_stream_end_write(const MMCall *call, MMStream *stream) {
    if (stream->flushes)
        mm_stream_flush(call, stream);
}

int64_t mm_stream_write_text(const MMCall *call, MMStream *stream, MMSpan text) {
    if (stream->file == stdout)
        return mm_write_span(stdout, text);
    MMBytes bytes = mm_encode(call, stream->name, text, stream->encoding);
    mm_stream_write(call, stream, bytes);
    mm_stream_end_write(call, stream);
    return (int64_t)bytes.length;
}

void mm_stream_check_read(const MMCall *call, MMStream *stream) {
    if (!ferror(stream->file))
        return;
    stream->problem = strerror(errno);
    mm_fail(call, "MATLAB:FileIO:CannotRead", "cannot read '%s': %s", stream->name,
            stream->problem);
}

size_t mm_stream_read(const MMCall *call, MMStream *stream, void *bytes, size_t count) {
    size_t length = fread(bytes, 1, count, stream->file);
    mm_stream_check_read(call, stream);
    return length;
}

MMReadSize mm_arg_read_size(const MMCall *call, int index) {
    if (index >= call->nargin)
        return (MMReadSize){INT64_MAX, -1};
    const DArray *size = mm_arg_plain(call, index);
    bool is_valid = size->numel == 1 || (size->numel == 2 && da_real_at(size, 0) <= DA_MAX_NUMEL);
    double limit = 1;
    for (int64_t k = 0; is_valid && k < size->numel; k++) {
        double extent = da_real_at(size, k);
        is_valid = extent >= 0 && extent == floor(extent);
        limit = limit == 0 ? 0 : limit * extent;
    }
    if (!is_valid)
        mm_fail(call, "MATLAB:badsize_mx", "the size must be n or [m n], where only n may be Inf");
    return (MMReadSize){limit < DA_MAX_NUMEL ? (int64_t)limit : INT64_MAX,
                        size->numel == 2 ? (int64_t)da_real_at(size, 0) : -1};
}

bool mm_arg_is_big_endian(const MMCall *call, int index) {
    static const char *const little[] = {"l", "ieee-le", "a", "ieee-le.l64"};
    static const char *const big[] = {"b", "ieee-be", "s", "ieee-be.l64"};
    for (size_t k = 0; k < sizeof big / sizeof *big; k++)
        if (mm_arg_is(call, index, big[k]) || mm_arg_is(call, index, little[k]))
            return mm_arg_is(call, index, big[k]);
    if (index < call->nargin && !mm_arg_is(call, index, "n") && !mm_arg_is(call, index, "native"))
        mm_fail(call, "MATLAB:FileIO:InvalidMachineFormat",
                "the byte order must be 'native', 'ieee-le' or 'ieee-be', not '%s'",
                mm_arg_text(call, index));
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
}
