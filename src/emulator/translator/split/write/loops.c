// Writes the function that runs a block: the locals, and then a case for each region.
//
//   case 2:
//       for (each run of neighbouring threads that are to run it)
//           for (each thread of the run) { the pieces; way = condition ? 1 : 3; }
//
// The threads take their turns in the order that fibers do, and the compiler is told nothing about
// aliases. So it vectorises only where that changes nothing.

#include "writer.h"

#include "rewrite.h"

// Passes over regions that have nothing to do.
static int number_of(const struct plan *plan, const struct region *region)
{
    for (int left = plan->region_count; left && region->target && !region->pieces && !region->wait;
         --left)
        region = region->target;
    return region->number;
}

// A list in braces goes through a struct, which takes it as a declaration would.
static void write_start(struct writer *writer, const struct local *local, const struct local *scope,
                        struct span value)
{
    const bool is_list = !local->has_brackets && !span_is_empty(value)
            && (token_is(writer->source, value.first, "{")
                || (local->kind == LOCAL_VARIABLE && local->variable.shape == SHAPE_ARRAY));
    const bool is_bare = local->has_brackets || span_is_empty(value);
    fprintf(writer->output,
            " ::new (__cuemu_%d.place(__cuemu_thread)) typename decltype(__cuemu_%d)::%s",
            local->number, local->number,
            is_list           ? "holder{"
                    : is_bare ? "object"
                              : "object(");
    write_text(writer, scope, value);
    fputs(is_list ? "};" : is_bare ? ";" : ");", writer->output);
}

static void write_statements(struct writer *writer, const struct region *region,
                             const struct piece *piece)
{
    const struct local *result = piece->scope->frame->result;
    struct span rest = piece->text;
    for (const struct jump *jump = piece->jumps; jump; jump = jump->next) {
        const struct span value = jump->statement.expression;
        write_text(writer, piece->scope, (struct span){ rest.first, jump->statement.whole.first });
        fputs(" {", writer->output);
        if (result && result->kind == LOCAL_RESULT && !span_is_empty(value)) {
            write_start(writer, result, piece->scope, value);
        } else {
            write_text(writer, piece->scope, value);
            fputc(';', writer->output);
        }
        fprintf(writer->output, " __cuemu_way = %d; goto __cuemu_leave_%d; }",
                number_of(writer->plan, jump->target), region->number);
        rest.first = jump->statement.whole.end;
    }
    write_text(writer, piece->scope, rest);
}

// The arguments are worked out from left to right, as nvcc does.
static void write_offer(struct writer *writer, const struct piece *piece)
{
    const struct wait *wait = piece->wait;
    int count = 0;
    for (struct span list = wait->arguments; !span_is_empty(list); ++count) {
        fprintf(writer->output, " const auto __cuemu_offer_%d =", count);
        write_text(writer, piece->scope, syntax_take_item(writer->source, &list));
        fputc(';', writer->output);
    }
    fprintf(writer->output, " ::cuemu::split::%s::offer", wait->name);
    if (wait->result->kind == LOCAL_RESULT)
        fprintf(writer->output, "<typename __cuemu_tag_%d::declared>", wait->result->number);
    fputs("(__cuemu_block, __cuemu_thread", writer->output);
    if (wait->tile) {
        fputs(", ::cuemu::split::tile_of(", writer->output);
        write_text(writer, piece->scope, (struct span){ wait->tile, wait->tile + 1 });
        fputc(')', writer->output);
    }
    for (int i = 0; i < count; ++i)
        fprintf(writer->output, ", __cuemu_offer_%d", i);
    fputs(");", writer->output);
}

