/* What MPI changes in a process, and a driver must have back when a job is over. */
#pragma once

/* MPI adds variables whose text lies in its library. And the launcher's would make any MPI program
 * that M code starts take itself for rank 0. */
void mm_save_environment(void);
void mm_restore_environment(void);

/* The handlers of signals, and the processors that this thread may use. */
void mm_save_process(void);
void mm_restore_process(void);
