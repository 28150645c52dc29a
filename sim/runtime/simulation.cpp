#include <projsim/schedule.h>
#include <projsim/simulation.h>
#include <projsim/validation.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "sim/flight/pipeline.h"
#include "sim/runtime/commands.h"
#include "sim/runtime/debug_shapes.h"
#include "sim/runtime/state.h"
#include "sim/runtime/waiting_commands.h"
#include "sim/weapons/gun.h"
#include "sim/weapons/prediction.h"
#include "sim/world/game_queries.h"

namespace projsim {
namespace {

/// Validates the scenario, and gives a live one a last tick if it has none.
Scenario validated(Scenario scenario) {
  require_valid(scenario);
  if (scenario.is_live && !scenario.last_tick) {
    // This is the last tick that a scenario file can name.
    scenario.last_tick = std::min(latest_tick(scenario.tick_rate), Tick{UINT32_MAX});
  }
  return scenario;
}

/// Returns the last tick that may run.
Tick tick_limit(const Scenario& scenario, Tick first_tick) {
  Tick last_command = first_tick;
  for (const Command& command : scenario.timeline) {
    last_command = std::max(last_command, last_run(command, scenario).value_or(Tick{}));
  }
  // Skipping idle ticks can jump far ahead, so the limit also keeps the time within a `Fixed`.
  return std::min(scenario.last_tick.value_or(last_command + limits::kOverrun),
                  latest_tick(scenario.tick_rate) + limits::kOverrun);
}

}  // namespace

struct Simulation::Engine {
  /// `model`, if there is one, is another engine of the same scenario.
  Engine(std::shared_ptr<Scenario> valid, const Engine* model)
      : shared_scenario(std::move(valid)),
        roster(scenario.is_live ? Roster::growing(*shared_scenario) : Roster(scenario)),
        clock(scenario.tick_rate),
        action_table(scenario, clock),
        state(scenario),
        world(model != nullptr ? World(model->world, state.actors) : World(scenario, state.actors)),
        rules(world),
        schedule(scenario.timeline, Tick{}) {
    if (!scenario.start.empty()) {
      resume(restore_state(scenario.start, roster, std::nullopt));
      first_tick = state.next_tick;
    }
    for (const Body& body : scenario.bodies) {
      first_tick =
          scenario.start.empty() && body.actor && body.actor->animation ? Tick{} : first_tick;
    }
    last_tick = tick_limit(scenario, state.next_tick);
    for (const Command& command : scenario.timeline) {
      const auto* fire = std::get_if<FireCommand>(&command.action);
      has_numbered_shots |= fire != nullptr && fire->number;
      has_poses |= std::holds_alternative<PoseCommand>(command.action);
    }
  }

  void resume(State saved) {
    schedule = Schedule(scenario.timeline, saved.next_tick);
    world.invalidate_index();
    aimed.clear();
    given.clear();
    overspent.reset();
    const auto later = budget_at_saves.upper_bound(saved.next_tick);
    budget.restore(later == budget_at_saves.begin() ? budget.whole_budget()
                                                    : std::prev(later)->second);
    state = std::move(saved);
    undigested = {};
    follow_roster();
    for (Projectile* projectile : state.projectiles.all()) {
      world.allow_rewind(projectile->state().rewind);
      const Flight flight = state.projectiles.flight_of(*projectile);
      state.projectiles.move(*projectile, flight,
                             rules.set_after_step(projectile->shot, flight, projectile->state()));
    }
  }

  /// Brings the world and the actions up to date with the bodies that were added or dropped.
  void follow_roster() {
    if (const auto [first_body, launchers] = roster.take_changes(); first_body) {
      world.replace_bodies_from(*first_body);
      action_table.replace(launchers, scenario, clock);
    }
  }

  std::vector<BodyId> remembered() const {
    return remembered_bodies(state, roster, memory_of(world, clock));
  }

  /// Frees the places of the destroyed bodies that nothing needs, once there are enough of them to
  /// be worth the search. The last tick's events are then invalid.
  void forget_destroyed_bodies() {
    if (destroyed_since_sweep <=
        std::min<std::size_t>(roster.members().size(), scenario.max_created) / 4) {
      return;
    }
    destroyed_since_sweep = 0;
    catch_up_digest();
    const std::vector<BodyId> needed = remembered();
    const std::set<BodyId> is_needed(needed.begin(), needed.end());
    std::vector<BodyId> kept;
    for (const auto& [body, member] : roster.members()) {
      if (is_needed.contains(body) || !state.actors.is_forgettable(body)) {
        kept.push_back(body);
        continue;
      }
      state.actors.reset_place(body);
      for (const LauncherId launcher : member.launchers) {
        state.items.forget(launcher);
      }
    }
    roster.keep_only(kept);
  }

