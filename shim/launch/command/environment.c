/* A rank cannot tell who set a variable, so a table says which ones the MPIs set. */
#include "shim/launch/command/environment.h"

#include <fnmatch.h>
#include <unistd.h>

#include "shim/launch/control.h"
#include "shim/launch/spawn.h"
#include "shim/launch/world.h"

/* Patterns for NAME=VALUE. Each list ends with NULL. */
static const char *const marks_of_a_rank[] = {"OMPI_COMM_WORLD_SIZE=*", "PMIX_RANK=*", "PMI_RANK=*",
                                              "PMI_PORT=*", NULL};

static const char *const set_by_launcher[] = {
    LAUNCH_ADDRESS_VARIABLE "=*", LAUNCH_PARENT_VARIABLE "=*", LAUNCH_WORLD_VARIABLE "=*",
    LAUNCH_FIRST_RANK_VARIABLE "=*", NULL};

/* These look like settings, but describe the outer job or its placement. */
static const char *const set_by_mpirun[] = {
    "OMPI_MCA_ess=*",
    "OMPI_MCA_ess_*",
    "OMPI_MCA_pmix=*",
    "OMPI_MCA_initial_wdir=*",
    "OMPI_MCA_num_procs=*",
    "OMPI_MCA_cpu_type=*",
    "OMPI_MCA_mpi_oversubscribe=*",
    "OMPI_MCA_shmem_RUNTIME_QUERY_hint=*",
    "OMPI_MCA_orte_app_num=*",
    "OMPI_MCA_orte_base_applied_binding=*",
    "OMPI_MCA_orte_*bound*=*",
    "OMPI_MCA_orte_cpu_*",
    "OMPI_MCA_orte_daemonize=*",
    "OMPI_MCA_orte_do_not_barrier=*",
    "OMPI_MCA_orte_ess_*",
    "OMPI_MCA_orte_launch=*",
    "OMPI_MCA_orte_node_regex=*",
    "OMPI_MCA_orte_num_*",
    "OMPI_MCA_orte_peer_*",
    "OMPI_MCA_orte_precondition_transports=*",
    "OMPI_MCA_orte_rankfile=*",
    "OMPI_MCA_orte_*_session_dir=*",
    "OMPI_MCA_orte_*_uri=*",
    "OMPI_MCA_rmaps_base_mapping_policy=*",
    "OMPI_MCA_rmaps_base_no_oversubscribe=*",
    "OMPI_MCA_rmaps_ppr_*",
    "OMPI_MCA_rmaps_rank_file_*",
    "OMPI_MCA_hwloc_base_cpu_*",
    "OMPI_MCA_*_backing_directory=/dev/shm/isthmus-*",
    "PRTE_MCA_prte_tmpdir_base=*/isthmus-*",
    "MPIR_CVAR_CH3_INTERFACE_HOSTNAME=*",
    NULL,
};

static const char *const set_by_user[] = {
    "OMPI_MCA_*",    "PMIX_MCA_*",  "PRTE_MCA_*",    "*_ALLOW_RUN_AS_ROOT*",
    "OPAL_PREFIX=*", "OPAL_*DIR=*", "PRTE_PREFIX=*", "PMIX_INSTALL_PREFIX=*",
    "OMPI_CC=*",     "OMPI_CXX=*",  "OMPI_FC=*",     NULL,
};

static const char *const belong_to_mpi[] = {"OMPI_*", "ORTE_*", "OPAL_*",     "PMIX_*", "PMI_*",
                                            "PRTE_*", "HYDI_*", "MPI_LOCAL*", NULL};

static bool matches(const char *entry, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, entry, 0) != 0)
        patterns++;
    return *patterns != NULL;
}

static bool is_of_outer_job(const char *entry) {
    return matches(entry, set_by_mpirun) ||
           (matches(entry, belong_to_mpi) && !matches(entry, set_by_user));
}

void launch_inherit(LaunchWords *environment, const LaunchWords *source) {
    bool in_a_rank = false;
    for (size_t i = 0; i < source->count; i++)
        in_a_rank |= matches(source->items[i], marks_of_a_rank);
    for (size_t i = 0; i < source->count; i++) {
        const char *entry = source->items[i];
        if (!matches(entry, set_by_launcher) && !(in_a_rank && is_of_outer_job(entry)))
            launch_add(environment, entry);
    }
}

bool launch_adopt_plan(LaunchPlan *plan, LinkError *error) {
    char folder[LINK_PATH_BYTES];
    if (!getcwd(folder, sizeof folder))
        return link_fail(error, "cannot name the current directory: %m");
    LaunchWords ours = {environ, 0};
    while (environ[ours.count])
        ours.count++;
    launch_inherit(&plan->environment, &ours);
    return launch_settle_folder(plan, folder, error);
}
