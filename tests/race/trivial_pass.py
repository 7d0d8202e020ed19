#!/usr/bin/env python3
"""Prints the milliseconds that one trivial full-screen pass takes at 1280x720: the unit of the photo effects' budget.

It calls EGL itself, so that the yardstick shares no code with what it measures.
"""

import ctypes
import statistics
import sys
import time
from ctypes import byref, c_char_p, c_int, c_uint, c_void_p
from typing import Any

SIZE: tuple[int, int] = (1280, 720)
PASSES, FRAMES = 10, 30

EGL_PLATFORM_SURFACELESS_MESA, EGL_OPENGL_API = 0x31DD, 0x30A2
EGL_MAJOR_VERSION, EGL_MINOR_VERSION, EGL_NONE = 0x3098, 0x30FB, 0x3038
FRAMEBUFFER, RENDERBUFFER, RGBA8, COLOR_ATTACHMENT0, TRIANGLES = 0x8D40, 0x8D41, 0x8058, 0x8CE0, 4
VERTEX_SHADER, FRAGMENT_SHADER = 0x8B31, 0x8B30

SHADERS: dict[int, bytes] = {
    VERTEX_SHADER: b"""#version 330 core
        out vec2 uv;
        void main() {
            uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
            gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
        }""",
    FRAGMENT_SHADER: b"""#version 330 core
        in vec2 uv;
        out vec4 color;
        void main() { color = vec4(uv, 0, 1); }""",
}

egl: ctypes.CDLL = ctypes.CDLL("libEGL.so.1")
egl.eglGetProcAddress.restype = egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c_void_p


def gl(name: str, *arguments: Any) -> int:
    return ctypes.CFUNCTYPE(c_uint)(egl.eglGetProcAddress(f"gl{name}".encode()))(*arguments)


def new(kind: str) -> c_uint:
    name: c_uint = c_uint()
    gl(f"Gen{kind}", 1, byref(name))
    return name


def prepare() -> None:
    display: c_void_p = c_void_p(egl.eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, None, None))
    egl.eglInitialize(display, None, None)
    egl.eglBindAPI(EGL_OPENGL_API)
    version: ctypes.Array[c_int] = (c_int * 5)(EGL_MAJOR_VERSION, 3, EGL_MINOR_VERSION, 3, EGL_NONE)
    context: c_void_p = c_void_p(egl.eglCreateContext(display, None, None, version))
    if not context or not egl.eglMakeCurrent(display, None, None, context):
        sys.exit("no OpenGL 3.3 context through Mesa's EGL")
    color: c_uint = new("Renderbuffers")
    gl("BindRenderbuffer", RENDERBUFFER, color)
    gl("RenderbufferStorage", RENDERBUFFER, RGBA8, *SIZE)
    gl("BindFramebuffer", FRAMEBUFFER, new("Framebuffers"))
    gl("FramebufferRenderbuffer", FRAMEBUFFER, COLOR_ATTACHMENT0, RENDERBUFFER, color)
    gl("Viewport", 0, 0, *SIZE)
    gl("BindVertexArray", new("VertexArrays"))
    program: int = gl("CreateProgram")
    for kind, source in SHADERS.items():
        shader: int = gl("CreateShader", kind)
        gl("ShaderSource", shader, 1, byref(c_char_p(source)), None)
        gl("CompileShader", shader)
        gl("AttachShader", program, shader)
    gl("LinkProgram", program)
    gl("UseProgram", program)


def pass_ms() -> float:
    start: float = time.perf_counter()
    for _ in range(PASSES):
        gl("DrawArrays", TRIANGLES, 0, 3)
        # Otherwise the driver may drop a pass that the next one covers.
        gl("Finish")
    return 1000 * (time.perf_counter() - start) / PASSES


if __name__ == "__main__":
    prepare()
    milliseconds: float = statistics.median(pass_ms() for _ in range(FRAMES))
    if error := gl("GetError"):
        sys.exit(f"OpenGL error {error:#x}")
    print(milliseconds)
