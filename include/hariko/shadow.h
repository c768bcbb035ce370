// Planar shadows: the matrices that flatten casters onto a table. shaders/shadow.glsl has the rest.
//
// A light is (x, y, z, w): with w = 0 the direction towards it, and otherwise the point xyz / w.
#pragma once

#include <span>

#include "hariko/status.h"
#include "hariko/vector.h"

namespace hariko {

/// The matrix that flattens points onto the plane ax + by + cz + d = 0, as D3DXMatrixShadow and
/// XMMatrixShadow compute it. It goes between the model and view transforms. Fails for a plane with no
/// normal, a light of all zeros, or a number that is not finite.
Result<Mat4> shadow_matrix(Vec4 plane, Vec4 light);

/// What shadows fall on: the parallelogram from `corner` along `u` and `v`. Its lit side is the one that
/// cross(u, v) points to. The calls that take one fail if it has no area or is not finite.
struct Receiver {
  Vec3 corner = {-1, 0, 1};
  Vec3 u = {2, 0, 0};
  Vec3 v = {0, 0, -2};
};

/// Takes a point to (u, v, height): its foot on the receiver, from 0 to 1, and its distance above it.
Result<Mat4> receiver_matrix(const Receiver& receiver);

/// How one light throws shadows on one receiver.
struct ShadowProjection {
  /// False for a light on or under the plane, which casts nothing; the rest is then unset.
  bool casts = false;
  /// The shadow matrix, scaled so that w is positive below the light for any sign of the light's w.
  Mat4 to_plane;
  /// To clip space for a mask that covers the receiver, with U along x and V along y.
  Mat4 to_mask;
  /// The height of a point light, above which nothing casts. Very large for a direction.
  float ceiling = 0;
};

Result<ShadowProjection> project_shadow(const Receiver& receiver, Vec4 light);

/// The part of `receiver` that holds the shadows of the convex hull of `points`, and `margin` more all
/// round, so that a mask wastes no texels. It is all of it if a point is as high as a light, or if no
/// shadow falls on it.
Result<Receiver> fit_receiver(const Receiver& receiver, std::span<const Vec4> lights,
                              std::span<const Vec3> points, float margin);

}  // namespace hariko
