/* A place that a loop changes, or a property that it reads, is *pinned*: it is found once, on the
 * way into the typed copy, and there it is a variable whose slot is the place itself. Guards,
 * windows and hoisted subscripts then apply as they do to any variable. Every assignment is written
 * through, so neither an error nor a failed guard has anything to put back.
 *
 * A pin is a pointer into its container. So the loop must use the container only through pins, and
 * if other code could reach the place, as it can a global or a handle's property, must run none. */
#pragma once

#include "translator/matlab/optimise/invariant.h"

enum { MOST_PINS = 32, MOST_SUBSCRIPTS = 2 };

typedef struct Pin {
    const Instr *first; /* access */
    Variable *holder;
    Type expected;
    int access_count;
    bool is_written, is_replaced, is_doubtful;
} Pin;

/* A variable that is a place itself, or whose fields or cells are. */
typedef struct Root {
    Variable *variable;
    LIST(Pin *) pins;
    bool is_written, is_exposed, is_refused;
} Root;

typedef struct Pinner {
    const Program *program;
    Body *body;
    const Loop *loop;
    BlockList blocks; /* of the loop; their twins are what is looked at and changed */
    LIST(Root *) roots;
    int pin_count;
} Pinner;

#define FOR_EACH_TWIN(instr, pinner)                                                               \
    FOR_EACH (block, (pinner)->blocks)                                                             \
        FOR_EACH_INSTR (instr, block->twin)

/* find_pins.c. A *link* is the .name, {i} or (i).name at the start of an access. Its length is in
 * steps, and is 0 if there is none. */
int link_length(const Instr *instr);
const char *link_name(const Instr *access);
int link_subscripts(const Instr *access);
bool changes_base(const Instr *instr);
bool has_same_name(const Instr *a, const Instr *b);
bool is_property_of_handle(const Pinner *pinner, const Instr *access);
Root *find_root(const Pinner *pinner, const Variable *variable);
Pin *find_pin(const Root *root, const Instr *access);
bool is_pinned_access(const Pinner *pinner, const Instr *instr);
/* Fills `roots`, and refuses those that cannot or need not be pinned. */
void find_pins(Pinner *pinner);
