#include "impostor/photographer.h"

#include <algorithm>
#include <cstring>

#include "core/cache.h"
#include "core/runtime.h"

namespace hariko::impostor {
namespace {

/// Blended layers behind this many are left out.
constexpr int max_layers = 16;
constexpr std::size_t line_words = cache_line / sizeof(float);

template <class T>
T* line_aligned(T* memory) {
  const std::size_t past_line = reinterpret_cast<std::uintptr_t>(memory) % cache_line;
  const std::size_t skipped = (cache_line - past_line) % cache_line / sizeof(T);
  return memory + skipped;
}

std::size_t batch_count(const PosedPart& part) {
  return (part.triangle_count + most_lanes - 1) / most_lanes;
}

bool has_vertex_alpha(const PosedModel& posed, const PosedPart& part) {
  const auto indices =
      posed.indices().subspan(3 * std::size_t{part.first_triangle}, 3 * std::size_t{part.triangle_count});
  return part.has_colors && std::any_of(indices.begin(), indices.end(),
                                        [&](std::uint32_t i) { return posed.vertices()[i].color.w < 1; });
}

/// Many files call a material masked or blended when nothing in it is transparent.
bool can_cut_out(const ModelMaterial& material, bool alpha_varies) {
  const float needed = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 1;
  return material.alpha_mode != AlphaMode::opaque && (alpha_varies || material.base_color.w < needed);
}

}  // namespace

Photographer::Photographer(const Allocator* allocator)
    : allocator_(allocator),
      surfaces_(allocator),
      pyramids_(allocator),
      corners_(allocator),
      surface_of_triangle_(allocator),
      darkrooms_(allocator) {}

Status Photographer::prepare(const Model& model, const PosedModel& posed, const ImpostorPlan& plan, int size,
                             const ParallelFor& parallel) {
  subject_ = {.center = plan.center,
              .inverse_extent = 1 / plan.extent,
              .has_orm = plan.has_orm,
              .inverse_emission_scale = plan.emission_scale > 0 ? 1 / plan.emission_scale : 0};
  HARIKO_TRY(prepare_surfaces(model, posed, parallel));

  HARIKO_GROW(surface_of_triangle_.resize(posed.indices().size() / 3));
  std::size_t batches = 0;
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const PosedPart& part = surfaces_[i].part;
    std::fill_n(&surface_of_triangle_[part.first_triangle], part.triangle_count,
                static_cast<std::uint16_t>(i));
    surfaces_[i].first_batch = batches;
    batches += batch_count(part);
  }
  // The padding stays zero: triangles with no area.
  HARIKO_GROW(corners_.assign(batches, {}));
  subject_.surfaces = surfaces_.span();
  subject_.corners = corners_.data();
  subject_.surface_of_triangle = surface_of_triangle_.data();

  HARIKO_GROW(darkrooms_.resize(std::max(parallel.workers, 1U)));
  for (Darkroom& room : darkrooms_) {
    HARIKO_TRY(prepare_darkroom(size, room));
  }
  return {};
}

Status Photographer::prepare_surfaces(const Model& model, const PosedModel& posed,
                                      const ParallelFor& parallel) {
  pyramids_.clear();
  Buffer<bool> transparent(allocator_);
  HARIKO_GROW(pyramids_.resize(model.images.size() * pyramid_kinds) &&
              transparent.assign(model.images.size(), false));
  for (const ModelMaterial& material : model.materials) {
    if (material.alpha_mode != AlphaMode::opaque && material.base_color_texture.present()) {
      transparent[material.base_color_texture.image] = true;
    }
  }
  if (std::find(transparent.begin(), transparent.end(), true) != transparent.end()) {
    parallel(transparent.size(), [&](std::size_t i, unsigned) {
      transparent[i] = transparent[i] && has_transparency(model.images[i]);
    });
  }

  HARIKO_GROW(surfaces_.assign(posed.parts().size(), {}));
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    Surface& surface = surfaces_[i];
    surface.part = posed.parts()[i];
    const ModelMaterial& material = surface.material = model.materials[surface.part.material];
    const ModelTexture& base = material.base_color_texture;
    const bool texture_alpha =
        material.alpha_mode != AlphaMode::opaque && base.present() && transparent[base.image];
    surface.cuts_out = can_cut_out(material, texture_alpha || has_vertex_alpha(posed, surface.part));
    subject_.layered |= surface.cuts_out && material.alpha_mode == AlphaMode::blend;
    HARIKO_TRY(bind(model, base, texture_alpha ? PyramidKind::cutout_color : PyramidKind::color,
                    surface.base_color));
    HARIKO_TRY(bind(model, material.normal_texture, PyramidKind::data, surface.normal));
    if (texture_alpha) {
      HARIKO_TRY(bind(model, base, PyramidKind::cutout_alpha, surface.alpha));
    }
    if (subject_.has_orm) {
      HARIKO_TRY(bind(model, material.occlusion_texture, PyramidKind::data, surface.occlusion));
      HARIKO_TRY(bind(model, material.roughness_metal_texture, PyramidKind::data, surface.roughness_metal));
    }
    if (subject_.inverse_emission_scale > 0) {
      HARIKO_TRY(bind(model, material.emission_texture, PyramidKind::color, surface.emission));
    }
  }
  return fill_pyramids(parallel);
}

