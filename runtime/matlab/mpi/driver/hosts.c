/* See hosts.h. A machine is written host[&][:unix][:dir], of which only the host matters. mpirun
 * hands host names to ssh, so only what a name can hold is let through. */
#include "runtime/matlab/mpi/driver/hosts.h"

#include "runtime/matlab/builtins/builtin.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct Host {
    char name[_POSIX_HOST_NAME_MAX + 1];
    int rank_count;
} Host;

static bool is_host_name(const char *text, size_t length) {
    for (size_t k = 0; k < length; k++)
        if (!isalnum((unsigned char)text[k]) && (k == 0 || !strchr(".-_@", text[k])))
            return false;
    return length > 0 && length <= _POSIX_HOST_NAME_MAX;
}

static Host read_machine(const MMCall *call, const DArray *machine) {
    if (!da_is_text(machine))
        mm_fail(call, "Isthmus:mpi:badMachine", "a machine must be text, not a %s %s.",
                da_shape_text(machine), da_class_of(machine));
    const char *text = da_utf8(machine);
    size_t length = strcspn(text, ":");
    length -= length > 0 && text[length - 1] == '&';
    if (!is_host_name(text, length))
        mm_fail(call, "Isthmus:mpi:badMachine", "'%s' is neither a host name nor host:dir.", text);
    Host host = {0};
    memcpy(host.name, text, length);
    return host;
}

static bool is_this_machine(const char *name, const char *own_name) {
    size_t short_length = strcspn(own_name, ".");
    return strcasecmp(name, "localhost") == 0 || strcmp(name, "127.0.0.1") == 0 ||
           strcasecmp(name, own_name) == 0 ||
           (strlen(name) == short_length && strncasecmp(name, own_name, short_length) == 0);
}

/* hosts[0] is this machine. Returns the new count. */
static int add_host(Host *hosts, int count, const Host *host) {
    int place = is_this_machine(host->name, hosts[0].name) ? 0 : 1;
    while (place > 0 && place < count && strcasecmp(hosts[place].name, host->name) != 0)
        place++;
    if (place < count)
        hosts[place].rank_count += host->rank_count;
    else if (host->rank_count > 0)
        hosts[count++] = *host;
    return count;
}

static const char *list_text(const Host *hosts, int count) {
    char *text = da_scratch(count, sizeof hosts->name + sizeof ",:2147483647");
    char *end = text;
    for (int k = 0; k < count; k++)
        if (hosts[k].rank_count > 0)
            end += sprintf(end, "%s%s:%d", k > 0 ? "," : "", hosts[k].name, hosts[k].rank_count);
    return text;
}

const char *mm_host_list(const MMCall *call, DArray *machines, int size) {
    int64_t listed = machines->numel;
    if (listed == 0)
        return "";
    if (machines->cls != DA_CELL && machines->cls != DA_STRING)
        mm_fail(call, "Isthmus:mpi:badMachine",
                "the machines must be {} or a cell of host names, not a %s %s.",
                da_shape_text(machines), da_class_of(machines));
    Host *hosts = da_scratch(listed + 1, sizeof *hosts);
    hosts[0] = (Host){0};
    gethostname(hosts[0].name, sizeof hosts[0].name - 1);
    int count = 1;
    for (int64_t k = 0; k < listed; k++) {
        Host host = read_machine(call, da_slots(machines)[k]);
        host.rank_count = (int)(size / listed + (k < size % listed));
        count = add_host(hosts, count, &host);
    }
    if (hosts[0].rank_count == 0) {
        hosts[0].rank_count = 1;
        hosts[1].rank_count--;
    }
    if (hosts[0].rank_count == size) /* this name needs no name server */
        strcpy(hosts[0].name, "localhost");
    return list_text(hosts, count);
}

bool mm_hosts_are_elsewhere(const char *list) {
    return strchr(list, ',') != NULL;
}
