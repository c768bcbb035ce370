// The kinds of field that scene documents share. Each reader leaves `value` alone if the key is absent.
#pragma once

#include <string>
#include <string_view>

#include "io/json.h"

namespace hariko::scene {

/// No coordinate, length or time in a scene is larger.
inline constexpr double max_magnitude = 1e9;
/// No size or scale is smaller.
inline constexpr double min_length = 1e-6;

void read_field(const io::Json& parent, std::string_view key, float& value, double low = -max_magnitude,
                double high = max_magnitude);
void read_field(const io::Json& parent, std::string_view key, int& value, int low, int high);
void read_field(const io::Json& parent, std::string_view key, bool& value);
void read_field(const io::Json& parent, std::string_view key, Color& value);
void read_field(const io::Json& parent, std::string_view key, Vec3& value);

/// An array of `count` numbers from `low` up. The rest of the result is 0.
Vec4 read_numbers(const io::Json& array, std::size_t count, double low = -max_magnitude);
/// The same, or one number for all of them.
Vec4 read_extents(const io::Json& value, std::size_t count, double low = min_length);

/// A path in the document, which is relative to the document's folder and may use either slash.
std::string read_path(const io::Json& text);

/// Refuses an object entry with a key that is neither in `own` nor one that every object takes.
void allow_object_fields(const io::Json& entry, std::initializer_list<std::string_view> own);

}  // namespace hariko::scene
