/* The client against a real private launcher, with programs that need no MPI. */
#include "shim/launch/spawn.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "shim/launch/control.h"
#include "shim/launch/private.h"

static LaunchedJob *spawn(const char *command, const char *argument, LinkError *error) {
    LaunchProgram program = {command, (const char *[]){argument, NULL}, .ranks = 1};
    return launch_spawn(&(LaunchRequest){&program, 1, "port", "openmpi"}, &(LinkPlace){0}, error);
}

static void *await_ending(void *how) {
    LaunchedJob *job = spawn("true", NULL, how);
    while (job && !launch_has_ended(job, how))
        usleep(10000);
    if (job)
        launch_detach(job);
    return NULL;
}

static void threads_share_one_launcher(void **state) {
    (void)state;
    enum { THREADS = 3 };
    pthread_t threads[THREADS];
    LinkError endings[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, await_ending, &endings[i]);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    launch_finish();
    for (int i = 0; i < THREADS; i++)
        assert_string_equal(endings[i].text, "'true' ended with status 0");
}

static void a_cancelled_job_is_not_waited_for(void **state) {
    (void)state;
    LinkError error;
    assert_null(spawn("./absent", NULL, &error));
    assert_non_null(strstr(error.text, "'./absent'"));
    LaunchedJob *job = spawn("sleep", "100000", &error);
    assert_non_null(job);
    assert_false(launch_has_ended(job, &error));
    launch_cancel(job);
    launch_finish();
}

static void an_unknown_request_is_refused(void **state) {
    (void)state;
    LinkSettings settings;
    LinkError error;
    char address[LINK_ADDRESS_TEXT_BYTES];
    assert_true(link_settings_read(&settings, &error));
    assert_true(launch_private_address(address, settings.timeout, &error));
    LaunchControl *control = launch_control_open(&settings, NULL, LAUNCH_DIRECTLY, &error);
    LinkPeer *launcher = launch_control_connect(control, address, -1, &error);
    assert_true(launch_control_say(control, launcher, (LaunchMessageKind)99, "from the future"));
    LaunchMessage answer;
    while (!launch_control_next(control, &answer))
        usleep(10000);
    assert_int_equal(answer.kind, LAUNCH_REFUSED);
    assert_non_null(strstr(link_get_text(&answer.body), "of Isthmus " ISTHMUS_VERSION));
    launch_control_close(control);
    launch_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_one_launcher),
        cmocka_unit_test(a_cancelled_job_is_not_waited_for),
        cmocka_unit_test(an_unknown_request_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
