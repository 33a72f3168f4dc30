// Writes the locals. Their types are left to the C++ compiler: a lambda that is never called
// repeats the declaration, and returns a tag.
//
//   auto __cuemu_probe_3 = [&] { float sum = 0; return type<decltype(sum)>(); };
//   each<decltype(__cuemu_probe_3())> __cuemu_3;
//
// A piece that uses the local then starts with
//
//   auto &sum = __cuemu_3[__cuemu_thread];

#include "writer.h"

// The texts whose names must be declared: a piece's, and those of the declarations that it repeats.
struct needs
{
    struct span text;
    const struct needs *next;
};

static bool is_needed(const struct writer *writer, const struct local *local,
                      const struct needs *needs)
{
    if (local->kind == LOCAL_ALIAS || local->kind == LOCAL_ROOT
        || local->kind == LOCAL_TEMPLATE_TYPE)
        return true;
    while (needs && local->variable.name
           && !span_mention(writer->source, needs->text, local->variable.name))
        needs = needs->next;
    return needs && local->variable.name;
}

static struct span after_specifiers(const struct variable *variable)
{
    return (struct span){ variable->declarator.first, variable->initialiser.end };
}

static void write_declaration(struct writer *writer, const struct local *local)
{
    write_text(writer, local, local->variable.specifiers);
    write_text(writer, local, after_specifiers(&local->variable));
    fputc(';', writer->output);
}

static void write_namespaces(struct writer *writer, const struct local *root)
{
    const struct frame *frame = root->frame;
    for (int depth = 0; frame->caller && depth < frame->namespace_count; ++depth) {
        fputs(" using namespace ", writer->output);
        for (int i = 0; i <= depth; ++i) {
            fputs("::", writer->output);
            write_text(writer, root, frame->namespaces[i]);
        }
        fputc(';', writer->output);
    }
}

static void write_const_declaration(struct writer *writer, const struct local *local)
{
    const struct variable *it = &local->variable;
    const struct span before_name = { it->declarator.first, it->name };
    const bool is_pointer = span_search(writer->source, before_name, " * ");
    write_text(writer, local, it->specifiers);
    write_text(writer, local, before_name);
    if (is_pointer ? !span_search(writer->source, before_name, " const ")
                   : !span_search(writer->source, it->specifiers, " const "))
        fputs(" const", writer->output);
    write_text(writer, local, (struct span){ it->name, it->initialiser.end });
    fputc(';', writer->output);
}

static void write_binding(struct writer *writer, const struct local *local)
{
    FILE *output = writer->output;
    const struct token *name = &writer->source->tokens[local->variable.name];
    switch (local->kind) {
    case LOCAL_ROOT:
        write_namespaces(writer, local);
        break;
    case LOCAL_ARGUMENT:
        fprintf(output, " const auto &%.*s = __cuemu_%d.get();", name->length, name->text,
                local->number);
        break;
    case LOCAL_SHARED: // which a lambda must not copy
        fputs(writer->plan->has_closures ? " static thread_local" : "", output);
        fprintf(output, " auto &%.*s = *__cuemu_%d;", name->length, name->text, local->number);
        break;
    case LOCAL_TEMPLATE_TYPE:
        fprintf(output, " typedef typename __cuemu_tag_%d::declared __cuemu_%d;", local->number,
                local->number);
        break;
    case LOCAL_TEMPLATE_VALUE:
        fputs(" static constexpr", output);
        write_text(writer, local, local->variable.specifiers);
        write_text(writer, local, local->variable.declarator);
        fprintf(output, " = __cuemu_tag_%d::value;", local->number);
        break;
    case LOCAL_ALIAS:
        write_text(writer, local, local->value);
        fputc(';', output);
        break;
    case LOCAL_CONSTANT:
        fputs(local->needs_static ? " static" : "", output);
        write_declaration(writer, local);
        break;
    case LOCAL_STEADY:
        write_const_declaration(writer, local);
        break;
    default:
        fputs(local->is_uniform && !writer->may_change_uniforms ? " const" : "", output);
        fprintf(output, " auto &%.*s = __cuemu_%d[__cuemu_thread];", name->length, name->text,
                local->number);
        break;
    }
}

// Each gets a brace of its own, as it may hide another.
static int write_needed(struct writer *writer, const struct local *local, const struct needs *needs)
{
    while (local && !is_needed(writer, local, needs))
        local = local->outer;
    if (!local)
        return 0;
    const struct needs type = { local->kind == LOCAL_ALIAS ? local->value
                                                           : local->variable.specifiers,
                                needs };
    const struct needs declaration = { after_specifiers(&local->variable), &type };
    const bool is_repeated = local->kind >= LOCAL_TEMPLATE_VALUE && local->kind <= LOCAL_STEADY;
    const int count = write_needed(writer, local->outer, is_repeated ? &declaration : needs);
    fputs(" {", writer->output);
    write_binding(writer, local);
    return count + 1;
}

int write_bindings(struct writer *writer, const struct local *scope, struct span text)
{
    const int count = write_needed(writer, scope, &(struct needs){ text, NULL });
    fputs(" {", writer->output);
    return count + 1;
}

void write_braces(struct writer *writer, int count)
{
    while (count--)
        fputs(" }", writer->output);
}

