/* MPI libraries leak in their start and their end. The leak checker is told to look away from
 * those. It reads its settings from the executable, so the transport and its loader both have them.
 */
#pragma once

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libpmix\n" /* in a thread of its own */
           "leak:libucs";   /* UCX, under MPICH, when many transfers are pending */
}
__attribute__((visibility("default"))) const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
/* Otherwise it crashes on the thread-local data of a library that was opened late. */
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
#else
#define __lsan_disable()
#define __lsan_enable()
#define __lsan_do_leak_check()
#endif
