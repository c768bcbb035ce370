// Fills the viewport with one colour. Draw three vertices, with no attributes.

#ifdef HK_FRAGMENT

uniform vec4 color;
out vec4 result;

void main() {
    result = color;
}

#else

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}

#endif
