/* Reading text from open files: windows for the scanners, and lines. */
#include "runtime/matlab/builtins/files/window.h"

#include <string.h>

enum { FIRST_SIZE = 256 };

/* The bytes without the byte order mark, if they are the first of their file. */
static MMBytes skip_mark(const MMCall *call, MMStream *stream, MMBytes bytes) {
    if (stream->is_past_mark)
        return bytes;
    bool is_first = ftello(stream->file) <= (off_t)bytes.length;
    size_t length = is_first ? mm_mark_length(call, stream->name, bytes) : 0;
    stream->is_past_mark = true;
    return (MMBytes){bytes.data + length, bytes.length - length};
}

void mm_widen_window(MMWindow *window) {
    MMStream *stream = window->stream;
    size_t kept = window->bytes.length, wanted = kept + FIRST_SIZE;
    char *data = memcpy(da_scratch((int64_t)(kept + wanted), 1), window->bytes.data, kept);
    size_t added = mm_stream_read(window->call, stream, data + kept, wanted);
    window->has_more = added == wanted;
    window->bytes = skip_mark(window->call, stream, (MMBytes){data, kept + added});
    window->text = mm_span(mm_decode(window->call, stream->name, window->bytes, stream->encoding));
}

MMWindow mm_open_window(const MMCall *call) {
    MMWindow window = {.call = call, .stream = mm_arg_stream(call, MM_READ), .bytes = {"", 0}};
    mm_widen_window(&window);
    return window;
}

/* How many bytes gave this char, which may be a stray Latin-1 byte or half of a surrogate pair. */
static size_t encoded_length(DaChar code, MMBytes bytes, size_t at) {
    const unsigned char *first = (const unsigned char *)bytes.data + at;
    bool is_pair = code == 0xC3 && at + 1 < bytes.length && first[1] == 0x83;
    if (code == first[0] && !is_pair)
        return 1;
    return code < 0x800 || (code >= 0xD800 && code < 0xE000) ? 2 : 3;
}

void mm_close_window(const MMWindow *window, int64_t used) {
    MMStream *stream = window->stream;
    if (!stream)
        return;
    size_t length = 0;
    if ((size_t)window->text.length == window->bytes.length)
        length = (size_t)used;
    else
        for (int64_t k = 0; k < used; k++)
            length += encoded_length(window->text.chars[k], window->bytes, length);
    size_t unused = window->bytes.length - length;
    stream->has_met_end = unused == 0 && !window->has_more;
    if (unused > 0 && fseeko(stream->file, -(off_t)unused, SEEK_CUR) != 0)
        while (unused-- > 0) /* a pipe */
            (void)ungetc((unsigned char)window->bytes.data[length + unused], stream->file);
}

static int peek(FILE *file) {
    return ungetc(getc_unlocked(file), file);
}

/* Up to and with the next LF, CRLF or CR, but at most `limit` characters. */
static MMBytes read_line(const MMStream *stream, int64_t limit) {
    size_t length = 0, capacity = FIRST_SIZE;
    char *data = da_scratch((int64_t)capacity, 1);
    for (int byte; (byte = getc_unlocked(stream->file)) != EOF;) {
        bool continues_character = (byte & 0xC0) == 0x80 && length > 0 && data[length - 1] & 0x80;
        if (!continues_character && limit-- <= 0) {
            (void)ungetc(byte, stream->file);
            break;
        }
        if (length == capacity)
            data = memcpy(da_scratch((int64_t)(capacity *= 2), 1), data, length);
        data[length++] = (char)byte;
        if (byte == '\n' || (byte == '\r' && peek(stream->file) != '\n'))
            break;
    }
    return (MMBytes){data, length};
}

/* The variant is true for fgets, which keeps the line's end. */
void mm_builtin_fgetl(const MMCall *call) {
    MMStream *stream = mm_arg_stream(call, MM_READ);
    MMBytes line = read_line(stream, mm_arg_read_size(call, 1).limit);
    /* feof is true once the last line is read. Looking ahead would wait for a terminal. */
    stream->has_met_end =
        feof(stream->file) || (stream->file != stdin && peek(stream->file) == EOF);
    mm_stream_check_read(call, stream);
    bool is_missing = line.length == 0 && stream->has_met_end;
    line = skip_mark(call, stream, line);
    size_t end = line.length;
    while (end > 0 && (line.data[end - 1] == '\n' || line.data[end - 1] == '\r'))
        end--;
    if (call->nargout > 1) {
        DArray *ending = da_text_sized(line.data + end, line.length - end);
        call->out[1] = da_cast(ending, DA_DOUBLE);
    }
    if (!call->function->variant)
        line.length = end;
    call->out[0] =
        is_missing ? da_scalar(-1) : mm_decode(call, stream->name, line, stream->encoding);
}
