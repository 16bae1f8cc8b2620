#!/bin/sh
# Rebuilds probes.zip: each probe as glslang translates it (plain/), and after
# spirv-opt (optimized/), which brings phis and switches that stand for early returns.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$work/plain/textures" "$work/optimized/textures"
cd "$here/../../../testdata/probes"
for probe in *.vert *.frag *.comp textures/*.vert textures/*.frag; do
	[ "$probe" = textures/rectangle.frag ] && continue # Vulkan has no rectangle textures
	sed 's/^#version 300 es/#version 310 es/; s/^#version [34][03]0$/#version 450/' "$probe" |
		glslangValidator --quiet -V -R --auto-map-bindings --auto-map-locations --stdin -S "${probe##*.}" -o "$work/plain/$probe.spv"
	spirv-opt -O "$work/plain/$probe.spv" -o "$work/optimized/$probe.spv"
done
cd "$work"
python3 -m zipfile -c "$here/probes.zip" plain optimized
