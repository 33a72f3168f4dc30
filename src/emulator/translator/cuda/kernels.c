// The body of a kernel moves into a local class, and the function itself launches it:
//
//   template<class T> void scale(T *data) {
//       struct __cuemu_entry { ...the signature, address and name of scale<T>... };
//       struct __cuemu_kernel : __cuemu_entry {
//           static void __cuemu_run(T *data) { scale(data); }
//           static void scale(T *data) { ...the body... }
//       };
//       ::cuemu::launcher_of<__cuemu_kernel>{ ... }(data);
//   }
//
// The body is thus a real function with the kernel's name and parameters, as a debugger wants it.
// The host pass gets an empty class. The class's mangled name, which holds the kernel's, is what
// the joiner pairs the two passes by.

#include "rewrite.h"

#include "edit.h"
#include "syntax.h"

// Only the body has lines, so that a breakpoint stops nowhere else.
#define HIDDEN UNCOUNTED "__attribute__((nodebug)) "
#define GENERATED HIDDEN "static "

struct kernel
{
    struct source *source;
    int first;
    struct span template_parameters;
    struct span name; // with its qualifiers, and the arguments of a specialisation
    int identifier;
    struct span parameters;
    struct span bounds;
    struct span body;
};

static struct span inside(const struct source *source, int opener)
{
    return (struct span){ opener + 1, syntax_next(source, opener) - 1 };
}

static bool read_head(struct kernel *kernel, struct span head)
{
    const struct source *source = kernel->source;
    for (int i = head.first; i < head.end; i = syntax_next(source, i)) {
        if (token_is(source, i, "template") && token_is(source, i + 1, "<")) {
            if (!source->tokens[i + 1].partner)
                return false;
            kernel->template_parameters = inside(source, i + 1);
        } else if (token_is(source, i, "__launch_bounds__")) {
            kernel->bounds = inside(source, i + 1);
        } else if (token_is(source, i, "(") && !syntax_opens_attribute(source, i)
                   && !kernel->name.end) {
            kernel->identifier =
                    token_is(source, i - 1, ">") ? source->tokens[i - 1].partner - 1 : i - 1;
            kernel->name = (struct span){ kernel->identifier, i };
            kernel->parameters = inside(source, i);
        }
    }
    if (kernel->identifier < head.first || !token_is_word(source, kernel->identifier))
        return false;
    while (kernel->name.first - 2 > head.first && token_is(source, kernel->name.first - 1, "::"))
        kernel->name.first -= 2;
    if (kernel->parameters.end == kernel->parameters.first + 1
        && token_is(source, kernel->parameters.first, "void"))
        kernel->parameters.end = kernel->parameters.first;
    return true;
}

static struct declarator template_parameter(const struct source *source, struct span item)
{
    if (token_is(source, item.first, "template"))
        item.first = syntax_next(source, item.first + 1);
    const bool is_type = token_in(source, item.first, " class typename ")
            && !token_in(source, item.first + 2, " :: < ")
            && !token_is(source, item.first + 1, "::");
    return syntax_declarator(source, item, is_type);
}

// A parameter that hid the kernel's name would leave no way to take the kernel's address.
static bool needs_new_name(const struct kernel *kernel, struct declarator parameter)
{
    const struct token *tokens = kernel->source->tokens;
    return !parameter.is_named
            || tokens_equal(&tokens[parameter.name], &tokens[kernel->identifier]);
}

// Made-up names count from the head's start, to be the same in every file that has the kernel.
static void give_name(const struct kernel *kernel, struct declarator parameter)
{
    if (needs_new_name(kernel, parameter)) {
        edit_before(kernel->source, parameter.name, " __cuemu_%d ", parameter.name - kernel->first);
        edit_remove(kernel->source,
                    (struct span){ parameter.name, parameter.name + parameter.is_named });
    }
}

static void write_name(const struct kernel *kernel, int at, struct declarator parameter)
{
    if (needs_new_name(kernel, parameter))
        edit_after(kernel->source, at, "__cuemu_%d", parameter.name - kernel->first);
    else
        edit_after(kernel->source, at, "%t", parameter.name);
}

// Arguments after a pack cannot be spelled out, and are deduced.
static void write_template_arguments(const struct kernel *kernel, int at)
{
    struct span list = kernel->template_parameters;
    if (list.first >= list.end)
        return;
    for (const char *separator = "<"; list.first < list.end; separator = ", ") {
        const struct declarator parameter =
                template_parameter(kernel->source, syntax_take_item(kernel->source, &list));
        give_name(kernel, parameter);
        edit_after(kernel->source, at, separator);
        write_name(kernel, at, parameter);
        if (parameter.is_pack) {
            edit_after(kernel->source, at, "...");
            break;
        }
    }
    edit_after(kernel->source, at, ">");
}

enum form { FORM_TYPES, FORM_ARGUMENTS, FORM_FORWARDER, FORM_BODY };

