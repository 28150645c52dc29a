#include "io/message/file_references.h"

#include <algorithm>

namespace projsim {

void for_each_shape(v1::Scenario& scenario, const std::function<void(v1::Shape&)>& change) {
  const auto in_shape_of = [&](auto& owner) {
    if (owner.has_shape()) {
      change(*owner.mutable_shape());
    }
  };
  const auto in_actor = [&](v1::Actor& actor) {
    in_shape_of(actor);
    for (v1::Actor::Hitbox& hitbox : *actor.mutable_hitboxes()) {
      in_shape_of(hitbox);
    }
  };
  const auto in_actors = [&](auto& actors) {
    std::for_each(actors.begin(), actors.end(), in_actor);
  };
  for (v1::Command& command : *scenario.mutable_timeline()) {
    if (command.spawn().has_actor()) {
      in_actor(*command.mutable_spawn()->mutable_actor());
    }
  }
  in_actors(*scenario.mutable_actor_types());
  if (scenario.has_world()) {
    in_actors(*scenario.mutable_world()->mutable_actors());
    for (v1::Solid& solid : *scenario.mutable_world()->mutable_solids()) {
      in_shape_of(solid);
    }
    for (v1::Volume& volume : *scenario.mutable_world()->mutable_volumes()) {
      in_shape_of(volume);
    }
  }
}

void for_each_path(v1::Scenario& scenario, const std::function<void(std::string&)>& change) {
  for (std::string& name : *scenario.mutable_imports()) {
    if (!name.empty() && !name.starts_with(kBuiltinPrefix)) {
      change(name);
    }
  }
  for (v1::Asset& asset : *scenario.mutable_assets()) {
    if (!asset.file().empty()) {
      change(*asset.mutable_file());
    }
  }
  for_each_shape(scenario, [&](v1::Shape& shape) {
    if (!shape.mesh().file().empty()) {
      change(*shape.mutable_mesh()->mutable_file());
    } else if (!shape.voxels().file().empty()) {
      change(*shape.mutable_voxels()->mutable_file());
    }
  });
}

}  // namespace projsim
