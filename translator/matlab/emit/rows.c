/* Rows that wait to join a matrix until its loop ends; see compiled/rows.h in the runtime. */
#include "translator/matlab/emit/emitter.h"

static void put_settling(Emitter *emitter, Variable *matrix, Variable *waiting) {
    put(emitter, "mm_settle_rows(&%s, &%s);", slot_of(emitter, matrix), slot_of(emitter, waiting));
}

void open_deferral(Emitter *emitter, const Instr *instr) {
    const char *matrix = slot_of(emitter, instr->args[0].variable),
               *waiting = slot_of(emitter, instr->waiting_rows),
               *rows = boxed_arg(emitter, instr, instr->arg_count - 1);
    if (instr->op == OP_CONCAT)
        put(emitter, "if (!mm_defer_rows(%s, &%s, %s)) {", matrix, waiting, rows);
    else
        put(emitter, "if (!mm_defer_row_at(%s, &%s, %s, %s)) {", matrix, waiting,
            double_arg(emitter, instr, 1), rows);
    put_settling(emitter, instr->args[0].variable, instr->waiting_rows);
}

void close_deferral(Emitter *emitter) {
    put(emitter, "} mm_tidy(&frame);");
}

bool settle_rows(Emitter *emitter, const Block *from, const Block *to, bool write) {
    bool settles = false;
    for (const Loop *loop = from->loop; loop && !loop_contains(loop, to); loop = loop->parent) {
        settles |= loop->deferrals.count > 0;
        for (int k = 0; write && k < loop->deferrals.count; k++)
            put_settling(emitter, loop->deferrals.items[k].matrix, loop->deferrals.items[k].waiting);
    }
    return settles;
}
