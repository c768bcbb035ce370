// Shades the visibility buffer, a fragment a lane, and sums the results in integers: the order of
// the fragments then cannot change a bit of the picture.
#include <cstddef>

#include "impostor/sampling.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace impostor;

/// A whole sample of value 1. Four of them, and their rounding, fit in 16 bits.
constexpr float sum_unit = 16000;

/// What the low and high halves of each word hold.
enum SumWord {
  red_green,
  blue_weight,
  normal_xy,
  normal_z_depth,
  occlusion_roughness,
  metal_glow_red,
  glow_green_blue
};

std::int32_t* sums_at(const Film& film, int words, int pixel) {
  return film.sums + (pixel & -most_lanes) * words + (pixel & (most_lanes - 1));
}

/// A vector of fragments: where each lies on its triangle, and what the vertices give there.
class Fragments {
 public:
  Fragments(const Shot& shot, const Projection& projection, const Fragment* fragments) {
    for (int lane = 0; lane < lanes; ++lane) {
      const std::uint32_t* corners = shot.subject.indices + 3 * std::ptrdiff_t{fragments[lane].triangle};
      for (int i = 0; i < 3; ++i) {
        vertices_[i][lane] = shot.subject.vertices + corners[i];
      }
    }
    const Ints place = from_lanes<Ints>([&](int lane) { return fragments[lane].place; });
    const Ints column = (place >> 4) & 0xfff;
    const Ints row = place >> 16;
    pixel = row * shot.film.stride + column;
    std::array<Floats, pixel_samples> covers;
    for (int i = 0; i < pixel_samples; ++i) {
      covers[i] = to_float((place >> i) & 1);
    }
    weight = covers[0] + covers[1] + covers[2] + covers[3];
    // The mean of its samples is inside the triangle, where the pixel's centre may not be.
    const Floats share = Floats(1) / max(weight, Floats(1));
    locate(shot.subject, projection, to_float(column << 1) + (covers[1] + covers[3]) * share,
           to_float(row << 1) + (covers[2] + covers[3]) * share);
    if (shot.subject.layered) {
      weigh_by_opacity(shot.film, covers);
    }
  }

  /// The float that `field` picks from corner `i`.
  template <class Field>
  Floats corner(int i, Field field) const {
    return from_lanes<Floats>([&](int lane) { return field(*vertices_[i][lane]); });
  }

  template <class Field>
  Floats3 corner3(int i, Field PosedVertex::* field) const {
    return {corner(i, [&](const PosedVertex& v) { return (v.*field).x; }),
            corner(i, [&](const PosedVertex& v) { return (v.*field).y; }),
            corner(i, [&](const PosedVertex& v) { return (v.*field).z; })};
  }

  template <class Field>
  Floats3 mixed(Field PosedVertex::* field) const {
    const Floats3 first = corner3(0, field);
    return first + (corner3(1, field) - first) * second + (corner3(2, field) - first) * third;
  }

  Ints pixel;
  /// In samples.
  Floats weight;
  /// The barycentric weights of corners 1 and 2.
  Floats second;
  Floats third;
  Floats depth;
  /// One over twice the triangle's area in samples: negative from behind.
  Floats inverse_area;
  /// From corner 0 to corners 1 and 2.
  std::array<Floats3, 2> sides;

 private:
  void locate(const Subject& subject, const Projection& projection, Floats x, Floats y) {
    constexpr float least_area = 1e-12F;
    const Floats3 first = corner3(0, &PosedVertex::position);
    const Floats3 origin = (first - spread(subject.center)) * subject.inverse_extent;
    sides = {(corner3(1, &PosedVertex::position) - first) * subject.inverse_extent,
             (corner3(2, &PosedVertex::position) - first) * subject.inverse_extent};
    const Floats3 a = projection.offset(sides[0]);
    const Floats3 b = projection.offset(sides[1]);
    const Floats dx = x - projection.x(origin);
    const Floats dy = y - projection.y(origin);
    const Floats area = b.x * a.y - a.x * b.y;
    inverse_area = Floats(1) / select(abs(area) > least_area, area, Floats(least_area));
    // The rasteriser snapped the corners, so a sliver's sample can lie a little outside it.
    second = saturated((b.x * dy - dx * b.y) * inverse_area);
    third = clamped((dx * a.y - a.x * dy) * inverse_area, Floats(0), Floats(1) - second);
    depth = projection.z(origin) + a.z * second + b.z * third;
  }

