@echo off
rem Usage: scripts\migrate PRO > moved.patch
rem
rem Prints a patch that moves a project from a pasted nvcc recipe to qmake-cuda, and changes no file.
rem Run it in a Visual Studio command prompt, and apply the patch in the .pro's folder with
rem "git apply moved.patch". What it leaves for you to do goes to the standard error.
setlocal
if "%~1"=="" goto usage
if not "%~2"=="" goto usage
for %%i in (cl.exe) do if "%%~$PATH:i"=="" goto no_compiler

set "root=%~dp0.."
set "scratch=%TEMP%\qmake-cuda-migrate-%RANDOM%-%RANDOM%"
mkdir "%scratch%"
if errorlevel 1 exit /b 1
set status=1

set sources=
pushd "%root%\src"
for %%i in (migrate\*.c tool\base\*.c tool\os-windows.c) do call :add_source "%root%\src\%%i"
popd

rem cl writes its objects to the current folder.
pushd "%scratch%"
cl -nologo -w -I"%root%\src\tool" -Femigrate.exe %sources% >build.log 2>&1
set built=%errorlevel%
popd
if not %built%==0 goto not_built

set "nvcc=nvcc.exe"
if exist "%CUDA_PATH%\bin\nvcc.exe" set "nvcc=%CUDA_PATH%\bin\nvcc.exe"
if defined CUDACXX set "nvcc=%CUDACXX%"
"%nvcc%" --list-gpu-code >"%scratch%\architectures" 2>nul
"%scratch%\migrate.exe" "%root%" "%scratch%\architectures" "%~1"
set status=%errorlevel%
goto finish

:not_built
type "%scratch%\build.log" >&2
echo migrate: error: it could not be built; cl's messages are above. >&2

:finish
rmdir /s /q "%scratch%"
exit /b %status%

:add_source
set sources=%sources% %1
exit /b 0

:no_compiler
echo migrate: error: there is no cl.exe on PATH. Use an x64 Native Tools Command Prompt of Visual Studio. >&2
exit /b 1

:usage
echo Usage: scripts\migrate PRO ^> moved.patch >&2
exit /b 2
