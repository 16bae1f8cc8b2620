#!/usr/bin/env python3
"""Writes inputs.json, and each probe's expected pixels as Mesa's llvmpipe draws them.

Needs Mesa's EGL (Debian: libegl-mesa0, libgl1-mesa-dri). Run it in this directory.
"""
import ctypes as c
import glob
import json
import os

SIDE, CLEAR, TOLERANCE = 8, -7777, 0.002
D1, D2, D3, CUBE, RECT, ARRAY1, ARRAY2, CUBES = 0xDE0, 0xDE1, 0x806F, 0x8513, 0x84F5, 0x8C18, 0x8C1A, 0x9009

# name: target, size of level 0, levels, filter, mip filter, wrap
TEXTURES = {
    "line": (D1, (8, 1, 1), 4, "linear", "nearest", "repeat"),
    "lines": (ARRAY1, (4, 1, 3), 1, "linear", "none", "clamp"),
    "smooth2D": (D2, (8, 4, 1), 4, "linear", "linear", "repeat"),
    "stepped": (D2, (8, 8, 1), 4, "linear", "nearest", "mirror"),
    "bordered": (D2, (3, 5, 1), 1, "linear", "none", "border"),
    "rect": (RECT, (5, 3, 1), 1, "linear", "none", "clamp"),
    "layers": (ARRAY2, (4, 4, 3), 3, "linear", "nearest", "clamp"),
    "volume": (D3, (4, 2, 4), 3, "linear", "nearest", "repeat"),
    "cube": (CUBE, (4, 4, 6), 3, "linear", "nearest", "clamp"),
    "cubes": (CUBES, (2, 2, 12), 2, "linear", "nearest", "clamp"),
    "integers": (D2, (4, 4, 1), 2, "nearest", "nearest", "repeat"),
    "shadow": (D2, (4, 4, 1), 3, "linear", "nearest", "clamp"),
    "shadowLayers": (ARRAY2, (2, 2, 2), 1, "linear", "none", "clamp"),
    "shadowCube": (CUBE, (2, 2, 6), 1, "linear", "none", "clamp"),
}
BORDER = [0.25, 0.5, 0.75, 1]


def describe(seed, name):
    target, (width, height, depth), count, filter, mip, wrap = TEXTURES[name]
    levels = []
    for level in range(count):
        numbers = [(k * k * 7 + k * 13 + seed * 11 + level * 29) % 61 for k in range(4 * width * height * depth)]
        rgba = [n - 20 if name == "integers" else n / 64 for n in numbers]
        levels.append({"width": width, "height": height, "depth": depth, "rgba": rgba})
        width, height, depth = max(width // 2, 1), max(height // 2, 1), max(depth // 2, 1) if target == D3 else depth
    return {"filter": filter, "mipFilter": mip, "wrap": wrap, "border": BORDER, "levels": levels}


os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
egl = c.CDLL("libEGL.so.1")
egl.eglGetProcAddress.restype = egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c.c_void_p


def gl(name, *args, returns=c.c_uint):
    return c.CFUNCTYPE(returns)(egl.eglGetProcAddress(b"gl" + name.encode()))(*args)


def array(kind, values):
    return (kind * len(values))(*values)


def make(plural, bind, *target):
    name = c.c_uint()
    gl("Gen" + plural, 1, c.byref(name))
    gl(bind, *target, name)
    return name


def upload(name, texture):
    target = TEXTURES[name][0]
    make("Textures", "BindTexture", target)
    for level, image in enumerate(texture["levels"]):
        width, height, depth, values = image.values()
        internal, layout, kind, word = 0x8814, 0x1908, 0x1406, c.c_float
        if name == "integers":
            internal, layout, kind, word = 0x8D82, 0x8D99, 0x1404, c.c_int
        elif name.startswith("shadow"):
            internal, layout, values = 0x8CAC, 0x1902, values[::4]
            gl("TexParameteri", target, 0x884C, 0x884E)
        sides = {D1: [width], ARRAY1: [width, depth], D2: [width, height], RECT: [width, height], CUBE: [width, height]}.get(target, [width, height, depth])
        faces = range(0x8515, 0x851B) if target == CUBE else [target]
        for n, face in enumerate(faces):
            gl(f"TexImage{len(sides)}D", face, level, internal, *sides, 0, layout, kind, array(word, values[n * len(values) // len(faces):]))
    linear = int(texture["filter"] == "linear")
    gl("TexParameteri", target, 0x2800, 0x2600 + linear)
    gl("TexParameteri", target, 0x2801, {"none": 0x2600, "nearest": 0x2700, "linear": 0x2702}[texture["mipFilter"]] + linear)
    gl("TexParameteri", target, 0x813D, len(texture["levels"]) - 1)
    gl("TexParameterfv", target, 0x1004, array(c.c_float, BORDER))
    for axis in (0x2802, 0x2803, 0x8072):
        gl("TexParameteri", target, axis, {"clamp": 0x812F, "repeat": 0x2901, "mirror": 0x8370, "border": 0x812D}[texture["wrap"]])


def draw(probe):
    program = gl("CreateProgram")
    vertex = probe + ".vert" if os.path.exists(probe + ".vert") else "default.vert"
    for stage, path in ((0x8B31, vertex), (0x8B30, probe + ".frag")):
        shader = gl("CreateShader", stage)
        with open(path, "rb") as file:
            gl("ShaderSource", shader, 1, c.byref(c.c_char_p(file.read())), None)
        gl("CompileShader", shader)
        gl("AttachShader", program, shader)
    gl("LinkProgram", program)
    gl("UseProgram", program)
    for unit, name in enumerate(TEXTURES):
        gl("Uniform1i", gl("GetUniformLocation", program, name.encode(), returns=c.c_int), unit)
    gl("ClearBufferfv", 0x1800, 0, array(c.c_float, [CLEAR] * 4))
    gl("DrawArrays", 5, 0, 4)
    pixels = array(c.c_float, [0] * (4 * SIDE * SIDE))
    gl("ReadPixels", 0, 0, SIDE, SIDE, 0x1908, 0x1406, pixels)
    assert gl("GetError") == 0, probe
    return [[float(f"{x:.7g}") for x in pixels[k:k + 4]] for k in range(0, len(pixels), 4)]


def write(path, head, key, brackets, lines):
    with open(path, "w") as file:
        file.write(f'{json.dumps(head)[:-1]}, "{key}": {brackets[0]}\n  ' + ",\n  ".join(lines) + f"\n{brackets[1]}}}\n")


display = c.c_void_p(egl.eglGetPlatformDisplay(0x31DD, None, None))
assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(0x30A2)
context = c.c_void_p(egl.eglCreateContext(display, None, None, array(c.c_int, [0x3098, 3, 0x30FB, 3, 0x3038])))
assert egl.eglMakeCurrent(display, None, None, context)
gl("Enable", 0x884F)  # seamless cube maps
gl("Viewport", 0, 0, SIDE, SIDE)
make("Framebuffers", "BindFramebuffer", 0x8D40)
gl("FramebufferRenderbuffer", 0x8D40, 0x8CE0, 0x8D41, make("Renderbuffers", "BindRenderbuffer", 0x8D41))
gl("RenderbufferStorage", 0x8D41, 0x8814, SIDE, SIDE)
make("VertexArrays", "BindVertexArray")
make("Buffers", "BindBuffer", 0x8892)
gl("BufferData", 0x8892, c.c_size_t(32), array(c.c_float, [-1, -1, 1, -1, -1, 1, 1, 1]), 0x88E4)
gl("VertexAttribPointer", 0, 2, 0x1406, 0, 0, None)
gl("EnableVertexAttribArray", 0)

textures = {name: describe(seed, name) for seed, name in enumerate(TEXTURES)}
for unit, (name, texture) in enumerate(textures.items()):
    gl("ActiveTexture", 0x84C0 + unit)
    upload(name, texture)
window = {"width": SIDE, "height": SIDE}
write("inputs.json", window | {"colorFormat": "rgba32f", "clear": [CLEAR] * 4}, "textures", "{}",
      [f'"{name}": {json.dumps(texture)}' for name, texture in textures.items()])
origin = {key: gl("GetString", code, returns=c.c_char_p).decode() for key, code in (("renderer", 0x1F01), ("version", 0x1F02))}
for path in sorted(glob.glob("*.frag")):
    write(path[:-5] + ".expected.json", origin | {"tolerance": TOLERANCE} | window, "pixels", "[]", map(json.dumps, draw(path[:-5])))
