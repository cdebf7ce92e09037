/* Gives a field of a struct array a column (see runtime/matlab/compiled/places.h) for the outermost
 * loop that uses the array only as p(k).name. Like a window, it is made on the way into the loop.
 */
#include <string.h>

#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/resolve/property.h"

enum { MOST_COLUMNS = 32 };

static bool goes_by_column(const Emitter *emitter, const Instr *instr) {
    return instr->is_inline && instr->step_count > 1 && instr->steps[0].kind == STEP_PAREN &&
           instr->steps[0].count == 1 && instr->args[0].variable->name &&
           !instr->args[0].variable->opaque &&
           !name_traits(emitter->unit->program, instr->steps[1].field);
}

const char *column_of(const Emitter *emitter, const Instr *access) {
    FOR_EACH (column, emitter->columns)
        if (column.variable == access->args[0].variable &&
            loop_contains(column.loop, access->block) && goes_by_column(emitter, access) &&
            strcmp(column.field, access->steps[1].field) == 0)
            return column.name;
    return NULL;
}

static const char *making_text(Emitter *emitter, const Column *column) {
    return format(emitter, "%s = mm_column_of(%s, %s);", column->name,
                  slot_of(emitter, column->variable), column->site);
}

const char *columns_anew(Emitter *emitter, const Instr *store) {
    NameList texts = {0};
    FOR_EACH (column, emitter->columns)
        if (column.variable == store->args[0].variable && loop_contains(column.loop, store->block))
            PUSH(emitter->arena, texts, making_text(emitter, &column));
    return texts.count > 0 ? join_texts(emitter->arena, texts, " ") : NULL;
}

static bool only_looks(const Instr *instr) {
    return instr->is_typed && (instr->op == OP_PHI || instr->op == OP_NARROW ||
                               instr->op == OP_GUARD || instr->op == OP_REQUIRE ||
                               instr->op == OP_SAVE || instr->op == OP_END || instr->op == OP_CALL);
}

static bool keeps_its_slots(const Emitter *emitter, BlockList blocks, const Variable *array) {
    bool is_written = false, is_shared = false;
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            bool is_access = goes_by_column(emitter, instr) && instr->args[0].variable == array;
            for (int k = 0; k < instr->result_count; k++) {
                if (instr->results[k].variable != array)
                    continue;
                bool stores = is_access && instr->op == OP_STORE;
                if ((!stores && instr->op != OP_PHI) ||
                    rep_of(instr->results[k].value->type) != REP_BOXED)
                    return false;
                is_written |= stores;
            }
            for (int k = is_access; k < instr->arg_count; k++)
                is_shared |= instr->args[k].variable == array && !only_looks(instr);
        }
    }
    return !is_written || !is_shared;
}

void open_columns(Emitter *emitter, BlockList blocks) {
    const Loop *loop = blocks.items[0]->loop;
    while (emitter->columns.count > 0 &&
           !loop_contains(emitter->columns.items[emitter->columns.count - 1].loop, loop->header))
        emitter->columns.count--;
    int tries = loop->is_whole_body && !loop->has_loop ? 0 : MOST_COLUMNS;
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            if (!goes_by_column(emitter, instr) || column_of(emitter, instr) || tries-- <= 0 ||
                !keeps_its_slots(emitter, blocks, instr->args[0].variable))
                continue;
            Column column = {loop, instr->args[0].variable, instr->steps[1].field,
                             format(emitter, "column%d", emitter->declarations.count + 1),
                             reading_site(emitter, instr, 1)};
            PUSH(emitter->arena, emitter->declarations,
                 format(emitter, "MMColumn %s;", column.name));
            PUSH(emitter->arena, emitter->columns, column);
            put(emitter, "%s", making_text(emitter, &column));
        }
    }
}
