/* Gives an array a window (see runtime/matlab/compiled/window.h) for the outermost loop in which
 * nothing but typed stores of elements changes it. The window is made on the way into the loop, so
 * a loop that has another way in, as a general copy has, gets none. */
#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/strips.h"

enum { MAX_WINDOWS_PER_LOOP = 24 };

typedef struct Opener {
    Emitter *emitter;
    BlockList blocks;
    const Variable *tried[MAX_WINDOWS_PER_LOOP];
    int count;
} Opener;

bool is_element_access(const Instr *instr) {
    return instr->is_typed && !instr->small && instr->form == FORM_REAL &&
           (instr->op == OP_STORE || (instr->op == OP_INDEX && !instr->function));
}

/* The class as which an instruction can use a window of its first argument, or DA_CLASS_COUNT. */
static DaClass accessed_class(const Instr *instr) {
    if (is_element_access(instr))
        return type_class(instr->op == OP_STORE ? typed_result(instr) : arg_type(instr, 0));
    bool changes_end = (instr->op == OP_CONCAT || instr->op == OP_DELETE) && !instr->small;
    bool is_access = changes_end || instr->op == OP_COLUMN || instr->small == SMALL_READ ||
                     instr->small == SMALL_WRITE;
    if (!instr->is_typed || !is_access || rep_of(instr->args[0].value->type) != REP_BOXED ||
        !type_has_simple_elements(arg_type(instr, 0)))
        return DA_CLASS_COUNT;
    DaClass cls = type_class(arg_type(instr, 0));
    bool keeps_class = instr->op == OP_CONCAT ? type_class(arg_type(instr, 1)) == cls
                                              : instr->small != SMALL_WRITE || cls == DA_DOUBLE;
    return keeps_class ? cls : DA_CLASS_COUNT;
}

static const Window *find_window(const Emitter *emitter, const Instr *instr, int index) {
    for (int k = 0; k < emitter->windows.count; k++) {
        const Window *window = &emitter->windows.items[k];
        if (window->variable == instr->args[index].variable &&
            loop_contains(window->loop, instr->block))
            return window;
    }
    return NULL;
}

const char *window_of(const Emitter *emitter, const Instr *access) {
    const Window *window = find_window(emitter, access, 0);
    return window ? window->name : NULL;
}

const char *window_text(Emitter *emitter, const Instr *instr, int index, DaClass cls) {
    const Window *window = find_window(emitter, instr, index);
    if (window && window->cls == cls)
        return window->name;
    const Value *array = instr->args[index].value;
    Code code = value_code(emitter, array);
    if (array->type.is_small)
        return format(emitter, "mm_small_window(MM_ELEMENTS(%s), %d, %d)", code.text,
                      array->type.rows, array->type.cols);
    return format(emitter, "mm_window(%s, %s)", convert(emitter, code, REP_BOXED).text,
                  class_constant(cls));
}

static void look(Emitter *emitter, const Window *window, Variable *array) {
    put(emitter, "%s = mm_window(%s, %s);", window->name, slot_of(emitter, array),
        class_constant(window->cls));
}

void look_again(Emitter *emitter, const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++) {
        const Window *window = find_window(emitter, instr, k);
        if (window && window->is_written)
            look(emitter, window, instr->args[k].variable);
    }
}

static bool has_one_entry(BlockList blocks) {
    const Loop *loop = blocks.items[0]->loop;
    FOR_EACH (block, blocks)
        FOR_EACH (source, block->predecessors)
            if (source != loop->preheader && !loop_contains(loop, source))
                return false;
    return true;
}

/* Whether the instruction leaves no further reference to an argument, or looks again if it may. */
static bool only_looks(const Instr *instr, int index) {
    switch (instr->op) {
    case OP_PHI:
    case OP_NARROW:
    case OP_GUARD:
    case OP_REQUIRE:
    case OP_SAVE:
    case OP_PIN:
    case OP_END: return instr->is_typed;
    case OP_COPY: return instr->is_idle;
    case OP_CALL:
    case OP_INDEX: return instr->strips || (instr->is_typed && !instr->spec);
    default: return index == 0 && accessed_class(instr) != DA_CLASS_COUNT;
    }
}

