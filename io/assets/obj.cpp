#include "io/assets/obj.h"

#include <utf8.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/assets/require.h"
#include "io/assets/triangulate.h"
#include "io/core/numbers.h"
#include "io/file/limits.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Splits OBJ text into records, without their comments. A final backslash continues a line.
class Records {
 public:
  explicit Records(std::string_view text) : rest_(text) {}

  bool is_done() const { return rest_.empty(); }
  /// The number of the line on which the last record started.
  std::size_t line() const { return first_line_; }

  /// The result is valid until the next call.
  std::string_view next() {
    first_line_ = lines_read_ + 1;
    joined_.clear();
    while (true) {
      const std::string_view whole = next_line();
      const std::string_view line = without_comment(whole);
      if (!whole.ends_with('\\') || !line.ends_with('\\')) {
        return joined_.empty() ? line : joined_.append(line);
      }
      joined_.append(line).back() = ' ';
    }
  }

 private:
  std::string_view next_line() {
    const auto* end = std::find_if(rest_.data(), rest_.data() + rest_.size(),
                                   [](char c) { return c == '\r' || c == '\n'; });
    const std::string_view line = rest_.substr(0, static_cast<std::size_t>(end - rest_.data()));
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
    ++lines_read_;
    return line;
  }

  /// A name may have a # in it, as 3ds Max's "Material #25" does.
  static std::string_view without_comment(std::string_view line) {
    const bool has_name =
        line.starts_with("o ") || line.starts_with("g ") || line.starts_with("usemtl ");
    const std::size_t start = line.find(has_name ? " # " : "#");
    return line.substr(0, start);
  }

  std::string_view rest_;
  std::string joined_;
  std::size_t lines_read_ = 0;
  std::size_t first_line_ = 0;
};

std::string_view take_word(std::string_view& record) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; };
  const char* last = record.data() + record.size();
  const char* start = std::find_if_not(record.data(), last, is_space);
  const char* end = std::find_if(start, last, is_space);
  record = {end, static_cast<std::size_t>(last - end)};
  return {start, static_cast<std::size_t>(end - start)};
}

/// Whether `keyword` is v or f once capitals and stray characters are set aside.
bool resembles_geometry(std::string_view keyword) {
  std::string letters = lower_case(keyword);
  std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
  return letters == "v" || letters == "f";
}

Vec3 parse_vertex(std::string_view record) {
  Vec3 vertex;
  for (const Axis axis : kAxes) {
    const std::string_view word = take_word(record);
    require(!word.empty(), "a vertex needs three numbers");
    const std::optional<double> number = parse_double(word);
    if (!number) {
      refuse("{} is not a number", quote(word));
    }
    require(is_within(*number, limits::kCoordinate), "{} is not from -1000000 to 1000000", word);
    vertex[axis] = to_fixed(*number);
  }
  return vertex;
}

/// The file's indices count from 1, or back from the latest of the `vertex_count` vertices so far.
void parse_face(std::string_view record, std::int64_t vertex_count,
                std::vector<std::uint32_t>& corners) {
  corners.clear();
  for (std::string_view word = take_word(record); !word.empty(); word = take_word(record)) {
    const std::int64_t index =
        parse_integer<std::int32_t>(word.substr(0, word.find('/'))).value_or(0);
    const std::int64_t corner = index > 0 ? index - 1 : vertex_count + index;
    require(index != 0 && corner >= 0, "a face has an index that refers to no vertex");
    corners.push_back(static_cast<std::uint32_t>(corner));
  }
  require(corners.size() >= 3, "a face needs at least three vertices");
}

/// Older programs write names in the machine's own encoding, and those cannot be kept as they are.
std::string name_in(std::string_view record) {
  return utf8::replace_invalid(std::string(trim(record)));
}

class ObjScene : public Scene {
 public:
  ObjScene(std::string_view text, std::string name);

  SceneMesh mesh_of(std::span<const Placement> placements) const override;

