/* The passes over one function, in order. */
#include "translator/matlab/infer/infer.h"
#include "translator/matlab/lower/lower.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/places.h"

void build_body(Program *program, Spec *spec) {
    Body *body = &spec->body;
    arena_free(&body->arena);
    *body = (Body){0};

    lower(program, spec);
    enclose_body(program, spec);
    promote_fields(program, spec);
    ssa_build(body);
    ir_verify(spec, "lowering");
    infer(program, spec, NULL);
    if (program->options->optimise && repeat_ranges(program, spec)) {
        ssa_build(body);
        ir_verify(spec, "repeating ranges");
        infer(program, spec, NULL);
    }
    note_hints(program, body);
    if (program->options->optimise && guess_types(program, spec)) {
        version_loops(program, body);
        ssa_build(body);
        ir_verify(spec, "versioning");
        infer(program, spec, NULL);
    }
    prune(body);
    remove_dead_code(program, body);
    ir_verify(spec, "pruning");
    note_usual_result(program, spec);
}
