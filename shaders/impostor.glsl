// Draws an impostor: one card that faces the eye, showing the views nearest to the eye's direction.
// Everything is in the model's space, so an instance may be turned and scaled in any way: take the eye
// into that space first. UV (0, 0) is the top left of an atlas.
#ifndef HK_IMPOSTOR_GLSL
#define HK_IMPOSTOR_GLSL

#include "impostor_fade.glsl"
#include "impostor_views.glsl"

// The most depth lookups in one search. Most searches settle after two.
#ifndef HK_PARALLAX_STEPS
#define HK_PARALLAX_STEPS 3
#endif

// The fields of impostor.json.
struct hk_impostor {
    hk_view_grid grid;
    vec3 center;
    float extent;
    float tile;   // In pixels.
    float levels;
    vec2 sheet;   // The columns and rows of frames in the textures: (1, 1) for a still.
};

// What one pixel of the card shows.
struct hk_impostor_surface {
    vec3 albedo;
    float alpha;
    vec3 normal;
    vec3 position; // On the model, for depth and shadows.
    // For hk_impostor_read.
    vec2 uv_a;
    vec2 uv_b;
    vec2 uv_c;
    vec3 shares;
    float lod;
};

// The model-space position of one of the card's corners. `to_eye` is the unit direction from the centre.
// `eye_distance` is 0 for an orthographic camera; a perspective one needs a larger card when it is near.
HK_FN vec3 hk_impostor_corner(hk_impostor impostor, vec2 corner, vec3 to_eye, float eye_distance) {
    float growth = eye_distance > 0.0f ? 1.0f / max(1.0f - impostor.extent / eye_distance, 0.25f) : 1.0f;
    vec3 right = hk_view_right(to_eye);
    return impostor.center + (right * corner.x + cross(to_eye, right) * corner.y) * (impostor.extent * growth);
}

// The mip level for a screen pixel that is `pixel_size` model units across.
HK_FN float hk_impostor_lod(hk_impostor impostor, float pixel_size) {
    float texels = pixel_size * impostor.tile / (2.0f * impostor.extent);
    return clamp(log2(max(texels, 1e-6f)), 0.0f, impostor.levels - 1.0f);
}

// The frame nearest to `seconds`. `phase` shifts an instance by a fraction of the clip.
HK_FN float hk_impostor_frame(float frames, float frame_seconds, bool loops, float seconds, float phase) {
    float frame = floor(seconds / max(frame_seconds, 1e-6f) + phase * frames + 0.5f);
    return loops ? frame - frames * floor((frame + 0.5f) / frames) : clamp(frame, 0.0f, frames - 1.0f);
}

// A pixel's ray as one view sees it. The tile runs from -1 to 1, and so does depth, towards the view.
struct hk_impostor_ray {
    vec2 crossing; // Where it meets depth 0.
    vec2 slope;    // Its drift for each unit of depth.
    float start;   // The card's depth.
    float facing;  // Depth gained for each unit along it.
    vec2 middle;   // The UV of the tile's centre.
    vec2 to_uv;
    float limit;   // Further out than this, filtering would reach the next tile.
    float drift;   // The slope's length, in texels of the level that is read.
    float lod;
};

HK_FN hk_impostor_ray hk_impostor_aim(hk_impostor impostor, hk_view view, vec3 position, vec3 to_eye, float frame,
                                      float lod) {
    vec3 origin = (position - impostor.center) / impostor.extent;
    vec3 up = cross(view.to_eye, view.right);
    float row = floor((frame + 0.5f) / impostor.sheet.x);
    vec2 first_cell = vec2(frame - row * impostor.sheet.x, row) * impostor.grid.cells;
    vec2 cells = impostor.grid.cells * impostor.sheet;

    hk_impostor_ray ray;
    // A hemisphere seen from far below has no view that looks along the ray.
    ray.facing = max(dot(to_eye, view.to_eye), 0.5f);
    ray.start = dot(origin, view.to_eye);
    ray.slope = vec2(dot(to_eye, view.right), dot(to_eye, up)) / ray.facing;
    ray.crossing = vec2(dot(origin, view.right), dot(origin, up)) - ray.slope * ray.start;
    ray.middle = (first_cell + view.cell + 0.5f) / cells;
    ray.to_uv = vec2(0.5f, -0.5f) / cells;
    ray.limit = 1.0f - exp2(ceil(lod)) / impostor.tile;
    ray.drift = length(ray.slope) * impostor.tile * exp2(-1.0f - lod);
    ray.lod = lod;
    return ray;
}

