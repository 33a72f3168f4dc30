// Turns the description of a routine into its entry points. A description is a macro that lists the
// parameters, as KIND(_, name, details...). It is expanded with one _ to declare them, with another
// to pass them on, and with a third to add them to the call.

#ifndef CUEMU_CUBLAS_DESCRIBE_H
#define CUEMU_CUBLAS_DESCRIBE_H

#include "call.h"
#include "support.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define AS_OPTION(_, name)  _(AN_OPTION, name)
#define AS_SIZE(_, name)    _(A_SIZE, name)
#define AS_POINTER(_, name) _(A_POINTER, name)
#define AS_OPERAND(_, name) _(A_POINTER, name) _(A_SIZE, name##_step)
#define AS_STRIDE(_, name)  _(A_STRIDE, name##_stride)

// KIND, the parameters that it stands for, and the statement that adds it.
#define OPTION(_, name, letters)  _(AS_OPTION, name, add_option(call, &call->name, name, letters))
#define SIZE(_, name)             _(AS_SIZE, name, add_size(call, &call->name, name))
#define COUNT(_, name)            _(AS_SIZE, name, add_count(call, &call->name, name))
#define BATCH(_)                  _(AS_SIZE, batch, add_batch(call, batch))
#define SCALAR(_, name, size)     _(AS_POINTER, name, add_scalar(call, &call->name, name, size))
#define VARIABLE(_, name, size)   _(AS_POINTER, name, add_variable(call, &call->name, name, size))
#define RESULT(_, kind)           _(AS_POINTER, result, add_result(call, kind, result))
#define INTEGERS(_, name)         _(AS_POINTER, name, call->name = name)
#define STRIDE(_, name)           _(AS_STRIDE, name, call->name.stride = name##_stride)
#define PACKED(_, name, access) \
    _(AS_POINTER, name, add_operand(call, &call->name, name, access, n * (n + 1) / 2, 1))
#define OPERAND(_, name, access, rows, columns, step_is_legal) \
    _(AS_OPERAND, name, add_operand(call, &call->name, name, access, rows, columns); \
                        add_step(call, &call->name, name##_step, step_is_legal))
#define MATRIX(_, name, access, rows, columns) \
    OPERAND(_, name, access, rows, columns, name##_step >= MAX(1, rows))
#define VECTOR(_, name, access, count)     OPERAND(_, name, access, 1, count, name##_step != 0)
#define ANY_VECTOR(_, name, access, count) OPERAND(_, name, access, 1, count, true)
// A statement among the parameters.
#define ALSO(_, statement) _(AS_NOTHING, , statement)
#define AS_NOTHING(_, name)

#define AN_OPTION(size)  int
#define A_SIZE(size)    size
#define A_STRIDE(size)  long long
#define A_POINTER(size) void *

#define DECLARE_NARROW(type, name) , type(int) name
#define DECLARE_WIDE(type, name)   , type(int64_t) name
#define PASS(type, name)           , name

#define NARROW_PARAMETERS(as, name, ...) as(DECLARE_NARROW, name)
#define WIDE_PARAMETERS(as, name, ...)   as(DECLARE_WIDE, name)
#define ARGUMENTS(as, name, ...)         as(PASS, name)
#define STATEMENTS(as, name, ...)        __VA_ARGS__;

// What all types and widths of a routine share. The complaint is its name in cuBLAS's message.
#define ROUTINE(name, DESCRIPTION, runner, complaint) \
    static status_code name##_call(struct cublasContext *handle, const struct type *type, \
                            fortran_routine *routine, bool is_wide DESCRIPTION(WIDE_PARAMETERS)) \
    { \
        struct call *call = &(struct call){ .type = type, .routine = routine, .run = runner, \
                                            .is_wide = is_wide, .handle = handle, .batch = 1 }; \
        REQUIRE(handle, NO_HANDLE); \
        DESCRIPTION(STATEMENTS) \
        return submit(call, complaint); \
    }

// cublasENTRY and cublasENTRY_64, in the type of that letter: on OpenBLAS's routine, or on none.
#define ENTRY(name, DESCRIPTION, letter, entry, routine) \
    extern fortran_routine routine##_; \
    ENTRY_ON(name, DESCRIPTION, letter, entry, routine##_)
#define OWN_ENTRY(name, DESCRIPTION, letter, entry) ENTRY_ON(name, DESCRIPTION, letter, entry, NULL)
#define ENTRY_ON(name, DESCRIPTION, letter, entry, routine) \
    status_code cublas##entry(struct cublasContext *handle DESCRIPTION(NARROW_PARAMETERS)) \
    { \
        return name##_call(handle, &cuemu_blas_##letter, routine, false DESCRIPTION(ARGUMENTS)); \
    } \
    status_code cublas##entry##_64(struct cublasContext *handle DESCRIPTION(WIDE_PARAMETERS)) \
    { \
        return name##_call(handle, &cuemu_blas_##letter, routine, true DESCRIPTION(ARGUMENTS)); \
    }

#define IN_REAL(name, DESCRIPTION, entry, routine) \
    ENTRY(name, DESCRIPTION, S, S##entry, s##routine) ENTRY(name, DESCRIPTION, D, D##entry, d##routine)
#define IN_COMPLEX(name, DESCRIPTION, entry, routine) \
    ENTRY(name, DESCRIPTION, C, C##entry, c##routine) ENTRY(name, DESCRIPTION, Z, Z##entry, z##routine)
#define IN_ALL(name, DESCRIPTION, entry, routine) \
    IN_REAL(name, DESCRIPTION, entry, routine) IN_COMPLEX(name, DESCRIPTION, entry, routine)

// A routine that BLAS has as it is. TYPES is IN_REAL, IN_COMPLEX or IN_ALL.
#define BLAS(name, TYPES, DESCRIPTION, complaint) \
    ROUTINE(name, DESCRIPTION, run_as_it_is, complaint) TYPES(name, DESCRIPTION, name##_v2, name)
// One that has another name, or needs a runner of its own around OpenBLAS's routine.
#define EXTENSION(entry, TYPES, DESCRIPTION, complaint, runner, routine) \
    ROUTINE(entry, DESCRIPTION, runner, complaint) TYPES(entry, DESCRIPTION, entry, routine)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif
