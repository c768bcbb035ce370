// @effect vertex_color: The colours stored in the mesh.

#include "surface.glsl"

struct hk_vertex_color_params {
    float strength; // 1 [0, 1]: How much of the vertex colour shows.
};

HK_FN hk_surface hk_vertex_color_surface(hk_vertex_color_params p, hk_surface s, hk_fragment f) {
    return hk_tint(s, mix(hk_splat4(1.0f), f.color, p.strength));
}