static void write_parameters(const struct kernel *kernel, int at, enum form form)
{
    struct source *source = kernel->source;
    struct span list = kernel->parameters;
    edit_after(source, at, "(");
    for (const char *separator = ""; list.first < list.end; separator = ", ") {
        const struct declarator parameter =
                syntax_declarator(source, syntax_take_item(source, &list), false);
        const char *dots = parameter.is_pack ? "..." : "";
        edit_after(source, at, separator);
        if (form == FORM_TYPES) {
            give_name(kernel, parameter);
            edit_after(source, at, "::cuemu::unqualified<decltype(");
            write_name(kernel, at, parameter);
            edit_after(source, at, ")>%s", dots);
        } else if (form == FORM_ARGUMENTS) {
            write_name(kernel, at, parameter);
            edit_after(source, at, dots);
        } else {
            edit_after(source, at, "::cuemu::parameter<decltype(");
            write_name(kernel, at, parameter);
            edit_after(source, at, ")>%s ", dots);
            if (form == FORM_FORWARDER)
                write_name(kernel, at, parameter);
            else if (parameter.is_named)
                edit_after(source, at, "%t", parameter.name);
        }
    }
    edit_after(source, at, ")");
}

// A body that uses the kernel's name, as a recursive launch does, must not find the member.
static const char *member_suffix(const struct kernel *kernel)
{
    struct source *source = kernel->source;
    bool uses_name = false;
    for (int i = kernel->body.first; i < kernel->body.end; ++i)
        uses_name |= tokens_equal(&source->tokens[i], &source->tokens[kernel->identifier]);
    for (int i = kernel->body.first; uses_name && i < kernel->body.end; ++i) {
        if (token_in(source, i, " __func__ __FUNCTION__ "))
            edit_replace(source, i, "__cuemu_name()");
    }
    return uses_name ? "_" : "";
}

static void write_entry(const struct kernel *kernel)
{
    struct source *source = kernel->source;
    const int open = kernel->body.first;
    edit_after(source, open, " struct __cuemu_entry { typedef void __cuemu_signature");
    write_parameters(kernel, open, FORM_TYPES);
    edit_after(source, open, "; " GENERATED "__cuemu_signature *__cuemu_address() { return &%r",
               kernel->name);
    write_template_arguments(kernel, open);
    edit_after(source, open,
               "; } " GENERATED "constexpr const char *__cuemu_name() { return \"%t\"; }"
               " " GENERATED "constexpr cuemu_site __cuemu_site() { return { __builtin_FILE(), "
               "__builtin_LINE() }; } };",
               kernel->identifier);
}

static void write_line_of(const struct kernel *kernel, int token)
{
    const struct token *tokens = kernel->source->tokens;
    if (tokens[kernel->identifier].line < tokens[kernel->body.first].line)
        edit_after(kernel->source, kernel->body.first, "\n#line %d\n", (int)tokens[token].line);
}

static void wrap_body(const struct kernel *kernel)
{
    struct source *source = kernel->source;
    const int open = kernel->body.first;
    const char *suffix = member_suffix(kernel);
    edit_after(source, open,
               " " GENERATED "constexpr int __cuemu_bound() { return ::cuemu::launch_bound(%r); }"
               " " GENERATED "void __cuemu_run",
               kernel->bounds);
    write_parameters(kernel, open, FORM_FORWARDER);
    edit_after(source, open, " { %t%s", kernel->identifier, suffix);
    write_parameters(kernel, open, FORM_ARGUMENTS);
    edit_after(source, open, "; }");
    // A recent gdb refuses a breakpoint on a kernel's head unless the function begins there.
    write_line_of(kernel, kernel->identifier);
    edit_after(source, open, " static void %t%s", kernel->identifier, suffix);
    write_parameters(kernel, open, FORM_BODY);
    write_line_of(kernel, open);
    edit_after(source, open, " {");
    edit_before(source, kernel->body.end - 1, " ::cuemu::reach_end(); ");
    edit_after(source, kernel->body.end - 1, " };");
}

void rewrite_kernel(struct source *source, const struct declaration *declaration, bool has_body)
{
    struct kernel kernel = { .source = source,
                             .first = declaration->head.first,
                             .body = declaration->body };
    if (!read_head(&kernel, declaration->head)) {
        source_fail(source, declaration->head.first,
                    "cannot read the head of this kernel; put parentheses around any comparison "
                    "in its template parameters");
        return;
    }
    const int close = kernel.body.end - 1;
    edit_before(source, syntax_find(source, declaration->head, " __global__ "), HIDDEN);
    write_entry(&kernel);
    edit_after(source, kernel.body.first, " struct __cuemu_kernel : __cuemu_entry {");
    if (has_body)
        wrap_body(&kernel);
    else
        edit_after(source, close, ";");
    edit_after(
            source, close,
            " ::cuemu::launcher_of<__cuemu_kernel>{ ::cuemu::device_code<__cuemu_kernel>::entry }");
    write_parameters(&kernel, close, FORM_ARGUMENTS);
    edit_after(source, close, "; }");
}
