// Splits a kernel at its barriers and warp functions, so that one call runs a whole block:
//
//   index.c     finds the declarations of a name
//   reach.c     tells whether a name can lead to a wait
//   hazards.c   finds what only fibers can run
//   regions.c   cuts the body into regions with no wait inside, each a loop over threads
//   calls.c     takes the calls that wait out of their expressions
//   callees.c   puts a device function that waits in the place of its call
//   locals.c    gives each local a copy for each thread, or works it out again where it is used
//   lockstep.c  finds the locals of which one will do for the whole block
//   write.c     writes the loops, and bindings.c the locals that they use
//
// Each thread keeps its own way through the regions, and the runtime's split.c says which threads
// run which region next. So nothing has to be proved about the values of conditions.

#include "split.h"

#include "plan.h"
#include "reach.h"

#include "../edit.h"

#include <stdlib.h>

static void write_place(const struct source *source, int token, FILE *output)
{
    const struct origin *origin = &source->origins[source->tokens[token].origin];
    for (int i = 1; i < origin->length - 1; ++i) {
        i += origin->name[i] == '\\';
        fputc(origin->name[i], output);
    }
    fprintf(output, ":%u: ", source->tokens[token].line);
}

static void write_report(const struct plan *plan, int name, FILE *output)
{
    const struct token *it = &plan->source->tokens[name];
    write_place(plan->source, plan->refusal.reason ? plan->refusal.token : name, output);
    fprintf(output, "note: kernel %.*s ", it->length, it->text);
    if (plan->refusal.reason)
        fprintf(output, "stays on fibers: %s", plan->refusal.reason);
    else
        fputs("is split into loops over its threads", output);
    fputs(" [cuda_emulation]\n", output);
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

void write_with_split_kernels(const struct outline *device, bool is_separable, FILE *output,
                              FILE *report)
{
    const struct source *source = &device->source;
    struct index index = { .outline = device, .source = source, .is_separable = is_separable };
    int written = 0;
    for (const struct declaration *it = NULL; (it = next_device_function(device, it));) {
        if (!(it->spaces & SPACE_KERNEL) || !it->name || !token_is_users(source, it->name))
            continue;
        if (!index.entities) {
            index_build(&index);
            reach_find_unnamed(&index);
        }
        if (!(reach_of_span(&index, it->body) & REACHES_WAIT))
            continue;
        struct plan plan = { .index = &index,
                             .source = source,
                             .refusal = hazard_in_kernel(&index, it) };
        if (!plan.refusal.reason)
            plan_kernel(&plan, it);
        if (!plan.refusal.reason) {
            write_kernel(&plan, written, output);
            written = it->body.end;
        }
        write_report(&plan, it->name, report);
        plan_free(&plan);
    }
    edit_write(source, (struct span){ written, source->end + 1 }, output);
    free(index.entities);
}
