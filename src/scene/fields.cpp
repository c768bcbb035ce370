#include "scene/fields.h"

#include <algorithm>
#include <array>

#include "io/path.h"

namespace hariko::scene {

void read_field(const io::Json& parent, std::string_view key, float& value, double low, double high) {
  if (const auto field = parent.find(key)) {
    value = static_cast<float>(field->number(low, high));
  }
}

void read_field(const io::Json& parent, std::string_view key, int& value, int low, int high) {
  if (const auto field = parent.find(key)) {
    value = static_cast<int>(field->integer(low, high));
  }
}

void read_field(const io::Json& parent, std::string_view key, bool& value) {
  if (const auto field = parent.find(key)) {
    value = field->boolean();
  }
}

void read_field(const io::Json& parent, std::string_view key, Color& value) {
  if (const auto field = parent.find(key)) {
    value = field->color();
  }
}

void read_field(const io::Json& parent, std::string_view key, Vec3& value) {
  if (const auto field = parent.find(key)) {
    const Vec4 numbers = read_numbers(*field, 3);
    value = {numbers.x, numbers.y, numbers.z};
  }
}

Vec4 read_numbers(const io::Json& array, std::size_t count, double low) {
  std::array<float, 4> numbers{};
  const std::size_t checked_count = array.numbers(count).size();
  for (std::size_t i = 0; i < checked_count; ++i) {
    numbers[i] = static_cast<float>(array[i].number(low, max_magnitude));
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Vec4 read_extents(const io::Json& value, std::size_t count, double low) {
  if (!value.is_number()) {
    return read_numbers(value, count, low);
  }
  const auto all = static_cast<float>(value.number(low, max_magnitude));
  return {all, all, all, all};
}

std::string read_path(const io::Json& text) {
  std::string path = text.text();
  if (path.empty()) {
    text.fail("the path is empty");
  }
  std::ranges::replace(path, '\\', '/');
  return (io::path_of(text.file()).parent_path() / io::path_of(path)).string();
}

void allow_object_fields(const io::Json& entry, std::initializer_list<std::string_view> own) {
  std::vector<std::string_view> known = own;
  known.insert(known.end(), {"position", "rotation", "scale", "color", "texture", "material", "shadow"});
  entry.allow_only(known);
}

}  // namespace hariko::scene
