#!/usr/bin/env python3
"""Writes one pyramid in each format. Needs `pip install DracoPy numpy pillow` and `npm install gltfpack`."""

import base64
import io
import json
import struct
import subprocess
from pathlib import Path

import DracoPy
import numpy as np
from PIL import Image

POINTS = [(0, 0, 0), (2, 0, 0), (0, 2, 0), (0, 0, 2)]
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (51, 102, 153)]


def write(name: str, contents: bytes | str) -> None:
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)


def glb(document: dict, data: bytes) -> bytes:
    text = json.dumps(document).encode()
    text, data = text + b" " * (-len(text) % 4), data + b"\0" * (-len(data) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


corners = [[POINTS[index] for index in face] for face in FACES]
loops = ["".join("vertex %e %e %e\n" % point for point in face) for face in corners]
write("text.stl", "solid a\n" + "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops) + "endsolid a\n")
triangles = b"".join(struct.pack("<12fH", 0, 0, 0, *sum(face, ()), 0) for face in corners)
write("binary.stl", struct.pack("<80sI", b"solid, though binary", 4) + triangles)

HEADER = """ply\nformat %s 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z
property uchar red\nproperty uchar green\nproperty uchar blue
element face 4\nproperty list uchar int vertex_indices\nend_header\n"""
rows = [point + color for point, color in zip(POINTS, COLORS)] + [(3, *face) for face in FACES]
write("text.ply", HEADER % "ascii" + "".join(" ".join(map(str, row)) + "\n" for row in rows))
for name, order in [("little", "<"), ("big", ">")]:
    body = b"".join(struct.pack(order + ("3f3B" if len(row) == 6 else "B3i"), *row) for row in rows)
    write(f"{name}.ply", (HEADER % f"binary_{name}_endian").encode() + body)

png = io.BytesIO()
Image.new("RGB", (2, 2), (200, 100, 50)).save(png, "PNG")
data = struct.pack("<12f12H8f", *sum(POINTS, ()), *sum(FACES, ()), 0, 0, 1, 0, 0, 1, 1, 1)
primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": 0}
document = {
    "asset": {"version": "2.0"},
    "scene": 0,
    "scenes": [{"nodes": [0]}],
    "nodes": [{"children": [1], "translation": [1, 0, 0]}, {"mesh": 0, "translation": [-1, 0, 0]}],
    "meshes": [{"primitives": [primitive]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "roughnessFactor": 0.5}}],
    "textures": [{"source": 0}],
    "images": [{"uri": uri("image/png", png.getvalue())}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [2, 2, 2]},
        {"bufferView": 1, "componentType": 5123, "count": 12, "type": "SCALAR"},
        {"bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC2"},
    ],
    "bufferViews": [{"buffer": 0, "byteOffset": at, "byteLength": size} for at, size in [(0, 48), (48, 24), (72, 32)]],
    "buffers": [{"byteLength": len(data)}],
}
write("plain.glb", glb(document, data))
write("embedded.gltf", json.dumps(document | {"buffers": [{"byteLength": len(data), "uri": uri("application/octet-stream", data)}]}))
subprocess.run("gltfpack -cc -i plain.glb -o meshopt.glb".split(), check=True)

data = DracoPy.encode(np.array(POINTS, np.float32), np.array(FACES, np.uint32))
DRACO = "KHR_draco_mesh_compression"
primitive |= {"attributes": {"POSITION": 0}, "extensions": {DRACO: {"bufferView": 0, "attributes": {"POSITION": 0}}}}
for accessor in document["accessors"]:
    del accessor["bufferView"]
document |= {"extensionsUsed": [DRACO], "extensionsRequired": [DRACO], "buffers": [{"byteLength": len(data)}]}
write("draco.glb", glb(document | {"bufferViews": [{"buffer": 0, "byteLength": len(data)}]}, data))
