// The tool's commands. Each takes the words after its name, and returns the exit status. main.c has
// their usage.
#ifndef TOOL_COMMANDS_H
#define TOOL_COMMANDS_H

#include "base/words.h"

int check_command(Words arguments);
int prepare_command(Words arguments);
int stamp_command(Words arguments);
int host_command(Words arguments);
int nvcc_command(Words arguments);
int clang_command(Words arguments);
int emulate_command(Words arguments);
int live_link_command(Words arguments);
int emulator_command(Words arguments);
int device_link_command(Words arguments);
int before_link_command(Words arguments);
int link_command(Words arguments);
int after_link_command(Words arguments);
int refuse_gpu_code_command(Words arguments);
int driver_stub_command(Words arguments);
int install_command(Words arguments);
int uninstall_command(Words arguments);
int clangd_command(Words arguments);
int rewrite_command(Words arguments);
int stale_command(Words arguments);

// In this case the arguments are only the command of nvcc.
bool is_run_by_ccache(void);
int run_nvcc_for_ccache(Words command);

extern const char *command_usage;
// Removes the first word and returns it. If there is none, fails with the command's usage.
const char *required_word(Words *arguments);
// If the first word is this option, removes it and its value, and returns the value.
const char *optional_value(Words *arguments, const char *option);
bool optional_switch(Words *arguments, const char *option);

#endif
