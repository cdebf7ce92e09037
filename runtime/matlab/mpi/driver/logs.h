/* The files MatMPI/NAME.RANK.out, which take the output of every rank of a driver's job but 0. */
#pragma once

#include <stdbool.h>

#define MM_LOG_FOLDER "MatMPI"

/* These two leave the cause of a failure in errno. */
bool mm_make_log_folder(void);
bool mm_send_output_to_log(const char *name, long rank);