 private:
  /// Triangles that follow one another, and have one node and one material.
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string material;
  };

  /// A face that comes before one of its vertices. Its triangles have places, but no corners yet.
  struct EarlyFace {
    std::size_t line = 0;
    std::size_t first_triangle = 0;
    std::vector<std::uint32_t> corners;
  };

  static constexpr std::uint32_t kUnused = UINT32_MAX;

  void read_record(std::string_view record, std::size_t line);
  void add_face(std::size_t line);
  void fill_in(EarlyFace& face);
  std::size_t node_named(const std::string& name, std::optional<std::size_t> parent);

  std::string file_;
  Mesh all_;
  std::vector<std::vector<Run>> runs_;  ///< For each node.
  /// For each vertex, its index in the mesh that `mesh_of` is making, or `kUnused`.
  mutable std::vector<std::uint32_t> new_indices_;

  // These are used only while the text is read.
  std::string object_;
  std::string group_;
  std::string material_;
  std::optional<std::size_t> run_node_;  ///< The node whose last run the next face would continue.
  std::map<std::pair<std::optional<std::size_t>, std::string>, std::size_t> nodes_by_name_;
  std::vector<std::uint32_t> corners_;
  std::vector<EarlyFace> early_faces_;
};

ObjScene::ObjScene(std::string_view text, std::string name) : file_(std::move(name)) {
  if (text.find('\0') != std::string_view::npos) {
    throw FileError({.file = file_, .message = "this is not text, so it is not a Wavefront OBJ"});
  }
  std::size_t line = 0;
  try {
    for (Records records(text); !records.is_done();) {
      const std::string_view record = records.next();
      read_record(record, line = records.line());
    }
    for (EarlyFace& face : early_faces_) {
      line = face.line;
      fill_in(face);
    }
  } catch (const std::invalid_argument& error) {
    throw FileError({.file = file_, .line = line, .message = error.what()});
  }
  new_indices_.resize(all_.vertices.size(), kUnused);
}

void ObjScene::read_record(std::string_view record, std::size_t line) {
  const std::string_view kind = take_word(record);
  if (kind == "v") {
    all_.vertices.push_back(parse_vertex(record));
  } else if (kind == "f") {
    if (!trim(record).empty()) {
      parse_face(record, std::ssize(all_.vertices), corners_);
      add_face(line);
    }
  } else if (kind == "o" || kind == "g" || kind == "usemtl") {
    (kind == "o" ? object_ : kind == "g" ? group_ : material_) = name_in(record);
    group_ = kind == "o" ? "" : group_;
    run_node_.reset();
  } else if (kind != "vt" && kind != "vn" && resembles_geometry(kind)) {
    // Skipping a vertex would silently renumber all that follow it.
    refuse("{} is not v or f; retype it in lower case, with plain spaces", quote(kind));
  }
}

std::size_t ObjScene::node_named(const std::string& name, std::optional<std::size_t> parent) {
  const auto [entry, is_new] = nodes_by_name_.try_emplace({parent, name}, nodes.size());
  if (is_new) {
    require_within(Limit::kObjects, nodes.size() + 1, "the number of groups", file_);
    nodes.push_back({.name = name, .parent = parent, .geometry = nodes.size()});
    runs_.emplace_back();
  }
  return entry->second;
}

void ObjScene::add_face(std::size_t line) {
  const std::size_t first = all_.triangles.size();
  const std::size_t count = corners_.size() - 2;
  require_within(Limit::kFaceCorners, corners_.size(), "the number of a face's corners", file_);
  require_within(Limit::kTriangles, first + count, "the number of triangles", file_);
  if (*std::max_element(corners_.begin(), corners_.end()) >= all_.vertices.size()) {
    early_faces_.push_back({line, first, corners_});
    all_.triangles.resize(first + count);
  } else {
    add_polygon(all_, corners_);
  }
  if (!run_node_) {
    run_node_ = object_.empty() ? std::nullopt : std::optional(node_named(object_, {}));
    if (!run_node_ || (!group_.empty() && group_ != object_)) {
      run_node_ = node_named(group_.empty() ? "default" : group_, run_node_);
    }
    runs_[*run_node_].push_back({first, first, material_});
    nodes[*run_node_].placements.resize(1);
    nodes[*run_node_].material = runs_[*run_node_].front().material;
  }
  runs_[*run_node_].back().end += count;
  nodes[*run_node_].triangles += count;
}

