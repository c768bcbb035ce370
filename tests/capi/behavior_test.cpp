// What the C interface adds to the runtime, and the arrays whose layout no assertion can check.
#include <gtest/gtest.h>
#include <hariko/hariko.h>

#include <cmath>
#include <span>
#include <vector>

#include "support/counting_allocator.h"
#include "support/one_node_model.h"

namespace hariko::testing {
namespace {

#define OK(function, ...) ASSERT_EQ(hariko_##function(__VA_ARGS__, nullptr), HARIKO_ERROR_NONE)

hariko_allocator c_form(const Allocator& allocator) {
  return {allocator.allocate, allocator.release, allocator.user};
}

template <class P>
double area_of(const P* points, size_t count) {
  double doubled = 0;
  for (size_t i = 0; i < count; ++i) {
    doubled += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
  }
  return doubled / 2;
}

TEST(Views, RingsCrossInBothDirections) {
  const hariko_point outer[] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}};
  const hariko_point hole[] = {{1, 1}, {3, 1}, {1, 3}};
  const hariko_ring rings[] = {{outer, 4}, {hole, 3}};
  hariko_shape shape;
  hariko_shape_defaults(&shape);
  shape.rings = rings;
  shape.ring_count = 2;
  shape.fill = HARIKO_FILL_RULE_EVEN_ODD;
  hariko_polygon* polygon = nullptr;
  const hariko_island* islands = nullptr;
  size_t count = 0;
  OK(polygon_create, nullptr, &polygon);
  OK(polygon_assign, polygon, &shape);
  OK(polygon_islands, polygon, &islands, &count);
  ASSERT_EQ(count, 1);
  ASSERT_EQ(islands->ring_count, 2);
  EXPECT_EQ(area_of(islands->rings[0].points, islands->rings[0].point_count), 64);
  EXPECT_EQ(area_of(islands->rings[1].points, islands->rings[1].point_count), -2);

  const hariko_ring broken[] = {{outer, 4}, {nullptr, 3}};
  shape.rings = broken;
  hariko_status status;
  EXPECT_EQ(hariko_polygon_assign(polygon, &shape, &status), HARIKO_ERROR_INVALID_INPUT);
  EXPECT_EQ(status.index, 1);
  hariko_polygon_destroy(polygon);
}

TEST(Views, ACutReportsItsEventsDebrisAndColliders) {
  hariko_shape shape;
  hariko_destructible* bar = nullptr;
  hariko_destructible* debris = nullptr;
  hariko_shape_rectangle(&shape, 0, 0, 10, 1);
  OK(destructible_from_shape, &shape, nullptr, nullptr, &bar);
  OK(destructible_create, nullptr, &debris);
  hariko_edit edit;
  hariko_shape_rectangle(&shape, 2, -1, 3, 2);
  OK(destructible_subtract, bar, &shape, debris, &edit);
  ASSERT_EQ(edit.event_count, 1);
  EXPECT_EQ(edit.events->kind, HARIKO_ISLAND_EVENT_KIND_SPLIT);
  EXPECT_NEAR(edit.events->island.centroid.x, 1, 1e-5);
  EXPECT_NEAR(edit.events->other.area, 7, 1e-5);

  hariko_collider_options options;
  hariko_collider_options_defaults(&options);
  options.kind = HARIKO_COLLIDER_KIND_OUTLINES;
  hariko_collider_changes changes;
  OK(destructible_update_colliders, debris, &options, &changes);
  ASSERT_EQ(changes.added_count, 1);
  EXPECT_TRUE(changes.replaces_all && changes.added->closed);
  EXPECT_NEAR(area_of(changes.added->points, changes.added->point_count), 1, 1e-4);

  const hariko_point ray[] = {{2.5, 0.5}, {4.5, 0.5}};
  hariko_ray_hit hit;
  OK(destructible_ray_cast, bar, ray, ray + 1, &hit);
  EXPECT_NEAR(hit.fraction, 0.25, 1e-5);
  EXPECT_NEAR(hit.normal.x, -1, 1e-9);
  hariko_destructible_destroy(bar);
  hariko_destructible_destroy(debris);
}

TEST(Batches, AFailureKeepsTheEarlierItemsAndNamesItsOwn) {
  hariko_mesh* mesh = nullptr;
  hariko_frame* frame = nullptr;
  OK(mesh_create, nullptr, nullptr, &mesh);
  OK(frame_create_skewed, 0, 1, nullptr, &frame);
  hariko_frame_options options;
  hariko_frame_options_defaults(&options);
  options.size = {50, 50};
  options.fringe = 0;
  std::vector draws(4, options);
  draws[2].size.x = NAN;
  hariko_status status;
  EXPECT_EQ(hariko_frame_draw_many(frame, draws.data(), draws.size(), mesh, &status),
            HARIKO_ERROR_INVALID_INPUT);
  EXPECT_EQ(status.index, 2);
  const hariko_page* pages = nullptr;
  size_t count = 0;
  OK(mesh_pages, mesh, &pages, &count);
  // Four sides of two triangles, twice.
  EXPECT_EQ(pages->index_count, 2 * 4 * 2 * 3);
  hariko_frame_destroy(frame);
  hariko_mesh_destroy(mesh);
}

