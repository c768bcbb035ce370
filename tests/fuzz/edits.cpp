// Destructibles and polygons.
#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "destructible/archive.h"
#include "fuzz/choices.h"
#include "fuzz/forgery.h"
#include "fuzz/targets.h"

namespace hariko::fuzz {
namespace {

void insist_rings_were_sound(const hariko_status& status) {
  const std::string_view message = status.message;
  insist(message != "the rings cross each other" && message != "a hole lies outside the solid",
         "cells hold finished regions");
}

class Editor {
 public:
  Editor(std::string_view choices, hariko_destructible* shape) : choose_(choices), shape_(shape) {}
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor() { hariko_destructible_destroy(shape_); }

  /// On a `coarse` grid the slab is from 64 to 512 steps wide, so that every edit rounds badly.
  void start(bool coarse) {
    hariko_destructible_options options;
    hariko_destructible_options_defaults(&options);
    options.track_islands = choose_.below(2);
    options.dust_area = choose_.below(4);
    options.strip.inside = choose_.below(4) == 1 ? 1 : 0;
    options.fringe = choose_.below(4) == 1 ? 0.5 : 0;
    tiles_ = options.fringe == 0;
    if (coarse) {
      const double reach = std::ldexp(1, 24 - choose_.below(4));
      options.has_bounds = 1;
      options.bounds = {{-reach, -reach}, {reach, reach}};
    }
    hariko_shape slab;
    hariko_shape_rectangle(&slab, 0, 0, 64, 64);
    hariko_destructible_from_shape(&slab, &options, limited_allocator(), &shape_, nullptr);
  }

  void play() {
    while (!choose_.done()) {
      step();
      check();
    }
  }

  void play_and_forge() {
    while (!choose_.done()) {
      step();
      load(save());
      if (const std::span<const std::byte> saved = save(); !saved.empty() && choose_.below(2) == 1) {
        load(forged(saved, choose_));
      }
      check();
    }
  }

 private:
  hariko_shape cutter() {
    hariko_shape shape;
    hariko_shape_defaults(&shape);
    shape.kind = HARIKO_SHAPE_KIND_RING + choose_.below(4);
    if (shape.kind == HARIKO_SHAPE_KIND_RING || shape.kind == HARIKO_SHAPE_KIND_PATH) {
      points_.resize(choose_.below(16));
      std::generate(points_.begin(), points_.end(), [&] { return choose_.point(); });
      shape.points = points_.data();
      shape.point_count = points_.size();
    } else {
      shape.a = choose_.point();
      shape.b = choose_.point();
    }
    shape.fill = choose_.below(2);
    shape.radius = choose_.number() / 4;
    shape.sides = 2 + choose_.below(12);
    if (choose_.below(8) == 1) {
      shape.transform = {choose_.point(), choose_.point(), choose_.point()};
    }
    return shape;
  }

  void step() {
    const std::uint8_t kind = choose_.below(12);
    const hariko_shape shape = cutter();
    hariko_edit edit;
    hariko_status status = {.message = ""};
    if (kind < 3) {
      hariko_destructible_subtract(shape_, &shape, nullptr, &edit, &status);
    } else if (kind < 5) {
      hariko_destructible_add(shape_, &shape, &edit, &status);
    } else if (kind == 5) {
      hariko_destructible* debris = nullptr;
      hariko_destructible_create(limited_allocator(), &debris, nullptr);
      hariko_destructible_intersect(shape_, &shape, debris, &edit, &status);
      hariko_destructible_destroy(debris);
    } else if (kind == 6) {
      hariko_destructible_slice(shape_, shape.points, shape.point_count, &shape.transform, &edit, &status);
      hariko_destructible_slice_line(shape_, &shape.a, &shape.b, nullptr, &edit, &status);
    } else if (kind == 7) {
      const hariko_shatter_options options = {sizeof options, shape.sides, shape.radius, choose_.below(4)};
      hariko_destructible_shatter(shape_, &shape.a, &options, &edit, &status);
    } else if (kind == 8) {
      use_islands({shape.a, shape.b});
    } else if (kind == 9) {
      query(shape);
    } else if (kind == 10) {
      load(save());
    } else {
      use_polygon(shape);
    }
    insist_rings_were_sound(status);
  }

  void use_islands(const hariko_box& anchor) {
    hariko_edit edit;
    hariko_destructible_set_anchors(shape_, &anchor, 1, nullptr);
    hariko_destructible_drop_dust(shape_, &edit, nullptr);
    const hariko_island_info* islands = nullptr;
    std::size_t count = 0;
    hariko_destructible* piece = nullptr;
    if (hariko_destructible_islands(shape_, &islands, &count, nullptr) == HARIKO_ERROR_NONE && count > 1) {
      hariko_destructible_detach(shape_, islands[choose_.below(256) % count].id, &piece, nullptr);
    }
    hariko_destructible_destroy(piece);
  }

