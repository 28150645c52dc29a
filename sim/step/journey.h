#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "sim/projectiles/flying.h"
#include "sim/projectiles/rolling.h"
#include "sim/step/neighbours.h"

namespace projsim {

/// One projectile's way through one step: a straight stride, and another from each contact that
/// turns it. A hitscan shot makes its whole way in a step of no length.
///
/// Its parts are in the files that start with "journey".
class Journey {
 public:
  /// Everything must outlast it.
  Journey(const Context& context, const Company& company, const Shot& shot,
          std::optional<std::size_t> slot, Flight& flight, Course& course,
          std::vector<Outcome>& outcomes);

  /// What its first cast will find, if that is known.
  struct Foresight {
    Contact contact;
    Arrival arrival = Arrival::kFlown;
  };

  /// True if the projectile ends.
  bool run(const Interval& step, const Foresight* foresight = nullptr);

  /// Those that it has gone on from, and the actors that its cloud has dosed.
  std::uint64_t contacts() const { return static_cast<std::uint64_t>(contacts_) + doses_; }

 private:
  /// What to sweep next. Nothing once it is at the step's end, or has stopped.
  using Next = std::optional<Stride>;

  /// What cuts a stride short.
  struct Interruption {
    enum class Kind : std::uint8_t {
      kNone,
      kContact,
      kBoundary,
      kPortal,
      kHost,
      kTarget,
      kNearMiss,
      kSpent
    };

    Kind kind = Kind::kNone;
    Contact contact{Touch::surface(Unit::one(), {})};  ///< Some kinds have only its touch.
    const Neighbours::One* other = nullptr;
  };

  /// Some portals are entered by being inside at a tick, and the rest by crossing into them.
  enum class PortalTest : std::uint8_t { kAtTick, kOnTheWay };

  /// The lengths that change along a stride.
  struct Progress {
    Fixed travelled;
    Fixed crossing;
  };

  // Movements.
  Next first_stride();
  Stride plan(const Kinematics& from, const Seconds& start);
  void roll(const Rolling& rolling);
  Vec3 ground_carry(const Rolling& rolling) const;
  bool meets_moving_obstacle(const Ground& ground, const Vec3& carry);
  void stop_roll(const std::optional<Contact>& wall, EndReason reason);
  void look_ahead(const Flying& flying);
  void update_attitude(const Seconds& time);

  // Steering.
  void steer();
  void steer(const Homing& homing);
  void steer(const Zigzag& zigzag);
  void steer(const Gliding& gliding);
  std::optional<Kinematics> find_quarry(const Homing& homing);

  // Water, wind and portals.
  bool feels_air() const;
  bool senses_by_step() const;
  void sense_media();
  void float_up();
  Vec3 short_of_solids(const Vec3& goal) const;
  void toggle_medium(BodyId medium);
  std::optional<Medium> medium() const;
  Unit keep_per_tick(const Flying& flying) const;
  std::optional<Contact> next_boundary(const Stride& stride) const;
  Next cross_boundary(const Contact& boundary);
  std::optional<Contact> next_portal(const Vec3& from, const Vec3& to, PortalTest test) const;
  void cross_portal(const Stride& stride, const Contact& contact);
  void enter_portal(const Contact& contact);
  void sense_portals();

  // The actors about it.
  void check_clear_of_owner();
  void form_cloud();
  void spread_cloud(const Cloud& cloud);
  void offer_pickup(const Pickup& pickup);
  void check_tether(Fixed tether);

  // Sweeping.
  /// True if it reaches the end of `stride` as planned.
  bool follow(Next stride);
  Next sweep(const Stride& whole);
  Interruption first_interruption(const Stride& stride, Fixed distance);
  std::optional<Contact> cast(const Stride& stride, Fixed radius, const auto& counts) const {
    return context_.world.cast({stride.from.position, stride.to.position, radius, arrival_},
                               sight(stride.when), counts);
  }
  bool may_hit(BodyId body) const {
    const bool is_stranger = course_.left_owner && body == owner();
    return projsim::may_hit(type_.filter, is_stranger ? std::nullopt : owner(), body, scenario_);
  }
  bool collides_with(BodyId body) const;
  /// At this instant.
  std::optional<Contact> first_solid(const Vec3& from, const Vec3& way, Fixed radius,
                                     std::optional<BodyId> apart_from = {}) const;
  void forget_cleared_solids(const Stride& stride);
  std::optional<Contact> near_miss(const Stride& stride) const;
  std::optional<Unit> first_sighting(const Stride& stride, BodyId actor, Unit in_range) const;
  void hit_in_passing(const Stride& stride, Unit until);
  void move_to(const Stride& stride, Unit share);

