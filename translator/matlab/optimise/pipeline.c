/* The passes over one function, in order. */
#include "translator/matlab/infer/infer.h"
#include "translator/matlab/lower/lower.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/places.h"

enum { MOST_SPLICE_DEPTH = 3 };

static void analyse(Program *program, Spec *spec, const char *after) {
    ssa_build(&spec->body);
    ir_verify(spec, after);
    infer(program, spec, NULL);
}

void build_body(Program *program, Spec *spec) {
    Body *body = &spec->body;
    arena_free(&body->arena);
    *body = (Body){0};

    lower(program, spec);
    enclose_body(program, spec);
    promote_fields(program, spec);
    analyse(program, spec, "lowering");
    bool optimises = program->options->optimise;
    for (int depth = 0; optimises && depth < MOST_SPLICE_DEPTH && splice_calls(program, spec);
         depth++)
        analyse(program, spec, "splicing");
    if (optimises && repeat_ranges(program, spec))
        analyse(program, spec, "repeating ranges");
    note_hints(program, body);
    if (optimises && guess_types(program, spec)) {
        version_loops(program, body);
        analyse(program, spec, "versioning");
    }
    prune(body);
    remove_dead_code(program, body);
    ir_verify(spec, "pruning");
    note_usual_result(program, spec);
}
