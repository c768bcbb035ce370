// Names and text as people save them. Only ASCII letters have a case here.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace hariko::io {

constexpr char lower_letter(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

/// Whether two names are the same but for letter case.
inline bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// How many arrays and objects of a JSON text hold no other, as its points do. A document takes over ten
/// times the memory of its text, so a list that is past its limit must be refused before it is parsed.
constexpr std::size_t count_innermost(std::string_view json) {
  std::size_t count = 0;
  bool is_open = false;
  for (const char c : json) {
    const bool closes = c == ']' || c == '}';
    count += closes && is_open ? 1 : 0;
    is_open = c == '[' || c == '{' || (is_open && !closes);
  }
  return count;
}

}  // namespace hariko::io
