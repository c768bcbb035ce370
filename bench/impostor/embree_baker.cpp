#include <embree3/rtcore.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "bench/impostor/peers.h"
#include "core/runtime.h"
#include "impostor/photographer.h"
#include "io/error.h"

namespace hariko::bench {
namespace {

using impostor::Shot;
using impostor::Surface;

/// Streams of four packets of eight were faster than single packets of 8 or 16, and than longer streams.
/// A packet is two pixels side by side, and a stream is 4x2 pixels.
constexpr int packet_size = 8;
constexpr int stream_packets = 4;

/// A masked surface, with the mip level that suits each of its triangles.
struct Mask {
  const impostor::Subject* subject;
  const Surface* surface;
  std::vector<const ImageView*> levels;

  const PosedVertex& corner(unsigned triangle, int i) const {
    return subject->vertices[subject->indices[3 * (surface->part.first_triangle + triangle) + i]];
  }

  void choose_levels(float samples_a_unit) {
    const impostor::Pyramid& pyramid = *surface->alpha.pyramid;
    for (unsigned i = 0; i < surface->part.triangle_count; ++i) {
      const PosedVertex& first = corner(i, 0);
      const float area =
          length(cross(corner(i, 1).position - first.position, corner(i, 2).position - first.position));
      const float texels =
          std::abs(cross(corner(i, 1).uvs[0] - first.uvs[0], corner(i, 2).uvs[0] - first.uvs[0])) *
          surface->alpha.density;
      const float level = std::log2(1 + texels / (area * samples_a_unit * samples_a_unit + 1e-9F)) / 2 - 1;
      levels.push_back(&pyramid.levels[std::clamp(static_cast<int>(level), 0, pyramid.level_count - 1)]);
    }
  }

  /// The benchmark's masks all repeat, with the first UV set and no transform.
  static void filter(const RTCFilterFunctionNArguments* hits) {
    const Mask& mask = *static_cast<const Mask*>(hits->geometryUserPtr);
    const float cutoff = mask.surface->material.alpha_cutoff * UINT8_MAX;
    for (unsigned i = 0; i < hits->N; ++i) {
      if (hits->valid[i] == 0) {
        continue;
      }
      const unsigned triangle = RTCHitN_primID(hits->hit, hits->N, i);
      const Vec2 first = mask.corner(triangle, 0).uvs[0];
      const Vec2 uv = first + (mask.corner(triangle, 1).uvs[0] - first) * RTCHitN_u(hits->hit, hits->N, i) +
                      (mask.corner(triangle, 2).uvs[0] - first) * RTCHitN_v(hits->hit, hits->N, i);
      const ImageView& image = *mask.levels[triangle];
      const auto texel = [](float t, int size) {
        return std::min(static_cast<int>((t - std::floor(t)) * size), size - 1);
      };
      hits->valid[i] = image.at(texel(uv.x, image.width), texel(uv.y, image.height)).a >= cutoff ? -1 : 0;
    }
  }
};

class Tracer {
 public:
  Tracer(RTCDevice device, const Shot& shot, std::size_t vertex_count)
      : subject_(shot.subject),
        scene_(rtcNewScene(device), rtcReleaseScene),
        masks_(shot.subject.surfaces.size()) {
    for (unsigned i = 0; i < subject_.surfaces.size(); ++i) {
      const Surface& surface = subject_.surfaces[i];
      RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
      rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, subject_.vertices, 0,
                                 sizeof(PosedVertex), vertex_count);
      rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                 subject_.indices + 3 * surface.part.first_triangle, 0,
                                 3 * sizeof(std::uint32_t), surface.part.triangle_count);
      if (surface.alpha.pyramid != nullptr) {
        masks_[i] = {&subject_, &surface};
        masks_[i].choose_levels(static_cast<float>(shot.film.size) * subject_.inverse_extent);
        rtcSetGeometryUserData(geometry, &masks_[i]);
        rtcSetGeometryIntersectFilterFunction(geometry, Mask::filter);
      }
      rtcCommitGeometry(geometry);
      rtcAttachGeometryByID(scene_.get(), geometry, i);
      rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene_.get());
  }

