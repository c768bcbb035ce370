// Follows an entry point whose main is renamed hk_main, and hands its colour to three.js's tone mapping,
// output colour space and fog. With HK_SHADOW_LAYER, the colour is the light that shadows leave on white.

#undef main

#ifdef HK_FRAGMENT

#include <fog_pars_fragment>
#define gl_FragColor result

uniform vec3 hk_shade_color;

void main() {
    hk_main();
#ifndef HK_PASS_CASTER
#ifdef HK_SHADOW_LAYER
    // A canvas blends encoded colours, so the share of light that is left is encoded too.
    result = vec4(hk_shade_color, 1.0 - linearToOutputTexel(result).x);
#else
    result = hk_unpremultiply(result);
#endif
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
    result = hk_premultiply(result);
#endif
}

#else

#include <fog_pars_vertex>

void main() {
    hk_main();
#ifdef USE_FOG
    vFogDepth = gl_Position.w;
#endif
}

#endif
