@echo off
rem Usage: prepare-tool TOOL COMPILER [MAKEFILE MANIFEST]
rem
rem Builds cuda-tool, unless it is there, runs, and finds its sources unchanged. With a Makefile, the
rem tool then checks what is stale.
setlocal
set "sources=%~dp0..\..\..\..\src\tool"
if not exist %1 goto build
%1 --prepare %1.sources "%sources%" %3 %4 2>nul
if %errorlevel%==0 exit /b 0

:build
set "work=%CD%\%1.part"
if exist "%work%" rmdir /s /q "%work%"
mkdir "%work%"
if exist %1.sources del %1.sources
rem Two files include all the others. The names of windows.h reach only one of them.
pushd "%sources%"
for %%f in (*.c) do call :include %%f
for /d %%d in (*) do call :folder %%d
popd
%2 -nologo -std:c11 -w -I"%sources%" -Fe%1.part\tool.exe -Fo%1.part\ %1.part\tool.c %1.part\system.c >%1.part\log 2>&1
if not %errorlevel%==0 goto failed
move /y %1.part\tool.exe %1 >nul
rmdir /s /q "%work%"
%1 --prepare %1.sources "%sources%" %3 %4
exit /b %errorlevel%

:failed
type %1.part\log
rmdir /s /q "%work%"
exit /b 1

:folder
if %1==emulate exit /b
for %%f in (%1\*.c) do call :include %%f
exit /b

:include
set name=%1
if "%name:~-8%"=="-posix.c" exit /b
set unit=tool
for %%s in (os process jobserver) do if %1==%%s-windows.c set unit=system
>>"%work%\%unit%.c" echo #include "%name:\=/%"
exit /b
