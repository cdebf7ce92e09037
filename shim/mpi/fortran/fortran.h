/* Brings Fortran programs to the shim.
 *
 * All of Open MPI's bindings, and MPICH's mpi_f08, call the PMPI_ functions and so would pass it
 * by. Rather than write every binding again, we have their libraries call our entry points instead.
 * The MPI's own code then still converts the handles, strings, logicals and special addresses. */
#pragma once

#include "shim/mpi/fortran/imports.h"

/* Does so for the libraries that are loaded, and returns whether there are any. */
bool shim_catch_fortran(void);

/* bindings.c: our own form of a binding that one library of the MPI takes from another, or NULL. */
ShimFunction *shim_fortran_binding(const char *name);
