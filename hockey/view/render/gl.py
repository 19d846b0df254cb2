"""Put a canvas's marks in the window with one draw call. Edges are smoothed from each shape's distance field."""

from ctypes import byref

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from hockey.view.canvas import AREA, BOX, GLYPH, MARK, Canvas
from hockey.view.render import theme
from hockey.view.render.glyphs import Glyphs

_VERTEX = f"""#version 330 core
layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 figures;
layout(location = 2) in vec4 clip;
layout(location = 3) in vec4 abgr;
uniform vec2 pixels;
uniform float scale;
flat out vec4 e, f, color;
out vec2 p;
void main() {{
    int kind = int(figures.x);
    e = ends * scale;
    f = kind == {GLYPH} ? figures : vec4(kind, figures.yzw * scale);
    color = abgr.wzyx;
    float pad = kind >= {AREA} ? 0.0 : 1.0 + f.w + (kind == {BOX} ? 0.0 : f.y);
    vec2 low = min(e.xy, e.zw) - pad, high = max(e.xy, e.zw) + pad;
    if (kind == {AREA}) high.y = f.y;
    low = max(low, clip.xy * scale);
    high = max(low, min(high, clip.zw * scale));
    p = mix(low, high, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4((p / pixels * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}}"""

_FRAGMENT = f"""#version 330 core
uniform sampler2D sheet;
flat in vec4 e, f, color;
in vec2 p;
out vec4 result;
void main() {{
    int kind = int(f.x);
    float cover, d;
    if (kind == {GLYPH}) {{
        cover = texelFetch(sheet, ivec2(f.yz + p - e.xy), 0).r;
    }} else {{
        vec2 span = e.zw - e.xy, from = p - e.xy;
        if (kind == {BOX}) {{
            vec2 q = abs(from - span / 2.0) - span / 2.0 + f.y;
            d = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - f.y;
            if (f.z > 0.0) d = abs(d + f.z / 2.0) - f.z / 2.0;
        }} else if (kind == {AREA}) {{
            d = from.x * span.y / span.x - from.y;
        }} else {{
            float len = max(length(span), 1e-6), along = clamp(dot(from, span) / len, 0.0, len);
            if (f.z > 0.0) {{
                float first = floor(along / f.z + 0.3) * f.z;
                along = clamp(along, first, first + 0.4 * f.z);
            }}
            d = length(from - span * along / len) - f.y;
        }}
        cover = clamp(0.5 - d / (1.0 + 2.0 * f.w), 0.0, 1.0);
        if (f.w > 0.0) cover = cover * cover * (3.0 - 2.0 * cover);
    }}
    result = vec4(color.rgb, color.a * cover);
}}"""


class Painter:
    """Needs a current OpenGL 3.3 context."""

    def __init__(self) -> None:
        self._program = ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT, "fragment"))
        self._glyphs: Glyphs | None = None
        array, buffer, texture = gl.GLuint(), gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, byref(array))
        gl.glBindVertexArray(array)
        gl.glGenBuffers(1, byref(buffer))
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
        for index, kind in enumerate([gl.GL_FLOAT] * 3 + [gl.GL_UNSIGNED_BYTE]):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, 4, kind, kind != gl.GL_FLOAT, MARK.size, 16 * index)
            gl.glVertexAttribDivisor(index, 1)
        gl.glGenTextures(1, byref(texture))
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glClearColor(*(byte / 255 for byte in theme.NIGHT.to_bytes(4)))
        self._array, self._buffer, self._texture = array, buffer, texture
        self._count = 0  # of the marks uploaded

    def upload(self, canvas: Canvas, marks: bytes) -> None:
        glyphs, plane, gray = canvas.glyphs, gl.GL_TEXTURE_2D, (gl.GL_RED, gl.GL_UNSIGNED_BYTE)
        self._program.use()  # pyglet binds things of its own whenever the window is resized
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glBindTexture(plane, self._texture)
        if glyphs is not self._glyphs:
            self._glyphs = glyphs
            gl.glTexImage2D(plane, 0, gl.GL_R8, *glyphs.sheet.size, 0, *gray, None)
            self._program["pixels"], self._program["scale"] = canvas.pixels, canvas.scale
        if glyphs.fresh:  # whole rows of the sheet, since one call for each letter takes longer
            top, bottom = glyphs.fresh[0].v, max(each.v + each.height for each in glyphs.fresh)
            rows = glyphs.sheet.crop((0, top, glyphs.sheet.width, bottom))
            gl.glTexSubImage2D(plane, 0, 0, top, *rows.size, *gray, rows.tobytes())
            glyphs.fresh.clear()
        gl.glViewport(0, 0, *canvas.pixels)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(marks), marks, gl.GL_STREAM_DRAW)
        self._count = len(marks) // MARK.size

    def paint(self) -> None:
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, self._count)
