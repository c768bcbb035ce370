// Draws a 2D mesh: its sRGB vertex colour times a texture or, with HK_FLAT_COLOR, one colour.

#include "color.glsl"

HK_VARYING vec4 v_color;
HK_VARYING vec2 v_uv;

#ifdef HK_FRAGMENT

uniform sampler2D map;
out vec4 result;

void main() {
#ifdef HK_FLAT_COLOR
    result = HK_FLAT_COLOR;
#else
    // Multisampling evaluates the colour at the pixel's centre, which can lie outside the triangle.
    result = hk_premultiply(clamp(v_color, 0.0, 1.0)) * texture(map, v_uv);
#endif
}

#else

uniform vec4 to_clip; // Scale and offset.
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;

void main() {
    gl_Position = vec4(position * to_clip.xy + to_clip.zw, 0.0, 1.0);
    v_color = hk_linear_color(color);
    v_uv = uv;
}

#endif
