// Projectiles that are stuck in others, and those that lose what they are stuck in.
#include <algorithm>
#include <map>

#include "sim/flight/step_context.h"

namespace projsim {
namespace {

class Carrier {
 public:
  explicit Carrier(const StepContext& context)
      : context_(context), projectiles_(context.projectiles) {}

  void run() {
    std::vector<std::size_t> held;
    bool has_hosts = false;
    for (std::size_t slot = 0; slot < projectiles_.size(); ++slot) {
      if (const ExtendedState* extended = projectiles_.extended_states[slot].get();
          extended != nullptr && (extended->anchor || extended->host != 0)) {
        has_hosts = has_hosts || extended->host != 0;
        if (extended->host != 0 || !context_.actors.is_in_play(*extended->anchor)) {
          held.push_back(slot);
        }
      }
    }
    for (std::size_t slot = 0; has_hosts && slot < projectiles_.size(); ++slot) {
      slots_.emplace(projectiles_.flights[slot].key, slot);
    }
    const auto id_of = [&](std::size_t slot) { return projectiles_.id(slot, context_.scenario); };
    std::sort(held.begin(), held.end(), [&](auto a, auto b) { return id_of(a) < id_of(b); });
    for (const std::size_t slot : held) {
      if (const ExtendedState& extended = *projectiles_.extended_states[slot];
          extended.anchor || !slots_.contains(extended.host)) {
        release(slot);
      }
    }
    for (const std::size_t slot : held) {
      carry(slot);
    }
  }

  void release_from(BodyId body) {
    for (const std::size_t slot : projectiles_.in_order(context_.scenario)) {
      if (const ExtendedState* extended = projectiles_.extended_states[slot].get();
          extended != nullptr && extended->anchor == body) {
        release(slot);
      }
    }
  }

 private:
  /// It falls from where it is.
  void release(std::size_t slot) {
    ExtendedState& extended = *projectiles_.extended_states[slot];
    if (extended.is_resting) {
      extended.rewind = {};  // Or it would still see what it rested on.
    }
    extended.come_loose();
    projectiles_.flights[slot].velocity = {};
    context_.emit(to_fixed(context_.instant()), projectiles_.shot(slot, context_.scenario),
                  events::Release{projectiles_.flights[slot].position});
  }

  /// With its hosts, from the root down.
  void carry(std::size_t slot) {
    std::vector<std::size_t> chain;
    for (; !turned_by_.contains(slot); slot = slots_.at(projectiles_.extended_states[slot]->host)) {
      if (projectiles_.extended_states[slot]->host == 0) {
        turned_by_[slot] = projectiles_.extended_states[slot]->anchor;
        break;
      }
      chain.push_back(slot);
    }
    for (auto link = chain.rbegin(); link != chain.rend(); slot = *link++) {
      ExtendedState& extended = *projectiles_.extended_states[*link];
      const std::optional<BodyId> body = turned_by_[*link] = turned_by_[slot];
      if (body && context_.world.turns(*body)) {
        const Rotation before =
            context_.world.pose_of(*body, context_.clock.seconds(context_.now - Tick{1})).rotation;
        const Rotation after = context_.world.pose_of(*body, context_.instant()).rotation;
        for (Vec3* v : {&extended.hold, &extended.way_out, &extended.forward, &extended.up}) {
          *v = after.apply(before.undo(*v));
        }
      }
      projectiles_.flights[*link].position = projectiles_.flights[slot].position + extended.hold;
      projectiles_.flights[*link].velocity = projectiles_.flights[slot].velocity;
    }
  }

  const StepContext& context_;
  Projectiles& projectiles_;
  std::map<std::uint64_t, std::size_t> slots_;
  /// For each that has been carried: the body that its root is stuck in.
  std::map<std::size_t, std::optional<BodyId>> turned_by_;
};

}  // namespace

void release_stuck_in(const StepContext& context, BodyId body) {
  if (context.fast_paths.any_sticks) {
    Carrier(context).release_from(body);
  }
}

void carry_stuck_projectiles(const StepContext& context) {
  if (context.fast_paths.any_sticks) {
    Carrier(context).run();
  }
}

}  // namespace projsim
