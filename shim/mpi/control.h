/* What ties this job to others apart from communicators' messages: its parent, its ports, and
 * aborts. */
#pragma once

#include "shim/mpi/shim.h"

/* The link's callbacks for messages in SHIM_CONTROL_CONTEXT, and for any peer that is gone. They
 * may run on the I/O thread, and so call no MPI. */
void shim_control_arrived_locked(LinkMessage *message);
void shim_control_gone_locked(LinkPeer *peer);

/* The end of MPI_Init: joins the other jobs of its world, and connects a spawned job to its parent.
 */
int shim_join_world(void);
int shim_join_parent(void);
/* The start of MPI_Finalize. No job of a world ends before the others, which may yet probe for it.
 */
void shim_await_world(void);
/* Part of MPI_Finalize, once the transfers are over and while the endpoint is open: closes the
 * ports, and frees the names, communicators and groups that are left. */
void shim_leave_all(void);
