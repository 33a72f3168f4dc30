/* The wrapper's commands. Each takes the arguments after its name, and returns the exit status. */
#ifndef COMMANDS_H
#define COMMANDS_H

/* compile [--launcher PROGRAM] NVCC SOURCE OUTPUT CL-FLAG... -- NVCC-FLAG... */
int compile_command(char **arguments);
/* link [--nvvm DLL] NVCC PROJECT OUTPUT LINKER-WORD... -- NVCC-FLAG... OBJECT... */
int link_command(char **arguments);
/* install|uninstall DESTINATION BINARY FOLDER... */
int install_command(char **arguments);
int uninstall_command(char **arguments);
/* clangd TEMPLATE FILE FLAG... */
int clangd_command(char **arguments);

#endif
