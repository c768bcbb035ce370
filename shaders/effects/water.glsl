// @effect water: Two layers of ripples that scroll across each other in UV.
// @texture map color repeat: A picture that scrolls with the first layer.

#include "noise.glsl"
#include "surface.glsl"

struct hk_water_params {
    vec4 deep;     // #0b5ea8: The colour of troughs.
    vec4 shallow;  // #27b9d6: The colour of crests.
    vec4 foam;     // #e8fdffcc: The colour of the bright web; alpha is its strength.
    vec2 flow;     // 0.05 0.02 [-100, 100]: UV per second.
    float scale;   // 6 [0.001, 1000]: Ripples per unit of UV.
    float ripple;  // 0.25 [0, 4]: How far ripples tilt the normal.
};

HK_FN hk_surface hk_water_surface(hk_water_params p, hk_surface s, hk_fragment f, hk_texture map) {
    vec2 along = f.uv - p.flow * f.time;
    vec2 across = f.uv - vec2(p.flow.y, -p.flow.x) * f.time;
    vec3 swell = vec3(across.x, 0.37f / p.scale, across.y) * (1.3f * p.scale);
    vec3 slope = hk_noise_slope(swell);
    vec2 bent = along * p.scale + 0.16f * vec2(slope.x, slope.z);
    float web = hk_noise_cells(vec3(bent, 0.5f), vec3(0.0f, 0.0f, 1.0f)).border;
    float crest = hk_noise_perlin(swell * 0.45f);
    vec4 body = mix(p.deep, p.shallow, hk_saturate(crest * 1.3f - 0.05f - 1.1f * web));
    float foam = p.foam.w * hk_edge(0.11f * (crest - 0.3f) - web);
    s = hk_tint(s, mix(body, vec4(hk_xyz(p.foam), 1.0f), foam) * hk_sample_color(map, along));
    s.normal = hk_bump(s.normal, slope * p.ripple);
    s.gloss = 0.8f;
    return s;
}
