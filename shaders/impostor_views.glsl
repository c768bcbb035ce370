// Where the views of an impostor look from, and which of them stand round a given direction.
// The baker compiles this same source. Directions are unit vectors in the model's space, y up,
// pointing from the model to the eye. Cell (0, 0) is the top left tile of the atlas.
// The octahedral map is that of Engelhardt and Dachsbacher, "Octahedron Environment Maps", 2008.
#ifndef HK_IMPOSTOR_VIEWS_GLSL
#define HK_IMPOSTOR_VIEWS_GLSL

#include "vector.glsl"

#define HK_VIEWS_OCTAHEDRAL 0
#define HK_VIEWS_HEMI 1
#define HK_VIEWS_LATLONG 2

struct hk_view_grid {
    int kind;   // One of HK_VIEWS_*.
    vec2 cells; // Columns and rows.
};

struct hk_view {
    vec2 cell;
    vec3 right;  // Up is cross(to_eye, right).
    vec3 to_eye;
    float weight;
};

// The corners of one triangle of the grid. Their weights sum to 1.
struct hk_view_triple {
    hk_view a;
    hk_view b;
    hk_view c;
};

// Level with the ground, and along x when the eye is straight above or below.
HK_FN vec3 hk_view_right(vec3 to_eye) {
    float level = to_eye.x * to_eye.x + to_eye.z * to_eye.z;
    return level > 1e-12f ? hk_unit(vec3(to_eye.z, 0.0f, -to_eye.x)) : vec3(1.0f, 0.0f, 0.0f);
}

// Swaps the octahedron's lower half between the middle and the corners of the square.
HK_FN vec2 hk_octahedron_fold(vec2 p) {
    return vec2((1.0f - abs(p.y)) * (p.x < 0.0f ? -1.0f : 1.0f),
                (1.0f - abs(p.x)) * (p.y < 0.0f ? -1.0f : 1.0f));
}

HK_FN hk_view hk_view_at(hk_view_grid grid, vec2 cell, float weight) {
    hk_view view;
    view.cell = cell;
    view.weight = weight;
    if (grid.kind == HK_VIEWS_LATLONG) {
        view.cell.x = cell.x < grid.cells.x ? cell.x : 0.0f;
        float longitude = HK_TAU * view.cell.x / grid.cells.x;
        float polar = HK_PI * cell.y / (grid.cells.y - 1.0f);
        view.to_eye = vec3(sin(polar) * sin(longitude), cos(polar), sin(polar) * cos(longitude));
        view.right = vec3(cos(longitude), 0.0f, -sin(longitude));
        return view;
    }
    // The numerator is a whole number, so that the middle of an odd grid is exactly 0 on any GPU.
    vec2 p = (2.0f * cell - grid.cells + 1.0f) / (grid.cells - 1.0f);
    if (grid.kind == HK_VIEWS_HEMI) {
        p = vec2(p.x + p.y, p.y - p.x) * 0.5f;
    }
    float height = 1.0f - abs(p.x) - abs(p.y);
    if (height < 0.0f && grid.kind == HK_VIEWS_OCTAHEDRAL) {
        p = hk_octahedron_fold(p);
    }
    view.to_eye = hk_unit(vec3(p.x, height, p.y));
    view.right = hk_view_right(view.to_eye);
    return view;
}

// The direction's place on the grid, in cells. A hemisphere takes an eye below it to the horizon.
HK_FN vec2 hk_view_coordinates(hk_view_grid grid, vec3 to_eye) {
    if (grid.kind == HK_VIEWS_LATLONG) {
        float level = sqrt(to_eye.x * to_eye.x + to_eye.z * to_eye.z);
        float turn = level > 1e-6f ? hk_atan2(to_eye.x, to_eye.z) / HK_TAU : 0.0f;
        return vec2((turn - floor(turn)) * grid.cells.x,
                    hk_atan2(level, to_eye.y) / HK_PI * (grid.cells.y - 1.0f));
    }
    float height = grid.kind == HK_VIEWS_HEMI ? max(to_eye.y, 0.0f) : abs(to_eye.y);
    vec2 p = vec2(to_eye.x, to_eye.z) / max(abs(to_eye.x) + height + abs(to_eye.z), 1e-12f);
    if (grid.kind == HK_VIEWS_HEMI) {
        p = vec2(p.x - p.y, p.x + p.y);
    } else if (to_eye.y < 0.0f) {
        p = hk_octahedron_fold(p);
    }
    return (p * 0.5f + 0.5f) * (grid.cells - 1.0f);
}

// The weights change continuously with the direction, so that blending the three never pops.
HK_FN hk_view_triple hk_views_around(hk_view_grid grid, vec3 to_eye) {
    vec2 place = hk_view_coordinates(grid, to_eye);
    vec2 last = grid.cells - vec2(grid.kind == HK_VIEWS_LATLONG ? 1.0f : 2.0f, 2.0f);
    vec2 corner = clamp(floor(place), hk_splat2(0.0f), last);
    vec2 within = clamp(place - corner, hk_splat2(0.0f), hk_splat2(1.0f));

    // Cells are split along their shorter diagonal on the sphere, which alternates by quadrant.
    vec2 side = corner + 1.0f - 0.5f * grid.cells;
    bool mirror = (side.x * side.y > 0.0f) == (grid.kind == HK_VIEWS_OCTAHEDRAL);
    vec2 across = vec2(mirror ? -1.0f : 1.0f, 0.0f);
    vec2 down = vec2(0.0f, 1.0f);
    corner.x += mirror ? 1.0f : 0.0f;
    within.x = mirror ? 1.0f - within.x : within.x;

    hk_view_triple views;
    views.a = hk_view_at(grid, corner, 1.0f - max(within.x, within.y));
    views.b = hk_view_at(grid, corner + (within.x > within.y ? across : down), abs(within.x - within.y));
    views.c = hk_view_at(grid, corner + across + down, min(within.x, within.y));
    return views;
}

// The nearer of two views. Weight breaks the tie between views at a pole.
HK_FN hk_view hk_nearer_view(hk_view a, hk_view b, vec3 to_eye) {
    if (dot(a.to_eye - b.to_eye, to_eye) + 1e-5f * (a.weight - b.weight) >= 0.0f) {
        return a;
    }
    return b;
}

HK_FN hk_view hk_nearest_view(hk_view_grid grid, vec3 to_eye) {
    hk_view_triple views = hk_views_around(grid, to_eye);
    hk_view nearest = hk_nearer_view(hk_nearer_view(views.a, views.b, to_eye), views.c, to_eye);
    nearest.weight = 1.0f;
    return nearest;
}

#endif
