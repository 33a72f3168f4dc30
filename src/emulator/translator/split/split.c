// Splits a kernel at its barriers and warp functions, so that one call runs a whole block:
//
//   index.c     finds the declarations of a name
//   lookup.c    rules out those that a use cannot mean
//   reach.c     tells whether a name can lead to a wait
//   hazards.c   finds what only fibers can run, with volatiles.c
//   regions.c   cuts the body into regions with no wait inside, each a loop over threads
//   calls.c     takes the calls that wait out of their expressions
//   callees.c   puts a device function that waits in the place of its call
//   locals.c    gives each local a copy for each thread, or works it out again where it is used
//   lockstep.c  finds the locals of which one will do for the whole block
//   publishing.c finds the loops that must keep the global threadIdx right
//   write/      writes the loops, and the locals that they use
//
// Each thread keeps its own way through the regions, and the runtime's split.c says which threads
// run which region next. So nothing has to be proved about the values of conditions.

#include "split.h"

#include "plan.h"
#include "reach.h"

#include "../allocate.h"
#include "../edit.h"

#include <stdlib.h>
#include <string.h>

static void write_place(const struct source *source, int token, FILE *output)
{
    const struct origin *origin = &source->origins[source->tokens[token].origin];
    for (int i = 1; i < origin->length - 1; ++i) {
        i += origin->name[i] == '\\';
        fputc(origin->name[i], output);
    }
    fprintf(output, ":%u:", source->tokens[token].line);
}

static void write_report(const struct plan *plan, int name, FILE *output)
{
    const struct token *it = &plan->source->tokens[name];
    write_place(plan->source, plan->refusal.reason ? plan->refusal.token : name, output);
    fprintf(output, " note: kernel %.*s ", it->length, it->text);
    if (plan->refusal.reason)
        fprintf(output, "stays on fibers: %s", plan->refusal.reason);
    else
        fputs("is split into loops over its threads", output);
    fputs(" [cuda_emulation]\n", output);
}

static bool is_rejected(const struct source *source, int token, const struct translation *input)
{
    char *place = NULL;
    size_t size = 0;
    FILE *text = allocated(open_memstream(&place, &size));
    write_place(source, token, text);
    fclose(text);
    const bool is_named = memmem(input->rejected, input->rejected_size, place, size);
    free(place);
    return is_named;
}

static void refuse_if_rejected(struct plan *plan, const struct translation *input)
{
    const struct token *tokens = plan->source->tokens;
    for (const struct local *it = plan->locals; it; it = it->next) {
        const struct frame *frame = it->frame;
        for (int i = frame->name; it->kind == LOCAL_ROOT && i < frame->function->body.end; ++i) {
            if ((i == frame->name || tokens[i].line != tokens[i - 1].line)
                && is_rejected(plan->source, i, input))
                plan_refuse(plan, i, "its split text does not compile");
        }
    }
}

// Writes the text up to the kernel's closing brace and with it, and the new member after that.
static void write_kernel(const struct plan *plan, int first, FILE *output)
{
    const struct source *source = plan->source;
    const int close = plan->kernel->function->body.end - 1;
    const struct origin *origin = &source->origins[source->tokens[close].origin];
    edit_write(source, (struct span){ first, close }, output);
    edit_write_gap(source, close, output);
    edit_write_before(source, close, output);
    fputc('}', output);
    write_plan(plan, output);
    fprintf(output, "# %u %.*s%s\n", source->tokens[close].line, origin->length, origin->name,
            origin->is_system ? " 3" : "");
    edit_write_after(source, close, output);
    edit_write_gap(source, close + 1, output);
}

// Parting at loops gives more locals to keep, and one of those may be what cannot be kept.
static void make_plan(struct plan *plan, struct index *index, const struct declaration *kernel)
{
    const struct plan empty = { .index = index,
                                .source = index->source,
                                .refusal = hazard_in_kernel(index, kernel) };
    *plan = empty;
    if (plan->refusal.reason)
        return;
    plan->parts_at_loops = true;
    plan_kernel(plan, kernel);
    if (plan->refusal.reason) {
        plan_free(plan);
        *plan = empty;
        plan_kernel(plan, kernel);
    }
}

void write_with_split_kernels(const struct outline *device, const struct translation *input,
                              FILE *output)
{
    const struct source *source = &device->source;
    struct index index = { .outline = device,
                           .source = source,
                           .is_separable = input->is_separable };
    int written = 0;
    bool knows_unnamed = false;
    for (const struct declaration *it = NULL; (it = next_device_function(device, it));) {
        if (!(it->spaces & SPACE_KERNEL) || !it->name || !token_is_users(source, it->name))
            continue;
        if (!index.entities)
            index_build(&index);
        if (!(reach_of_span(&index, it->body) & REACHES_WAIT))
            continue;
        if (!knows_unnamed)
            reach_find_unnamed(&index);
        knows_unnamed = true;
        struct plan plan;
        make_plan(&plan, &index, it);
        if (input->rejected)
            refuse_if_rejected(&plan, input);
        if (!plan.refusal.reason) {
            write_kernel(&plan, written, output);
            written = it->body.end;
        }
        write_report(&plan, it->name, input->splits);
        plan_free(&plan);
    }
    edit_write(source, (struct span){ written, source->end + 1 }, output);
    free(index.entities);
}
