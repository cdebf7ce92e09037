/* Gives an array a window (see runtime/matlab/compiled/window.h) for the outermost loop in which
 * nothing but typed stores of elements changes it. The window is made on the way into the loop, so
 * a loop that has another way in, as a general copy has, gets none. */
#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"

enum { MAX_WINDOWS_PER_LOOP = 24 };

bool is_element_access(const Instr *instr) {
    return instr->is_typed && !instr->small && instr->form == FORM_REAL &&
           (instr->op == OP_STORE || (instr->op == OP_INDEX && !instr->function));
}

static DaClass accessed_class(const Instr *access) {
    return type_class(access->op == OP_STORE ? typed_result(access) : arg_type(access, 0));
}

const char *window_of(const Emitter *emitter, const Instr *access) {
    FOR_EACH (window, emitter->windows)
        if (window.variable == access->args[0].variable &&
            loop_contains(window.loop, access->block))
            return window.name;
    return NULL;
}

const char *window_text(Emitter *emitter, const Value *array, DaClass cls) {
    Code code = value_code(emitter, array);
    if (array->type.is_small)
        return format(emitter, "mm_small_window(MM_ELEMENTS(%s), %d, %d)", code.text,
                      array->type.rows, array->type.cols);
    return format(emitter, "mm_window(%s, %s)", convert(emitter, code, REP_BOXED).text,
                  class_constant(cls));
}

static bool has_one_entry(BlockList blocks) {
    const Loop *loop = blocks.items[0]->loop;
    FOR_EACH (block, blocks)
        FOR_EACH (source, block->predecessors)
            if (source != loop->preheader && !loop_contains(loop, source))
                return false;
    return true;
}

/* Whether the instruction can leave no further reference to its arguments. */
static bool only_looks(const Instr *instr) {
    switch (instr->op) {
    case OP_PHI:
    case OP_NARROW:
    case OP_GUARD:
    case OP_REQUIRE:
    case OP_END:
    case OP_CALL:
    case OP_INDEX: return instr->is_typed && !instr->spec;
    default: return is_element_access(instr);
    }
}

static bool keeps_box(const Instr *instr, int index) {
    if (rep_of(instr->results[index].value->type) != REP_BOXED)
        return false;
    if (instr->op != OP_PHI && instr->op != OP_NARROW && !is_element_access(instr))
        return false;
    return instr->op == OP_PHI || rep_of(instr->args[0].value->type) == REP_BOXED;
}

static bool can_have_window(BlockList blocks, const Variable *array, DaClass cls) {
    bool is_written = false, is_shared = false;
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            bool is_access = is_element_access(instr) && instr->args[0].variable == array;
            if (is_access && (accessed_class(instr) != cls || appends_element(instr)))
                return false;
            is_written |= is_access && instr->op == OP_STORE;
            for (int k = 0; k < instr->result_count; k++)
                if (instr->results[k].variable == array && !keeps_box(instr, k))
                    return false;
            for (int k = 0; k < instr->arg_count; k++) {
                if (instr->args[k].variable != array)
                    continue;
                if (instr->op != OP_PHI && rep_of(instr->args[k].value->type) != REP_BOXED)
                    return false;
                is_shared |= !only_looks(instr);
            }
        }
    }
    return !is_written || !is_shared;
}

static void open_window(Emitter *emitter, const Loop *loop, Variable *array, DaClass cls) {
    const char *name = format(emitter, "w%s", slot_index(emitter, array) + 1);
    if (!emitter->storage[array->id].has_window)
        PUSH(emitter->arena, emitter->declarations, format(emitter, "MMWindow %s;", name));
    emitter->storage[array->id].has_window = true;
    PUSH(emitter->arena, emitter->windows, ((Window){loop, array, name}));
    put(emitter, "%s = mm_window(%s, %s);", name, slot_of(emitter, array), class_constant(cls));
}

void open_windows(Emitter *emitter, int header) {
    BlockList blocks = loop_blocks(emitter->spec->body.blocks, header);
    const Loop *loop = blocks.items[0]->loop;
    if (loop->has_try || !has_one_entry(blocks))
        return;
    while (emitter->windows.count > 0 &&
           !loop_contains(emitter->windows.items[emitter->windows.count - 1].loop, loop->header))
        emitter->windows.count--;
    const Variable *tried[MAX_WINDOWS_PER_LOOP];
    int count = 0;
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            if (!is_element_access(instr) || window_of(emitter, instr))
                continue;
            Variable *array = instr->args[0].variable;
            int place = 0;
            while (place < count && tried[place] != array)
                place++;
            if (place < count || count == MAX_WINDOWS_PER_LOOP || !array->name || array->opaque)
                continue;
            tried[count++] = array;
            if (can_have_window(blocks, array, accessed_class(instr)))
                open_window(emitter, loop, array, accessed_class(instr));
        }
    }
}
