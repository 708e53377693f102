@echo off
rem Starts Windround and opens it in the browser. With arguments, it is the windround command.
rem There are no blocks in brackets here, since a folder's name may hold a bracket.
setlocal DisableDelayedExpansion
if not exist "%~dp0python\python.exe" goto packed

rem Another Python on this computer must not reach into ours.
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
set PYTHONSAFEPATH=1
set PYTHONUTF8=1

if "%~1"=="" goto double_click
"%~dp0python\python.exe" -m windround %*
exit /b %errorlevel%

:double_click
title Windround
echo Starting Windround. The first time, this can take a minute.
"%~dp0python\python.exe" -m windround open
if %errorlevel% equ 0 exit /b 0
rem The window would close before anybody had read what went wrong.
pause
exit /b 1

:packed
echo Windround cannot run inside the zip file. Right-click the zip file, choose "Extract All",
echo and double-click windround in the folder that this makes.
pause
exit /b 1
