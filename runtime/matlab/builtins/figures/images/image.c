/* What imwrite, imread and the saving of figures share. */
#include "runtime/matlab/builtins/figures/images/image.h"

#include <errno.h>
#include <string.h>

#include "darray/error.h"

static _Noreturn void fail_to_write(const char *path, const char *reason) {
    da_fail("MATLAB:imagesci:imwrite:fileOpen", "cannot write '%s': %s", path, reason);
}

static FILE *create(const char *path) {
    FILE *stream = fopen(path, "wb");
    if (!stream)
        fail_to_write(path, strerror(errno));
    return stream;
}

/* `reason` is NULL unless the writer has failed. */
static void finish(FILE *stream, const char *path, const char *reason) {
    if (ferror(stream))
        reason = strerror(errno);
    if (fclose(stream) != 0)
        reason = strerror(errno);
    if (reason)
        fail_to_write(path, reason);
}

void fig_write_image(const char *path, FigCodec *writer, FigImage *image) {
    FILE *stream = create(path);
    finish(stream, path, writer(stream, image) ? NULL : image->reason);
}

void fig_write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *stream = create(path);
    fwrite(bytes, 1, size, stream);
    finish(stream, path, NULL);
}

DArray *fig_image_planes(const FigImage *image, int first, int count) {
    DaClass cls = image->depth == 16 ? DA_UINT16 : image->depth == 1 ? DA_LOGICAL : DA_UINT8;
    DArray *planes = da_new(cls, false, 3, (int64_t[]){image->height, image->width, count});
    int64_t to = 0;
    for (int channel = first; channel < first + count; channel++)
        for (int64_t col = 0; col < image->width; col++)
            for (int64_t row = 0; row < image->height; row++, to++) {
                int64_t from = (row * image->width + col) * image->channels + channel;
                if (cls == DA_UINT16)
                    ((uint16_t *)planes->data)[to] =
                        image->samples[2 * from] << 8 | image->samples[2 * from + 1];
                else
                    ((uint8_t *)planes->data)[to] = image->samples[from];
            }
    return planes;
}
