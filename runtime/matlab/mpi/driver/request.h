/* What a call of MPI_Run or pRUN asks for. The call only checks and keeps it, and returns M code
 * that starts the job by its number. */
#pragma once

#include "runtime/matlab/core/call.h"

typedef struct MMJobRequest {
    const char *name; /* of the script or function */
    const char *key;  /* of the function that the other ranks run */
    int size;
    const char *hosts; /* as mpirun takes them, "a:2,b:1"; or "" to leave the choice to it */
} MMJobRequest;

/* Set only in a program that was translated with jobs, so that no other links a driver. */
typedef struct MMDriver {
    void (*check)(const MMJobRequest *request); /* raises an error if no job can start now */
    void (*begin)(const MMJobRequest *request);
    void (*end)(void);
} MMDriver;
extern const MMDriver *mm_driver;

/* The function that the other ranks run, or NULL if the program has none of this key. */
const MMFunction *mm_job_function(const char *key);
