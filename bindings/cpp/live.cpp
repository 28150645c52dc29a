// Implements `LiveSimulation`. Each call becomes a timeline command, which the loader checks.
#include <projsim/live.h>
#include <projsim/schedule.h>

#include <stdexcept>
#include <utility>

#include "bindings/cpp/recorder.h"
#include "io/message/document.h"
#include "io/scenario/loader.h"

namespace projsim {
namespace {

void set_vector(v1::Vec3& out, const Triple& given) {
  out.set_x(given.x.value);
  out.set_y(given.y.value);
  out.set_z(given.z.value);
}

void set_input(v1::Command::Input& out, std::string_view launcher, std::string_view action) {
  out.set_launcher(std::string(launcher));
  out.set_action(std::string(action));
}

v1::Command parse_command(std::string_view text) {
  v1::Command command;
  if (const std::optional<Problem> problem = parse_fragment(std::string(text), command)) {
    throw std::invalid_argument(problem->message_and_hint());
  }
  check_content(command, [](const std::string& /*field*/, const std::string& message) {
    throw std::invalid_argument(message);
  });
  return command;
}

}  // namespace

double as_double(Fixed value) { return to_double(value); }

struct LiveSimulation::Impl {
  /// The next tick's commands, both as messages for the recording and as the simulator's actions.
  struct Waiting {
    std::vector<v1::Command> commands;
    std::vector<Command::Action> actions;
  };

  Impl(const Path& path, const LiveOptions& options, ReadFile read)
      : is_scripted(options.scripted),
        loader(path, {.read = std::move(read),
                      .with_inlined = !is_scripted,
                      .seed = options.seed,
                      .for_a_game = !is_scripted}),
        loaded(loader.copy()),
        warnings(to_string(loaded.warnings)),
        simulation(std::move(loaded.scenario)),
        bodies(simulation.scenario()) {}

  void require_live() const {
    if (is_scripted) {
      throw std::logic_error(
          "it was loaded as scripted, so it takes no commands and makes no recording");
    }
  }

  void give(v1::Command command) {
    require_live();
    Command::Action action = loader.build_live_command(command);
    simulation.give(action);
    waiting.actions.push_back(std::move(action));
    waiting.commands.push_back(std::move(command));
  }

  /// Removes and returns the waiting commands, in the order in which the simulation runs them.
  std::vector<v1::Command> take_waiting() {
    Waiting taken = std::exchange(waiting, {});
    std::vector<v1::Command> commands;
    for (const std::size_t index : running_order(taken.actions, simulation.scenario())) {
      commands.push_back(std::move(taken.commands[index]));
    }
    return commands;
  }

  const Recorder& recorded() const {
    if (!recorder || recorder->is_empty()) {
      throw std::logic_error("no tick has been recorded");
    }
    return *recorder;
  }

  bool is_scripted;
  Loader loader;
  LoadedScenario loaded;  ///< Its `scenario` has been moved into `simulation`.
  std::string warnings;
  Simulation simulation;
  BodyNames bodies;
  Waiting waiting;
  std::optional<Recorder> recorder;
};

LiveSimulation LiveSimulation::from_file(const std::filesystem::path& path,
                                         const LiveOptions& options) {
  // To a game, "-" is a file name and not standard input.
  const Path file = is_standard_stream(path) ? Path(".") / path : path;
  return LiveSimulation(std::make_unique<Impl>(file, options, read_file));
}

LiveSimulation LiveSimulation::from_bytes(std::string_view bytes, const LiveOptions& options) {
  const Path name = "<bytes>";
  const std::string content(bytes);
  return LiveSimulation(std::make_unique<Impl>(name, options, reading_only(name, content)));
}

LiveSimulation::LiveSimulation(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
LiveSimulation::LiveSimulation(LiveSimulation&& other) noexcept = default;
LiveSimulation& LiveSimulation::operator=(LiveSimulation&& other) noexcept = default;
LiveSimulation::~LiveSimulation() = default;

const std::string& LiveSimulation::warnings() const { return impl_->warnings; }
const Simulation& LiveSimulation::simulation() const { return impl_->simulation; }

BodyState LiveSimulation::body(std::string_view name) const {
  if (const std::optional<BodyId> id = impl_->bodies.find(name)) {
    return simulation().body(*id);
  }
  throw std::invalid_argument("unknown solid, actor or volume " + quote(name));
}

void LiveSimulation::use_threads(ParallelFor parallel_for) {
  impl_->simulation.use_threads(std::move(parallel_for));
}

void LiveSimulation::give(std::string_view command) { impl_->give(parse_command(command)); }

void LiveSimulation::fire(std::string_view launcher, const LiveShot& shot) {
  v1::Command command;
  v1::Command::Fire& out = *command.mutable_fire();
  out.set_launcher(std::string(launcher));
  if (shot.position) {
    set_vector(*out.mutable_position(), *shot.position);
  }
  if (shot.direction) {
    set_vector(*out.mutable_direction(), *shot.direction);
  }
  if (shot.speed) {
    out.mutable_modifier()->set_speed(shot.speed->value);
  }
  if (shot.rewind) {
    out.set_rewind(shot.rewind->value);
  }
  impl_->give(std::move(command));
}

void LiveSimulation::press(std::string_view launcher, std::string_view action) {
  v1::Command command;
  set_input(*command.mutable_press(), launcher, action);
  impl_->give(std::move(command));
}

void LiveSimulation::release(std::string_view launcher, std::string_view action) {
  v1::Command command;
  set_input(*command.mutable_release(), launcher, action);
  impl_->give(std::move(command));
}

void LiveSimulation::set_pose(std::string_view actor, const LivePose& pose) {
  v1::Command command;
  v1::Command::Pose& out = *command.mutable_pose();
  out.set_actor(std::string(actor));
  if (pose.position) {
    set_vector(*out.mutable_position(), *pose.position);
  }
  if (pose.rotation) {
    set_vector(*out.mutable_rotation(), *pose.rotation);
  }
  if (pose.velocity) {
    set_vector(*out.mutable_velocity(), *pose.velocity);
  }
  impl_->give(std::move(command));
}

TickReport LiveSimulation::step() {
  Impl& impl = *impl_;
  if (impl.recorder && impl.simulation.status() == Status::kRunning) {
    return impl.recorder->step(impl.simulation, impl.take_waiting());
  }
  TickReport report = impl.simulation.step();
  impl.waiting = {};
  return report;
}

void LiveSimulation::restore(std::span<const std::byte> saved) {
  impl_->simulation.restore(saved);
  impl_->waiting = {};
  if (impl_->recorder) {
    impl_->recorder->follow_restore(impl_->simulation);
  }
}

void LiveSimulation::record(std::optional<Tick> keep) {
  impl_->require_live();
  if (keep && keep <= Tick{}) {
    throw std::invalid_argument("a recording must keep at least one tick");
  }
  impl_->recorder.emplace(keep);
}

void LiveSimulation::stop_recording() { impl_->recorder.reset(); }

std::string LiveSimulation::recording() const {
  Output output;
  impl_->recorded().write(output, impl_->loaded.inlined, simulation());
  return std::move(output.buffer());
}

void LiveSimulation::write_recording(const std::filesystem::path& path) const {
  const Recorder& recorder = impl_->recorded();
  Output output(path);
  recorder.write(output, impl_->loaded.inlined, simulation());
  output.commit();
}

}  // namespace projsim