  void weigh_by_opacity(const Film& film, const std::array<Floats, pixel_samples>& covers) {
    const auto samples = to_lanes(pixel * pixel_samples);
    weight = 0;
    for (int i = 0; i < pixel_samples; ++i) {
      weight += covers[i] * from_lanes<Floats>([&](int lane) { return film.opacities[samples[lane] + i]; });
    }
  }

  std::array<std::array<const PosedVertex*, lanes>, 3> vertices_;
};

/// One UV set over a vector of fragments.
struct UvSet {
  Floats2 at;
  std::array<Floats2, 2> sides;
  /// Twice the triangle's signed area in UV.
  Floats area;

  void load(const Fragments& fragments, int set) {
    const auto corner = [&](int i) {
      return Floats2{fragments.corner(i, [&](const PosedVertex& v) { return v.uvs[set].x; }),
                     fragments.corner(i, [&](const PosedVertex& v) { return v.uvs[set].y; })};
    };
    const Floats2 first = corner(0);
    for (int i = 0; i < 2; ++i) {
      const Floats2 other = corner(i + 1);
      sides[i] = {other.u - first.u, other.v - first.v};
    }
    at = {first.u + sides[0].u * fragments.second + sides[1].u * fragments.third,
          first.v + sides[0].v * fragments.second + sides[1].v * fragments.third};
    area = sides[0].u * sides[1].v - sides[1].u * sides[0].v;
  }
};

/// Evaluates a surface's material over a vector of its fragments.
class Shader {
 public:
  Shader(const Surface& surface, const Fragments& fragments) : surface_(surface), fragments_(fragments) {}

  Floats3 albedo() {
    const Vec4 factor = surface_.material.base_color;
    Floats3 color = spread({factor.x, factor.y, factor.z});
    if (surface_.part.has_colors) {
      color = color * fragments_.mixed(&PosedVertex::color);
    }
    if (const Pyramid* pyramid = surface_.base_color.pyramid) {
      color = color * sample(surface_.base_color).color(pyramid->kind == PyramidKind::cutout_color);
    }
    return color;
  }

  Floats3 normal() {
    Floats3 normal = unit(fragments_.mixed(&PosedVertex::normal));
    if (surface_.normal.pyramid != nullptr) {
      normal = bumped(normal);
    }
    if (surface_.material.double_sided) {
      normal = normal * select(fragments_.inverse_area < 0.0F, Floats(-1), Floats(1));
    }
    return normal;
  }

  Floats3 occlusion_roughness_metal() {
    const ModelMaterial& material = surface_.material;
    Floats3 orm = spread({1, material.roughness, material.metallic});
    if (surface_.occlusion.pyramid != nullptr) {
      orm.x += (sample(surface_.occlusion).value(0) - 1.0F) * material.occlusion_strength;
    }
    if (surface_.roughness_metal.pyramid != nullptr) {
      const Footprint texels = sample(surface_.roughness_metal);
      orm.y *= texels.value(1);
      orm.z *= texels.value(2);
    }
    return orm;
  }

  Floats3 emission() {
    const Floats3 factor = spread(surface_.material.emission);
    return surface_.emission.pyramid == nullptr ? factor : factor * sample(surface_.emission).color(false);
  }

 private:
  const UvSet& uv_set(int set) {
    if (!loaded_[set]) {
      uv_sets_[set].load(fragments_, set);
      loaded_[set] = true;
    }
    return uv_sets_[set];
  }

  Footprint sample(const Sampler& sampler) {
    const UvSet& uv = uv_set(sampler.use.uv_set);
    const Floats texels_a_pixel = abs(uv.area * fragments_.inverse_area) * (sampler.density * pixel_samples);
    const Levels levels(*sampler.pyramid, mip_level(texels_a_pixel, *sampler.pyramid));
    return {levels, sampler.use, transformed(sampler.use, uv.at),
            texels_a_pixel < (sampler.use.nearest ? 1.0F : 0.0F)};
  }

