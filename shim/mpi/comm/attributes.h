/* The native MPI keeps an external communicator's attributes on its handle, runs their callbacks
 * and raises their errors. The shim only notes their keyvals, so that it can delete them while the
 * handle lives on. */
#pragma once

#include "shim/mpi/comm.h"

/* Notes the attributes that the duplication of the parent's handle copied. */
void shim_attributes_inherit(ShimComm *comm, const ShimComm *parent);
/* Deletes them, the latest first. An error has been raised. */
int shim_attributes_delete_all(ShimComm *comm);

bool shim_attribute_is_predefined(int keyval);
