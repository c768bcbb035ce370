// Copies a target to a window as sRGB or, with HK_HEAT, colours its counts. Draw as fill.glsl.

#ifdef HK_FRAGMENT

uniform sampler2D map;
uniform vec2 corner;
uniform vec4 heat[9];
out vec4 result;

void main() {
    vec3 stored = texelFetch(map, ivec2(gl_FragCoord.xy - corner), 0).rgb;
#ifdef HK_HEAT
    result = heat[min(int(stored.r), 8)];
#else
    vec3 curve = 1.055 * pow(stored, vec3(1.0 / 2.4)) - 0.055;
    result = vec4(mix(stored * 12.92, curve, step(0.0031308, stored)), 1.0);
#endif
}

#else

#include "entry/fill.glsl"

#endif
