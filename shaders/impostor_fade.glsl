// The dithered cross-fade between a mesh and its impostor. Both of their shaders include this.
#ifndef HK_IMPOSTOR_FADE_GLSL
#define HK_IMPOSTOR_FADE_GLSL

#include "vector.glsl"

// How much of an instance is impostor: 0 up to `switch_distance`, and 1 from `band` further on.
HK_FN float hk_impostor_fade(float eye_distance, float switch_distance, float band) {
    return hk_saturate((eye_distance - switch_distance) / max(band, 1e-6f));
}

// Spread evenly from 0 up to 1. From Jimenez, "Next Generation Post Processing in Call of Duty", 2014.
HK_FN float hk_dither(vec2 pixel) {
    return fract(52.9829189f * fract(dot(floor(pixel), vec2(0.06711056f, 0.00583715f))));
}

// True where the impostor draws a pixel and false where the mesh does, so each is drawn once.
HK_FN bool hk_impostor_takes_pixel(float fade, vec2 pixel) {
    return hk_dither(pixel) < fade;
}

#endif