void ObjScene::fill_in(EarlyFace& face) {
  const std::uint32_t last = *std::max_element(face.corners.begin(), face.corners.end());
  require(last < all_.vertices.size(), "a face uses vertex {}, but there are only {}", last + 1,
          all_.vertices.size());
  const std::size_t size = all_.triangles.size();
  add_polygon(all_, std::move(face.corners));
  std::copy(&all_.triangles[size], all_.triangles.data() + all_.triangles.size(),
            &all_.triangles[face.first_triangle]);
  all_.triangles.resize(size);
}

// Every node is at the origin, so all the placements have the same transform. The triangles keep
// the file's order, which settles ties between them.
SceneMesh ObjScene::mesh_of(std::span<const Placement> placements) const try {
  std::vector<const Run*> runs;
  std::size_t count = 0;
  for (const Placement& placement : placements) {
    count += static_cast<std::size_t>(nodes[placement.node].triangles);
    for (const Run& run : runs_[placement.node]) {
      runs.push_back(&run);
    }
  }
  std::sort(runs.begin(), runs.end(),
            [](const Run* a, const Run* b) { return a->first < b->first; });
  std::vector<std::uint32_t> used;
  const auto new_index = [&](std::uint32_t vertex) {
    if (new_indices_[vertex] == kUnused) {
      new_indices_[vertex] = static_cast<std::uint32_t>(used.size());
      used.push_back(vertex);
    }
    return new_indices_[vertex];
  };
  for (std::uint32_t vertex = 0; count == all_.triangles.size() && vertex < new_indices_.size();
       ++vertex) {
    new_index(vertex);
  }
  const Affine& transform = placements.front().transform;
  const bool mirrors = transform.mirrors();
  SceneMesh made;
  made.mesh.triangles.reserve(count);
  for (const Run* run : runs) {
    for (const auto& [a, b, c] :
         std::span(all_.triangles).subspan(run->first, run->end - run->first)) {
      made.mesh.triangles.push_back(
          {new_index(a), new_index(mirrors ? c : b), new_index(mirrors ? b : c)});
    }
    made.paint(run->material);
  }
  const bool moves = transform != Affine();
  made.mesh.vertices.reserve(used.size());
  for (const std::uint32_t vertex : used) {
    new_indices_[vertex] = kUnused;
    const Vec3& position = all_.vertices[vertex];
    made.mesh.vertices.push_back(moves ? transform.apply(to_precise(position)) : position);
  }
  return made;
} catch (const std::invalid_argument& error) {
  throw FileError({.file = file_, .message = error.what()});
}

}  // namespace

std::unique_ptr<Scene> read_obj(std::string_view text, const std::string& name) {
  return std::make_unique<ObjScene>(text, name);
}

std::string compact_obj(std::string_view text) {
  std::string compact;
  for (Records records(text); !records.is_done();) {
    std::string_view record = records.next();
    const std::string_view kind = take_word(record);
    if (kind == "f") {
      compact += kind;
      for (std::string_view word = take_word(record); !word.empty(); word = take_word(record)) {
        (compact += ' ') += word.substr(0, word.find('/'));
      }
      compact += '\n';
    } else if (kind == "v" || kind == "o" || kind == "g" || kind == "usemtl") {
      // The space keeps a name that ends in a backslash from continuing its line.
      compact.append(kind).append(" ").append(trim(record)).append(kind == "v" ? "\n" : " \n");
    }
  }
  return compact;
}

}  // namespace projsim