  void require_live() const {
    if (!scenario.is_live) {
      throw std::logic_error("the scenario is not live, so it takes no command");
    }
  }

  Seconds last_instant() const {
    return clock.seconds(std::max(state.next_tick - Tick{1}, Tick{}));
  }

  WeaponContext context_at(Tick now, BudgetTracker& tracker, std::vector<AimedFire>& aims) {
    return {{scenario, clock, rules, world, state.actors, state.projectiles, state.effects, events,
             tracker, profile.get(), now, &on_blast, on_blast ? &shield_tests : nullptr},
            state.items,
            state.pools,
            aims,
            numbering};
  }

  /// The fingerprint is computed on demand, since most runs never need it.
  Hash fingerprint() {
    if (!cached_fingerprint) {
      cached_fingerprint = fingerprint_of(scenario);
    }
    return *cached_fingerprint;
  }

  /// Returns the next tick at which a command, an item or an effect's timer is due.
  std::optional<Tick> next_deadline() const {
    if (!given.all().empty() || state.next_tick == first_tick) {
      return state.next_tick;
    }
    std::optional<Tick> first = schedule.next_tick();
    for (const std::optional<Tick>& other :
         {next_burn(state.actors),
          next_item_deadline(state.next_tick, state.items, state.actors, action_table, scenario),
          state.effects.empty() ? std::nullopt : std::optional(state.effects.begin()->deadline)}) {
      first = other && (!first || other < first) ? other : first;
    }
    return first;
  }

  /// Whether nothing can happen in the next tick, so that it may be skipped.
  bool is_idle() const {
    return state.projectiles.size() == 0 && state.actors.pushed().empty() &&
           next_deadline() > state.next_tick;
  }

  /// Returns the first item by name whose state `matches`, or null.
  const Items::Entry* find_item(const auto& matches) const {
    for (const auto& [name, entry] : state.items.changed()) {
      if (matches(entry.item)) {
        return &entry;
      }
    }
    return nullptr;
  }

  /// Returns the first item whose actions have exceeded a limit, such as runs per tick, or null.
  const Items::Entry* runaway() const {
    return find_item([](const ItemState& item) { return !item.runaway.empty(); });
  }

  /// Adds the latest tick's events to the digest, unless that is done.
  void catch_up_digest() {
    StageTimer timer(times_in(profile.get()));
    state.digest.add_events(std::exchange(undigested, {}));
    timer.finish(StepStage::kDigest);
  }

  /// The digest is a chain, which threads cannot share. So one of them takes the events of the tick
  /// before, while the others start on the projectiles. Nothing is emitted until both are done.
  std::span<Outcome* const> fly_beside_digest(const StepContext& context) {
    const auto with_digest = [&](std::size_t count, const RangeTask& task) {
      const auto both = [&](std::size_t begin, std::size_t end) {
        if (begin == 0 && end > 0) {
          catch_up_digest();
        }
        task(begin, end);
      };
      parallel_for(count, std::cref(both));
    };
    const std::span<Outcome* const> outcomes = pipeline.run(context, std::cref(with_digest));
    catch_up_digest();
    return outcomes;
  }

