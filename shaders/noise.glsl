// Noise in three dimensions, one cell per unit. Hashes are integer, so that all targets agree.
#ifndef HK_NOISE_GLSL
#define HK_NOISE_GLSL

#include "vector.glsl"

// Multiply and xor-shift rounds: each input bit reaches every output bit.
HK_FN uint hk_hash(uint x) {
    x = (x ^ (x >> 16u)) * 0x85ebca6bu;
    x = (x ^ (x >> 13u)) * 0xc2b2ae35u;
    return x ^ (x >> 16u);
}

// `cell` holds whole numbers.
HK_FN uint hk_hash_cell(vec3 cell) {
    uint x = uint(int(cell.x)) * 0x9e3779b1u;
    uint y = uint(int(cell.y)) * 0x632be5abu;
    uint z = uint(int(cell.z)) * 0x2c1b3c6du;
    return hk_hash(x + y + z + 0x5bd1e995u);
}

// Uniform in [0, 1).
HK_FN float hk_random(vec3 cell) {
    return float(hk_hash_cell(cell) >> 8u) / 16777216.0f;
}

// Three independent values, uniform in [0, 1).
HK_FN vec3 hk_random3(vec3 cell) {
    uint bits = hk_hash_cell(cell);
    return vec3(float(bits & 1023u), float((bits >> 10u) & 1023u), float(bits >> 22u)) / 1024.0f;
}

// One value in [0, 1) per cell. The half-cell shift keeps faces at whole coordinates off the seams.
HK_FN float hk_noise_block(vec3 p) {
    return hk_random(floor(p + 0.4871f));
}

HK_FN vec3 hk_fade(vec3 t) {
    return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f);
}

// Blends eight corner values, each four in the order (0,0), (1,0), (0,1), (1,1) of x and y.
HK_FN float hk_trilinear(vec4 low, vec4 high, vec3 t) {
    vec4 layer = mix(low, high, t.z);
    return mix(mix(layer.x, layer.y, t.x), mix(layer.z, layer.w, t.x), t.y);
}

HK_FN vec4 hk_value_layer(vec3 cell) {
    return vec4(hk_random(cell), hk_random(cell + vec3(1.0f, 0.0f, 0.0f)),
                hk_random(cell + vec3(0.0f, 1.0f, 0.0f)), hk_random(cell + vec3(1.0f, 1.0f, 0.0f)));
}

// Smoothly blended cell values, in [0, 1).
HK_FN float hk_noise_value(vec3 p) {
    vec3 cell = floor(p);
    vec4 high = hk_value_layer(cell + vec3(0.0f, 0.0f, 1.0f));
    return hk_trilinear(hk_value_layer(cell), high, hk_fade(p - cell));
}

HK_FN float hk_corner_slope(vec3 corner, vec3 p) {
    return dot(hk_random3(corner) * 2.0f - 1.0f, p - corner);
}

HK_FN vec4 hk_perlin_layer(vec3 cell, vec3 p) {
    return vec4(hk_corner_slope(cell, p), hk_corner_slope(cell + vec3(1.0f, 0.0f, 0.0f), p),
                hk_corner_slope(cell + vec3(0.0f, 1.0f, 0.0f), p),
                hk_corner_slope(cell + vec3(1.0f, 1.0f, 0.0f), p));
}

// Gradient noise in [0, 1]: 0.5 at whole coordinates, with a standard deviation near 0.15.
HK_FN float hk_noise_perlin(vec3 p) {
    vec3 cell = floor(p);
    vec4 high = hk_perlin_layer(cell + vec3(0.0f, 0.0f, 1.0f), p);
    float value = hk_trilinear(hk_perlin_layer(cell, p), high, hk_fade(p - cell));
    return hk_saturate(0.5f + 0.8f * value);
}

// Octaves of gradient noise, each twice as fine and half as strong. The spread stays that of one.
HK_FN float hk_noise_fbm(vec3 p, int octaves) {
    float sum = 0.0f;
    float power = 0.0f;
    float weight = 1.0f;
    for (int octave = 0; octave < octaves; ++octave) {
        p = p + vec3(0.37f, 0.61f, 0.19f);
        sum += weight * (hk_noise_perlin(p) - 0.5f);
        power += weight * weight;
        weight *= 0.5f;
        p = vec3(p.y, p.z, p.x) * 2.0f;
    }
    return hk_saturate(0.5f + sum * inversesqrt(max(power, 1.0f)));
}

// Spreads gradient noise about evenly over (0, 1), so that a threshold selects that share of it.
HK_FN float hk_equalize(float value) {
    return 1.0f / (1.0f + exp((0.5f - value) * 11.0f));
}

// The gradient of hk_noise_perlin, by forward differences.
HK_FN vec3 hk_noise_slope(vec3 p) {
    float reach = 0.125f;
    vec3 ahead = vec3(hk_noise_perlin(p + vec3(reach, 0.0f, 0.0f)),
                      hk_noise_perlin(p + vec3(0.0f, reach, 0.0f)),
                      hk_noise_perlin(p + vec3(0.0f, 0.0f, reach)));
    return (ahead - hk_noise_perlin(p)) / reach;
}

// The Voronoi cell of a point: three random values of its own, and the distance to its border.
struct hk_cell {
    vec3 random;
    float border;
};

// One of the 27 cells round `home`.
HK_FN vec3 hk_neighbor(vec3 home, int i) {
    return home + vec3(float(i % 3), float(i / 3 % 3), float(i / 9)) - 1.0f;
}

HK_FN vec3 hk_cell_site(vec3 cell) {
    return cell + 0.1f + 0.8f * hk_random3(cell);
}

// With a unit `normal`, the border's distance is measured along the surface that has it, so that lines
// drawn from it are of even width. With zero, it is measured in space.
HK_FN hk_cell hk_noise_cells(vec3 p, vec3 normal) {
    vec3 home = floor(p);
    vec3 owner = home;
    vec3 nearest = hk_splat3(8.0f);
    for (int i = 0; i < 27; ++i) {
        vec3 offset = hk_cell_site(hk_neighbor(home, i)) - p;
        if (dot(offset, offset) < dot(nearest, nearest)) {
            nearest = offset;
            owner = hk_neighbor(home, i);
        }
    }
    hk_cell found;
    found.random = hk_random3(owner + 57.0f);
    found.border = 1.0f;
    for (int j = 0; j < 27; ++j) {
        vec3 other = hk_cell_site(hk_neighbor(home, j)) - p;
        vec3 apart = other - nearest;
        float along = length(apart - normal * dot(apart, normal));
        if (along > 1e-3f) {
            found.border = min(found.border, dot(0.5f * (nearest + other), apart) / along);
        }
    }
    return found;
}

#endif