HK_FN vec2 hk_impostor_uv(hk_impostor_ray ray, float depth) {
    return ray.middle + clamp(ray.crossing + ray.slope * depth, -ray.limit, ray.limit) * ray.to_uv;
}

// The depth of the view's surface under the point where the ray has `depth`.
HK_FN float hk_impostor_step(hk_impostor_ray ray, hk_texture normal_depth, float depth) {
    return hk_sample_lod(normal_depth, hk_impostor_uv(ray, depth), ray.lod).w * 2.0f - 1.0f;
}

// Moves along the ray to the depth found under it, until that settles on a surface that the ray meets.
HK_FN float hk_impostor_search(hk_impostor_ray ray, hk_texture normal_depth, float depth, int steps) {
    for (int i = 0; i < steps; ++i) {
        float last = depth;
        depth = hk_impostor_step(ray, normal_depth, depth);
        if (abs(depth - last) * ray.drift < 0.25f) {
            break;
        }
    }
    return depth;
}

// What one view contributes.
struct hk_impostor_hit {
    vec2 uv;
    vec4 albedo;
    vec3 normal;
    float travel; // From the card towards the eye, in extents.
    float miss;   // How far the surface found lies from the ray, in texels.
};

HK_FN hk_impostor_hit hk_impostor_look(hk_impostor_ray ray, hk_texture albedo, hk_texture normal_depth, float depth) {
    hk_impostor_hit hit;
    hit.uv = hk_impostor_uv(ray, depth);
    hit.albedo = hk_sample_lod(albedo, hit.uv, ray.lod);
    vec4 surface = hk_sample_lod(normal_depth, hit.uv, ray.lod) * 2.0f - 1.0f;
    hit.normal = hk_xyz(surface);
    hit.travel = (surface.w - ray.start) / ray.facing;
    hit.miss = abs(surface.w - depth) * ray.drift;
    return hit;
}

// Of two hits on one ray, the better is more covered, closer to the ray, and nearer to the eye.
HK_FN float hk_impostor_merit(hk_impostor_hit hit) {
    return hit.albedo.w * (1.0f + 0.6f * hit.travel) - hit.miss;
}

// Searches from the front half of the bounding sphere, as the first surface is the one wanted. That
// can settle just beside a near limb and never reach the one behind it, so a ray that has met nothing
// solid is tried from the back half too.
HK_FN hk_impostor_hit hk_impostor_trace(hk_impostor_ray ray, hk_texture albedo, hk_texture normal_depth) {
    float start = 0.5f * sqrt(max(1.0f - dot(ray.crossing, ray.crossing), 0.0f));
    float depth = hk_impostor_search(ray, normal_depth, start, HK_PARALLAX_STEPS);
    hk_impostor_hit front = hk_impostor_look(ray, albedo, normal_depth, depth);
    if (front.albedo.w - front.miss > 0.9f) {
        return front;
    }
    float behind = hk_impostor_step(ray, normal_depth, -start);
    // Both searches are heading for one place, as they do over most of a card's empty part.
    if (abs(behind - depth) * ray.drift < 1.0f && front.miss < 0.25f) {
        return front;
    }
    behind = hk_impostor_search(ray, normal_depth, behind, HK_PARALLAX_STEPS - 1);
    hk_impostor_hit back = hk_impostor_look(ray, albedo, normal_depth, behind);
    if (hk_impostor_merit(back) > hk_impostor_merit(front)) {
        return back;
    }
    return front;
}

// A view's say in the blend. It falls to 0 with the view's weight, so that nothing pops.
HK_FN float hk_impostor_trust(hk_impostor_hit hit, float weight) {
    // Parallax lines the views up, so a more even mix averages out their sampling errors.
    float nearness = weight / (1.0f + 3.0f * weight);
    // A surface found is proof that the ray meets the model. A gap may only mean that the search
    // passed a thin part by.
    float proof = 1.0f + 8.0f * hit.albedo.w;
    // A view that cannot see what the ray meets gives way to those that can.
    float miss = 5.0f * hit.miss;
    return nearness * proof / (1.0f + miss * miss);
}

