/* `isthmus doctor` takes the steps that a run would, one site at a time, and reports each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shim/launch/command/commands.h"
#include "shim/launch/command/environment.h"
#include "shim/launch/command/launcher.h"
#include "shim/launch/command/plan_record.h"
#include "shim/launch/command/process.h"
#include "shim/launch/command/site/checkup.h"
#include "shim/launch/command/site/gauge.h"
#include "shim/launch/command/site/placing.h"
#include "shim/launch/command/site/talk.h"
#include "shim/link/key.h"

static const char usage[] =
    "Usage: isthmus doctor [options] [SITE...]\n\n"
    "Tries each site of the sites file, or those that are named, and says what to mend. The exit\n"
    "status is 1 if anything is wrong.\n\n"
    "  --sites FILE  the sites file (default: isthmus/sites in ~/.config)\n"
    "  --send-key    copy your key file to each site that has none\n"
    "  --submit      at a site with a queue, also run a trial job and wait for it\n"
    "  --help        show this text\n";

typedef struct Doctor {
    Launcher *launcher;
    LaunchReach *reach;
    bool submits;
    int faults;
    LinkError trial; /* how the trial job failed, or empty */
} Doctor;

static bool show(Doctor *doctor, bool is_well, const char *topic, const char *text) {
    printf("  %-5s %-8s %s\n", is_well ? "ok" : "FAULT", topic, text);
    fflush(stdout);
    doctor->faults += !is_well;
    return is_well;
}

static void show_findings(Doctor *doctor, const LaunchWords *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        char *text = findings->items[i];
        const char *topic = strsep(&text, "\t");
        if (text && *topic)
            show(doctor, *topic == '+', topic + 1, text);
    }
}

static void note_trial(void *context, const LaunchEnding *ending) {
    Doctor *doctor = context;
    if (ending->cause)
        link_fail(&doctor->trial, "%s", ending->cause);
    else if (ending->status != 0)
        link_fail(
            &doctor->trial,
            "it ended with status %d, for the cause above; if its node cannot reach the router, "
            "set the site's 'gateway'",
            ending->status);
}

static void run_trial(Doctor *doctor, LaunchPlan *plan, const LaunchSite *site) {
    if (plan->is_batch && !doctor->submits) {
        show(doctor, true, "job", "not tried; --submit sends one through the queue");
        return;
    }
    doctor->trial.text[0] = '\0';
    if (launch_prepare(doctor->launcher, plan, site, &doctor->trial) &&
        launch_start(doctor->launcher, plan, site, 0, &doctor->trial))
        doctor->trial.text[0] = '\0';
    while (launch_has_jobs(doctor->launcher))
        launch_turn(doctor->launcher, -1);
    bool is_well = !doctor->trial.text[0];
    show(doctor, is_well, "job",
         is_well ? "a process started under mpirun, and reached the router" : doctor->trial.text);
}

static void examine_far(Doctor *doctor, LaunchSession *session, LaunchPlan *plan,
                        LaunchWords *findings) {
    LinkError text;
    TunnelMessage answer;
    LinkLimit limit = {link_now() + doctor->reach->settings.connect_timeout,
                       doctor->reach->interruption};
    bool is_same = strcmp(session->version, ISTHMUS_VERSION) == 0;
    link_fail(&text, "%s, at %s%s", session->version, session->command,
              is_same ? "" : "; this one is " ISTHMUS_VERSION ", and speaks the same protocol");
    show(doctor, true, "version", text.text);
    show(doctor, true, "key", "the same as here");
    if (session->fallback.text[0]) {
        link_fail(&text, "%s; have it opened, or take 'port' out", session->fallback.text);
        show(doctor, false, "port", text.text);
    }
    bool is_measured = launch_gauge_route(session, limit, &text);
    show(doctor, is_measured, "route", text.text);
    launch_session_send_plan(session, TALK_CHECK, 0, plan);
    if (launch_session_await(session, limit, &answer, &text))
        launch_get_words(&answer.body, findings);
    else
        show(doctor, false, "login", text.text);
}

static void examine(Doctor *doctor, const LaunchSite *site) {
    printf("%s\n", site->name);
    fflush(stdout);
    LinkError error;
    LaunchSession *session =
        launch_site_is_remote(site) ? launch_reach_site(doctor->reach, site, &error) : NULL;
    if (launch_site_is_remote(site) &&
        !show(doctor, session != NULL, "login", session ? site->values[SITE_HOST] : error.text))
        return;
    LaunchPlan plan = {
        .parts = launch_allocate(1, sizeof *plan.parts), .part_count = 1, .site = site->name};
    *plan.parts = (LaunchPart){
        .command = session ? session->command : doctor->reach->prefix->command, .ranks = 1};
    launch_add(&plan.parts->arguments, "hail");
    LaunchWords findings = {0};
    int faults = doctor->faults;
    if (!launch_adopt_plan(&plan, &error) ||
        !launch_place(&plan, &doctor->reach->sites, &site, &error))
        show(doctor, false, "folder", error.text);
    else if (session)
        examine_far(doctor, session, &plan, &findings);
    else
        launch_check_site(&findings, &plan, doctor->reach);
    show_findings(doctor, &findings);
    if (doctor->faults == faults)
        run_trial(doctor, &plan, site);
    launch_words_free(&findings);
    launch_plan_free(&plan);
}