  /// Uses the vertices' tangents where there are any, and the triangle's own UV axes elsewhere.
  Floats3 bumped(Floats3 normal) {
    const UvSet& uv = uv_set(surface_.normal.use.uv_set);
    const std::array<Floats3, 2>& sides = fragments_.sides;
    const Floats uv_sign = select(uv.area < 0.0F, Floats(-1), Floats(1));
    Floats3 tangent = (sides[0] * uv.sides[1].v - sides[1] * uv.sides[0].v) * uv_sign;
    // V runs down the image, and the map's green points up it.
    const Floats3 image_up = (sides[0] * uv.sides[1].u - sides[1] * uv.sides[0].u) * uv_sign;
    Floats handedness = dot(cross(normal, tangent), image_up);
    if (surface_.part.has_tangents) {
      const Floats given = fragments_.corner(0, [](const PosedVertex& v) { return v.tangent.w; });
      tangent = either(given != 0.0F, fragments_.mixed(&PosedVertex::tangent), tangent);
      handedness = select(given != 0.0F, given, handedness);
    }
    tangent = unit(tangent - normal * dot(normal, tangent));
    const Floats3 bitangent = cross(normal, tangent) * select(handedness < 0.0F, Floats(-1), Floats(1));
    const Footprint texels = sample(surface_.normal);
    const auto component = [&](int number) { return texels.value(number) * 2.0F - 1.0F; };
    return unit((tangent * component(0) + bitangent * component(1)) * surface_.material.normal_scale +
                normal * component(2));
  }

  const Surface& surface_;
  const Fragments& fragments_;
  std::array<UvSet, 2> uv_sets_;
  std::array<bool, 2> loaded_{};
};

void shade_vector(const Shot& shot, const Projection& projection, const Surface& surface,
                  const Fragment* queued) {
  const Fragments fragments(shot, projection, queued);
  Shader shader(surface, fragments);
  const int words = shot.subject.sum_words();
  const auto offsets =
      to_lanes((fragments.pixel & -most_lanes) * words + (fragments.pixel & (most_lanes - 1)));
  const Floats scale = fragments.weight * sum_unit;
  auto* const sums = reinterpret_cast<std::uint32_t*>(shot.film.sums);
  const auto add = [&](SumWord word, Floats low, Floats high) {
    const auto pairs = to_lanes(rounded(saturated(low) * scale) | (rounded(saturated(high) * scale) << 16));
    for (int lane = 0; lane < lanes; ++lane) {
      sums[offsets[lane] + word * most_lanes] += pairs[lane];
    }
  };
  const Floats3 albedo = shader.albedo();
  const Floats3 normal = shader.normal() * Floats(0.5F) + spread({0.5F, 0.5F, 0.5F});
  add(red_green, albedo.x, albedo.y);
  add(blue_weight, albedo.z, Floats(1));
  add(normal_xy, normal.x, normal.y);
  add(normal_z_depth, normal.z, fragments.depth);
  if (words > occlusion_roughness) {
    const Floats3 orm = shader.occlusion_roughness_metal();
    const Floats3 glow = shader.emission() * shot.subject.inverse_emission_scale;
    add(occlusion_roughness, orm.x, orm.y);
    add(metal_glow_red, orm.z, glow.x);
    if (words > glow_green_blue) {
      add(glow_green_blue, glow.y, glow.z);
    }
  }
}

/// Shades and empties a queue. Copies of a fragment, with no samples, fill its last vector.
void flush(const Shot& shot, const Projection& projection, std::size_t surface) {
  constexpr std::int32_t sample_bits = 0xf;
  FragmentQueue& queue = shot.film.queues[surface];
  for (; queue.count % lanes != 0; ++queue.count) {
    queue.fragments[queue.count] = {queue.fragments[0].triangle, queue.fragments[0].place & ~sample_bits};
  }
  for (int first = 0; first < queue.count; first += lanes) {
    shade_vector(shot, projection, shot.subject.surfaces[surface], &queue.fragments[first]);
  }
  queue.count = 0;
}

/// Writes one fragment for each triangle among a pixel's samples, without a branch to mispredict.
/// It may write past the last one.
Fragment* split_pixel(const std::int32_t* names, std::int32_t place, Fragment* out) {
  const std::int32_t a = names[0];
  const std::int32_t b = names[1];
  const std::int32_t c = names[2];
  const std::int32_t d = names[3];
  const auto same = [](std::int32_t x, std::int32_t y) { return static_cast<int>(x == y); };
  const auto emit = [&](std::int32_t name, int samples, int seen) {
    *out = {name - 1, place | samples};
    out += 1 - (seen | same(name, 0));
  };
  emit(a, 1 | same(a, b) << 1 | same(a, c) << 2 | same(a, d) << 3, 0);
  emit(b, 2 | same(b, c) << 2 | same(b, d) << 3, same(a, b));
  emit(c, 4 | same(c, d) << 3, same(a, c) | same(b, c));
  emit(d, 8, same(a, d) | same(b, d) | same(c, d));
  return out;
}

