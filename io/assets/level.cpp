#include "io/assets/level.h"

#include <projsim/digest.h>
#include <projsim/encoding.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "io/assets/instancing.h"
#include "io/assets/require.h"
#include "io/file/limits.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace projsim {
namespace {

class LevelBuilder {
 public:
  LevelBuilder(std::unique_ptr<Scene> scene, const LevelOptions& options, const std::string& name)
      : scene_(std::move(scene)),
        options_(options),
        name_(name),
        conversion_(options.conversion.transform()),
        axes_(options.conversion.axes()),
        level_{NodeTree(scene_->nodes)},
        drawn_(find_drawn_meshes(scene_->nodes, level_.tree)) {
    if (options.is_one_mesh) {
      std::iota(drawn_.begin(), drawn_.end(), std::size_t{0});
    }
  }

  Level build() && {
    const std::vector<std::size_t> picked = pick_nodes();
    options_.is_one_mesh ? plan_one_mesh(picked) : plan_solids(picked);
    read_meshes();
    scene_.reset();
    finish_solids();
    return std::move(level_);
  }

 private:
  /// What a solid is made of, before any triangle is read.
  struct Plan {
    std::size_t mesh = 0;  ///< An index into `recipes_`, and then into `meshes_`.
    std::optional<Vec3> scale{};
  };

  const SceneNode& node(std::size_t index) const { return scene_->nodes[index]; }

  /// Collision meshes are often hidden, and are solid all the same.
  bool is_hidden(std::size_t index) const {
    return node(index).is_hidden && !is_collision_name(level_.tree.name(index));
  }

  /// Returns the nodes whose triangles are used. A pattern for a drawn mesh applies to its
  /// collision meshes too, and any of those that is used replaces it.
  std::vector<std::size_t> pick_nodes() const {
    const std::vector<bool> included = level_.tree.matching(options_.include);
    const std::vector<bool> excluded = level_.tree.matching(options_.exclude);
    std::vector<std::size_t> picked;
    std::set<std::size_t> replaced;
    bool has_faces = false;
    for (std::size_t index = 0; index < included.size(); ++index) {
      const std::size_t drawn = drawn_[index];
      has_faces = has_faces || !node(index).placements.empty();
      if (!node(index).placements.empty() && !excluded[index] && !excluded[drawn] &&
          (options_.include.empty() || included[index] || included[drawn])) {
        picked.push_back(index);
        if (drawn != index) {
          replaced.insert(drawn);
        }
      }
    }
    require(has_faces, "the file has no faces");
    require(!picked.empty(),
            "include and exclude leave none of the file's nodes; \"projsim describe\" lists them");
    std::erase_if(picked, [&](std::size_t index) { return replaced.contains(index); });
    return picked;
  }

  /// Adds the node's geometry to a recipe, in the frame that `to_local` leads to from the level's.
  void add_placements(std::vector<Placement>& recipe, std::size_t index,
                      const Affine& to_local) const {
    for (const Affine& placement : node(index).placements) {
      recipe.push_back({index, to_local.after(conversion_.after(placement))});
    }
  }

  void plan_one_mesh(const std::vector<std::size_t>& picked) {
    std::vector<Placement>& recipe = recipes_.emplace_back();
    for (const std::size_t index : picked) {
      if (!is_hidden(index)) {
        add_placements(recipe, index, {});
      }
    }
    require(!recipe.empty(), "all of the file's meshes are hidden");
    level_.solids.emplace_back();
    plans_.emplace_back();
  }

  /// Adds a solid that stands at a frame of the scene. Returns the transform to the solid's frame
  /// from the level's. A node that is not turned in the file is not turned in any convention.
  Affine add_solid(std::size_t index, const Affine& frame) {
    const Affine placed = conversion_.after(frame).after(axes_.rigid_inverse());
    const LevelSolid& solid =
        level_.solids.emplace_back(LevelSolid{.name = level_.tree.full_name(index),
                                              .node = index,
                                              .position = placed.apply({}),
                                              .rotation = placed.angles(),
                                              .is_hidden = is_hidden(index)});
    plans_.emplace_back();
    return Affine(Pose{solid.position, Rotation(solid.rotation)}).rigid_inverse();
  }

  /// Returns, for each node, the highest node above it or at it that is to be joined.
  std::vector<std::optional<std::size_t>> find_joins() const {
    const std::vector<bool> is_joined = level_.tree.matching(options_.joined);
    std::vector<std::optional<std::size_t>> roots(is_joined.size());
    for (std::size_t index = 0; index < roots.size(); ++index) {
      const std::optional<std::size_t> parent = node(index).parent;
      if (is_joined[index]) {
        roots[index] = parent && roots[*parent] ? *roots[*parent] : index;
      }
    }
    return roots;
  }

