// The value types of the public API. 2D is x right, y up; 3D is right-handed, y up.
#pragma once

#include <array>
#include <cstdint>

namespace hariko {

template <class T>
struct Vector2 {
  T x = 0;
  T y = 0;

  friend bool operator==(Vector2, Vector2) = default;
  friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vector2 operator-(Vector2 a) { return {-a.x, -a.y}; }
  friend constexpr Vector2 operator*(Vector2 a, T s) { return {a.x * s, a.y * s}; }
  friend constexpr Vector2 operator/(Vector2 a, T s) { return {a.x / s, a.y / s}; }
  friend constexpr T dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
  /// Positive when `b` points to the left of `a`.
  friend constexpr T cross(Vector2 a, Vector2 b) { return a.x * b.y - a.y * b.x; }
  /// A quarter turn counter-clockwise.
  friend constexpr Vector2 perpendicular(Vector2 a) { return {-a.y, a.x}; }
};

using Vec2 = Vector2<float>;
/// Shapes and cutters are given in doubles, so that they stay exact far from (0, 0).
using Point = Vector2<double>;

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
  friend constexpr Vec3 operator/(Vec3 a, float s) { return {a.x / s, a.y / s, a.z / s}; }
  friend constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

struct Vec4 {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  friend constexpr bool operator==(Vec4, Vec4) = default;
};

/// Column-major for column vectors, as in glTF and OpenGL: the same bytes as Direct3D's row-major
/// matrix for row vectors. The default is the identity.
struct Mat4 {
  std::array<float, 16> m = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  friend constexpr bool operator==(const Mat4&, const Mat4&) = default;
};

/// A 2D affine map, given by the images of the two axes and of the origin.
struct Affine {
  Point x_axis = {1, 0};
  Point y_axis = {0, 1};
  Point offset;

  constexpr Point operator()(Point p) const { return x_axis * p.x + y_axis * p.y + offset; }
  /// Negative for a mirror.
  constexpr double determinant() const { return cross(x_axis, y_axis); }
  /// Not finite when the determinant is zero.
  constexpr Affine inverse() const {
    const Point x = Point{y_axis.y, -x_axis.y} / determinant();
    const Point y = Point{-y_axis.x, x_axis.x} / determinant();
    return {x, y, -(x * offset.x + y * offset.y)};
  }
  /// The map that applies `b`, then `a`.
  friend constexpr Affine operator*(const Affine& a, const Affine& b) {
    const Affine linear{a.x_axis, a.y_axis, {}};
    return {linear(b.x_axis), linear(b.y_axis), a(b.offset)};
  }
};

/// An axis-aligned box that includes its edges.
template <class T>
struct Box2 {
  Vector2<T> min;
  Vector2<T> max;

  friend constexpr bool operator==(const Box2&, const Box2&) = default;
  constexpr Vector2<T> size() const { return max - min; }
  constexpr bool contains(Vector2<T> p) const {
    return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y;
  }
  constexpr bool overlaps(const Box2& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  constexpr void include(Vector2<T> p) {
    min = {p.x < min.x ? p.x : min.x, p.y < min.y ? p.y : min.y};
    max = {p.x > max.x ? p.x : max.x, p.y > max.y ? p.y : max.y};
  }
};

using Box = Box2<double>;

/// sRGB with straight alpha. The default is opaque white.
struct Color {
  std::uint8_t r = 255;
  std::uint8_t g = 255;
  std::uint8_t b = 255;
  std::uint8_t a = 255;

  friend constexpr bool operator==(Color, Color) = default;
};

}  // namespace hariko
