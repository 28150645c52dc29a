// Reading heights from PNG and RAW files, as tools save them.
#include "io/assets/height_image.h"

#include <fmt/format.h>
#include <png.h>
#define ZLIB_CONST
#include <zlib.h>

#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

struct PngStyle {
  int colour = PNG_COLOR_TYPE_GRAY;
  int depth = 16;
  int interlace = PNG_INTERLACE_NONE;
  int blue_shift = 0;  ///< Added to each blue value, which makes the image coloured.
};

/// Saves values of the style's depth, with a gamma and an alpha that must both be ignored.
std::string png_of(const std::vector<std::uint16_t>& values, std::uint32_t width,
                   const PngStyle& style = {}) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp to, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, width, static_cast<std::uint32_t>(values.size()) / width, style.depth,
               style.colour, style.interlace, 0, 0);
  png_set_gAMA_fixed(png, info, 45455);
  if (style.colour == PNG_COLOR_TYPE_PALETTE) {
    std::vector<png_color> greys;
    for (int i = 0; i < 256; ++i) {
      const auto grey = static_cast<png_byte>(i);
      greys.push_back({grey, grey, grey});
    }
    png_set_PLTE(png, info, greys.data(), 256);
  }
  png_write_info(png, info);
  const int channels = png_get_channels(png, info);
  std::vector<png_byte> pixels;
  for (const std::uint16_t value : values) {
    for (int channel = 0; channel < channels; ++channel) {
      const bool is_alpha = channels % 2 == 0 && channel + 1 == channels;
      const int part = is_alpha ? 77 : value + (channel == 2 ? style.blue_shift : 0);
      if (style.depth == 16) {
        pixels.push_back(static_cast<png_byte>(part >> 8));
      }
      pixels.push_back(static_cast<png_byte>(part));
    }
  }
  std::vector<png_bytep> rows;
  for (std::size_t at = 0; at < pixels.size(); at += png_get_rowbytes(png, info)) {
    rows.push_back(&pixels[at]);
  }
  png_write_image(png, rows.data());
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

std::string terrain_with(const std::string& fields) {
  return "world { solids { name: 'land' shape { height_field { " + fields + " } } } }";
}

HeightGrid grid_of(const std::string& fields, const Files& files) {
  const Shape shape = load(terrain_with(fields), files).scenario.bodies[0].parts[0].shape;
  return *std::get<std::shared_ptr<const HeightGrid>>(display_shape(shape).geometry);
}

TEST_CASE("a grey PNG gives its values, whatever its channels, depth, interlacing and gamma") {
  const int colour = GENERATE(PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                              PNG_COLOR_TYPE_RGB_ALPHA, PNG_COLOR_TYPE_PALETTE);
  const int depth = GENERATE(8, 16);
  const int interlace = GENERATE(PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7);
  const std::uint32_t width = GENERATE(2U, 4U, 13U);
  const std::uint32_t height = GENERATE(2U, 9U);
  const PngStyle style{colour, colour == PNG_COLOR_TYPE_PALETTE ? 8 : depth, interlace};
  CAPTURE(colour, depth, interlace, width, height);
  Random random(1);
  std::vector<std::uint16_t> values;
  std::vector<std::uint16_t> wanted;
  while (values.size() < std::size_t{width} * height) {
    values.push_back(static_cast<std::uint16_t>(random.below(1U << style.depth)));
    wanted.push_back(static_cast<std::uint16_t>(values.back() * (style.depth == 8 ? 257 : 1)));
  }
  const HeightImage image = read_height_image(png_of(values, width, style), "a.PNG", {});
  CHECK(image.columns == width);
  CHECK(image.rows == height);
  CHECK(image.samples == wanted);
}

TEST_CASE("a RAW file's rows run along X, in either byte order and either order of rows") {
  const Files files{{"a.r16", std::string("\x01\x00\x02\x00\x03\x00\x04\x00\x05\x00\xff\xff", 12)}};
  const std::string fields = "file: 'a.r16' columns: 3 size { x: 4 y: 65535 z: 7 } ";
  CHECK(grid_of(fields, files).vertex(1, 0) == vec(2, 2, 0));
  CHECK(grid_of(fields, files).vertex(2, 1) == vec(4, 65535, 7));
  CHECK(grid_of(fields + "big_endian: true", files).vertex(1, 0) == vec(2, 512, 0));
  CHECK(grid_of(fields + "flip_rows: true", files).vertex(1, 0) == vec(2, 5, 0));
}

TEST_CASE("a height field follows the world's up, and its diagonal can be flipped") {
  const auto height_in_middle = [](const std::string& up, const std::string& fields) {
    const std::string across = up == "y" ? "z" : "y";
    const Played run(
        fmt::format("world {{ up {{ {}: 1 }} solids {{ name: 'land' shape {{ height_field {{ "
                    "size {{ x: 2 {}: 2 }} heights: [4, 0, 0, 2] {} }} }} }} }}",
                    up, across, fields) +
        one_shot(
            "speed: 10",
            fmt::format("position {{ x: 1 {0}: 9 {1}: 1 }} direction {{ {0}: -1 }}", up, across)));
    const Real3 at = vector_in(run.one("impact"), "position");
    return up == "y" ? at.y : at.z;
  };
  for (const char* up : {"y", "z"}) {
    CHECK(height_in_middle(up, "") == near(3));
    CHECK(height_in_middle(up, "flip_diagonals: true") == near(0));
  }
}

