/* PNG files, through libpng. Samples are kept as they are stored, with no correction of gamma. */
#include <math.h>
#include <png.h>
#include <string.h>

#include "runtime/matlab/builtins/figures/images/image.h"

static void on_error(png_structp png, png_const_charp reason) {
    FigImage *image = png_get_error_ptr(png);
    (void)snprintf(image->reason, sizeof image->reason, "%s", reason);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp reason) {
    (void)png, (void)reason;
}

static void read_all(png_structp png, png_infop info, FigImage *image) {
    png_read_info(png, info);
    int depth = png_get_bit_depth(png, info), type = png_get_color_type(png, info);
    png_colorp palette;
    if (type == PNG_COLOR_TYPE_PALETTE && png_get_PLTE(png, info, &palette, &image->palette_size))
        memcpy(image->palette, palette, image->palette_size * sizeof *palette);
    if (type == PNG_COLOR_TYPE_GRAY && depth > 1)
        png_set_expand_gray_1_2_4_to_8(png);
    png_set_packing(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    image->channels = png_get_channels(png, info);
    image->depth = type == PNG_COLOR_TYPE_GRAY && depth == 1 ? 1 : png_get_bit_depth(png, info);
    for (int64_t row = 0; image->samples && row < passes * image->height; row++)
        png_read_row(png, image->samples + row % image->height * fig_row_size(image), NULL);
}

static void write_all(png_structp png, png_infop info, FigImage *image) {
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_IHDR(png, info, image->width, image->height, image->depth,
                 image->palette_size ? PNG_COLOR_TYPE_PALETTE : types[image->channels - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (image->palette_size)
        png_set_PLTE(png, info, (png_const_colorp)image->palette, image->palette_size);
    png_uint_32 dots_per_metre = lround(image->dots_per_inch / 0.0254);
    if (dots_per_metre)
        png_set_pHYs(png, info, dots_per_metre, dots_per_metre, PNG_RESOLUTION_METER);
    png_write_info(png, info);
    png_set_packing(png);
    for (int64_t row = 0; row < image->height; row++)
        png_write_row(png, image->samples + row * fig_row_size(image));
    png_write_end(png, info);
}

static bool attempt(void work(png_structp, png_infop, FigImage *), png_structp png, png_infop info,
                    FILE *stream) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    work(png, info, png_get_error_ptr(png));
    return true;
}

bool fig_read_png(FILE *stream, FigImage *image) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, image, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool is_read = info && attempt(read_all, png, info, stream);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}

bool fig_write_png(FILE *stream, FigImage *image) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, image, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool is_written = info && attempt(write_all, png, info, stream);
    png_destroy_write_struct(&png, &info);
    return is_written;
}
