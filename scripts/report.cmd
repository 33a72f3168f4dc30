@echo off
rem Usage: scripts\report [EXAMPLE]...
rem
rem Builds and runs the examples on Windows, by default all, in the folder qmake-cuda-report in TEMP, and
rem prints a short report. Run it in a 64-bit Visual Studio command prompt, with Qt's bin folder on PATH.
setlocal
set "kit=%~dp0.."
set "work=%TEMP%\qmake-cuda-report"
set status=0
rem Git has a find of its own.
set "find=%SystemRoot%\System32\find.exe"

rem Each example's program. A window is built, but not opened.
set "program.devicequery=release\devicequery.exe"
set "program.add=release\add.exe"
set "program.libraries=app\pi.exe"
set "program.driverapi=release\driverapi.exe"
set "program.console=release\QtCuda.exe"
set "program.testing=release\tst_histogram.exe"
set "program.mandelbrot=none"
set "examples=%*"
if "%~1"=="" set "examples=devicequery add libraries driverapi console testing mandelbrot"

call :require cl.exe "Use an x64 Native Tools Command Prompt of Visual Studio."
call :require qmake.exe "Add the bin folder of an MSVC build of Qt to PATH."
if not %status%==0 exit /b 1
rem A copy of qmake-cuda on another drive than Qt needs this.
set "QMAKEFEATURES=%kit%\features"

if exist "%work%" rmdir /s /q "%work%"
mkdir "%work%"
set /p version=<"%kit%\version.txt"
echo qmake-cuda %version%
ver | %find% "Windows"
qmake -v | %find% "Using Qt"
for %%e in (%examples%) do call :example %%e
echo Logs are in %work%
exit /b %status%

:require
if not "%~$PATH:1"=="" exit /b
echo report: %1 is not on PATH. %~2
set status=1
exit /b

:example
call set "program=%%program.%1%%"
if not exist "%kit%\examples\%1\%1.pro" set program=
if "%program%"=="" goto unknown
mkdir "%work%\%1"
cd /d "%work%\%1"

set step=qmake
qmake -r "%kit%\examples\%1\%1.pro" CONFIG+=release >qmake.log 2>&1
if errorlevel 1 goto failed
if not defined described %find% "MESSAGE: CUDA" <qmake.log
if not defined described %find% "QMAKE_MSC_FULL_VER =" <.qmake.stash
set described=true

set step=build
nmake /nologo >build.log 2>&1
if errorlevel 1 goto failed
%find% ": warning" <build.log
if "%program%"=="none" goto built

set step=run
"%program%" >run.log 2>&1
if not %errorlevel%==0 goto failed
echo %1: ran
if "%1"=="devicequery" type run.log
exit /b

:built
echo %1: built
exit /b

:unknown
echo %1: there is no such example
set status=1
exit /b

:failed
echo %1: FAILED at %step%, with status %errorlevel%
if %step%==build (%find% "error" <build.log) else type %step%.log
set status=1
exit /b
