/* Control flow. Blocks are written in source order, inside the if, else and loop statements that
 * their jumps amount to. C allows a goto into a statement, so whatever does not nest, such as the
 * way from a typed loop into its general copy, is simply a goto. A phi costs nothing unless its
 * variable changes representation along an edge. */
#include "translator/matlab/emit/emitter.h"

enum { MAX_IF_DEPTH = 16 }; /* a long elseif chain goes on with gotos */

/* Blocks at .. end-1 of the body's list are still to be written inside the current braces. */
typedef struct Region {
    int at, end;
    const Block *follow;    /* where running off the end leads, or NULL */
    const Loop *loop;       /* the innermost C loop */
    const Block *loop_exit; /* where its break leads, or NULL */
} Region;

static void emit_region(Emitter *emitter, Region region);

static const Block *block_at(const Emitter *emitter, int place) {
    return emitter->spec->body.blocks.items[place];
}

static bool is_header(const Block *block) {
    return block->loop && block == block->loop->header;
}

static const char *label_of(Emitter *emitter, const Block *block) {
    bool is_copy = emitter->unchecked && loop_contains(emitter->unchecked, block);
    return format(emitter, "%s_%d%s", block->role, block->id, is_copy ? "_unchecked" : "");
}

/* Writes the conversions along an edge, or with `write` false only says if there are any. */
static bool convert_phis(Emitter *emitter, const Block *from, const Block *to, bool write) {
    int edge = 0;
    while (to->first->op == OP_PHI && to->predecessors.items[edge] != from)
        edge++;
    bool converts = to == from->successors[1] && from->last->loans.count > 0;
    for (int k = 0; converts && write && k < from->last->loans.count; k++)
        put(emitter, "da_hold(%s);", value_code(emitter, from->last->loans.items[k]).text);
    converts |= settle_rows(emitter, from, to, write);
    for (const Instr *phi = to->first; phi->op == OP_PHI; phi = phi->next) {
        const Value *source = phi->args[edge].value, *target = phi->results[0].value;
        if (!source->is_folded && rep_of(source->type) == rep_of(target->type))
            continue;
        converts = true;
        if (write)
            assign(emitter, target, value_code(emitter, source));
    }
    return converts;
}

static bool does_nothing(Emitter *emitter, const Block *block) {
    const Instr *first = block->first;
    while (first->op == OP_PHI)
        first = first->next;
    return first->op == OP_JUMP && block->order > 0 && !is_header(block) &&
           !is_header(block->successors[0]) && block->successors[0]->order > block->order &&
           !convert_phis(emitter, block, block->successors[0], false);
}

static void plan_jumps(Emitter *emitter) {
    const Body *body = &emitter->spec->body;
    emitter->places = NEW_ARRAY(emitter->arena, BlockPlace, body->block_count);
    FOR_EACH (block, body->blocks)
        emitter->places[block->id].index = block_index;
    for (int k = body->order.count - 1; k >= 0; k--) {
        const Block *block = body->order.items[k];
        emitter->places[block->id].destination =
            does_nothing(emitter, block) ? emitter->places[block->successors[0]->id].destination
                                         : block;
    }
}

static const Block *destination(const Emitter *emitter, const Block *block) {
    return emitter->places[block->id].destination;
}

static bool is_skipped(const Emitter *emitter, int place) {
    return destination(emitter, block_at(emitter, place)) != block_at(emitter, place);
}

/* The block that control runs into at the region's current place. */
static const Block *next_block(const Emitter *emitter, const Region *region) {
    for (int place = region->at; place < region->end; place++)
        if (!is_skipped(emitter, place))
            return block_at(emitter, place);
    return region->follow;
}

static const char *jump_text(Emitter *emitter, const Region *region, const Block *to) {
    to = destination(emitter, to);
    if (region->loop && to == region->loop->header)
        return "continue;";
    if (to == region->loop_exit)
        return "break;";
    emitter->places[to->id].has_label = true;
    return format(emitter, "goto %s;", label_of(emitter, to));
}

static void emit_last_edge(Emitter *emitter, const Region *region, const Block *from,
                           const Block *to) {
    convert_phis(emitter, from, to, true);
    if (is_header(to) && from == to->loop->preheader)
        open_windows(emitter, emitter->places[to->id].index);
    if (destination(emitter, to) != next_block(emitter, region))
        put(emitter, "%s", jump_text(emitter, region, to));
    else if (is_header(to) && from == to->loop->preheader)
        emit_unchecked_loop(emitter, emitter->places[to->id].index);
}

/* Where in the region a forward jump to `to` lands: its end if that follows it, else -1. */
static int landing(const Emitter *emitter, const Region *region, const Block *to) {
    int place = emitter->places[to->id].index;
    if (place >= region->at && place < region->end)
        return to->loop == region->loop || (is_header(to) && to->loop->parent == region->loop)
                   ? place
                   : -1;
    return to == region->follow ? region->end : -1;
}

static void emit_arm(Emitter *emitter, Region *region, int end, const Block *follow) {
    emit_region(emitter, (Region){region->at, end, follow, region->loop, region->loop_exit});
    region->at = end;
}

/* What the arm that ends before `end` jumps to when it is done, or NULL. */
static const Block *arm_exit(const Emitter *emitter, const Region *region, int end) {
    int last = end - 1;
    while (last > region->at && is_skipped(emitter, last))
        last--;
    const Block *block = block_at(emitter, last);
    return block->last->op == OP_JUMP ? destination(emitter, block->successors[0]) : NULL;
}