  /// Runs one tick, apart from its hashes. Throws `Overspend`.
  void run_phases(Tick now, StageTimer& timer) {
    if (!is_idle()) {
      budget.on_tick(state.projectiles.size());
      budget.check_live_count(state.effects.size());  // Effects take memory as projectiles do.
    }
    const DueCommands due{schedule.take(now), given.all(), running_order(given.all(), scenario)};
    const std::size_t from_timeline = due.from_timeline.size();
    numbering.start_tick(due.from_timeline.first(has_numbered_shots ? from_timeline : 0));
    for (const Command::Action& command : due.given) {
      if (const auto* fire = std::get_if<FireCommand>(&command); fire != nullptr && fire->number) {
        numbering.reserve(*fire);
      }
      destroyed_since_sweep += std::holds_alternative<DestroyCommand>(command) ? 1U : 0U;
    }
    const WeaponContext context = context_at(now, budget, aimed);
    ItemRunner items(context, action_table, parts_run);
    aimed.clear();
    blasts.clear();
    shield_tests.clear();

    state.actors.start_tick(to_fixed(context.instant()), context.memory());
    if (now == Tick{}) {
      start_animations(context);
    }
    if (has_poses || !due.given.empty()) {
      apply_poses(context, due);
    }
    move_pushed_actors(context);
    timer.finish(StepStage::kPrepare);
    const std::span<Outcome* const> outcomes = fly_beside_digest(context);
    timer.skip();
    reset_buffer(events, from_timeline);
    items.stall_animations();
    apply_outcomes(context, outcomes);
    release_effects(context);
    burn_actors(context);
    timer.finish(StepStage::kApply);
    finish_reloads(context);
    items.run_timers();
    items.play_actions();
    items.retry_buffered_presses();
    run_commands(items, due);
    fire_held_triggers(context);
    given.finish_tick();
    items.end_failing_actions();
    if (!scenario.last_tick && !schedule.next_tick()) {
      items.end_finished_actions();
    }
    carry_stuck_projectiles(context);
    state.actors.remove_the_dead();
    timer.finish(StepStage::kCommands);
  }

