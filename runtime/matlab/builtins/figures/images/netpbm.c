/* PGM and PPM files, in text or binary. Samples are scaled to fill their 8 or 16 bits. */
#include <ctype.h>

#include "runtime/matlab/builtins/figures/images/image.h"

/* Also reads the one character after it. Negative if there is none. */
static int64_t read_number(FILE *stream) {
    int next = getc(stream);
    for (bool in_comment = false; next != EOF && (in_comment || isspace(next) || next == '#');
         next = getc(stream))
        in_comment = next == '#' || (in_comment && next != '\n');
    int64_t number = isdigit(next) ? 0 : -1;
    for (; isdigit(next) && number <= INT32_MAX; next = getc(stream))
        number = 10 * number + next - '0';
    return number <= INT32_MAX ? number : -1;
}

static int64_t read_binary(FILE *stream, bool is_wide) {
    int high = is_wide ? getc(stream) : 0, low = getc(stream);
    return high == EOF || low == EOF ? -1 : high << 8 | low;
}

static bool fail(FigImage *image, const char *reason) {
    (void)snprintf(image->reason, sizeof image->reason, "%s", reason);
    return false;
}

bool fig_read_netpbm(FILE *stream, FigImage *image) {
    int64_t type = getc(stream) == 'P' ? read_number(stream) : -1;
    if (type != 2 && type != 3 && type != 5 && type != 6)
        return fail(image, "it is not a PNG, JPEG, PGM or PPM file");
    image->width = read_number(stream);
    image->height = read_number(stream);
    int64_t white = read_number(stream);
    if (image->width < 1 || image->height < 1 || white < 1 || white > UINT16_MAX)
        return fail(image, "its header is damaged");
    bool is_wide = white > UINT8_MAX;
    image->channels = type % 3 ? 1 : 3;
    image->depth = is_wide ? 16 : 8;
    uint8_t *to = image->samples;
    for (int64_t k = 0; to && k < image->width * image->height * image->channels; k++) {
        int64_t sample = type < 4 ? read_number(stream) : read_binary(stream, is_wide);
        if (sample < 0 || sample > white)
            return fail(image, "its pixels are damaged or cut short");
        sample = (sample * (is_wide ? UINT16_MAX : UINT8_MAX) + white / 2) / white;
        if (is_wide)
            *to++ = (uint8_t)(sample >> 8);
        *to++ = (uint8_t)sample;
    }
    return true;
}

bool fig_write_netpbm(FILE *stream, FigImage *image) {
    fprintf(stream, "P%d\n%lld %lld\n%d\n", image->channels == 1 ? 5 : 6, (long long)image->width,
            (long long)image->height, (1 << image->depth) - 1);
    fwrite(image->samples, fig_row_size(image), image->height, stream);
    return true;
}