  void query(const hariko_shape& shape) {
    hariko_bool answer = 0;
    hariko_ray_hit hit;
    hariko_destructible_contains(shape_, shape.a.x, shape.a.y, &answer, nullptr);
    hariko_destructible_ray_cast(shape_, &shape.a, &shape.b, &hit, nullptr);
    hariko_destructible_overlaps(shape_, &shape, &answer, nullptr);
    const hariko_collider_options options = {sizeof options, choose_.below(3), choose_.number(),
                                             choose_.number() / 64};
    hariko_collider_changes changes;
    hariko_status status;
    hariko_destructible_update_colliders(shape_, &options, &changes, &status);
    insist_rings_were_sound(status);
  }

  std::span<const std::byte> save() {
    const std::uint8_t* bytes = nullptr;
    std::size_t count = 0;
    hariko_destructible_save(shape_, &bytes, &count, nullptr);
    return std::as_bytes(std::span(bytes, count));
  }

  /// Carries on with what `saved` holds, unless it is empty.
  void load(std::span<const std::byte> saved) {
    hariko_destructible* loaded = nullptr;
    hariko_status status;
    hariko_destructible_load(reinterpret_cast<const std::uint8_t*>(saved.data()), saved.size(),
                             limited_allocator(), &loaded, &status);
    insist(saved.empty() || status.error != HARIKO_ERROR_INVALID_INPUT, status.message);
    if (loaded != nullptr) {
      hariko_destructible_destroy(std::exchange(shape_, loaded));
    }
  }

  void use_polygon(const hariko_shape& shape) {
    hariko_polygon* region = nullptr;
    hariko_polygon_create(limited_allocator(), &region, nullptr);
    hariko_shape other;
    hariko_shape_circle(&other, 32, 32, choose_.number());
    hariko_polygon_combine(region, choose_.below(4), &shape, &other, nullptr);
    hariko_polygon_offset(region, choose_.number() / 8 - 4, nullptr, nullptr);
    hariko_polygon_simplify(region, choose_.number() / 8, nullptr);
    hariko_triangles triangles;
    hariko_polygon_triangulate(region, &triangles, nullptr);
    const hariko_ring* parts = nullptr;
    std::size_t count = 0;
    hariko_polygon_convex_parts(region, choose_.below(9), &parts, &count, nullptr);
    hariko_polygon_destroy(region);
  }

  void check() {
    const hariko_page* pages = nullptr;
    const hariko_island* islands = nullptr;
    std::size_t page_count = 0;
    std::size_t island_count = 0;
    if (hariko_destructible_outlines(shape_, &islands, &island_count, nullptr) != HARIKO_ERROR_NONE ||
        hariko_destructible_pages(shape_, HARIKO_PAGE_SET_ALL, &pages, &page_count, nullptr) !=
            HARIKO_ERROR_NONE ||
        !tiles_) {
      return;
    }
    double area = 0;
    for (const hariko_island& island : std::span(islands, island_count)) {
      area += island.area;
    }
    insist(std::abs(checked_area(pages, page_count) - area) < 1e-7, "the triangles tile the islands");
  }

  Choices choose_;
  hariko_destructible* shape_;
  std::vector<hariko_point> points_;
  /// Whether the pages hold nothing but the solid, and at a known scale.
  bool tiles_ = false;
};

}  // namespace

void edit_shapes(std::string_view bytes) {
  Editor editor(bytes, nullptr);
  editor.start(false);
  editor.play();
}

void forge_saves(std::string_view bytes) {
  Editor editor(bytes, nullptr);
  editor.start(true);
  editor.play_and_forge();
}

void load_save(std::string_view bytes) {
  constexpr std::size_t choice_count = 48;
  if (bytes.size() < choice_count) {
    return;
  }
  std::string saved(bytes.substr(choice_count));
  const std::uint32_t checksum = cells::checksum(std::as_bytes(std::span(saved)));
  saved.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
  hariko_destructible* shape = nullptr;
  if (hariko_destructible_load(reinterpret_cast<const std::uint8_t*>(saved.data()), saved.size(),
                               limited_allocator(), &shape, nullptr) == HARIKO_ERROR_NONE) {
    Editor(bytes.substr(0, choice_count), shape).play();
  }
}

}  // namespace hariko::fuzz
