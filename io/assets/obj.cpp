// tinyobjloader finds the records. Its numbers go through `pow`, which differs between platforms,
// and it takes what it can of a bad one; so the numbers of each record are read again here.
#include "io/assets/obj.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "io/assets/triangulate.h"
#include "io/file/limits.h"
#include "io/file/number_text.h"
#include "io/file/problem.h"
#include "io/file/text.h"
#include "io/message/numbers.h"

namespace projsim {
namespace {

std::string_view take_word(std::string_view& line) {
  line = trim(line);
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

/// Blanks out what the library would misread: a comment after a record, and the backslash and
/// line end that join two lines. Offsets stay as they were.
std::string plain_records(std::string text) {
  for (std::size_t i = 0; (i = text.find_first_of("#\\", i)) != std::string::npos;) {
    const std::size_t line_end = std::min(text.find_first_of("\r\n", i), text.size());
    std::size_t blank = text[i] == '#' ? line_end - i : 0;
    if (text[i] == '\\' && i + 1 == line_end) {
      blank =
          text.compare(line_end, 2, "\r\n") == 0 ? 3 : std::min<std::size_t>(2, text.size() - i);
    }
    text.replace(i, blank, blank, ' ');
    ++i;
  }
  return text;
}

class ObjReader {
 public:
  ObjReader(const std::string& text, const std::string& name)
      : text_(text), name_(name), records_(plain_records(text)), stream_(records_) {}

  Mesh read() {
    using tinyobj::real_t;
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, real_t, real_t, real_t, real_t) {
      static_cast<ObjReader*>(self)->add_vertex();
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* /*indices*/, int count) {
      static_cast<ObjReader*>(self)->add_face(static_cast<std::size_t>(count));
    };
    tinyobj::LoadObjWithCallback(stream_, callbacks, this);

    // A face may come before its vertices.
    for (Face& face : faces_) {
      const std::uint32_t last = *std::max_element(face.corners.begin(), face.corners.end());
      if (last >= mesh_.vertices.size()) {
        fail(face.offset, fmt::format("a face uses vertex {}, but there are only {}", last + 1,
                                      mesh_.vertices.size()));
      }
      add_polygon(mesh_, std::move(face.corners));
    }
    return std::move(mesh_);
  }

 private:
  struct Face {
    std::size_t offset = 0;
    std::vector<std::uint32_t> corners;
  };

  [[noreturn]] void fail(std::size_t offset, const std::string& message) const {
    throw FileError(
        {.file = name_, .line = LineIndex(text_).position_of(offset).line, .message = message});
  }

  /// The record that the library has just read.
  std::string_view record() {
    const auto end =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    std::string_view before = std::string_view(records_).substr(0, end);
    before = before.substr(0, before.find_last_not_of("\r\n") + 1);
    return before.substr(before.find_last_of("\r\n") + 1);
  }

  std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - records_.data());
  }

  void add_vertex() {
    std::string_view line = record();
    const std::size_t offset = offset_of(take_word(line));
    Vec3& vertex = mesh_.vertices.emplace_back();
    for (const Axis axis : kAxes) {
      const std::string_view word = take_word(line);
      const std::optional<double> number = parse_double(word);
      if (!number) {
        fail(offset, word.empty() ? "a vertex needs three numbers"
                                  : fmt::format("{} is not a number", quote(word)));
      }
      if (!is_within(*number, limits::kCoordinate)) {
        fail(offset, fmt::format("{} is not from -1000000 to 1000000", word));
      }
      vertex[axis] = to_fixed(*number);
    }
  }

  void add_face(std::size_t count) {
    Face& face = faces_.emplace_back(Face{offset_of(record()), {}});
    if (count < 3) {
      fail(face.offset, "a face needs at least three vertices");
    }
    triangles_ += count - 2;
    require_within(Limit::kFaceCorners, count, "the number of a face's corners", name_);
    require_within(Limit::kTriangles, triangles_, "the number of its triangles", name_);
    std::string_view line = record();
    take_word(line);
    for (std::size_t i = 0; i < count; ++i) {
      // Indices count from 1, or back from the latest vertex.
      const std::string_view word = take_word(line);
      const std::int64_t number =
          parse_integer<std::int32_t>(word.substr(0, word.find('/'))).value_or(0);
      const std::int64_t corner = number > 0 ? number - 1 : std::ssize(mesh_.vertices) + number;
      if (number == 0 || corner < 0) {
        fail(face.offset, "a face has an index that is no vertex's number");
      }
      face.corners.push_back(static_cast<std::uint32_t>(corner));
    }
  }

  const std::string& text_;
  const std::string& name_;
  std::string records_;
  std::istringstream stream_;
  Mesh mesh_;
  std::vector<Face> faces_;
  std::uint64_t triangles_ = 0;
};

}  // namespace

Mesh read_obj(const std::string& text, const std::string& name) {
  if (text.find('\0') != std::string::npos) {
    throw FileError({.file = name, .message = "this is not text, so it is not a Wavefront OBJ"});
  }
  return ObjReader(text, name).read();
}

}  // namespace projsim