/// Returns a PNG whose header claims another width and height, with the right checksum.
std::string claiming_side(std::string png, std::uint32_t side) {
  auto* header = reinterpret_cast<png_bytep>(&png[12]);
  png_save_uint_32(header + 4, side);
  png_save_uint_32(header + 8, side);
  png_save_uint_32(header + 17, static_cast<std::uint32_t>(crc32(0, header, 17)));
  return png;
}

TEST_CASE("a file of heights that cannot be used is named, with the cause") {
  const std::string good = png_of({1, 2, 3, 4}, 2);
  std::string flipped = good;
  flipped[good.find("IDAT") + 8] ^= 1;
  const std::vector<std::array<std::string, 3>> cases{
      {"a.png", good.substr(0, good.size() - 20), "the PNG is damaged: it is cut short"},
      {"a.png", flipped, "the PNG is damaged"},
      {"a.png", claiming_side(good, 100), "the PNG is damaged"},
      {"a.png", claiming_side(good, 2'000'000'000),
       "the grid has 2000000000 by 2000000000 heights, but each side must have from 2 to 8193"},
      {"a.png", png_of({1, 2}, 2), "the grid has 2 by 1 heights"},
      {"a.png", png_of({1, 2, 3, 4}, 2, {.colour = PNG_COLOR_TYPE_RGB, .blue_shift = 1}),
       "the pixel at (0, 0) is not grey"},
      {"a.png", "", "the file does not start with a PNG signature"},
      {"a.png", "\xff\xd8\xff\xe0", "this is a JPEG image"},
      {"a.png", "version https://git-lfs.github.com/spec/v1\n", "this is a Git LFS pointer"},
      {"a.raw", "version https://git-lfs.github.com/spec/v1\n", "this is a Git LFS pointer"},
      {"a.raw", std::string(12, 'x'), "the 6 heights do not make a square"},
      {"a.raw", std::string(9, 'x'),
       "the file has 9 bytes, an odd number, but each height takes two"},
      {"a.raw", "", "the grid has 0 by 0 heights"},
      {"a.exr", "v/1\x01", "this is an OpenEXR image, which cannot be read"},
      {"a.tif", "II*", "this is a TIFF image, which cannot be read"},
      {"a.bmp", "BM", "this kind of file cannot be read"}};
  for (const auto& [name, bytes, cause] : cases) {
    CHECK_THAT(
        errors_of(terrain_with("size { x: 1 y: 1 z: 1 } file: '" + name + "'"), {{name, bytes}}),
        has("height field " + name + ": " + cause));
  }
}

TEST_CASE("any PNG that is cut short is refused") {
  const std::string whole =
      png_of(std::vector<std::uint16_t>(81, 9), 9, {.interlace = PNG_INTERLACE_ADAM7});
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_AS(read_height_image(whole.substr(0, size), "a.png", {}), FileError);
  }
}

TEST_CASE("a cylinder, a hull or a height field that is written wrongly says what is wrong") {
  const Files files{{"a.png", png_of({1, 2, 3, 4}, 2)},
                    {"flat.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"}};
  const std::vector<std::array<std::string, 2>> cases{
      {"cylinder { radius: 1 }", "a cylinder needs a radius and a height"},
      {"convex_hull {}", "a convex hull needs a file, or vertices"},
      {"convex_hull { file: 'flat.obj' }", "convex hull of flat.obj: its points lie in one plane"},
      {"convex_hull { file: 'gone.obj' }", "gone.obj"},
      {"convex_hull { vertices [{}, { x: 1 }, { y: 1 }] }", "fewer than four different points"},
      {"height_field { size { x: 1 z: 1 } }", "needs either a file or heights"},
      {"height_field { file: 'gone.png' }", "gone.png"},
      {"height_field { heights: [0, 0, 0, 0] }", "needs a size along x and z"},
      {"height_field { heights: [0, 0, 0, 0, 0] }", "the 5 heights do not make a square"},
      {"height_field { heights: [0, 0, 0, 0, 0] columns: 2 }",
       "the 5 heights do not make rows of 2"},
      {"height_field { heights: [0, 0, 0, 0] columns: 0 }", "do not make rows of 0"},
      {"height_field { file: 'a.png' size { x: 1 z: 1 } }", "needs a size along y"},
      {"height_field { file: 'a.png' columns: 3 }", "a.png is 2 pixels wide"}};
  for (const auto& [shape, message] : cases) {
    CHECK_THAT(errors_of("world { solids { name: 'a' shape { " + shape + " } } }", files),
               has(message));
  }
  CHECK_THAT(
      errors_of("world { actors { name: 'a' shape { height_field { file: 'a.png' } } } }", files),
      has("only one of the world's solids can be a height field"));
}

}  // namespace
}  // namespace projsim::test
