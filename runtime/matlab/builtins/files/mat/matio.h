/* What reading and writing share of matio. */
#pragma once

#include <matio.h>
#include <sys/resource.h>

#include "runtime/matlab/builtins/files/mat/variables.h"

/* What matio has handed out. It goes back with the temporaries. */
typedef struct MMMatio {
    mat_t *file;
    matvar_t *variable;
} MMMatio;

MMMatio *mm_start_matio(void);
void mm_free_matio_variable(MMMatio *matio);
/* The first failure that matio has logged since this was last called, or NULL. */
const char *mm_matio_complaint(void);

typedef struct MMMatClass {
    enum matio_classes cls;
    enum matio_types type;
} MMMatClass;
extern const MMMatClass mm_mat_classes[DA_CHAR + 1]; /* by DaClass */

/* Runs `task` in a copy of this process, and raises the error that it raised. Returns false if it
 * crashed or used up its seconds of CPU time, as HDF5 can on damaged files and full disks. */
bool mm_run_apart(const MMCall *call, void (*task)(void *context), void *context, rlim_t seconds);
