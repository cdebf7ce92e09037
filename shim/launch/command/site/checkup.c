#include "shim/launch/command/site/checkup.h"

#include "shim/launch/command/batch/scheduler.h"
#include "shim/launch/command/shell.h"
#include "shim/launch/command/text_file.h"

void launch_add_finding(LaunchWords *findings, bool is_well, const char *topic, const char *text) {
    launch_add_format(findings, "%c%s\t%s", is_well ? '+' : '-', topic, text);
}

static bool ask_version(LaunchPlan *plan, const LaunchReach *reach, LinkError *text) {
    const char *mpirun = reach->prefix->mpirun[plan->mpi];
    LaunchShell shell = {
        launch_add_format(
            &plan->texts,
            "all=$(%s --version) && echo \"$all\" | grep -m1 '[0-9]\\.[0-9]' | tr -s ' '",
            launch_quote(&plan->texts, mpirun)),
        &plan->environment, NULL, reach->settings.timeout};
    LinkError version;
    if (!launch_run_shell(&shell, &version, text))
        return link_fail(text, "%s does not run: %s; load its module in the site's 'setup'", mpirun,
                         text->text);
    link_fail(text, "%s: %s", launch_mpi_name(plan->mpi), launch_trim(version.text));
    return true;
}

static void check_mpis(LaunchWords *findings, LaunchPlan *plan, const LaunchReach *reach) {
    LinkError text;
    for (plan->mpi = LAUNCH_OPEN_MPI; plan->mpi < LAUNCH_MPI_END; plan->mpi++)
        if (reach->prefix->mpirun[plan->mpi] || plan->mpi == plan->usual_mpi)
            launch_add_finding(findings,
                               launch_check_installed(plan, reach->prefix, &text) &&
                                   ask_version(plan, reach, &text),
                               "MPI", text.text);
    plan->mpi = LAUNCH_NO_MPI;
}

static void check_queue(LaunchWords *findings, LaunchPlan *plan, const LaunchReach *reach) {
    LinkError text;
    bool is_well = launch_try_scheduler(plan, reach->settings.timeout, &text);
    launch_add_finding(findings, is_well, "queue", text.text);
}

void launch_check_site(LaunchWords *findings, LaunchPlan *plan, const LaunchReach *reach) {
    launch_add_finding(findings, true, "folder", plan->folder);
    check_mpis(findings, plan, reach);
    if (plan->is_batch)
        check_queue(findings, plan, reach);
}
