#pragma once

#include <projsim/math/clock.h>
#include <projsim/queries.h>
#include <projsim/scenario.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/file/files.h"
#include "io/message/numbers.h"
#include "io/scenario/inheritance.h"
#include "io/scenario/permutation.h"

namespace projsim {

/// Gives each distinct name a number.
template <class Id>
class Labels {
 public:
  Id operator[](const std::string& name) {
    return ids_.try_emplace(name, static_cast<Id>(ids_.size())).first->second;
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(ids_.size());
    for (const auto& [name, id] : ids_) {
      names.push_back(name);
    }
    return names;
  }

 private:
  std::map<std::string, Id> ids_;
};

/// What the builders of the simulator's data share. They run on after an error, to find the rest;
/// what they build is then thrown away.
struct BuildContext {
  const Catalog& catalog;
  const ReadFile& read;
  const Permute& arrange;
  Findings& findings;
  Scenario& scenario;
  Clock clock;

  Inheritance<v1::Projectile> projectiles{{&catalog.projectiles}, findings};
  Inheritance<v1::Launcher> launchers{{&catalog.launchers}, findings};
  Inheritance<v1::Actor> actors{{&catalog.actor_types, &catalog.actors}, findings};

  std::unordered_map<std::string_view, BodyId> body_ids{};
  BodyNames body_names{scenario};  ///< For when all the bodies are built.
  std::map<std::string_view, MaterialId> material_ids{};
  std::map<std::string_view, LauncherId> launcher_ids{};
  /// The launchers that take part: those that a command names, those that an actor carries, and
  /// those that a game may use.
  std::set<std::string_view> launchers_in_use{};
  /// The states, stances and modes that an owner can have.
  std::map<Requirement::Kind, std::set<std::string>> owner_labels{};
  /// For each launcher, its actions in words.
  std::map<std::string_view, std::string> action_summaries{};
  std::map<std::string, std::shared_ptr<const Mesh>> mesh_files{};
  struct SchematicFile {
    std::string bytes;
    std::optional<Voxels> voxels{};  ///< Unset if it has a fault.
  };
  std::map<std::string, SchematicFile> schematics{};
  std::uint64_t cells = 0;  ///< Of voxels, that have been read or filled.
  Labels<LayerId> layers{};
  Labels<TagId> tags{};
  Labels<TeamId> teams{};
  Labels<KindId> kinds{};
  /// Those that some body has, sorted.
  std::vector<std::string> layers_in_world{};
  std::vector<std::string> tags_in_world{};

  /// Rounded up to whole ticks. One that is not 0 is at least a tick.
  Tick ticks(double seconds) const {
    return seconds == 0 ? Tick{} : std::max(clock.ticks(to_seconds(seconds)), Tick{1});
  }

  std::optional<MaterialId> material(const std::string& name) const {
    const auto found = material_ids.find(name);
    return found != material_ids.end() ? std::optional(found->second) : std::nullopt;
  }

  Fixed rewind(double seconds) const { return std::min(to_fixed(seconds), scenario.history); }

  std::vector<KindId> kinds_of(const google::protobuf::RepeatedPtrField<std::string>& names) {
    std::vector<KindId> ids;
    for (const std::string& name : names) {
      ids.push_back(kinds[name]);
    }
    return ids;
  }

  std::optional<BodyId> body(const std::string& name) const {
    const auto found = body_ids.find(name);
    return found != body_ids.end() ? std::optional(found->second) : std::nullopt;
  }
};

}  // namespace projsim
