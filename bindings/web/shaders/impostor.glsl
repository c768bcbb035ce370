// Instanced impostors, of which those with no scale are left out.

#undef main
#define main hk_impostor_main
#include "entry/impostor.glsl"
#undef main

void hk_main() {
    hk_impostor_main();
#ifndef HK_FRAGMENT
    if (scale == vec3(0.0)) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    }
#endif
}
