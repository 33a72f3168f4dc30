@echo off
rem Usage: scripts\setup-qtcreator [--uninstall]
rem
rem Sets up Qt Creator on Windows for CUDA, for this user: wizards, file types, the code model and
rem an output parser.
rem Other settings are kept. --uninstall takes it all out again.
cscript //nologo "%~dp0lib\setup-qtcreator.js" "%APPDATA%\QtProject\qtcreator" "%LOCALAPPDATA%\clangd" %*
exit /b %errorlevel%