  // Contacts.
  Meeting meeting_of(const Contact& contact, Meeting::Kind kind) const;
  Next meet(const Stride& stride, const Contact& contact);
  std::optional<Fixed> pace_of(const Stride& stride) const;
  Next try_skim(const Stride& stride, const Contact& contact);
  std::optional<Next> try_ricochet(const Stride& stride, const Meeting& meeting, Unit share);
  std::optional<Next> try_penetration(const Stride& stride, const Meeting& meeting,
                                      const Contact& contact);

  // Rebounds.
  Next bounce(const Stride& stride, const Meeting& meeting, Unit share,
              const impacts::Bounce& rule);
  bool only_presses(const Meeting& meeting) const;
  Next slide(const Stride& stride, const Meeting& meeting, Unit share, const impacts::Bounce& rule);
  bool only_creeps(const Direction& normal, const Vec3& velocity);
  Next leave(const Stride& stride, const Meeting& meeting, Unit share, const Vec3& velocity);
  Vec3 clear_of(const Stride& stride, const Meeting& meeting, Unit share) const;
  Vec3 surface_velocity(const Meeting& meeting) const;

  // Resting and riding.
  void come_to_rest(const Meeting& meeting);
  /// Fixes a held projectile to `body` where it is, and takes it to the end of the step with that.
  void attach_to(BodyId body);
  void move_with_anchor();
  /// The velocity that makes `move` in a step.
  Vec3 velocity_for(const Vec3& move) const;
  bool needs_moving_solids();
  void wake_if_disturbed();
  bool keeps_its_grip(const Vec3& carried);
  void ride();

  // Landings.
  void settle(const Meeting& meeting, const Impact& impact);
  /// `meeting` is null if it met another projectile.
  void land(const Meeting* meeting, const Impact& impact);
  void stick(const Meeting& meeting, const impacts::Stick& rule);
  void perch(const Neighbours::One& host, const Direction& normal, const impacts::Stick& rule);
  void strike(const Neighbours::One& target);
  void start_to_drop(const impacts::Drop& rule);
  void hold();
  void end(EndReason reason, const Meeting* meeting = nullptr);

  bool ends_out_of_range();
  /// What a tick finds, once the step is made.
  void arrive();
  /// Ends it, or only its roll.
  void finish(EndReason reason);

  std::optional<BodyId> owner() const { return owner_of(&course_, scenario_[shot_.launcher]); }
  bool is_hitscan() const { return !slot_; }
  /// Null unless it rolls, and has not yet stopped or bounced.
  const Rolling* free_roll() const;
  Arrival flown() const;
  Sight sight(const Interval& when) const;
  /// The world as it stands at `time`, with the projectile's rewind.
  Sight sight_at(const Seconds& time) const;
  /// Its centre; or, if it is stuck in a surface, a point just outside that.
  Vec3 clear_position() const { return burst(nullptr).clear; }
  Burst burst(const Meeting* meeting) const;
  Vec3 on_this_side(const Meeting& meeting, const Vec3& clear) const;
  const impacts::Bounce* bounce_rule() const;
  void note(const Outcome::What& what);

  const Context& context_;
  const Scenario& scenario_;
  const Company& company_;
  const Shot& shot_;
  const ProjectileType& type_;
  std::optional<std::size_t> slot_;
  Flight& flight_;
  Course& course_;
  std::vector<Outcome>& outcomes_;

  Interval step_;
  const Foresight* foresight_ = nullptr;
  Seconds now_;       ///< How far it has come.
  Vec3 free_change_;  ///< Of its velocity, if nothing were in its way in this step.
  Progress at_stride_start_;
  Arrival arrival_ = Arrival::kFlown;
  int contacts_ = 0;
  std::uint32_t doses_ = 0;
  bool has_ended_ = false;
  bool is_timer_ = false;
  bool was_turned_ = false;
  bool is_disturbed_ = false;  ///< Something is about to meet it, so it cannot rest.
  bool is_coasting_ = false;   ///< Straight through a solid, whatever its movement.
  bool has_pulsed_ = false;
  bool thaws_solids_ = false;       ///< It has frozen poses, but meets solids as they move.
  std::optional<Footing> footing_;  ///< A roller's, after its last pace.
  std::optional<Direction> ground_normal_;
  std::optional<BodyId> last_boundary_;
  std::vector<Direction> supports_;  ///< What it has slid along in this step.
};

}  // namespace projsim
