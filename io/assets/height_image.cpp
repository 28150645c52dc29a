#include "io/assets/height_image.h"

#include <fmt/format.h>
#include <projsim/math/int.h>
#include <projsim/shapes.h>

#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Names a format that terrain tools save and that is not read here. Returns null for any other.
const char* unread_format_of(std::string_view bytes, const std::string& extension) {
  using namespace std::string_view_literals;
  // A RAW file's first heights could spell anything.
  const std::string_view start = extension == ".raw" || extension == ".r16" ? ""sv : bytes;
  if (extension == ".exr" || start.starts_with("v/1\x01")) {
    return "an OpenEXR image";
  }
  if (extension == ".tif" || extension == ".tiff" || start.starts_with("II*\0"sv) ||
      start.starts_with("MM\0*"sv)) {
    return "a TIFF image";
  }
  return start.starts_with("\xff\xd8\xff") ? "a JPEG image" : nullptr;
}

HeightImage read_height_raw(std::string_view bytes, const std::string& file,
                            const RawLayout& layout) {
  if (bytes.size() % 2 != 0) {
    throw FileError(
        {.file = file,
         .message = fmt::format("the file has {} bytes, an odd number, but each height takes two",
                                bytes.size()),
         .hint = "export it with a depth of 16 bits"});
  }
  HeightImage image = lay_out_heights(bytes.size() / 2, layout.columns, file);
  image.samples.resize(bytes.size() / 2);
  const std::size_t high = layout.is_big_endian ? 0 : 1;
  for (std::size_t i = 0; i < image.samples.size(); ++i) {
    image.samples[i] =
        static_cast<std::uint16_t>(static_cast<std::uint8_t>(bytes[2 * i + high]) << 8 |
                                   static_cast<std::uint8_t>(bytes[2 * i + 1 - high]));
  }
  return image;
}

}  // namespace

HeightImage lay_out_heights(std::uint64_t count, std::optional<std::uint32_t> columns,
                            const std::string& file) {
  const auto root = [&] {
    return to_int64(square_root(Int<63>(static_cast<std::int64_t>(count))));
  };
  const std::uint64_t width = columns ? *columns : static_cast<std::uint64_t>(root());
  if (!columns && width * width != count) {
    throw FileError({.file = file,
                     .message = fmt::format("the {} heights do not make a square", count),
                     .hint = "give columns, the number of heights in a row"});
  }
  const std::uint64_t rows = width == 0 ? 0 : count / width;
  if (width * rows != count) {
    throw FileError(
        {.file = file,
         .message = fmt::format("the {} heights do not make rows of {}", count, width)});
  }
  if (std::min(width, rows) < 2 || std::max(width, rows) > limits::kHeightFieldSide) {
    throw FileError(
        {.file = file,
         .message =
             fmt::format("the grid has {} by {} heights, but each side must have from 2 to {}",
                         width, rows, limits::kHeightFieldSide),
         .hint = std::min(width, rows) < 2 ? "" : "cut it into tiles, each a solid of its own"});
  }
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(rows)};
}

HeightImage read_height_image(std::string_view bytes, const Path& path, const RawLayout& layout) {
  const std::string file = to_string(path);
  const std::string extension = extension_of(path);
  if (is_lfs_pointer(bytes)) {
    throw FileError({.file = file,
                     .message = "this is a Git LFS pointer, and not the heights",
                     .hint = "fetch it with git lfs pull"});
  }
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) {
    return read_height_png(bytes, file);
  }
  if (const char* format = unread_format_of(bytes, extension)) {
    throw FileError({.file = file,
                     .message = fmt::format("this is {}, which cannot be read", format),
                     .hint = "convert it to a 16-bit PNG: gdal_translate -ot UInt16 -scale LOWEST "
                             "HIGHEST 0 65535 -b 1 FILE heights.png"});
  }
  if (extension == ".png") {
    throw FileError({.file = file, .message = "the file does not start with a PNG signature"});
  }
  if (extension != ".raw" && extension != ".r16") {
    throw FileError({.file = file,
                     .message = "this kind of file cannot be read",
                     .hint = "export it as a greyscale .png, or a .raw or .r16 of 16-bit heights"});
  }
  return read_height_raw(bytes, file, layout);
}

}  // namespace projsim
