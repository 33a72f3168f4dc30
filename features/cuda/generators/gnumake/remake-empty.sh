#!/bin/sh
# Before a link, makes again each object that a killed compiler left empty, and so newer than its source.
#
#   remake-empty.sh MAKE MAKEFILE OBJECT...
set -eu

make=$1
makefile=$2
shift 2

for object; do
    [ -s "$object" ] || [ ! -e "$object" ] || { rm -- "$object" && "$make" -f "$makefile" "$object"; }
done