static bool examine_home(Doctor *doctor) {
    LaunchReach *reach = doctor->reach;
    LinkError error;
    LinkKey key;
    puts("this host");
    bool is_read = launch_read_sites(&reach->sites, &error);
    if (!show(doctor, is_read, "sites",
              !is_read                                               ? error.text
              : reach->sites.first->next || reach->sites.first->line ? reach->sites.path
                                                                     : "none is described"))
        return false;
    bool has_key = link_key_load(&reach->settings, LINK_KEY_MARK, &key, &error);
    if (!show(doctor, has_key, "key", has_key ? reach->settings.key_file : error.text))
        return false;
    LaunchNetwork *network = launch_reach_network(reach, &error);
    bool has_router = network && launch_network_beacon(network, &error);
    if (has_router)
        link_place_format(&launch_network_settings(network)->router, error.text);
    return show(doctor, has_router, "router", error.text);
}

static void examine_all(Doctor *doctor, const LaunchWords *names) {
    LinkError error;
    if (!examine_home(doctor))
        return;
    for (const LaunchSite *site = doctor->reach->sites.first; site && !names->count;
         site = site->next)
        if (!launch_is_stopping(doctor->launcher))
            examine(doctor, site);
    for (size_t i = 0; i < names->count && !launch_is_stopping(doctor->launcher); i++) {
        const LaunchSite *site = launch_need_site(&doctor->reach->sites, names->items[i], &error);
        if (site)
            examine(doctor, site);
        else
            show(doctor, false, "sites", error.text);
    }
}

static int consult(Doctor *doctor, const LaunchWords *names, bool gives_key) {
    LinkSettings settings;
    LinkError error;
    launch_tidy_descriptors(3);
    if (!link_settings_read(&settings, &error) ||
        !(doctor->launcher = launch_open(&settings, "the doctor", &error))) {
        launch_complain("%s", error.text);
        return LAUNCH_EXIT_FAILURE;
    }
    doctor->reach = launch_reach(doctor->launcher);
    doctor->reach->gives_key = gives_key;
    launch_set_observer(doctor->launcher, note_trial, doctor);
    examine_all(doctor, names);
    int signal = launch_see_through(doctor->launcher);
    launch_close(doctor->launcher);
    if (signal)
        return launch_die_of(signal);
    if (doctor->faults)
        printf("%d to mend\n", doctor->faults);
    else
        puts("nothing to mend");
    return doctor->faults ? LAUNCH_EXIT_FAILURE : 0;
}

int launch_doctor_command(int argc, char **argv) {
    Doctor doctor = {0};
    LaunchWords names = {0};
    bool gives_key = false;
    int status = -1;
    for (int i = 1; i < argc && status < 0; i++) {
        const char *word = argv[i];
        const char *file = strcmp(word, "--sites") == 0 && i + 1 < argc
                               ? argv[++i]
                               : launch_value_of(word, "--sites");
        if (file) {
            launch_name_sites_file(file);
        } else if (strcmp(word, "--send-key") == 0) {
            gives_key = true;
        } else if (strcmp(word, "--submit") == 0) {
            doctor.submits = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            fputs(usage, stdout);
            status = 0;
        } else if (word[0] == '-') {
            launch_complain("'%s' is no option, or lacks its value; see 'isthmus doctor --help'",
                            word);
            status = LAUNCH_EXIT_USAGE;
        } else {
            launch_add(&names, word);
        }
    }
    if (status < 0)
        status = consult(&doctor, &names, gives_key);
    launch_words_free(&names);
    return status;
}

/* The trial job: an endpoint that registers with the router, as a rank's does. */
int launch_hail_command(int argc, char **argv) {
    (void)argc, (void)argv;
    LinkSettings settings;
    LinkError error;
    LaunchControl *control =
        link_settings_read(&settings, &error)
            ? launch_control_open(&settings, NULL, LAUNCH_ONLY_BY_ROUTER, &error)
            : NULL;
    if (!control)
        launch_complain("%s", error.text);
    launch_control_close(control);
    return control ? 0 : LAUNCH_EXIT_FAILURE;
}