/// Lists a row's fragments, and clears its samples for the next picture.
std::span<const Fragment> collect_row(const Shot& shot, int y) {
  constexpr int block_pixels = lanes / pixel_samples;
  const Film film = shot.film;
  const int end = shot.area.max.x;
  Fragment* out = film.row_fragments;
  for (int x = shot.area.min.x; x < end; x += block_pixels) {
    const int sample = (y * film.stride + x) * pixel_samples;
    if (all(load(film.triangles + sample) == 0)) {
      continue;
    }
    for (int i = 0; i < block_pixels; ++i) {
      out = split_pixel(film.triangles + sample + i * pixel_samples, y << 16 | (x + i) << 4, out);
    }
    Ints(0).store_unaligned(film.triangles + sample);
    Ints(0).store_unaligned(film.depths + sample);
  }
  return {film.row_fragments, out};
}

/// Turns the sums of `lanes` pixels into the maps' bytes, and clears them for the next picture.
void develop_vector(const Shot& shot, int pixel) {
  const int words = shot.subject.sum_words();
  std::int32_t* sums = sums_at(shot.film, words, pixel);
  const auto low = [&](SumWord word) { return to_float(load(sums + word * most_lanes) & 0xffff); };
  const auto high = [&](SumWord word) { return to_float((load(sums + word * most_lanes) >> 16) & 0xffff); };
  const Floats weight = high(blue_weight);
  const auto seen = for_ints(weight > 0.0F);
  if (!any(seen)) {
    return;
  }
  const Floats share = Floats(1) / max(weight, Floats(1));
  const auto write = [&](ImpostorMap map, Floats3 rgb, Floats alpha) {
    store_pixels(select(seen, pack(rgb, alpha), Ints(0)), shot.maps[static_cast<int>(map)] + pixel);
  };
  write(ImpostorMap::albedo,
        linear_to_srgb(Floats3{low(red_green), high(red_green), low(blue_weight)} * share),
        min(weight * (full_byte / (pixel_samples * sum_unit)), Floats(full_byte)));
  const Floats3 normal =
      Floats3{low(normal_xy), high(normal_xy), low(normal_z_depth)} * share - spread({0.5F, 0.5F, 0.5F});
  write(ImpostorMap::normal_depth, (unit(normal) + spread({1, 1, 1})) * Floats(full_byte / 2),
        high(normal_z_depth) * share * full_byte);
  if (shot.subject.has_orm) {
    const Floats3 orm = {low(occlusion_roughness), high(occlusion_roughness), low(metal_glow_red)};
    write(ImpostorMap::orm, orm * (share * full_byte), full_byte);
  }
  if (words > glow_green_blue) {
    const Floats3 glow = {high(metal_glow_red), low(glow_green_blue), high(glow_green_blue)};
    write(ImpostorMap::emission, linear_to_srgb(glow * share), full_byte);
  }
  for (int word = 0; word < words; ++word) {
    Ints(0).store_unaligned(sums + word * most_lanes);
  }
}

}  // namespace

void shade(const Shot& shot) {
  const Projection projection(shot, 1);
  FragmentQueue* const queues = shot.film.queues;
  const std::uint16_t* const surface_of_triangle = shot.subject.surface_of_triangle;
  for (int y = shot.area.min.y; y < shot.area.max.y; ++y) {
    for (const Fragment fragment : collect_row(shot, y)) {
      const std::size_t surface = surface_of_triangle[fragment.triangle];
      FragmentQueue& queue = queues[surface];
      queue.fragments[queue.count++] = fragment;
      if (queue.count == FragmentQueue::capacity) {
        flush(shot, projection, surface);
      }
    }
  }
  for (std::size_t surface = 0; surface < shot.subject.surfaces.size(); ++surface) {
    flush(shot, projection, surface);
  }
}

void develop(const Shot& shot) {
  for (int y = shot.area.min.y; y < shot.area.max.y; ++y) {
    for (int x = shot.area.min.x; x < shot.area.max.x; x += lanes) {
      develop_vector(shot, y * shot.film.stride + x);
    }
  }
}

}  // namespace hariko::HARIKO_ISA
