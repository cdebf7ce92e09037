/* The options of mm2mpi, and which commands they go with. */
#include "translator/matlab/command/options.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "translator/common/diagnostic.h"
#include "translator/common/driver/command.h"

const char options_help[] =
    "Usage: mm2mpi translate SCRIPT.m [-o DIR]   write C and a Makefile; then run make -C DIR\n"
    "       mm2mpi run [-np N] SCRIPT.m          translate, build and run\n"
    "       mm2mpi explain SCRIPT.m              say which loops are typed, and why not\n"
    "       mm2mpi check PATH                    list what would not translate, and what is\n"
    "                                            missing, in an M-file or a whole folder\n"
    "\n"
    "Turns a MATLAB or MatlabMPI program into C that runs alone or under mpirun.\n"
    "\n"
    "  -o DIR         where translate writes (default: SCRIPT_c in the current folder)\n"
    "  -np N          run N ranks under mpirun\n"
    "  -I DIR         also look for functions in DIR; may be repeated\n"
    "  -O0            emit only general code, without types\n"
    "  --octave       read \"text\" as Octave does: a char row with escapes\n"
    "  --strict       refuse a program that names an unknown function\n"
    "  --mpi NAME     openmpi (the default) or mpich\n"
    "  --cpu NAME     the processor to compile for, as in -march (default: native)\n"
    "  --emit c|ir    print the C or the typed SSA form, and write no files\n"
    "  -h, --help     print this text\n"
    "  --version      print the version\n"
    "\n"
    "The status is 0, 1 for bad input, a fault found or a failed run, or 2 for bad usage.\n";

static const char *const action_names[] = {"translate", "run", "explain", "check"};

static bool equals(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

static bool set_ranks(Options *options, const char *value) {
    char *rest;
    long long ranks = strtoll(value, &rest, 10);
    if (*rest || ranks < 1 || ranks > INT_MAX)
        return diagnose_failure("-np takes a positive whole number, not '%s'", value);
    options->ranks = (int)ranks;
    return true;
}

static bool set_option(Arena *arena, void *context, const char *name, const char *value) {
    Options *options = context;
    if (equals(name, "-np"))
        return set_ranks(options, value);
    if (equals(name, "--cpu")) {
        options->cpu = value;
    } else if (equals(name, "--mpi")) {
        options->mpi = value;
    } else if (equals(name, "--emit")) {
        options->prints = true;
        options->translate.product = equals(value, "ir") ? PRODUCT_IR : PRODUCT_C;
    } else if (equals(name, "-o")) {
        options->folder = value;
    } else if (equals(name, "-I")) {
        PUSH(arena, options->translate.include_dirs, value);
    } else if (equals(name, "-O0")) {
        options->translate.optimise = false;
    } else if (equals(name, "--octave")) {
        options->translate.octave_strings = true;
    } else {
        options->translate.strict = true;
    }
    return true;
}

static bool read_operands(Options *options, Words operands) {
    if (operands.count == 0)
        return diagnose_failure("expected a command: translate, run, explain or check");
    const char *command = operands.items[0];
    while (!equals(command, action_names[options->action]))
        if (++options->action > ACTION_CHECK)
            return diagnose_failure("expected translate, run, explain or check, but found '%s'",
                                    command);
    if (options->action == ACTION_CHECK && operands.count != 2)
        return diagnose_failure("check takes one M-file or one folder");
    if (operands.count == 1)
        return diagnose_failure("%s needs a script", command);
    if (operands.count > 2)
        return diagnose_failure("name one script only, not also '%s'; the functions that it calls "
                                "are found beside it, or with -I",
                                operands.items[2]);
    options->translate.script_path = operands.items[1];
    return true;
}

static bool check_combination(const Options *options) {
    if (options->ranks && options->action != ACTION_RUN)
        return diagnose_failure("-np goes with run only");
    if ((options->folder || options->prints) && options->action != ACTION_TRANSLATE)
        return diagnose_failure("%s goes with translate only", options->folder ? "-o" : "--emit");
    if (options->folder && options->prints)
        return diagnose_failure("--emit prints to standard output, so it takes no -o");
    return true;
}

bool options_parse(Arena *arena, int argc, char **argv, Options *options) {
    *options = (Options){.translate.optimise = true, .mpi = "openmpi", .cpu = "native"};
    const CommandSyntax syntax = {
        .with_value = (const char *const[]){"-np", "--cpu", "--mpi", "--emit", "-o", "-I", NULL},
        .without_value = (const char *const[]){"-O0", "--octave", "--strict", NULL},
        .set = set_option};
    Words operands = {0};
    Request request = command_read(arena, argc, argv, &syntax, options, &operands);
    if (request != REQUEST_WORK) {
        options->action = request == REQUEST_HELP ? ACTION_HELP : ACTION_VERSION;
        return request != REQUEST_INVALID;
    }
    if (!read_operands(options, operands) || !check_combination(options))
        return false;
    if (options->action == ACTION_EXPLAIN) {
        options->prints = true;
        options->translate.product = PRODUCT_EXPLAIN;
    }
    return true;
}
