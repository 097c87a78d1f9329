@echo off
rem Double-click this on Windows. The first time, it sets the scorer up.
chcp 65001 >nul
pushd "%~dp0"
if not exist tools\start.py goto zipped

set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%recent%" >nul 2>nul
if %errorlevel%==0 goto run
set "python=python"
%python% -c "%recent%" >nul 2>nul
if %errorlevel%==0 goto run
echo The scorer needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and open this file again.
echo Нужен Python 3.11 или новее. Установите его с https://www.python.org/downloads/ и откройте этот файл ещё раз.
goto failed

:zipped
echo Extract the whole ZIP first, and open this file in the extracted folder.
echo Сначала распакуйте весь архив, а потом откройте этот файл в распакованной папке.
goto failed

:run
%python% -m tools.start %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