static void write_piece(struct writer *writer, const struct region *region,
                        const struct piece *piece)
{
    FILE *output = writer->output;
    writer->may_change_uniforms = piece->is_uniform;
    const int braces = write_bindings(writer, piece->scope, piece->text);
    // What is wrapped around a read belongs to the expression that uses it.
    writer->is_raw = piece->kind == PIECE_START && piece->local->is_volatile_read;
    switch (piece->kind) {
    case PIECE_STATEMENTS:
        write_statements(writer, region, piece);
        break;
    case PIECE_EXPRESSION:
        write_text(writer, piece->scope, piece->text);
        fputc(';', output);
        break;
    case PIECE_CONDITION:
        fputs(" __cuemu_way = (", output);
        write_text(writer, piece->scope, piece->text);
        fprintf(output, ") ? %d : %d;", number_of(writer->plan, region->target),
                number_of(writer->plan, region->otherwise));
        break;
    case PIECE_START:
        if (piece->local->kind == LOCAL_CHANGED_ARGUMENT)
            fprintf(output, " __cuemu_%d.copy(__cuemu_thread, __cuemu_arguments[%d]);",
                    piece->local->number, piece->local->position);
        else
            write_start(writer, piece->local, piece->scope, piece->text);
        break;
    case PIECE_OFFER:
        write_offer(writer, piece);
        break;
    case PIECE_ANSWER:
        fprintf(output,
                " ::cuemu::split::%s::answer(__cuemu_block, __cuemu_thread, "
                "__cuemu_%d[__cuemu_thread]);",
                piece->wait->name, piece->wait->result->number);
        break;
    }
    writer->is_raw = false;
    write_braces(writer, braces);
}

static bool may_have_several_ways(const struct plan *plan, const struct region *region)
{
    for (const struct piece *piece = region->pieces; piece; piece = piece->next) {
        for (const struct jump *jump = piece->jumps; jump; jump = jump->next) {
            if (region->otherwise
                || number_of(plan, jump->target) != number_of(plan, region->target))
                return true;
        }
    }
    return region->otherwise && !region->last_piece->is_uniform;
}

// Each thread changes its own copy of a uniform local, and the block keeps the last. The compiler
// sees that they all do the same, and does it once.
static void write_uniforms(const struct writer *writer, const struct region *region,
                           const char *text)
{
    const struct piece *piece = region->pieces;
    while (piece && !piece->is_uniform)
        piece = piece->next;
    for (const struct local *it = writer->plan->locals; piece && it; it = it->next) {
        for (const char *at = text; it->is_uniform && it->kind != LOCAL_STEADY && *at; ++at) {
            if (*at == '#')
                fprintf(writer->output, "%d", it->number);
            else
                fputc(*at, writer->output);
        }
    }
}

static void write_limit(struct writer *writer, const struct region *region)
{
    if (span_is_empty(region->limit) || may_have_several_ways(writer->plan, region))
        return;
    const int braces = write_bindings(writer, region->pieces->scope, region->limit);
    fputs(" __cuemu_runs.stop_after(", writer->output);
    write_text(writer, region->pieces->scope, region->limit);
    fputs(");", writer->output);
    write_braces(writer, braces);
}

static void write_loop(struct writer *writer, const struct region *region)
{
    FILE *output = writer->output;
    const bool publishes = region_shows_thread(writer->plan, region);
    write_uniforms(writer, region,
                   " const auto __cuemu_old_# = __cuemu_#; auto &__cuemu_new_# = __cuemu_#;");
    fprintf(output, " ::cuemu::split::runs<%s> __cuemu_runs(__cuemu_block);",
            publishes ? "true" : "false");
    write_limit(writer, region);
    fputs(" for (const auto __cuemu_run : __cuemu_runs)"
          " for (int __cuemu_x = __cuemu_run.first; __cuemu_x < __cuemu_run.end; ++__cuemu_x) {"
          " const size_t __cuemu_thread = size_t(__cuemu_run.row) + size_t(__cuemu_x);",
          output);
    if (publishes)
        fputs(" ::cuemu::split::publish(__cuemu_x);", output);
    if (!writer->plan->has_closures)
        fputs(" const uint3 threadIdx = { unsigned(__cuemu_x), __cuemu_run.y, __cuemu_run.z };",
              output);
    write_uniforms(writer, region, " auto __cuemu_# = __cuemu_old_#;");
    fprintf(output, " int __cuemu_way = %d;", number_of(writer->plan, region->target));
    for (const struct piece *piece = region->pieces; piece; piece = piece->next)
        write_piece(writer, region, piece);
    fprintf(output, " __cuemu_leave_%d: __cuemu_ways.%s;", region->number,
            may_have_several_ways(writer->plan, region)
                    ? "add(__cuemu_block, __cuemu_thread, __cuemu_way)"
                    : "agree(__cuemu_way)");
    write_uniforms(writer, region,
                   " if (__cuemu_way != CUEMU_SPLIT_END) __cuemu_new_# = __cuemu_#;");
    fputs(" }", output);
}