// Coverage not to count on: a surface that the ray only passes near can fill the gap between two limbs.
HK_FN float hk_impostor_doubt(hk_impostor_hit hit) {
    return 0.45f * hit.albedo.w * hk_saturate(hit.miss - 0.1f);
}

HK_FN hk_impostor_surface hk_impostor_mix(hk_impostor_hit a, hk_impostor_hit b, hk_impostor_hit c, vec3 weights,
                                          vec3 position, vec3 step_to_eye, float lod) {
    vec3 coverage = weights * (vec3(a.albedo.w, b.albedo.w, c.albedo.w) + 1e-5f);
    hk_impostor_surface s;
    s.alpha = dot(weights, vec3(a.albedo.w, b.albedo.w, c.albedo.w));
    s.shares = coverage / (coverage.x + coverage.y + coverage.z);
    s.albedo = hk_xyz(a.albedo * s.shares.x + b.albedo * s.shares.y + c.albedo * s.shares.z);
    s.normal = hk_unit(a.normal * s.shares.x + b.normal * s.shares.y + c.normal * s.shares.z);
    s.position = position + step_to_eye * dot(s.shares, vec3(a.travel, b.travel, c.travel));
    s.uv_a = a.uv;
    s.uv_b = b.uv;
    s.uv_c = c.uv;
    s.lod = lod;
    return s;
}

// Blends three views, each followed along the pixel's ray to its own surface. `views` is from
// hk_views_around, once for the whole card; `position` is on the card; `to_eye` is this pixel's own
// unit direction. The albedo texture must decode sRGB.
HK_FN hk_impostor_surface hk_impostor_blend(hk_impostor impostor, hk_texture albedo, hk_texture normal_depth,
                                            hk_view_triple views, vec3 position, vec3 to_eye, float frame,
                                            float lod) {
    hk_impostor_ray ray_a = hk_impostor_aim(impostor, views.a, position, to_eye, frame, lod);
    hk_impostor_ray ray_b = hk_impostor_aim(impostor, views.b, position, to_eye, frame, lod);
    hk_impostor_ray ray_c = hk_impostor_aim(impostor, views.c, position, to_eye, frame, lod);
    hk_impostor_hit a = hk_impostor_trace(ray_a, albedo, normal_depth);
    hk_impostor_hit b = hk_impostor_trace(ray_b, albedo, normal_depth);
    hk_impostor_hit c = hk_impostor_trace(ray_c, albedo, normal_depth);
    vec3 trust = vec3(hk_impostor_trust(a, views.a.weight), hk_impostor_trust(b, views.b.weight),
                      hk_impostor_trust(c, views.c.weight));
    trust /= trust.x + trust.y + trust.z;
    hk_impostor_surface s = hk_impostor_mix(a, b, c, trust, position, to_eye * impostor.extent, lod);
    // Where all the views see cover, the ray is inside a body, however badly they found its surface.
    float at_edge = hk_saturate(10.0f * (1.0f - s.alpha));
    s.alpha -= at_edge * dot(trust, vec3(hk_impostor_doubt(a), hk_impostor_doubt(b), hk_impostor_doubt(c)));
    return s;
}

// One flat view, from hk_nearest_view: two lookups, but the picture jumps as the view changes.
HK_FN hk_impostor_surface hk_impostor_single(hk_impostor impostor, hk_texture albedo, hk_texture normal_depth,
                                             hk_view view, vec3 position, vec3 to_eye, float frame, float lod) {
    hk_impostor_ray ray = hk_impostor_aim(impostor, view, position, to_eye, frame, lod);
    hk_impostor_hit hit = hk_impostor_look(ray, albedo, normal_depth, 0.0f);
    return hk_impostor_mix(hit, hit, hit, vec3(1.0f, 0.0f, 0.0f), position, to_eye * impostor.extent, lod);
}

// Another of the impostor's maps at the same place: ORM or emission.
HK_FN vec3 hk_impostor_read(hk_texture map, hk_impostor_surface s) {
    return hk_xyz(hk_sample_lod(map, s.uv_a, s.lod) * s.shares.x + hk_sample_lod(map, s.uv_b, s.lod) * s.shares.y +
                  hk_sample_lod(map, s.uv_c, s.lod) * s.shares.z);
}

#endif
