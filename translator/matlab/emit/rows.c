/* Rows that wait to join a matrix until its loop ends; see compiled/rows.h in the runtime. */
#include "translator/matlab/emit/emitter.h"

const char *rows_text(Emitter *emitter, const Instr *access) {
    return format(emitter, "&%s, &%s", slot_of(emitter, access->args[0].variable),
                  slot_of(emitter, access->waiting_rows));
}

void open_deferral(Emitter *emitter, const Instr *instr) {
    const char *matrix = slot_of(emitter, instr->args[0].variable),
               *waiting = slot_of(emitter, instr->waiting_rows);
    if (instr->op == OP_CONCAT) {
        put(emitter, "if (!mm_add_rows(%s, &%s, %s)) {", matrix, waiting,
            boxed_arg(emitter, instr, 1));
    } else if (instr->op == OP_STORE) {
        put(emitter, "if (!mm_put_row(%s, &%s, %s, %s)) {", matrix, waiting,
            double_arg(emitter, instr, 1), boxed_arg(emitter, instr, 3));
    } else if (instr->op == OP_DELETE) {
        put(emitter, "if (!mm_delete_row(%s, %s)) {", rows_text(emitter, instr),
            double_arg(emitter, instr, 1));
    } else {
        emitter->has_fused_value = true;
        put(emitter, "if ((fused = mm_get_row(%s, %s, %s))) {", matrix, waiting,
            double_arg(emitter, instr, 1));
        define(emitter, instr, 0, atom(emitter, REP_BOXED, "fused"));
        put(emitter, "} else {");
    }
    put(emitter, "mm_settle_rows(%s);", rows_text(emitter, instr));
}

void close_deferral(Emitter *emitter, const Instr *instr) {
    put(emitter, instr->op == OP_INDEX ? "}" : "} mm_tidy(&frame);");
}

bool settle_rows(Emitter *emitter, const Block *from, const Block *to, bool write) {
    bool settles = false;
    for (const Loop *loop = from->loop; loop && !loop_contains(loop, to); loop = loop->parent) {
        settles |= loop->deferrals.count > 0;
        for (int k = 0; write && k < loop->deferrals.count; k++)
            put(emitter, "mm_settle_rows(&%s, &%s);",
                slot_of(emitter, loop->deferrals.items[k].matrix),
                slot_of(emitter, loop->deferrals.items[k].waiting));
    }
    return settles;
}