/* `condition` leads into the next block, and its failure to `other`, which lies at `end`. */
static void emit_if(Emitter *emitter, Region *region, Code condition, const Block *other, int end) {
    const Block *join = arm_exit(emitter, region, end);
    int else_end = join && join != other ? landing(emitter, region, join) : -1;
    open_braces(emitter, format(emitter, "if (%s)", condition.text));
    emit_arm(emitter, region, end, else_end > end ? join : other);
    if (else_end > end) {
        emitter->body.indent--;
        open_braces(emitter, "} else");
        emit_arm(emitter, region, else_end, join);
    }
    close_braces(emitter);
}

static void emit_fork(Emitter *emitter, Region *region, const Block *block, Code condition) {
    bool first_follows = destination(emitter, block->successors[0]) == next_block(emitter, region);
    const Block *ahead = block->successors[!first_follows],
                *away = block->successors[first_follows];
    Code failure = prefixed(emitter, condition.rep, "!", condition);
    bool converts = convert_phis(emitter, block, away, false);
    int end = landing(emitter, region, destination(emitter, away));
    if (block->last->op == OP_BRANCH && !converts && end > region->at &&
        emitter->body.indent < MAX_IF_DEPTH && !convert_phis(emitter, block, ahead, false) &&
        destination(emitter, ahead) == next_block(emitter, region) &&
        destination(emitter, ahead) != destination(emitter, away)) {
        emit_if(emitter, region, first_follows ? condition : failure, destination(emitter, away),
                end);
        return;
    }
    const char *test = format(emitter, "if (%s)", (first_follows ? failure : condition).text);
    if (converts) {
        open_braces(emitter, test);
        convert_phis(emitter, block, away, true);
        put(emitter, "%s", jump_text(emitter, region, away));
        close_braces(emitter);
    } else {
        flush_line(emitter);
        put(emitter, "%s %s", test, jump_text(emitter, region, away));
        flush_line(emitter);
    }
    emit_last_edge(emitter, region, block, ahead);
}

static void emit_terminator(Emitter *emitter, Region *region, const Instr *instr) {
    const Block *block = instr->block;
    if (instr->op != OP_JUMP)
        move_to(emitter, instr->position);
    switch (instr->op) {
    case OP_JUMP: emit_last_edge(emitter, region, block, block->successors[0]); break;
    case OP_BRANCH: emit_fork(emitter, region, block, scalar_arg(emitter, instr, 0)); break;
    case OP_GUARD:
    case OP_GUARD_REAL: emit_fork(emitter, region, block, guard_condition(emitter, instr)); break;
    case OP_TRY:
        put(emitter, "mm_try_begin(&try%d);", instr->try->id);
        put(emitter, "if (setjmp(try%d.jump.jump)) %s", instr->try->id,
            jump_text(emitter, region, block->successors[1]));
        flush_line(emitter);
        emit_last_edge(emitter, region, block, block->successors[0]);
        break;
    case OP_RETURN: emit_return(emitter, instr); break;
    default: put(emitter, "mm_unreachable();");
    }
}

/* A jump from an inner loop comes after the label would have been written. */
static bool is_continued_from_within(const Block *block) {
    FOR_EACH (source, block->predecessors)
        if (is_header(block) && source->loop != block->loop && loop_contains(block->loop, source))
            return true;
    return false;
}

static void emit_block(Emitter *emitter, Region *region) {
    const Block *block = block_at(emitter, region->at++);
    BlockPlace *place = &emitter->places[block->id];
    if (place->has_label || is_continued_from_within(block)) {
        flush_line(emitter);
        move_to(emitter, block->first->position);
        put(emitter, "%s:;", label_of(emitter, block));
        place->has_label = false;
        emitter->frame_line = NULL;
    }
    for (const Instr *instr = block->first; instr != block->last; instr = instr->next)
        emit_instr(emitter, instr);
    emit_terminator(emitter, region, block->last);
}

void emit_loop(Emitter *emitter, int header, const Block *exit) {
    BlockList blocks = loop_blocks(emitter->spec->body.blocks, header);
    const Loop *loop = blocks.items[0]->loop;
    move_to(emitter, loop->position);
    const char *heading = loop->is_whole_body ? "/* the body */" : "for (;;)";
    open_braces(emitter, loop->copy == COPY_GENERAL
                             ? format(emitter, "%s /* if a guess has failed */", heading)
                             : heading);
    emit_region(emitter, (Region){header, header + blocks.count, loop->header, loop,
                                  loop->is_whole_body ? NULL : exit});
    close_braces(emitter);
}

static void emit_region(Emitter *emitter, Region region) {
    while (region.at < region.end) {
        const Block *block = block_at(emitter, region.at);
        if (is_skipped(emitter, region.at)) {
            region.at++;
        } else if (is_header(block) && block->loop != region.loop) {
            int header = region.at;
            region.at += loop_blocks(emitter->spec->body.blocks, header).count;
            emit_loop(emitter, header, next_block(emitter, &region));
        } else {
            emit_block(emitter, &region);
        }
    }
    flush_line(emitter);
}

void emit_body(Emitter *emitter) {
    plan_jumps(emitter);
    emit_region(emitter, (Region){.end = emitter->spec->body.blocks.count});
}
