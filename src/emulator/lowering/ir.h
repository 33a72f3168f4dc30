// The module that is being lowered, and shorthand for LLVM's C API.

#ifndef CUEMU_LOWERING_IR_H
#define CUEMU_LOWERING_IR_H

#include "containers.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <stdint.h>

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;

extern LLVMContextRef context;
extern LLVMModuleRef module;
extern LLVMBuilderRef builder;
extern LLVMTargetDataRef layout;
extern Type void_type, bool_type, byte_type, int_type, long_type, pointer_type;

// NOLINTBEGIN(bugprone-macro-parentheses): these declare the name that they are given
#define EACH_FUNCTION(it) \
  for (Value it = LLVMGetFirstFunction(module); it; it = LLVMGetNextFunction(it))
#define EACH_BLOCK(it, function) \
  for (Block it = LLVMGetFirstBasicBlock(function); it; it = LLVMGetNextBasicBlock(it))
#define EACH_USE(it, value) \
  for (LLVMUseRef it = LLVMGetFirstUse(value); it; it = LLVMGetNextUse(it))
#define EACH_PHI(it, block)                                           \
  for (Value it = LLVMGetFirstInstruction(block); LLVMIsAPHINode(it); \
       it = LLVMGetNextInstruction(it))
// The body of these two may erase the instruction, and does not see what it inserts next to it.
#define EACH_IN_BLOCK(it, block)                             \
  for (Value it = LLVMGetFirstInstruction(block), it##_next; \
       it && (it##_next = LLVMGetNextInstruction(it), true); it = it##_next)
#define EACH_INSTRUCTION(it, function) \
  EACH_BLOCK (it##_block, function)    \
    EACH_IN_BLOCK (it, it##_block)
// NOLINTEND(bugprone-macro-parentheses)

// An array of values and its length, as two arguments.
#define VALUES(...) (Value[]){ __VA_ARGS__ }, sizeof(Value[]){ __VA_ARGS__ } / sizeof(Value)

void read_module(const char *path);
void write_module(const char *path);
// Takes a pipeline as LLVM's opt does.
void run_passes(const char *pipeline);

const char *name_of(Value value);
bool name_starts(Value value, const char *prefix);
// The opcode of an instruction or a constant expression, or 0.
LLVMOpcode opcode_of(Value value);
Value operand(Value user, int number);
Value function_of(Value instruction);
// The function that a call names. NULL for any other value.
Value callee_of(Value value);
// Whether it is a call of a function whose name begins so.
bool calls(Value value, const char *prefix);
struct list users_of(Value value);
uint64_t size_of(Type type);

// The pointer of a load, a store or an atomic operation, or NULL.
Value address_of(Value instruction);
// The variable, argument or other value that an address is an offset from.
Value base_of(Value address);
// Adds up the constant offsets of a getelementptr. Each other index ORs its stride into strides.
int64_t offset_of(Value element, uint64_t *strides);

bool has_attribute(Value function, const char *name);
// These take a function or a call.
void add_attribute(Value owner, const char *name);
void remove_attribute(Value function, const char *name);

Value int_constant(int64_t number);
Value long_constant(int64_t number);
// Returns the address of a new read-only variable.
Value add_constant(Value contents);

// New instructions go before this one, and get its line.
void build_before(Value instruction);
void build_at_end(Block block);
Value first_after_phis(Block block);
Block new_block(Value function);
Value build_call(Value function, Value *arguments, unsigned count);
// Calls a function of cuemu/lowered.h.
Value call_helper(const char *name, Value *arguments, unsigned count);
// Calls a function of the runtime or the C library, which is declared if need be.
Value call_external(const char *name, Type result, Value *arguments, unsigned count);
// Calls an intrinsic that is overloaded on the type of its first argument.
Value call_intrinsic(const char *name, Value *arguments, unsigned count);
Value build_offset(Value address, Value bytes);
Value join_words(Value low, Value high);
void add_incoming(Value phi, Value value, Block from);
void replace(Value instruction, Value value);
// Moves what comes before the instruction into a new block, which falls through to it.
void split_block_before(Value instruction);

#endif
