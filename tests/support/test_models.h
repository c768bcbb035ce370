// Small models whose pictures and poses can be worked out by hand.
#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <vector>

#include "core/runtime.h"
#include "io/model_file.h"

namespace hariko {

inline void PrintTo(Vec3 v, std::ostream* out) {
  *out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace hariko

namespace hariko::testing {

inline auto is_near(Vec3 expected, float tolerance = 1e-5F) {
  return ::testing::ResultOf(
      "distance from " + ::testing::PrintToString(expected),
      [expected](Vec3 v) { return length(v - expected); }, ::testing::Le(tolerance));
}

/// Its parts stay open to change, and `model()` views them as they are then.
struct TestModel {
  io::OwnedModel memory;
  std::vector<ModelNode> nodes;
  std::vector<ModelMaterial> materials;
  std::vector<ImageView> images;
  std::vector<ModelSkin> skins;
  std::vector<ModelClip> clips;

  Model model() const { return {nodes, materials, images, skins, clips}; }

  template <class T>
  std::span<const T> keep(std::initializer_list<T> values) {
    return memory.keep(std::vector<T>(values));
  }

  /// From -1 to 1 in x and y, facing +z, with the whole image upright on it.
  ModelPrimitive square() {
    return {.positions = keep<Vec3>({{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}),
            .indices = keep<std::uint32_t>({0, 1, 2, 0, 2, 3}),
            .uvs = {keep<Vec2>({{0, 1}, {1, 1}, {1, 0}, {0, 0}})}};
  }

  /// Shows `primitive` with a new material on a new node.
  ModelNode& add(ModelPrimitive primitive, const ModelMaterial& material = {}) {
    primitive.material = static_cast<int>(materials.size());
    materials.push_back(material);
    return nodes.emplace_back(ModelNode{.primitives = keep({primitive})});
  }

  /// `texel(x, y)` gives each colour, top row first.
  template <class Texel>
  ModelTexture texture(int width, int height, Texel texel) {
    io::Image image(width, height);
    for (int i = 0; i < width * height; ++i) {
      image.pixels[i] = texel(i % width, i / width);
    }
    images.push_back(memory.keep(std::move(image)));
    return {.image = static_cast<int>(images.size()) - 1};
  }

  ModelTexture texture(Color color) {
    return texture(1, 1, [color](int, int) { return color; });
  }

  /// A new clip that moves one property of one node.
  void animate(int node, Animated property, Interpolation interpolation, std::initializer_list<float> times,
               std::initializer_list<float> values) {
    clips.push_back({"", keep({ModelChannel{node, property, interpolation, keep(times), keep(values)}})});
  }
};

}  // namespace hariko::testing