  const std::shared_ptr<Scenario> shared_scenario;  ///< A live one is not shared, and may grow.
  const Scenario& scenario = *shared_scenario;
  Roster roster;
  std::size_t destroyed_since_sweep = 0;
  const Clock clock;
  /// The first tick of a run that starts from saved state, or with an animation. It is never
  /// skipped, so that the log shows that state.
  std::optional<Tick> first_tick;
  Tick last_tick;
  bool has_numbered_shots = false;  ///< These two spare most ticks a pass over their commands.
  bool has_poses = false;
  ActionTable action_table;
  State state;
  World world;
  FlightRules rules;
  FlightPipeline pipeline;
  Schedule schedule;
  Numbering numbering{scenario};
  BudgetTracker budget{scenario.budget};
  /// The budget that was left at each save, by the state's next tick. Saved state does not hold it.
  std::map<Tick, BudgetTracker::Remaining> budget_at_saves;
  std::optional<Overspend> overspent;
  std::set<ActionPart> parts_run;
  std::optional<Hash> cached_fingerprint;
  std::unique_ptr<StepProfile> profile;
  WaitingCommands given{scenario, schedule};
  ParallelFor parallel_for = [](std::size_t count, const RangeTask& task) { task(0, count); };
  std::vector<Event> events;  ///< Those of the latest tick, until the next one's flight phase ends.
  std::span<const Event> undigested;  ///< `events`, until they are added to the digest.
  std::vector<AimedFire> aimed;
  BlastObserver on_blast;
  std::vector<BlastShape>
      blasts;  ///< These two are of the latest tick, if they are being recorded.
  std::vector<ShieldTest> shield_tests;
};

Simulation::Simulation(Scenario scenario)
    : engine_(std::make_unique<Engine>(std::make_shared<Scenario>(validated(std::move(scenario))),
                                       nullptr)) {}
Simulation::Simulation(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation Simulation::new_run() const {
  if (scenario().is_live) {
    return Simulation(engine_->roster.original());
  }
  return Simulation(std::make_unique<Engine>(engine_->shared_scenario, engine_.get()));
}

void Simulation::use_threads(ParallelFor parallel_for) {
  engine_->parallel_for = std::move(parallel_for);
}

void Simulation::take_no_shortcuts() {
  engine_->rules.disable();
  engine_->world.take_no_shortcuts();
  for (Projectile* projectile : engine_->state.projectiles.all()) {
    engine_->state.projectiles.wake(*projectile);
  }
}

void Simulation::start_profile() { engine_->profile = std::make_unique<StepProfile>(); }

StepProfile Simulation::profile() const {
  return engine_->profile ? *engine_->profile : StepProfile{};
}

void Simulation::record_debug_shapes() {
  engine_->on_blast = [&blasts = engine_->blasts](const StepContext& context,
                                                  const Outcome& outcome, const Blast& blast) {
    blasts.push_back(explain_blast(context, outcome, blast));
  };
}

DebugShapes Simulation::debug_shapes() const {
  BudgetTracker unlimited({});
  std::vector<AimedFire> unused;
  const Tick last = std::max(next_tick() - Tick{1}, Tick{});
  engine_->follow_roster();
  DebugShapes shapes =
      lasting_shapes(engine_->context_at(last, unlimited, unused), engine_->action_table);
  shapes.blasts = engine_->blasts;
  shapes.shield_tests = engine_->shield_tests;
  return shapes;
}

const Scenario& Simulation::scenario() const { return engine_->scenario; }

Tick Simulation::next_tick() const { return engine_->state.next_tick; }

void Simulation::give(Command::Action command) {
  if (const auto* shot = std::get_if<FireCommand>(&command)) {
    fire(*shot);
    return;
  }
  engine_->require_live();
  require_valid(command, scenario());
  engine_->given.add(std::move(command));
}

ProjectileId Simulation::fire(const FireCommand& command) {
  engine_->require_live();
  require_valid(Command::Action(command), scenario());
  engine_->world.allow_rewind(command.rewind);
  return engine_->given.add_shot(command, next_tick());
}

BodyId Simulation::create(BodyDefinition definition, std::optional<std::string> team,
                          std::optional<std::string> layer) {
  Engine& engine = *engine_;
  engine.require_live();
  require_valid(definition, scenario());
  if (team &&
      !(definition.like ? scenario()[*definition.like].actor.has_value() : definition.is_actor)) {
    throw std::invalid_argument(definition.name + ": only an actor has a team");
  }
  engine.roster.require_room(definition, engine.state.actors);
  engine.fingerprint();  // It may cover the bodies, and so is taken before they change.
  definition.name = engine.roster.unique_name(std::move(definition.name), next_tick());
  const BodyId body = engine.roster.add(std::move(definition));
  engine.state.actors.reset_place(body);
  engine.given.add(CreateCommand{body, std::move(team), std::move(layer)});
  return body;
}

std::span<const Command::Action> Simulation::waiting_commands() const {
  return engine_->given.all();
}

std::optional<BodyId> Simulation::find_recent_body(Handle handle) const {
  return engine_->roster.find_body(handle);
}

std::optional<BodyId> Simulation::find_body(Handle handle) const {
  const std::optional<BodyId> body = find_recent_body(handle);
  return body && engine_->state.actors.is_forgettable(*body) ? std::nullopt : body;
}

std::optional<LauncherId> Simulation::find_launcher(Handle handle) const {
  const std::optional<LauncherId> launcher = engine_->roster.find_launcher(handle);
  const std::optional<BodyId> owner = launcher ? scenario()[*launcher].owner : std::nullopt;
  return owner && engine_->state.actors.is_forgettable(*owner) ? std::nullopt : launcher;
}

std::optional<ProjectileId> Simulation::find_projectile(Handle handle) const {
  const Projectile* projectile = engine_->state.projectiles.find(handle);
  return projectile != nullptr ? projectile->shot.id : engine_->given.find_shot(handle);
}

std::optional<LayerId> Simulation::find_layer(std::string_view name) const {
  return engine_->state.actors.find_layer(name);
}

std::vector<BodyDefinition> Simulation::created_bodies() const {
  std::vector<BodyDefinition> definitions;
  for (const BodyId body : engine_->remembered()) {
    if (const auto member = engine_->roster.members().find(body);
        member != engine_->roster.members().end()) {
      definitions.push_back(member->second.definition);
    }
  }
  return definitions;
}

std::optional<QueryHit> Simulation::cast(const Vec3& from, const Vec3& to, Fixed radius,
                                         const QueryScope& scope) const {
  engine_->follow_roster();
  return cast_at(engine_->world, engine_->last_instant(), {from, to, radius}, scope);
}

std::vector<Overlap> Simulation::overlap(const Vec3& centre, Fixed radius,
                                         const QueryScope& scope) const {
  engine_->follow_roster();
  return overlap_at(engine_->world, engine_->last_instant(), centre, radius, scope);
}

Trajectory Simulation::predict(const FireCommand& fire, Tick most) const {
  require_valid(Command::Action(fire), scenario());
  if (most < Tick{1} || most > limits::kPredictedTicks) {
    throw std::invalid_argument("a prediction must last from 1 to 100000 ticks");
  }
  engine_->follow_roster();
  engine_->world.allow_rewind(scenario().is_live ? fire.rewind : Fixed{});
  BudgetTracker unlimited({});
  std::vector<AimedFire> unused;
  return predict_shot(engine_->context_at(next_tick(), unlimited, unused), fire, most);
}

std::optional<Overspend> Simulation::overspent() const { return engine_->overspent; }

Status Simulation::status() const {
  if (engine_->overspent) {
    return Status::kOverBudget;
  }
  if (engine_->runaway() != nullptr) {
    return Status::kRunaway;
  }
  if (!scenario().is_live && projectile_count() == 0 && !engine_->next_deadline()) {
    return Status::kComplete;
  }
  if (engine_->state.next_tick <= engine_->last_tick) {
    return Status::kRunning;
  }
  return engine_->scenario.last_tick == engine_->last_tick ? Status::kStopped : Status::kOverran;
}

std::string Simulation::unfinished() const {
  const Engine& engine = *engine_;
  const auto name_of = [&](const Items::Entry* entry) {
    return engine.scenario[entry->launcher].name;
  };
  if (const Items::Entry* entry = engine.runaway()) {
    return "the actions of " + name_of(entry) + " passed the limit of " + entry->item.runaway;
  }
  if (const Items::Entry* entry =
          engine.find_item([](const ItemState& item) { return item.playing.has_value(); })) {
    return "action " + entry->item.playing->action + " of " + name_of(entry) + " is still playing";
  }
  if (const Items::Entry* entry =
          engine.find_item([](const ItemState& item) { return !item.timers.empty(); })) {
    return "action " + entry->item.timers.back().action + " of " + name_of(entry) +
           " still has a delay or wait";
  }
  if (const Items::Entry* entry =
          engine.find_item([](const ItemState& item) { return item.gun.is_held; })) {
    return "the trigger of " + name_of(entry) + " is still held";
  }
  if (const std::size_t count = projectile_count(); count > 0) {
    return to_string(projectiles().front().id) +
           (count == 1 ? " is" : " and " + std::to_string(count - 1) + " more are") +
           " still in flight" +
           (engine.schedule.next_tick() ? ", and the timeline is not used up" : "");
  }
  if (!engine.state.effects.empty()) {
    return "an effect of " + to_string(engine.state.effects.begin()->shot.id) +
           " is yet to be released";
  }
  if (!engine.state.actors.burning().empty()) {
    return "an actor is still burning";
  }
  return engine.next_deadline() ? "the timeline is not used up" : "";
}

TickReport Simulation::step() {
  if (status() != Status::kRunning) {
    throw std::logic_error("the simulation is over" +
                           (status() == Status::kRunaway ? ": " + unfinished() : ""));
  }
  Engine& engine = *engine_;
  State& state = engine.state;
  const Tick now = state.next_tick;
  engine.forget_destroyed_bodies();
  StageTimer timer(times_in(engine.profile.get()));
  engine.follow_roster();
  try {
    engine.run_phases(now, timer);
  } catch (const Overspend& over) {
    engine.overspent = {over.member, engine.budget.limit_named(over.member)};
    state.next_tick = now + Tick{1};
    return {now, std::nullopt, {}};
  }

  TickReport report{now, state.spans.move_to(now), engine.events};
  if (report.closed_span) {
    state.digest.add_span(*report.closed_span);
  }
  engine.undigested = engine.events;
  state.spans.record(now, hash_state(state, engine.scenario));
  state.next_tick = now + Tick{1};
  timer.finish(StepStage::kDigest);
  return report;
}

void Simulation::skip_idle_ticks() {
  if (engine_->is_idle()) {
    engine_->state.next_tick = *engine_->next_deadline();
  }
}

Fixed Simulation::time_of(Tick tick) const { return to_fixed(engine_->clock.seconds(tick)); }

std::size_t Simulation::projectile_count() const { return engine_->state.projectiles.size(); }

std::vector<ProjectileState> Simulation::projectiles() const {
  const Projectiles& live = engine_->state.projectiles;
  std::vector<ProjectileState> states;
  states.reserve(live.size());
  for (const Projectile* projectile : live.in_order_of_id()) {
    const Flight flight = live.flight_of(*projectile);
    states.push_back({projectile->shot.id, flight.position, flight.velocity,
                      projectile->state().forward, projectile->state().up,
                      engine_->scenario[projectile->shot.type].name});
  }
  return states;
}

BodyState Simulation::body(BodyId id, Unit fraction) const {
  Engine& engine = *engine_;
  if (static_cast<std::size_t>(id) >= engine.scenario.bodies.size()) {
    throw std::out_of_range("the scenario has no such body");
  }
  engine.follow_roster();
  // The times are rounded as a keyframe's are, so that a pose reads back as it was given.
  const auto ticks_ago = [&](std::int64_t count) {
    return to_seconds(time_of(std::max(next_tick() - Tick{count}, Tick{})));
  };
  const Seconds now =
      Interval{ticks_ago(2), ticks_ago(1)}.at(std::clamp(fraction, {}, Unit::one()));
  const auto [position, angles] = engine.world.track_at(id, now).place_at(now);
  return {position + engine.world.knockback_at(id, now), angles, engine.world.velocity_of(id, now),
          engine.state.actors.is_in_play(id), engine.state.actors.health(id)};
}

std::vector<HitboxPose> Simulation::hitboxes(BodyId id) const {
  const Skeleton& skeleton = engine_->state.actors.changes_of(id).skeleton;
  return skeleton.is_posed() ? skeleton.poses_at(engine_->last_instant())
                             : std::vector<HitboxPose>();
}

std::vector<EntityState> Simulation::entities() const {
  return entities_of(engine_->state, engine_->scenario);
}

std::vector<Arcs> Simulation::arcs() const {
  std::vector<Arcs> all;
  all.reserve(engine_->aimed.size());
  for (const AimedFire& aimed : engine_->aimed) {
    const auto solve = [&](const Aim& aim) {
      FireCommand fire = aimed.fire;
      fire.aim = aim;
      std::uint64_t steps_left = engine_->scenario.budget.steps;
      const AimedShot shot = aim_from(aimed.muzzle, fire, engine_->world, engine_->clock,
                                      engine_->clock.seconds(aimed.id.fired), steps_left);
      const Launcher& launcher = engine_->scenario[fire.launcher];
      const Direction& up = engine_->scenario.up;
      const auto [yaw, pitch] = facing_for(shot.direction, launcher);
      const Fixed speed = speed_along(shot.direction, fire.speed, launcher, up);
      return AimSolution{
          shot.direction * (speed != Fixed{} ? speed : kOne) + aimed.muzzle.inherited_velocity,
          shot.seconds, shot.miss, yaw, pitch};
    };
    const auto& [target, high_arc, part] = *aimed.fire.aim;
    all.push_back({aimed.id, solve({target, false, part}), solve({target, true, part}), high_arc});
  }
  return all;
}

std::vector<std::pair<ProjectileId, BodyId>> Simulation::aimed_bodies() const {
  std::vector<std::pair<ProjectileId, BodyId>> all;
  for (const AimedFire& aimed : engine_->aimed) {
    if (const auto* body = std::get_if<BodyId>(&aimed.fire.aim->target)) {
      all.emplace_back(aimed.id, *body);
    }
  }
  return all;
}

std::vector<ActionPart> Simulation::parts_run() const {
  return {engine_->parts_run.begin(), engine_->parts_run.end()};
}

std::vector<SubsystemHash> Simulation::state_hashes() const {
  std::vector<SubsystemHash> hashes;
  hashes.reserve(kSubsystems.size());
  for (std::size_t i = 0; i < kSubsystems.size(); ++i) {
    hashes.push_back({kSubsystems[i], engine_->state.spans.latest()[i]});
  }
  return hashes;
}

std::optional<StateSpan> Simulation::open_span() const { return engine_->state.spans.open_span(); }

Hash Simulation::digest() const {
  engine_->catch_up_digest();
  Digest digest(engine_->state.digest.value());
  if (const auto span = open_span()) {
    digest.add_span(*span);
  }
  return digest.value();
}

std::vector<std::byte> Simulation::save() const {
  if (engine_->budget.is_limited()) {  // A game with no budget may save in every tick.
    engine_->budget_at_saves[next_tick()] = engine_->budget.remaining();
  }
  engine_->catch_up_digest();
  return save_state(engine_->state, engine_->roster, engine_->remembered(), engine_->fingerprint());
}

void Simulation::restore(std::span<const std::byte> saved) {
  engine_->resume(restore_state(saved, engine_->roster, engine_->fingerprint()));
}

}  // namespace projsim