/// Copies a view's changes into one array of vertices a page.
void upload(const hariko_pen_view& view, std::vector<std::vector<float>>& xs) {
  xs.resize(view.page_count);
  for (const hariko_mesh_change& change : std::span(view.changes, view.change_count)) {
    const hariko_page& page = view.pages[change.page];
    xs[change.page].resize(page.vertex_count);
    for (size_t i = change.vertices.begin; i < change.vertices.end; ++i) {
      xs[change.page].at(i) = page.vertices[i].position.x;
    }
  }
}

TEST(Batches, APensViewHoldsEveryChangeSinceTheLastOverManyPages) {
  hariko_mesh_format format;
  hariko_mesh_format_defaults(&format);
  format.max_page_vertices = 512;
  hariko_pen* pen = nullptr;
  OK(pen_create, nullptr, nullptr, &format, nullptr, &pen);
  std::vector<std::vector<float>> xs;
  hariko_pen_view view = {};
  for (int i = 0; i < 600; ++i) {
    const hariko_pen_sample sample = {{10.0F * i, 3.0F * (i % 2)}, 1, 0};
    OK(pen_add, pen, &sample, 1, nullptr, 0);
    if (i % 150 == 149) {
      OK(pen_take_view, pen, &view);
      upload(view, xs);
    }
  }
  ASSERT_GT(view.page_count, 3);
  EXPECT_LT(view.change_count, view.page_count);
  for (const hariko_page& page : std::span(view.pages, view.page_count)) {
    for (size_t i = 0; i < page.vertex_count; ++i) {
      ASSERT_EQ(xs[page.id].at(i), page.vertices[i].position.x);
    }
  }
  hariko_pen_destroy(pen);
}

TEST(Allocator, EveryRefusalIsAnErrorAndNothingLeaks) {
  for (size_t allowed = 0;; ++allowed) {
    CountingAllocator counter;
    counter.refuse_from = allowed;
    const hariko_allocator allocator = c_form(counter);
    hariko_shape disc;
    hariko_shape_circle(&disc, 0, 0, 5);
    hariko_destructible* solid = nullptr;
    hariko_destructible* piece = nullptr;
    hariko_pen* pen = nullptr;
    const hariko_island_info* islands = nullptr;
    size_t count = 0;
    const hariko_pen_sample samples[] = {{{0, 0}, 1, 0}, {{9, 0}, 1, 0}};
    hariko_pen_view view = {};
    hariko_status status;
    const bool failed = hariko_destructible_from_shape(&disc, nullptr, &allocator, &solid, &status) ||
                        hariko_destructible_islands(solid, &islands, &count, &status) ||
                        hariko_destructible_detach(solid, islands->id, &piece, &status) ||
                        hariko_pen_create(nullptr, nullptr, nullptr, &allocator, &pen, &status) ||
                        hariko_pen_add(pen, samples, 2, nullptr, 0, &status) ||
                        hariko_pen_take_view(pen, &view, &status);
    hariko_destructible_destroy(solid);
    hariko_destructible_destroy(piece);
    hariko_pen_destroy(pen);
    ASSERT_EQ(counter.live_bytes, 0);
    if (!failed) {
      EXPECT_GT(allowed, 10);
      EXPECT_EQ(view.change_count, 1);
      break;
    }
    ASSERT_EQ(status.error, HARIKO_ERROR_OUT_OF_MEMORY) << status.message;
  }
}

TEST(Callbacks, HalfAnAllocatorIsRefusedAndProgressCancelsABake) {
  const hariko_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const uint32_t indices[] = {0, 1, 2};
  const OneNodeModel triangle({positions, 3, indices, 3});
  const hariko_model& model = triangle.model;
  hariko_impostor_options options;
  hariko_impostor_options_defaults(&options);
  options.size = 128;
  int calls = 0;
  options.progress_user = &calls;
  options.progress = [](void* user, float /*done*/) -> hariko_bool { return ++*static_cast<int*>(user) < 2; };

  hariko_baker* baker = nullptr;
  const hariko_allocator half = {};
  const hariko_parallel_for idle = {};
  EXPECT_EQ(hariko_baker_create(&model, &options, nullptr, &half, &baker, nullptr),
            HARIKO_ERROR_INVALID_INPUT);
  EXPECT_EQ(hariko_baker_create(&model, &options, &idle, nullptr, &baker, nullptr),
            HARIKO_ERROR_INVALID_INPUT);
  OK(baker_create, &model, &options, nullptr, nullptr, &baker);
  hariko_impostor_page page;
  EXPECT_EQ(hariko_baker_bake(baker, 0, &page, nullptr), HARIKO_ERROR_CANCELLED);
  EXPECT_EQ(calls, 2);
  hariko_baker_destroy(baker);
}

}  // namespace
}  // namespace hariko::testing
