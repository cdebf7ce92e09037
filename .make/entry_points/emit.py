"""The C of the entry points.

Each is one test and a tail call. What it does while an external object is alive is a function of
its own, so that the common case needs no frame.
"""

from __future__ import annotations

from prototypes import Function, Parameter
from tables import Call, Kind

NOTICE = "/* Written by .make/entry_points from mpi.h and the tables of calls in shim/mpi. */"
GIVEN_SHIM_COMM = (Kind.EXTERNAL, Kind.COLLECTIVE)
HANDED_OVER = (Kind.ACTIVE, Kind.STARTED, Kind.ALWAYS)
IMPLEMENTED = (*GIVEN_SHIM_COMM, *HANDED_OVER)
WITHOUT_ENTRY = (Kind.NATIVE, Kind.UNRELATED)


def kinds(calls: list[Call]) -> str:
    return "\n".join(f"{call.function.name} {call.kind.value}" for call in calls)


def header(calls: list[Call]) -> str:
    lines = [NOTICE, "#pragma once", "", '#include "shim/mpi/comm.h"', ""]
    return "\n".join(lines + [_declaration(call) for call in calls if call.kind in IMPLEMENTED])


def source(calls: list[Call]) -> str:
    opening = [NOTICE, '#include "shim/mpi/interface.h"', "", '#include "shim/mpi/calls.h"',
               '#include "shim/mpi/entry.h"', "",
               '#pragma GCC diagnostic ignored "-Wdeprecated-declarations"']
    wrapped = [call for call in calls if call.kind not in WITHOUT_ENTRY]
    return "\n\n".join(["\n".join(opening), *map(_entry, wrapped), _table(wrapped)])


def _table(calls: list[Call]) -> str:
    names = sorted(call.function.name for call in calls)
    return "\n".join(["const ShimEntryPoint shim_entry_points[] = {",
                      *(f'    {{"{name}", (void (*)(void)){name}}},' for name in names),
                      "};", f"const size_t shim_entry_point_count = {len(names)};"])


def _implementation(function: Function) -> str:
    return f"shim_{function.name.lower()}"


def _declaration(call: Call) -> str:
    """Parameters are unnamed, since each MPI has its own names for them."""
    function = call.function
    replaced = function.communicators if call.kind in GIVEN_SHIM_COMM else []
    types = ["ShimComm *" if each in replaced else each.declaration(named=False)
             for each in function.parameters]
    return f"{function.result} {_implementation(function)}({', '.join(types) or 'void'});"


def _entry(call: Call) -> str:
    function = call.function
    if function.result != "int" and call.kind not in HANDED_OVER:
        raise ValueError(f"{function.name} is {call.kind.value}, but returns no error code")
    parameters = ", ".join(each.declaration() for each in function.parameters) or "void"
    slow = f"slow_{function.name.lower()}"
    is_idle = "!shim.job" if call.kind == Kind.STARTED else "SHIM_LIKELY(!shim_is_active())"
    shortcut = [] if call.kind == Kind.ALWAYS else [
        f"    if ({is_idle})", f"        return P{function.name}({_arguments(function)});"]
    return "\n".join([
        f"SHIM_SLOW_PATH {function.result} {slow}({parameters}) {{",
        "    const char *outer_call = shim_call_name;",
        f'    shim_call_name = "{function.name}";',
        f"    {function.result} outcome;",
        *(f"    {line}" for line in _slow_path(call)),
        "    shim_call_name = outer_call;",
        "    return outcome;",
        "}",
        "",
        f"SHIM_ENTRY_POINT {function.result} ({function.name})({parameters}) {{",
        *shortcut,
        f"    return {slow}({_arguments(function)});",
        "}"])


def _arguments(function: Function, replaced: Parameter | None = None) -> str:
    return ", ".join("external" if each == replaced else each.name for each in function.parameters)


def _slow_path(call: Call) -> list[str]:
    """Statements that set `outcome`."""
    function = call.function
    if call.kind in HANDED_OVER:
        return [f"outcome = {_implementation(function)}({_arguments(function)});"]

    native = [f"outcome = P{function.name}({_arguments(function)});"]
    if _may_block(call):
        native = ["shim_lend_receives();", *native, "shim_reclaim_receives();"]
    if call.kind not in GIVEN_SHIM_COMM:
        return _choice([_guard(function, each) for each in function.inputs], native)

    comm = function.communicators[0]
    ours = f"shim_raise({comm.name}, {_implementation(function)}({_arguments(function, comm)}))"
    guards = [_guard(function, each) for each in function.inputs if each != comm]
    return [f"ShimComm *external = shim_comm_find({comm.name});",
            *_choice([("external", ours), *guards], native)]


def _may_block(call: Call) -> bool:
    """A guard assumes so unless its function makes a request: it may be one of a later MPI."""
    if call.kind == Kind.REFUSED:
        return not call.function.makes_request
    return call.kind in (Kind.COLLECTIVE, Kind.BLOCKING)


def _guard(function: Function, handle: Parameter) -> tuple[str, str]:
    kind = str(handle.handle_type).replace("MPI_", "SHIM_").upper()
    handler = function.communicators[0].name if function.communicators else "MPI_COMM_NULL"
    if handle.is_array:
        count = function.parameters[0]
        if kind != "SHIM_REQUEST" or count.type != "int":
            raise ValueError(f"{function.name}: the length of {handle.name} is not known")
        condition = f"shim_has_external_request({count.name}, {handle.name})"
    elif handle.by_value:
        condition = f"shim_is_external({kind}, SHIM_KEY({handle.name}))"
    else:
        condition = f"{handle.name} && shim_is_external({kind}, SHIM_KEY(*{handle.name}))"
    if kind == "SHIM_COMM":
        handler = handle.name if handle.by_value else f"*{handle.name}"
    return condition, f"shim_refuse({handler}, {kind})"


def _choice(cases: list[tuple[str, str]], otherwise: list[str]) -> list[str]:
    """Each case is a condition, and the outcome if it holds."""
    if not cases:
        return otherwise
    lines = []
    for place, (condition, outcome) in enumerate(cases):
        lines += [f"{'} else ' if place else ''}if ({condition}) {{", f"    outcome = {outcome};"]
    return [*lines, "} else {", *(f"    {line}" for line in otherwise), "}"]
