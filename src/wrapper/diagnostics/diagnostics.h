/* Prints messages in cl's form. Qt Creator's MSVC parser takes an error or a warning only with a
 * code of letters and four digits:
 *
 *   k.cu(3): warning #177-D: text      C:\app\k.cu(3): warning NVCC0000: text [-diag-suppress 177]
 *   ptxas error   : text               C:\app\k.cu(1): error NVCC0000: ptxas: text
 */
#ifndef DIAGNOSTICS_H
#define DIAGNOSTICS_H

/* Prints what this nvcc printed, which may be null. */
void diagnostics_print(const char *printed, const char *nvcc, const char *source);
/* Prints a message of the kit's own. */
void diagnostics_report(const char *file, const char *severity, const char *text);

#endif
