/* From a spawn message to an environment and an mpirun line, without starting a job. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "shim/launch/command/environment.h"
#include "shim/launch/command/mpirun.h"
#include "shim/launch/command/request.h"
#include "shim/launch/preload.h"
#include "shim/launch/spawn.h"

static const LaunchPrefix prefix = {
    .command = "isthmus",
    .mpirun = {[LAUNCH_OPEN_MPI] = "mpirun", [LAUNCH_MPICH] = "mpirun"},
    .shim = {[LAUNCH_OPEN_MPI] = "/dev/null", [LAUNCH_MPICH] = "/dev/null"},
};

/* Frees the words. The text lasts until the next call. */
static const char *join(LaunchWords *words) {
    static char text[4096];
    char *end = text;
    *end = '\0';
    for (size_t i = 0; i < words->count; i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), words->items[i]);
    launch_words_free(words);
    return text;
}

static const char *inherit(char **entries, size_t count) {
    LaunchWords environment = {0};
    launch_inherit(&environment, &(LaunchWords){entries, count});
    return join(&environment);
}

static void only_the_outer_job_is_left_behind(void **state) {
    (void)state;
    char *entries[] = {"A=PMI_",           "OMPI_MCA_pml=ob1",       "OMPI_MCA_orte_launch_agent=x",
                       "OMPI_MCA_ess=pmi", "ISTHMUS_PARENT=p",       "HYDRA_IFACE=lo",
                       "PMIX_RANK=0",      "OMPI_MCA_orte_launch=1", "OMPI_MCA_orte_hnp_uri=u",
                       "PMI_FD=6",         "MPI_LOCALRANKID=0",      "OMPI_ALLOW_RUN_AS_ROOT=1"};
    assert_string_equal(inherit(entries, 12),
                        "A=PMI_ OMPI_MCA_pml=ob1 OMPI_MCA_orte_launch_agent=x "
                        "HYDRA_IFACE=lo OMPI_ALLOW_RUN_AS_ROOT=1");
    /* Outside a rank, the user has set them all. */
    assert_string_equal(inherit(entries + 3, 2), "OMPI_MCA_ess=pmi");
}

static void settling_takes_back_only_the_shim(void **state) {
    (void)state;
    setenv("LD_PRELOAD", "mine.so", 1);
    unsetenv("LD_LIBRARY_PATH");
    assert_true(launch_add_preloads("a.so:b.so") && launch_add_library_folder("/x y"));
    assert_string_equal(getenv("LD_PRELOAD"), "a.so:b.so:mine.so");
    setenv("LD_PRELOAD", "wrapper.so:a.so:b.so:mine.so", 1);
    launch_settle();
    assert_string_equal(getenv("LD_PRELOAD"), "wrapper.so:mine.so");
    assert_null(getenv("LD_LIBRARY_PATH"));
    unsetenv("LD_PRELOAD");
}

/* Two ranks of sh on the host "far", and one here, as version 1 has it. */
static LinkWriter write_request(const char *mpi) {
    LinkWriter body = {0};
    link_put_text(&body, "port");
    link_put_text(&body, mpi);
    link_put_text(&body, "/");
    link_put(&body, 4, 1);
    link_put_text(&body, "MINE=1");
    link_put(&body, 4, 2);
    for (int ranks = 2; ranks > 0; ranks--) {
        link_put_text(&body, "/bin/sh");
        link_put(&body, 4, 1);
        link_put_text(&body, ":");
        link_put(&body, 4, ranks);
        link_put(&body, 4, 1);
        link_put_text(&body, "host");
        link_put_text(&body, ranks == 2 ? "far" : "localhost");
    }
    return body;
}

static const char *mpirun_line(const char *mpi) {
    LinkWriter body = write_request(mpi);
    LaunchPlan plan = {0};
    LaunchWords command = {0};
    LinkError error;
    assert_true(launch_plan_spawn(&plan, &(LinkReader){body.bytes, body.size, false}, &error));
    assert_true(launch_complete_plan(&plan, &prefix, &error));
    assert_true(launch_write_mpirun(&command, &plan, &prefix, "folder", "memory", &error));
    launch_plan_free(&plan);
    free(body.bytes);
    return join(&command);
}

static void hosts_are_handed_to_mpirun(void **state) {
    (void)state;
    const char *line = mpirun_line("openmpi");
    assert_non_null(strstr(line, " --host far -x MINE -x ISTHMUS_PARENT "));
    assert_non_null(strstr(line, " words=7:/bin/sh1:: : --host localhost -np 1 "));
    assert_non_null(strstr(mpirun_line("mpich"), " -hosts far:2,localhost:1 -np 2 "));
}

static void a_request_of_the_wrong_length_is_refused(void **state) {
    (void)state;
    LinkWriter body = write_request("mpich");
    link_put(&body, 1, 0);
    for (size_t size = 0; size <= body.size; size++) {
        LaunchPlan plan = {0};
        LinkError error;
        LinkReader reader = {body.bytes, size, false};
        assert_int_equal(launch_plan_spawn(&plan, &reader, &error), size == body.size - 1);
        launch_plan_free(&plan);
    }
    free(body.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_outer_job_is_left_behind),
        cmocka_unit_test(settling_takes_back_only_the_shim),
        cmocka_unit_test(hosts_are_handed_to_mpirun),
        cmocka_unit_test(a_request_of_the_wrong_length_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
