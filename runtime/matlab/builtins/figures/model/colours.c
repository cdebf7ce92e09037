/* Every colour map is a list of evenly spaced stops, or a formula. */
#include "runtime/matlab/builtins/figures/model/colours.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAP_LENGTH = 256, MOST_STOPS = 12 };

static FigColour from_hex(uint32_t code) {
    return (FigColour){(code >> 16) / 255.0, (code >> 8 & 255) / 255.0, (code & 255) / 255.0, 1};
}

bool fig_parse_colour(const char *name, FigColour *colour) {
    static const struct {
        const char *letter, *name;
        uint32_t code;
    } named[] = {{"r", "red", 0xff0000},   {"g", "green", 0x00ff00},   {"b", "blue", 0x0000ff},
                 {"c", "cyan", 0x00ffff},  {"m", "magenta", 0xff00ff}, {"y", "yellow", 0xffff00},
                 {"k", "black", 0x000000}, {"w", "white", 0xffffff}};
    for (size_t k = 0; k < sizeof named / sizeof *named; k++)
        if (strcasecmp(name, named[k].letter) == 0 || strcasecmp(name, named[k].name) == 0) {
            *colour = from_hex(named[k].code);
            return true;
        }
    size_t digits = *name == '#' ? strspn(name + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || name[digits + 1])
        return false;
    uint32_t code = strtoul(name + 1, NULL, 16);
    if (digits == 3)
        code = ((code & 0xf00) << 8 | (code & 0xf0) << 4 | (code & 0xf)) * 17;
    *colour = from_hex(code);
    return true;
}

FigColour fig_colour(const FigNode *node, FigProperty property, FigColour automatic) {
    return fig_colour_of(fig_value(node, property), automatic);
}

FigColour fig_colour_of(const DArray *value, FigColour automatic) {
    if (value->cls == DA_CHAR) /* of the words that a colour may be, only 'none' starts so */
        return da_real_at(value, 0) == 'n' ? (FigColour){0} : automatic;
    const double *parts = value->data;
    return (FigColour){parts[0], parts[1], parts[2], value->numel > 3 ? parts[3] : 1};
}

FigColour fig_colour_in_row(FigNumbers rows, int64_t row) {
    return (FigColour){rows.at[row], rows.at[rows.rows + row], rows.at[2 * rows.rows + row], 1};
}

DArray *fig_colour_order(const FigNode *axes) {
    for (const FigNode *node = axes; node; node = node->parent)
        if (fig_value(node, FIG_ColorOrder))
            return fig_value(node, FIG_ColorOrder);
    return fig_named_map("lines", 7);
}

static const struct {
    const char *name;
    int count;
    uint32_t stops[MOST_STOPS];
} ramps[] = {
    {"parula",
     11,
     {0x3a2a9e, 0x4546e2, 0x3f6cf8, 0x2b90ec, 0x1aaed8, 0x1fc0b0, 0x55ca7a, 0xa8c63c, 0xe8bb34,
      0xf8d530, 0xf8f820}},
    {"viridis",
     9,
     {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}},
    {"turbo",
     11,
     {0x30123b, 0x4559cb, 0x3e9bfe, 0x19d5cd, 0x46f884, 0xa4fc3c, 0xe1dd37, 0xfea431, 0xf05b12,
      0xc32503, 0x7a0403}},
    {"gray", 2, {0x000000, 0xffffff}},
    {"cool", 2, {0x00ffff, 0xff00ff}},
    {"spring", 2, {0xff00ff, 0xffff00}},
    {"autumn", 2, {0xff0000, 0xffff00}},
    {"white", 2, {0xffffff, 0xffffff}},
};

static double clamped(double value) {
    return fmin(fmax(value, 0), 1);
}

static double hot_part(int64_t row, int64_t count, int channel) {
    int64_t third = 3 * count / 8;
    int64_t length = channel < 2 ? third : count - 2 * third;
    return length ? clamped((double)(row + 1 - channel * third) / (double)length) : 1;
}

static double jet_part(int64_t row, int64_t count, int channel) {
    int64_t quarter = (count + 3) / 4;
    int64_t green_start = (quarter + 1) / 2 - (count % 4 == 1);
    int64_t step = row + 1 - green_start - (1 - channel) * quarter;
    return clamped(fmin((double)step, (double)(3 * quarter - step)) / (double)quarter);
}

/* NaN if there is no such map. */
static double map_part(const char *name, int64_t row, int64_t count, int channel) {
    static const double order[7][3] = {
        {0, 0.447, 0.741},     {0.85, 0.325, 0.098},  {0.929, 0.694, 0.125}, {0.494, 0.184, 0.556},
        {0.466, 0.674, 0.188}, {0.301, 0.745, 0.933}, {0.635, 0.078, 0.184}};
    double along = count > 1 ? (double)row / (double)(count - 1) : 0;
    for (size_t k = 0; k < sizeof ramps / sizeof *ramps; k++)
        if (strcasecmp(name, ramps[k].name) == 0) {
            double place = along * (ramps[k].count - 1);
            int stop = (int)fmin(place, ramps[k].count - 2), shift = 16 - 8 * channel;
            double from = (ramps[k].stops[stop] >> shift & 255) / 255.0;
            double to = (ramps[k].stops[stop + 1] >> shift & 255) / 255.0;
            return from + (to - from) * (place - stop);
        }
    if (strcasecmp(name, "lines") == 0)
        return order[row % 7][channel];
    if (strcasecmp(name, "jet") == 0)
        return jet_part(row, count, channel);
    if (strcasecmp(name, "hot") == 0)
        return hot_part(row, count, channel);
    if (strcasecmp(name, "bone") == 0)
        return (7 * along + hot_part(row, count, 2 - channel)) / 8;
    if (strcasecmp(name, "pink") == 0)
        return sqrt((2 * along + hot_part(row, count, channel)) / 3);
    if (strcasecmp(name, "copper") == 0)
        return clamped(along * (double[]){1.25, 0.7812, 0.4975}[channel]);
    if (strcasecmp(name, "summer") == 0)
        return (double[]){along, 0.5 + along / 2, 0.4}[channel];
    if (strcasecmp(name, "winter") == 0)
        return (double[]){0, along, 1 - along / 2}[channel];
    if (strcasecmp(name, "hsv") == 0)
        return clamped(fabs(fmod(6.0 * (double)row / (double)count + 6 - 2 * channel, 6) - 3) - 1);
    return NAN;
}

DArray *fig_named_map(const char *name, int64_t count) {
    if (isnan(map_part(name, 0, 1, 0)))
        return NULL;
    count = count < 0 ? MAP_LENGTH : count;
    DArray *map = da_new_matrix(DA_DOUBLE, count, 3);
    for (int64_t k = 0; k < map->numel; k++)
        da_set_real_at(map, k, map_part(name, k % count, count, (int)(k / count)));
    return map;
}

DArray *fig_colormap(const FigNode *node) {
    for (; node; node = node->parent)
        if (fig_value(node, FIG_Colormap))
            return fig_value(node, FIG_Colormap);
    return fig_named_map("parula", -1);
}

FigPalette fig_palette(FigNode *axes) {
    return (FigPalette){fig_numbers_of(fig_colormap(axes)), fig_colour_scale(axes)};
}

FigColour fig_mapped(const FigPalette *palette, double value) {
    if (isnan(value))
        return (FigColour){0};
    double rows = (double)palette->map.rows;
    double row = fmax(fig_fraction(&palette->scale, value) * rows, 0);
    return fig_colour_in_row(palette->map, (int64_t)fmin(row, rows - 1));
}