// The rewrite of shared variables has hung its edits on these tokens.
static void write_shared_declaration(struct writer *writer, const struct local *local,
                                     bool is_dynamic)
{
    const struct source *source = writer->source;
    const struct span parts[] = { local->variable.specifiers, local->variable.declarator };
    writer->is_raw = true;
    for (int part = 0; part < 2; ++part) {
        for (struct span rest = parts[part]; !span_is_empty(rest);) {
            const int left_out =
                    syntax_find(source, rest,
                                is_dynamic ? " extern __shared__ __device__ alignas __attribute__ "
                                           : " static __shared__ __device__ ");
            write_text(writer, local->outer, (struct span){ rest.first, left_out });
            rest.first = syntax_opens_attribute(source, left_out + 1)
                    ? syntax_next(source, left_out + 1)
                    : left_out + 1;
        }
    }
    writer->is_raw = false;
}

// A device function has one variable however often it is called, but one for each instance.
static void write_shared_probe(struct writer *writer, const struct local *local)
{
    FILE *output = writer->output;
    const struct token *name = &writer->source->tokens[local->variable.name];
    const bool is_dynamic = span_search(writer->source, local->variable.specifiers, " extern ");
    fputs(is_dynamic ? " typedef" : " struct __cuemu_holder {", output);
    write_shared_declaration(writer, local, is_dynamic);
    if (is_dynamic) {
        fprintf(output, "; return ::cuemu::split::dynamic_shared<%.*s>();", name->length,
                name->text);
        return;
    }
    fprintf(output,
            "; }; return ::cuemu::split::%s<decltype(__cuemu_holder::%.*s), __cuemu_owner, %d",
            local->frame->caller ? "shared" : "own_shared", name->length, name->text,
            local->variable.name);
    for (const struct local *it = local; it; it = it->outer) {
        if (it->kind == LOCAL_TEMPLATE_TYPE || it->kind == LOCAL_TEMPLATE_VALUE)
            fprintf(output, ", __cuemu_tag_%d", it->number);
    }
    fprintf(output, ">(alignof(__cuemu_holder), \"%.*s\");", name->length, name->text);
}

static void write_returned(struct writer *writer, const char *before, const struct local *scope,
                           struct span text, const char *after)
{
    fputs(before, writer->output);
    write_text(writer, scope, text);
    fputs(after, writer->output);
}

static void write_probe(struct writer *writer, const struct local *local)
{
    FILE *output = writer->output;
    const struct variable *it = &local->variable;
    const struct token *name = &writer->source->tokens[it->name];
    const bool is_declared = local->kind == LOCAL_SHARED || local->kind == LOCAL_VARIABLE
            || local->kind == LOCAL_PARAMETER;
    const struct local *scope = is_declared ? local->outer : local->value_scope;
    const struct span declaration = { it->specifiers.first,
                                      local->kind == LOCAL_PARAMETER ? it->declarator.end
                                                                     : it->initialiser.end };
    fprintf(output, " auto __cuemu_probe_%d = [&] {", local->number);
    const int braces = write_bindings(writer, scope, is_declared ? declaration : local->value);
    if (local->kind == LOCAL_SHARED) {
        write_shared_probe(writer, local);
    } else if (local->kind == LOCAL_VARIABLE) {
        write_declaration(writer, local);
        fprintf(output, " return ::cuemu::split::type<decltype(%.*s), __alignof__(%.*s)>();",
                name->length, name->text, name->length, name->text);
    } else if (local->kind == LOCAL_PARAMETER) {
        write_returned(writer, " return typename ::cuemu::split::parameter_of<void(", scope,
                       declaration, ")>::tag();");
    } else if (local->kind == LOCAL_RESULT) {
        writer->is_raw = true; // an edit may hold a lambda
        fprintf(output, " return ::cuemu::split::%s", local->is_volatile_read ? "decayed" : "type");
        write_returned(writer, "<decltype(", scope, local->value, ")>();");
        writer->is_raw = false;
    } else if (local->kind == LOCAL_TEMPLATE_VALUE) {
        write_returned(
                writer, " constexpr auto __cuemu_value =", scope, local->value,
                "; return ::std::integral_constant<decltype(__cuemu_value), __cuemu_value>();");
    } else if (local->deduction) {
        fprintf(output, " return ::cuemu::split::%s", local->deduction);
        write_returned(writer, "(", scope, local->value, ");");
    } else {
        write_returned(writer, " return ::cuemu::split::type<", scope, local->value, ">();");
    }
    write_braces(writer, braces + 1);
    fprintf(output, "; typedef decltype(__cuemu_probe_%d()) __cuemu_tag_%d;", local->number,
            local->number);
}

void write_storage(struct writer *writer, const struct local *local)
{
    FILE *output = writer->output;
    const struct token *name = &writer->source->tokens[local->variable.name];
    const int number = local->number;
    const char *store = local->is_uniform ? "one" : "each";
    switch (local->kind) {
    case LOCAL_ARGUMENT:
        fprintf(output,
                " ::cuemu::split::argument<decltype(%.*s)> __cuemu_%d(__cuemu_arguments[%d]);",
                name->length, name->text, number, local->position);
        break;
    case LOCAL_CHANGED_ARGUMENT:
        fprintf(output, " ::cuemu::split::%s<::cuemu::split::type<decltype(%.*s)>> __cuemu_%d;",
                store, name->length, name->text, number);
        break;
    case LOCAL_SHARED:
        write_probe(writer, local);
        fprintf(output, " auto *const __cuemu_%d = __cuemu_probe_%d();", number, number);
        break;
    case LOCAL_TEMPLATE_TYPE:
    case LOCAL_TEMPLATE_VALUE:
        write_probe(writer, local);
        break;
    case LOCAL_VARIABLE:
    case LOCAL_PARAMETER:
    case LOCAL_RESULT:
        write_probe(writer, local);
        fprintf(output, " ::cuemu::split::%s<__cuemu_tag_%d> __cuemu_%d;", store, number, number);
        break;
    default:
        break;
    }
}