static bool keeps_box(const Instr *instr, int index) {
    if (rep_of(instr->results[index].value->type) != REP_BOXED)
        return false;
    return instr->op == OP_PHI ||
           (instr->arg_count > 0 && instr->args[0].variable == instr->results[index].variable &&
            rep_of(instr->args[0].value->type) == REP_BOXED &&
            (instr->op == OP_NARROW || (instr->op != OP_INDEX && instr->op != OP_COLUMN &&
                                        accessed_class(instr) != DA_CLASS_COUNT)));
}

/* Also finds whether it is written. */
static bool can_be_kept(BlockList blocks, Window *window) {
    const Variable *array = window->variable;
    bool is_shared = false;
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            for (int k = 0; k < instr->result_count; k++) {
                if (instr->results[k].variable == array && !keeps_box(instr, k))
                    return false;
                window->is_written |= instr->results[k].variable == array && instr->op != OP_PHI &&
                                      instr->op != OP_NARROW;
            }
            for (int k = 0; k < instr->arg_count; k++) {
                if (instr->args[k].variable != array || instr->op == OP_PHI)
                    continue;
                DaClass cls = k == 0 ? accessed_class(instr) : DA_CLASS_COUNT;
                if (rep_of(instr->args[k].value->type) != REP_BOXED || instr->waiting_rows ||
                    (cls != DA_CLASS_COUNT && cls != window->cls))
                    return false;
                is_shared |= !only_looks(instr, k);
            }
        }
    }
    return !window->is_written || !is_shared;
}

static void try_to_open(Opener *opener, const Instr *instr, int index, DaClass cls) {
    Emitter *emitter = opener->emitter;
    Variable *array = instr->args[index].variable;
    int place = 0;
    while (place < opener->count && opener->tried[place] != array)
        place++;
    if (place < opener->count || opener->count == MAX_WINDOWS_PER_LOOP || !array->name ||
        array->opaque || find_window(emitter, instr, index))
        return;
    opener->tried[opener->count++] = array;
    Window window = {opener->blocks.items[0]->loop, array, cls,
                     format(emitter, "w_%s", array->name), false};
    if (!can_be_kept(opener->blocks, &window))
        return;
    if (!emitter->storage[array->id].has_window)
        PUSH(emitter->arena, emitter->declarations, format(emitter, "MMWindow %s;", window.name));
    emitter->storage[array->id].has_window = true;
    PUSH(emitter->arena, emitter->windows, window);
    look(emitter, &window, array);
}

static void open_for_strip(Opener *opener, const Strip *strip) {
    if (!strip)
        return;
    if (strip->kind >= STRIP_WHOLE && strip->kind <= STRIP_PICK)
        try_to_open(opener, strip->instr, strip->kind == STRIP_WHOLE ? strip->index : 0,
                    strip->cls);
    open_for_strip(opener, strip->left);
    open_for_strip(opener, strip->right);
}

void open_windows(Emitter *emitter, int header) {
    Opener opener = {.emitter = emitter, .blocks = loop_blocks(emitter->spec->body.blocks, header)};
    const Loop *loop = opener.blocks.items[0]->loop;
    if (loop->has_try || !has_one_entry(opener.blocks))
        return;
    while (emitter->windows.count > 0 &&
           !loop_contains(emitter->windows.items[emitter->windows.count - 1].loop, loop->header))
        emitter->windows.count--;
    open_columns(emitter, opener.blocks);
    FOR_EACH (block, opener.blocks)
        FOR_EACH_INSTR (instr, block)
            if (accessed_class(instr) != DA_CLASS_COUNT)
                try_to_open(&opener, instr, 0, accessed_class(instr));
    FOR_EACH (block, opener.blocks) {
        FOR_EACH_INSTR (instr, block) {
            if (instr->strips && instr == instr->strips->last) {
                open_for_strip(&opener, instr->strips->value);
                open_for_strip(&opener, instr->strips->other);
            }
        }
    }
}
