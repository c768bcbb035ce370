#include "io/codings.h"

#ifdef _WIN32
#include <windows.h>
#else
extern "C" {
#include <b64/cdecode.h>
}
#endif

#if HARIKO_WITH_LIBDEFLATE
#include <libdeflate.h>
#else
#include <zlib.h>
#endif

#include <memory>

namespace hariko::io {
namespace {

/// A few bytes always follow a stream, and must not make the string move it again.
void append_with_room(Bytes& out, std::string_view stream) {
  constexpr std::size_t room = 64;
  out.reserve(out.size() + stream.size() + room);
  out += stream;
}

}  // namespace

Bytes decode_base64(std::string_view text) {
  Bytes bytes(text.size() / 4 * 3 + 4, '\0');
#ifdef _WIN32
  auto size = static_cast<DWORD>(bytes.size());
  const bool decoded = CryptStringToBinaryA(text.data(), static_cast<DWORD>(text.size()), CRYPT_STRING_BASE64,
                                            reinterpret_cast<BYTE*>(bytes.data()), &size, nullptr, nullptr);
  bytes.resize(decoded ? size : 0);
#else
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
#endif
  return bytes;
}

#if HARIKO_WITH_LIBDEFLATE

void append_deflated(Bytes& out, std::span<const std::uint8_t> data, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) {
    throw std::bad_alloc();
  }
  // The bound is many times what is used, and untouched pages cost nothing.
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), data.size());
  const auto stream = std::make_unique_for_overwrite<char[]>(bound);
  append_with_room(out, {stream.get(), libdeflate_zlib_compress(compressor.get(), data.data(), data.size(),
                                                                stream.get(), bound)});
}

std::uint32_t crc32_of(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

#else

void append_deflated(Bytes& out, std::span<const std::uint8_t> data, int level) {
  uLongf size = compressBound(data.size());
  const auto stream = std::make_unique_for_overwrite<char[]>(size);
  if (compress2(reinterpret_cast<Bytef*>(stream.get()), &size, data.data(), data.size(), level) != Z_OK) {
    throw std::bad_alloc();
  }
  append_with_room(out, {stream.get(), size});
}

std::uint32_t crc32_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

#endif

}  // namespace hariko::io
