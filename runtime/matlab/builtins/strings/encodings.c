/* unicode2native and native2unicode, through iconv. What cannot be converted becomes a substitute
 * char, as in MATLAB. */
#include <errno.h>
#include <iconv.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/span.h"

/* The most bytes that one element can become, and that an encoding adds at its ends. */
enum { MOST_BYTES = 8 };

typedef struct Direction {
    const char *from, *to;
    DaClass result_class;
    DaChar substitute;
} Direction;

static const char *chars_encoding(void) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "UTF-16BE" : "UTF-16LE";
}

static const char *named_encoding(const MMCall *call) {
    return call->nargin > 1 && *mm_arg_text(call, 1) ? mm_arg_text(call, 1) : "UTF-8";
}

static DArray *convert(const MMCall *call, const DArray *input, Direction direction) {
    if (!da_is_vector(input) && input->numel > 0)
        mm_fail(call, "MATLAB:unicode:NotVector", "the input must be a vector");
    DArray *output = da_new_matrix(direction.result_class, 1, (input->numel + 1) * MOST_BYTES);
    size_t in_size = da_element_size(input), out_size = da_element_size(output);
    size_t unread = (size_t)input->numel * in_size, room = (size_t)output->numel * out_size;
    char *from = input->data, *to = output->data;
    iconv_t converter = iconv_open(direction.to, direction.from);
    if ((intptr_t)converter == -1)
        mm_fail(call, "MATLAB:unicode:InvalidEncoding", "there is no encoding '%s'",
                named_encoding(call));
    while (iconv(converter, &from, &unread, &to, &room) == (size_t)-1 && errno != E2BIG) {
        da_set_real_at(output, (to - (char *)output->data) / (int64_t)out_size,
                       direction.substitute);
        from += in_size, unread -= in_size;
        to += out_size, room -= out_size;
    }
    iconv(converter, NULL, NULL, &to, &room);
    iconv_close(converter);
    int64_t count = output->numel - (int64_t)(room / out_size);
    bool is_column = input->rows > 1;
    da_set_dims(output, 2, (int64_t[]){is_column ? count : count > 0, is_column ? 1 : count});
    return da_copy(output); /* without the spare room */
}

void mm_builtin_unicode2native(const MMCall *call) {
    const DArray *chars = da_chars(call->args[0]);
    if (chars->cls != DA_CHAR)
        mm_fail(call, "MATLAB:invalidType", "argument 1 must be chars or a string");
    call->out[0] =
        convert(call, chars, (Direction){chars_encoding(), named_encoding(call), DA_UINT8, 0x1A});
}

void mm_builtin_native2unicode(const MMCall *call) {
    if (call->args[0]->cls == DA_CHAR || call->args[0]->cls == DA_STRING)
        call->out[0] = call->args[0];
    else
        call->out[0] =
            convert(call, da_cast(mm_arg_plain(call, 0), DA_UINT8),
                    (Direction){named_encoding(call), chars_encoding(), DA_CHAR, 0xFFFD});
}
