// Visits the shapes of a scenario, and its paths to other files.
#include <algorithm>

#include "io/message/document.h"

namespace projsim {

void for_each_shape(v1::Scenario& scenario, const std::function<void(v1::Shape&)>& visit) {
  const auto visit_all = [](auto& list, const auto& visit_one) {
    std::for_each(list.begin(), list.end(), visit_one);
  };
  const auto visit_shape_of = [&](auto& owner) {
    if (owner.has_shape()) {
      visit(*owner.mutable_shape());
    }
  };
  const auto visit_actor = [&](v1::Actor& actor) {
    visit_shape_of(actor);
    visit_all(*actor.mutable_hitboxes(), visit_shape_of);
  };
  for (v1::Command& command : *scenario.mutable_timeline()) {
    if (command.spawn().has_actor()) {
      visit_actor(*command.mutable_spawn()->mutable_actor());
    }
  }
  visit_all(*scenario.mutable_actor_types(), visit_actor);
  if (scenario.has_world()) {
    visit_all(*scenario.mutable_world()->mutable_actors(), visit_actor);
    visit_all(*scenario.mutable_world()->mutable_solids(), visit_shape_of);
    visit_all(*scenario.mutable_world()->mutable_volumes(), visit_shape_of);
  }
}

void for_each_path(v1::Scenario& scenario, const std::function<void(std::string&)>& visit) {
  for (std::string& name : *scenario.mutable_imports()) {
    if (!name.empty() && !name.starts_with(kBuiltinPrefix)) {
      visit(name);
    }
  }
  for (v1::Asset& asset : *scenario.mutable_assets()) {
    if (!asset.file().empty()) {
      visit(*asset.mutable_file());
    }
  }
  if (!scenario.external().inputs().empty()) {
    visit(*scenario.mutable_external()->mutable_inputs());
  }
  for_each_shape(scenario, [&](v1::Shape& shape) {
    if (!shape.mesh().file().empty()) {
      visit(*shape.mutable_mesh()->mutable_file());
    } else if (!shape.voxels().file().empty()) {
      visit(*shape.mutable_voxels()->mutable_file());
    }
  });
}

}  // namespace projsim
