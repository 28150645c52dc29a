// Projectiles that are stuck in others, and those that lose what they are stuck in.
#include <algorithm>
#include <map>

#include "sim/step/phases.h"

namespace projsim {
namespace {

class Carrier {
 public:
  explicit Carrier(const Context& context)
      : context_(context), projectiles_(context.state.projectiles) {}

  void run() {
    std::vector<std::size_t> held;
    bool has_hosts = false;
    for (std::size_t slot = 0; slot < projectiles_.size(); ++slot) {
      if (const Course* course = projectiles_.courses[slot].get();
          course != nullptr && (course->anchor || course->host != 0)) {
        has_hosts = has_hosts || course->host != 0;
        if (course->host != 0 || !context_.state.actors.is_in_play(*course->anchor)) {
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
      if (const Course& course = *projectiles_.courses[slot];
          course.anchor || !slots_.contains(course.host)) {
        release(slot);
      }
    }
    for (const std::size_t slot : held) {
      carry(slot);
    }
  }

  void release_from(BodyId body) {
    for (const std::size_t slot : projectiles_.in_order(context_.scenario)) {
      if (const Course* course = projectiles_.courses[slot].get();
          course != nullptr && course->anchor == body) {
        release(slot);
      }
    }
  }

 private:
  /// It falls from where it is.
  void release(std::size_t slot) {
    Course& course = *projectiles_.courses[slot];
    if (course.is_resting) {
      course.rewind = {};  // Or it would still see what it rested on.
    }
    course.come_loose();
    projectiles_.flights[slot].velocity = {};
    context_.emit(to_fixed(context_.instant()), projectiles_.shot(slot, context_.scenario),
                  events::Release{projectiles_.flights[slot].position});
  }

  /// With its hosts, from the root down.
  void carry(std::size_t slot) {
    std::vector<std::size_t> chain;
    for (; !turned_by_.contains(slot); slot = slots_.at(projectiles_.courses[slot]->host)) {
      if (projectiles_.courses[slot]->host == 0) {
        turned_by_[slot] = projectiles_.courses[slot]->anchor;
        break;
      }
      chain.push_back(slot);
    }
    for (auto link = chain.rbegin(); link != chain.rend(); slot = *link++) {
      Course& course = *projectiles_.courses[*link];
      const std::optional<BodyId> body = turned_by_[*link] = turned_by_[slot];
      if (body && context_.world.turns(*body)) {
        const Rotation before =
            context_.world.pose_of(*body, context_.clock.seconds(context_.now - Tick{1})).rotation;
        const Rotation after = context_.world.pose_of(*body, context_.instant()).rotation;
        for (Vec3* v : {&course.hold, &course.way_out, &course.forward, &course.up}) {
          *v = after.apply(before.undo(*v));
        }
      }
      projectiles_.flights[*link].position = projectiles_.flights[slot].position + course.hold;
      projectiles_.flights[*link].velocity = projectiles_.flights[slot].velocity;
    }
  }

  const Context& context_;
  Projectiles& projectiles_;
  std::map<std::uint64_t, std::size_t> slots_;
  /// For each that has been carried: the body that its root is stuck in.
  std::map<std::size_t, std::optional<BodyId>> turned_by_;
};

}  // namespace

void release_stuck_in(const Context& context, BodyId body) {
  if (context.shortcuts.any_sticks) {
    Carrier(context).release_from(body);
  }
}

void carry_stuck_projectiles(const Context& context) {
  if (context.shortcuts.any_sticks) {
    Carrier(context).run();
  }
}

}  // namespace projsim