  void trace(const Shot& shot) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    const float extent = 1 / subject_.inverse_extent;
    const Vec3 across = shot.view.right * (extent / static_cast<float>(shot.film.size));
    const Vec3 down = shot.view.up * (-extent / static_cast<float>(shot.film.size));
    const Vec3 first =
        subject_.center + (shot.view.to_eye + shot.view.up - shot.view.right) * extent + (across + down) / 2;
    const RTCRay8 blank = blank_packet(first, across, down, -shot.view.to_eye);
    for (int y = shot.area.min.y & ~1; y < shot.area.max.y; y += 2) {
      for (int x = shot.area.min.x; x < shot.area.max.x; x += 4) {
        std::array<RTCRayHit8, stream_packets> stream;
        for (int k = 0; k < stream_packets; ++k) {
          const Vec3 shift =
              across * static_cast<float>(2 * x + 4 * (k & 1)) + down * static_cast<float>(2 * y + (k & 2));
          stream[k].ray = blank;
          for (int i = 0; i < packet_size; ++i) {
            stream[k].ray.org_x[i] += shift.x;
            stream[k].ray.org_y[i] += shift.y;
            stream[k].ray.org_z[i] += shift.z;
            stream[k].hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
          }
        }
        rtcIntersectNM(scene_.get(), &context, reinterpret_cast<RTCRayHitN*>(stream.data()), packet_size,
                       stream_packets, sizeof(RTCRayHit8));
        for (int k = 0; k < stream_packets; ++k) {
          const int pixel = (y + k / 2) * shot.film.stride + x + 2 * (k & 1);
          record(stream[k].hit, shot.film.triangles + pixel * impostor::pixel_samples);
        }
      }
    }
  }

 private:
  /// The rays of the first two pixels, in the film's order.
  static RTCRay8 blank_packet(Vec3 first, Vec3 across, Vec3 down, Vec3 direction) {
    RTCRay8 rays{};
    for (int i = 0; i < packet_size; ++i) {
      const Vec3 origin =
          first + across * static_cast<float>((i & 1) + (i >> 1 & 2)) + down * static_cast<float>(i >> 1 & 1);
      rays.org_x[i] = origin.x;
      rays.org_y[i] = origin.y;
      rays.org_z[i] = origin.z;
      rays.dir_x[i] = direction.x;
      rays.dir_y[i] = direction.y;
      rays.dir_z[i] = direction.z;
      rays.tfar[i] = INFINITY;
      rays.mask[i] = ~0U;
    }
    return rays;
  }

  void record(const RTCHit8& hits, std::int32_t* triangles) const {
    unsigned all_miss = RTC_INVALID_GEOMETRY_ID;
    for (const unsigned geometry : hits.geomID) {
      all_miss &= geometry;
    }
    for (int i = 0; all_miss != RTC_INVALID_GEOMETRY_ID && i < packet_size; ++i) {
      if (hits.geomID[i] != RTC_INVALID_GEOMETRY_ID) {
        triangles[i] = static_cast<std::int32_t>(subject_.surfaces[hits.geomID[i]].part.first_triangle +
                                                 hits.primID[i] + 1);
      }
    }
  }

  impostor::Subject subject_;
  std::shared_ptr<RTCSceneTy> scene_;
  std::vector<Mask> masks_;
};

}  // namespace

EmbreeBaker::EmbreeBaker() : device_(rtcNewDevice("threads=1"), rtcReleaseDevice) {}

PeerAtlas EmbreeBaker::bake(const Model& model, const ImpostorPlan& plan) const {
  PosedModel posed;
  impostor::Photographer photographer;
  impostor::Tile tile;
  io::require(posed.pose(model), "embree");
  io::require(photographer.prepare(model, posed, plan, plan.tile, {}), "embree");
  io::require(tile.resize(plan, plan.tile) ? Status{} : out_of_memory(), "embree");
  photographer.focus(posed);
  // The first shot brings the prepared surfaces.
  std::unique_ptr<Tracer> tracer;
  auto trace = [&](const Shot& shot) {
    if (!tracer) {
      tracer = std::make_unique<Tracer>(device_.get(), shot, posed.vertices().size());
    }
    tracer->trace(shot);
  };
  const impostor::Visibility rays = {
      [](void* user, const Shot& shot) { (*static_cast<decltype(trace)*>(user))(shot); }, &trace};
  PeerAtlas atlas(plan);
  for (int view = 0; view < plan.grid.count(); ++view) {
    photographer.shoot(view_axes(plan.grid, view), 0, tile, rays);
    for (int map = 0; map < 2; ++map) {
      for (int y = 0; y < plan.tile; ++y) {
        std::copy_n(tile.view(map).row(y), plan.tile, atlas.tile(map, view) + y * plan.width());
      }
    }
  }
  return atlas;
}

}  // namespace hariko::bench
