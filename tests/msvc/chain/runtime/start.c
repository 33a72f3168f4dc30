/*
 * Stands in for the static part of Microsoft's C runtime: start-up, and the few functions that
 * compiled code expects. The rest is Wine's ucrtbase.dll.
 */
#define _ACRTIMP /* atexit() is defined here. */
#include <corecrt_startup.h>
#include <stdarg.h>
#include <stdlib.h>

typedef void (*function)(void);

#pragma section(".CRT$XCA", read)
#pragma section(".CRT$XCZ", read)
__declspec(allocate(".CRT$XCA")) static const function first_constructor[1] = { 0 };
__declspec(allocate(".CRT$XCZ")) static const function last_constructor[1] = { 0 };

/* A library has no main(). */
#pragma comment(linker, "/alternatename:main=abort")
int main(int argc, char **argv);
void _initterm(const function *first, const function *last);

void mainCRTStartup(void)
{
    _configure_narrow_argv(_crt_argv_unexpanded_arguments);
    _initterm(first_constructor, last_constructor);
    exit(main(__argc, __argv));
}

int _DllMainCRTStartup(void *library, unsigned reason)
{
    enum { ATTACH = 1 };
    if (library && reason == ATTACH)
        _initterm(first_constructor, last_constructor);
    return 1;
}

int atexit(function at_exit)
{
    return _crt_atexit(at_exit);
}

void *__acrt_iob_func(unsigned stream);
int __stdio_common_vfprintf(unsigned long long, void *, const char *, void *, va_list);

/* An object may bring its own. */
#pragma comment(linker, "/alternatename:fprintf=own_fprintf /alternatename:printf=own_printf")

int own_fprintf(void *file, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    return __stdio_common_vfprintf(0, file, format, NULL, values);
}

int own_printf(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    return __stdio_common_vfprintf(0, __acrt_iob_func(1), format, NULL, values);
}

/* Thread-local storage: the loader finds it by the name _tls_used. */
#pragma section(".tls", read, write)
#pragma section(".tls$ZZZ", read, write)
__declspec(allocate(".tls")) char _tls_start;
__declspec(allocate(".tls$ZZZ")) char _tls_end;
unsigned _tls_index;
const void *const _tls_used[5] = { &_tls_start, &_tls_end, &_tls_index };

/* Guards of local statics, for one thread. */
__declspec(thread) int _Init_thread_epoch = -2;

void _Init_thread_header(int *guard)
{
    if (*guard == 0)
        *guard = -1;
}

void _Init_thread_footer(int *guard)
{
    *guard = -2;
}

/* The CUDA runtime imports this, which Wine lacks, but needs it only with a driver. */
void *__imp_CreateFileMappingNumaA;

int _fltused;
unsigned long long __security_cookie;
void __security_check_cookie(void) { }
#pragma comment(linker, "/alternatename:__GSHandlerCheck=abort")
#pragma comment(linker, "/alternatename:__report_rangecheckfailure=abort")
#pragma comment(linker, "/alternatename:_Init_thread_abort=abort")

/* C++: operator new, operator delete, and type_info's table. */
#pragma comment(linker, "/alternatename:??2@YAPEAX_K@Z=malloc")
#pragma comment(linker, "/alternatename:??_U@YAPEAX_K@Z=malloc")
#pragma comment(linker, "/alternatename:??3@YAXPEAX@Z=free")
#pragma comment(linker, "/alternatename:??_V@YAXPEAX@Z=free")
#pragma comment(linker, "/alternatename:??3@YAXPEAX_K@Z=free")
#pragma comment(linker, "/alternatename:??_7type_info@@6B@=abort")
#pragma comment(linker, "/include:malloc /include:free /include:abort")

#pragma comment(lib, "ucrtbase")
#pragma comment(lib, "kernel32")
#pragma comment(lib, "ntdll")