  void plan_solids(const std::vector<std::size_t>& picked) {
    const std::vector<std::optional<std::size_t>> roots = find_joins();
    std::map<std::size_t, std::pair<std::size_t, Affine>> joins;  // A recipe, and its frame.
    std::map<std::size_t, std::vector<std::pair<std::size_t, Affine>>> uses;  // By geometry.
    for (const std::size_t index : picked) {
      // The collision meshes of one drawn mesh are joined, and have its name and its origin.
      const std::size_t drawn = drawn_[index];
      const std::optional<std::size_t> root = roots[drawn] || drawn == index ? roots[drawn] : drawn;
      if (!root) {
        for (const Affine& placement : node(index).placements) {
          const Affine to_local = add_solid(index, placement);
          uses[node(index).geometry].emplace_back(plans_.size() - 1,
                                                  to_local.after(conversion_.after(placement)));
        }
      } else if (!is_hidden(drawn) || is_hidden(*root)) {
        if (!joins.contains(*root)) {
          joins[*root] = {recipes_.size(), add_solid(*root, node(*root).frame)};
          plans_.back().mesh = recipes_.size();
          recipes_.emplace_back();
        }
        add_placements(recipes_[joins[*root].first], index, joins[*root].second);
      }
    }
    for (const auto& [geometry, solids] : uses) {
      share_geometry(solids);
    }
    std::vector<std::string*> names;
    names.reserve(level_.solids.size());
    for (LevelSolid& solid : level_.solids) {
      names.push_back(&solid.name);
    }
    make_unique(names);
  }

  /// `solids` has each solid's index, and the transform to its frame from the geometry's.
  void share_geometry(const std::vector<std::pair<std::size_t, Affine>>& solids) {
    std::vector<Affine> stretches;
    stretches.reserve(solids.size());
    for (const auto& [solid, transform] : solids) {
      stretches.push_back(transform.after(axes_.rigid_inverse()));
    }
    const SharedCopies shared = share_copies(stretches);
    for (std::size_t i = 0; i < solids.size(); ++i) {
      plans_[solids[i].first] = {recipes_.size() + shared.uses[i].copy, shared.uses[i].scale};
    }
    for (const Affine& copy : shared.copies) {
      recipes_.push_back({{level_.solids[solids.front().first].node, copy.after(axes_)}});
    }
  }

  void read_meshes() {
    std::uint64_t expected = 0;
    for (const std::vector<Placement>& recipe : recipes_) {
      for (const Placement& placement : recipe) {
        expected += node(placement.node).triangles;
        require_within(Limit::kTriangles, expected, "the number of triangles", name_);
      }
    }
    for (const std::vector<Placement>& recipe : recipes_) {
      SceneMesh& made = meshes_.emplace_back(scene_->mesh_of(recipe));
      level_.triangles += made.mesh.triangles.size();
      require_within(Limit::kTriangles, level_.triangles, "the number of triangles", name_);
      if (const std::size_t first = recipe.front().node; drawn_[first] != first) {
        std::replace(made.materials.begin(), made.materials.end(), std::string(),
                     node(drawn_[first]).material);
      }
      if (options_.is_one_mesh) {
        made.materials.clear();
      }
      if (made.materials.size() <= 1) {
        made.mesh.surfaces = std::vector<std::uint16_t>();
      }
    }
    require(level_.triangles > 0, "the file has no faces");
  }

  void finish_solids() {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<Hash> hashes;
    for (SceneMesh& made : meshes_) {
      hashes.push_back(hash_triangles(made.mesh));
      meshes.push_back(made.mesh.triangles.empty() ? nullptr
                                                   : with_search_tree(std::move(made.mesh)));
    }
    std::vector<LevelSolid> solids;
    for (std::size_t i = 0; i < plans_.size(); ++i) {
      const auto& [mesh, scale] = plans_[i];
      if (!meshes[mesh]) {
        continue;
      }
      LevelSolid& solid = solids.emplace_back(std::move(level_.solids[i]));
      solid.shape = scale ? Shape(ScaledMesh{meshes[mesh], *scale}) : meshes[mesh];
      require(is_valid_shape(solid.shape), "a vertex of {} is not from -1000000 to 1000000",
              quote(solid.name));
      solid.materials = meshes_[mesh].materials;
      Encoder out;
      out.add(std::string_view(solid.name), solid.position, degrees_of(solid.rotation),
              hashes[mesh], scale.value_or(Vec3{}), std::uint64_t{solid.is_hidden ? 1U : 0U});
      for (const std::string& material : solid.materials) {
        out.add(std::string_view(material));
      }
      level_.hash += options_.is_one_mesh ? hashes[mesh] : hash_bytes(out.bytes());
    }
    level_.solids = std::move(solids);
  }

  std::unique_ptr<Scene> scene_;
  const LevelOptions& options_;
  const std::string& name_;
  Affine conversion_;
  Affine axes_;
  Level level_;
  std::vector<std::size_t>
      drawn_;                ///< For each node, the drawn mesh that it stands for, or itself.
  std::vector<Plan> plans_;  ///< For each solid.
  std::vector<std::vector<Placement>> recipes_;
  std::vector<SceneMesh> meshes_;
};

}  // namespace

Level build_level(std::unique_ptr<Scene> scene, const LevelOptions& options,
                  const std::string& name) try {
  return LevelBuilder(std::move(scene), options, name).build();
} catch (const std::invalid_argument& error) {
  throw FileError({.file = name, .message = error.what()});
}

std::uint64_t hash_triangles(const Mesh& mesh) {
  constexpr std::size_t kBatchBytes = 1 << 16;
  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  Encoder out;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto& [a, b, c] = mesh.triangles[i];
    out.add(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
    if (!mesh.surfaces.empty()) {
      out.add(std::uint64_t{mesh.surfaces[i]});
    }
    if (out.bytes().size() >= kBatchBytes || i + 1 == mesh.triangles.size()) {
      XXH3_64bits_update(&state, out.bytes().data(), out.bytes().size());
      out.clear();
    }
  }
  return XXH3_64bits_digest(&state);
}

}  // namespace projsim
