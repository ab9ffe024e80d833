@echo off
rem Opens the app. Each Python is tried first, as Windows has a "python" that only opens its Store.
setlocal
cd /d "%~dp0"
if not exist run.py (
    echo Unpack the whole ZIP file first, and start the app from the unpacked folder.
    pause
    exit /b 1
)
set "PYTHON="
python -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "PYTHON=python"
py -3 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "PYTHON=py -3"
if not defined PYTHON (
    echo This app needs Python 3.11 or later, which was not found.
    echo Install it from https://www.python.org/downloads/ and start the app again.
    pause
    exit /b 1
)
%PYTHON% run.py %* || pause