static bool is_uniform(const struct region *region)
{
    const struct piece *piece = region->pieces;
    while (piece && piece->is_uniform)
        piece = piece->next;
    return !piece;
}

// What is the same for all threads, and touches no memory, needs no loop.
static void write_once(struct writer *writer, const struct region *region)
{
    fprintf(writer->output, " case %d: { int __cuemu_way = %d;", region->number,
            number_of(writer->plan, region->target));
    for (const struct piece *piece = region->pieces; piece; piece = piece->next)
        write_piece(writer, region, piece);
    fputs(" __cuemu_region = cuemu_split_next(__cuemu_way); break; }", writer->output);
}

static void write_region(struct writer *writer, const struct region *region)
{
    FILE *output = writer->output;
    fprintf(output, " case %d: { ::cuemu::split::ways __cuemu_ways;", region->number);
    write_loop(writer, region);
    if (region->otherwise || may_have_several_ways(writer->plan, region))
        fputs(" __cuemu_region = __cuemu_ways.next();", output);
    else
        fprintf(output, " __cuemu_region = cuemu_split_next(%d);",
                number_of(writer->plan, region->target));
    fputs(" break; }", output);
}

static void write_table(const struct writer *writer)
{
    fputs(" static const cuemu_region __cuemu_regions[] = {", writer->output);
    for (const struct region *it = writer->plan->regions; it; it = it->next) {
        if (!it->wait) {
            fputs(" {},", writer->output);
            continue;
        }
        const struct token *token = &writer->source->tokens[it->wait->token];
        const struct origin *origin = &writer->source->origins[token->origin];
        fprintf(writer->output, " { ::cuemu::split::%s::wait, { %.*s, %u } },", it->wait->name,
                origin->length, origin->name, token->line);
    }
    fputs(" };", writer->output);
}

void write_plan(const struct plan *plan, FILE *output)
{
    struct writer writer = { .plan = plan, .source = plan->source, .output = output };
    write_line_of(&writer, plan->kernel->function->body.first);
    fputs(plan->kernel->function->skips_alignment ? SKIPS_ALIGNMENT : "", output);
    fputs("__attribute__((always_inline)) static void __cuemu_run_block(void *const "
          "*__cuemu_arguments) {",
          output);
    write_table(&writer);
    fprintf(output,
            " cuemu_split &__cuemu_block = *cuemu_split_begin(__cuemu_regions, %d);"
            " struct __cuemu_owner; const size_t __cuemu_thread = 0;",
            plan->region_count);
    if (!plan->has_closures)
        fputs(" const uint3 blockIdx = ::blockIdx; const dim3 blockDim = ::blockDim, gridDim = "
              "::gridDim;",
              output);
    for (const struct local *it = plan->locals; it; it = it->next)
        write_storage(&writer, it);
    fputs(" for (int __cuemu_region = 0;;) switch (__cuemu_region) {", output);
    for (const struct region *it = plan->regions; it; it = it->next) {
        if (is_uniform(it))
            write_once(&writer, it);
        else
            write_region(&writer, it);
    }
    fputs(" default: return; } }\n", output);
}