/// Only those in use are tasks, so that no thread is started and waited for with nothing to do.
Status Photographer::fill_pyramids(const ParallelFor& parallel) {
  Buffer<std::size_t> used(allocator_);
  for (std::size_t i = 0; i < pyramids_.size(); ++i) {
    HARIKO_GROW(pyramids_[i].level_count == 0 || used.push(i));
  }
  parallel(used.size(), [&](std::size_t i, unsigned) { pyramids_[used[i]].fill(); });
  return {};
}

Status Photographer::bind(const Model& model, const ModelTexture& use, PyramidKind kind, Sampler& sampler) {
  if (!use.present()) {
    return {};
  }
  const ImageView& image = model.images[use.image];
  Pyramid& pyramid = pyramids_[use.image * pyramid_kinds + static_cast<int>(kind)];
  sampler = {&pyramid, use,
             static_cast<float>(std::abs(use.uv_transform.determinant()) * image.width * image.height)};
  return pyramid.level_count > 0 ? Status{} : pyramid.allocate(image, kind, allocator_);
}

Status Photographer::prepare_darkroom(int size, Darkroom& room) const {
  room = {{size, padded_stride(size)},
          Buffer<std::int32_t>(allocator_),
          Buffer<float>(allocator_),
          Buffer<Fragment>(allocator_),
          Buffer<FragmentQueue>(allocator_)};
  Film& film = room.film;
  const std::size_t pixels = static_cast<std::size_t>(film.stride) * size;
  // A few lines more, so that a sample's depth and triangle do not share their low address bits.
  const std::size_t samples = pixels * pixel_samples + 5 * line_words;
  const std::size_t layer_samples = subject_.layered ? samples : 0;
  HARIKO_GROW(room.words.assign(line_words + 2 * samples + layer_samples + pixels * subject_.sum_words(), 0));
  HARIKO_GROW(room.floats.assign(line_words + 2 * layer_samples, 0));
  // The spare queue keeps this worker's busiest words off the cache lines of another's.
  HARIKO_GROW(room.row_fragments.resize(film.stride * pixel_samples + 1) &&
              room.queues.assign(surfaces_.size() + 1, {}));
  film.depths = line_aligned(room.words.data());
  film.triangles = film.depths + samples;
  film.ceilings = film.triangles + samples;
  film.sums = film.ceilings + layer_samples;
  film.transmittances = line_aligned(room.floats.data());
  film.opacities = film.transmittances + layer_samples;
  film.row_fragments = room.row_fragments.data();
  film.queues = room.queues.data();
  return {};
}

void Photographer::focus(const PosedModel& posed) {
  subject_.vertices = posed.vertices().data();
  subject_.indices = posed.indices().data();
  const auto scaled = [&](Vec3 position) { return (position - subject_.center) * subject_.inverse_extent; };
  box_center_ = (scaled(posed.low()) + scaled(posed.high())) / 2;
  box_half_size_ = scaled(posed.high()) - box_center_;
  for (const Surface& surface : surfaces_) {
    const std::uint32_t* index = subject_.indices + 3 * std::size_t{surface.part.first_triangle};
    for (std::size_t i = 0; i < surface.part.triangle_count; ++i) {
      for (auto& axes : corners_[surface.first_batch + i / most_lanes].coordinates) {
        const Vec3 corner = scaled(subject_.vertices[*index++].position);
        axes[0][i % most_lanes] = corner.x;
        axes[1][i % most_lanes] = corner.y;
        axes[2][i % most_lanes] = corner.z;
      }
    }
  }
}

Box2<int> Photographer::reachable_pixels(const ViewAxes& view, int size) const {
  const auto range = [&](Vec3 axis) {
    const float reach = dot(box_half_size_, {std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)});
    const auto pixel = [&](float offset) {
      return static_cast<int>((dot(box_center_, axis) + offset + 1) * size / 2);
    };
    return Vector2<int>{std::max(pixel(-reach) - 1, 0), std::min(pixel(reach) + 2, size)};
  };
  const Vector2<int> columns = range(view.right);
  const Vector2<int> rows = range(-view.up);
  return {{columns.x & -most_lanes, rows.x}, {(columns.y + most_lanes - 1) & -most_lanes, rows.y}};
}

void Photographer::shoot(const ViewAxes& view, unsigned worker, Tile& tile,
                         const Visibility& visibility) const {
  const Film& film = darkrooms_[worker].film;
  const std::size_t pixels = static_cast<std::size_t>(film.stride) * film.size;
  if (subject_.layered) {
    std::fill_n(film.ceilings, pixels * pixel_samples, INT32_MAX);
    std::fill_n(film.transmittances, pixels * pixel_samples, 1.0F);
  }
  const Shot shot = {subject_, view, film, reachable_pixels(view, film.size), tile.maps};
  bool see_through = true;
  for (int layer = 0; see_through && layer < max_layers; ++layer) {
    if (visibility.find == nullptr) {
      HARIKO_KERNEL(rasterise)(shot);
    } else {
      visibility.find(visibility.user, shot);
    }
    see_through = subject_.layered && HARIKO_KERNEL(peel)(shot);
    HARIKO_KERNEL(shade)(shot);
  }
  for (Color* map : tile.maps) {
    if (map != nullptr) {
      std::memset(static_cast<void*>(map), 0, pixels * sizeof(Color));
    }
  }
  HARIKO_KERNEL(develop)(shot);
}

}  // namespace hariko::impostor
