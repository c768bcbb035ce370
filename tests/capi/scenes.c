#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>

#define MUST(function, ...)                                    \
  do {                                                         \
    hariko_status status;                                      \
    if (function(__VA_ARGS__, &status) != HARIKO_ERROR_NONE) { \
      fprintf(stderr, "%s: %s\n", #function, status.message);  \
      exit(1);                                                 \
    }                                                          \
  } while (0)

static const uint32_t empty_hash = 2166136261U;

static uint32_t mix(uint32_t hash, const void* bytes, size_t byte_count) {
  for (size_t i = 0; i < byte_count; ++i) {
    hash = (hash ^ ((const uint8_t*)bytes)[i]) * 16777619U;
  }
  return hash;
}

uint32_t hash_bytes(const void* bytes, size_t byte_count) {
  return mix(empty_hash, bytes, byte_count);
}

/// From 0 to below `limit`.
static int next(uint32_t* seed, int limit) {
  *seed = *seed * 1664525U + 1013904223U;
  return (int)(*seed >> 16) % limit;
}

static uint32_t hash_pages(const hariko_page* pages, size_t page_count) {
  uint32_t hash = empty_hash;
  for (size_t i = 0; i < page_count; ++i) {
    hash = mix(hash, pages[i].vertices, pages[i].vertex_count * sizeof(hariko_vertex));
    hash = mix(hash, pages[i].indices, pages[i].index_count * pages[i].index_width);
  }
  return hash;
}

static uint32_t hash_and_destroy(hariko_mesh* mesh) {
  const hariko_page* pages = NULL;
  size_t page_count = 0;
  MUST(hariko_mesh_pages, mesh, &pages, &page_count);
  const uint32_t hash = hash_pages(pages, page_count);
  hariko_mesh_destroy(mesh);
  return hash;
}

// A filled, wobbling balloon at 16 sizes.
uint32_t frame_scene(void) {
  hariko_mesh* mesh = NULL;
  hariko_frame* frame = NULL;
  MUST(hariko_mesh_create, NULL, NULL, &mesh);
  MUST(hariko_frame_create_balloon, NULL, NULL, &frame);
  hariko_frame_options options;
  hariko_frame_options_defaults(&options);
  options.fill = (hariko_color){10, 20, 30, 255};
  options.wobble.amplitude = 3;
  uint32_t seed = 1;
  for (int i = 0; i < 16; ++i) {
    options.size.x = (float)(100 + next(&seed, 400));
    options.size.y = (float)(60 + next(&seed, 200));
    options.wobble.time = i / 8.0;
    MUST(hariko_frame_draw, frame, &options, mesh);
  }
  hariko_frame_destroy(frame);
  return hash_and_destroy(mesh);
}

// A random walk with round joins and caps: once opaque, and once translucent, which blends once.
uint32_t stroke_scene(void) {
  enum { point_count = 500 };
  hariko_vec2 points[point_count];
  hariko_vec2 at = {0, 0};
  uint32_t seed = 2;
  for (int i = 0; i < point_count; ++i) {
    at.x += (float)(next(&seed, 41) - 16);
    at.y += (float)(next(&seed, 41) - 20);
    points[i] = at;
  }
  hariko_stroke_style style;
  hariko_stroke_style_defaults(&style);
  style.width = 6;
  style.join = HARIKO_JOIN_ROUND;
  style.cap = HARIKO_CAP_ROUND;
  hariko_mesh* mesh = NULL;
  hariko_brush* brush = NULL;
  MUST(hariko_mesh_create, NULL, NULL, &mesh);
  MUST(hariko_brush_create, &style, NULL, &brush);
  MUST(hariko_brush_draw, brush, points, point_count, 0, mesh);
  style.color.a = 128;
  MUST(hariko_brush_set_style, brush, &style);
  MUST(hariko_brush_draw, brush, points, point_count, 0, mesh);
  hariko_brush_destroy(brush);
  return hash_and_destroy(mesh);
}

static void cut(hariko_destructible* terrain, uint32_t seed, int cuts) {
  for (int i = 0; i < cuts; ++i) {
    const int x = next(&seed, 1024);
    const int y = next(&seed, 512);
    const int radius = 3 + next(&seed, 12);
    hariko_shape circle;
    hariko_shape_circle(&circle, x, y, radius);
    MUST(hariko_destructible_subtract, terrain, &circle, NULL, NULL);
  }
}

hariko_destructible* cut_terrain(int cuts) {
  hariko_shape ground;
  hariko_shape_rectangle(&ground, 0, 0, 1024, 512);
  hariko_destructible* terrain = NULL;
  MUST(hariko_destructible_from_shape, &ground, NULL, NULL, &terrain);
  cut(terrain, 3, cuts);
  return terrain;
}

uint32_t hash_terrain(hariko_destructible* terrain) {
  const hariko_page* pages = NULL;
  size_t page_count = 0;
  MUST(hariko_destructible_pages, terrain, HARIKO_PAGE_SET_ALL, &pages, &page_count);
  return hash_pages(pages, page_count);
}

uint32_t resumed_scene(const uint8_t* bytes, size_t byte_count) {
  hariko_destructible* terrain = NULL;
  MUST(hariko_destructible_load, bytes, byte_count, NULL, &terrain);
  cut(terrain, 4, 100);
  const uint32_t hash = hash_terrain(terrain);
  hariko_destructible_destroy(terrain);
  return hash;
}

// 40 loose triangles with flat faces and one two-sided material, in 4 x 4 views of 32 pixels. The
// hash covers every mip level of the albedo, then of the normals and depth.
uint32_t bake_scene(const hariko_parallel_for* parallel) {
  enum { vertex_count = 120 };
  hariko_vec3 positions[vertex_count];
  uint32_t indices[vertex_count];
  uint32_t seed = 5;
  for (uint32_t i = 0; i < vertex_count; ++i) {
    positions[i].x = (float)(next(&seed, 201) - 100);
    positions[i].y = (float)(next(&seed, 201) - 100);
    positions[i].z = (float)(next(&seed, 201) - 100);
    indices[i] = i;
  }
  const hariko_model_primitive primitive = {.positions = positions,
                                            .position_count = vertex_count,
                                            .indices = indices,
                                            .index_count = vertex_count};
  hariko_model_node node;
  hariko_model_node_defaults(&node);
  node.primitives = &primitive;
  node.primitive_count = 1;
  hariko_model_material material;
  hariko_model_material_defaults(&material);
  material.base_color = (hariko_vec4){0.75F, 0.5F, 0.25F, 1};
  material.double_sided = 1;
  hariko_model model;
  hariko_model_defaults(&model);
  model.nodes = &node;
  model.node_count = 1;
  model.materials = &material;
  model.material_count = 1;
  hariko_impostor_options options;
  hariko_impostor_options_defaults(&options);
  options.views = 4;
  options.size = 128;

  hariko_baker* baker = NULL;
  hariko_impostor_page page;
  MUST(hariko_baker_create, &model, &options, parallel, NULL, &baker);
  MUST(hariko_baker_bake, baker, 0, &page);
  uint32_t hash = empty_hash;
  for (size_t i = 0; i < page.albedo_count + page.normal_depth_count; ++i) {
    const hariko_image level =
        i < page.albedo_count ? page.albedo[i] : page.normal_depth[i - page.albedo_count];
    const ptrdiff_t stride = level.stride == 0 ? level.width : level.stride;
    for (int y = 0; y < level.height; ++y) {
      hash = mix(hash, level.pixels + y * stride, (size_t)level.width * sizeof(hariko_color));
    }
  }
  hariko_baker_destroy(baker);
  return hash;
}
