#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "sim/flight/flying.h"
#include "sim/flight/projectile_broad_phase.h"
#include "sim/flight/rolling.h"

namespace projsim {

/// One projectile's way through one step: a straight stride, and another from each contact that
/// turns it. A hitscan shot makes its whole way in a step of no length.
///
/// Its parts are in the files that start with "journey".
class ProjectileStepper {
 public:
  /// Everything must outlast it.
  ProjectileStepper(const StepContext& context, const HittableProjectiles& hittable,
                    const Shot& shot, std::optional<std::size_t> slot, Flight& flight,
                    ExtendedState& extended, std::vector<Outcome>& outcomes);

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
  using Next = std::optional<Segment>;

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
    Contact contact{ShapeHit::surface(Unit::one(), {})};  ///< Some kinds have only its touch.
    const ProjectileBroadPhase::One* other = nullptr;
  };

  /// Some portals are entered by being inside at a tick, and the rest by crossing into them.
  enum class PortalTest : std::uint8_t { kAtTick, kOnTheWay };

  /// The lengths that change along a stride.
  struct Progress {
    Fixed travelled;
    Fixed crossing;
  };

  // Movements.
  Next first_segment();
  Segment plan(const Kinematics& from, const Seconds& start);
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
  std::optional<Contact> next_boundary(const Segment& segment) const;
  Next cross_boundary(const Contact& boundary);
  std::optional<Contact> next_portal(const Vec3& from, const Vec3& to, PortalTest test) const;
  void cross_portal(const Segment& segment, const Contact& contact);
  void enter_portal(const Contact& contact);
  void sense_portals();

  // The actors about it.
  void check_clear_of_owner();
  void form_cloud();
  void spread_cloud(const Cloud& cloud);
  void offer_pickup(const Pickup& pickup);
  void check_tether(Fixed tether);

  // Sweeping.
  /// True if it reaches the end of `segment` as planned.
  bool follow(Next segment);
  Next sweep(const Segment& whole);
  Interruption first_interruption(const Segment& segment, Fixed distance);
  std::optional<Contact> cast(const Segment& segment, Fixed radius, const auto& counts) const {
    return context_.world.cast({segment.from.position, segment.to.position, radius, arrival_},
                               query_time(segment.when), counts);
  }
  bool may_hit(BodyId body) const {
    const bool is_stranger = extended_.left_owner && body == owner();
    return projsim::may_hit(type_.filter, is_stranger ? std::nullopt : owner(), body, scenario_);
  }
  bool collides_with(BodyId body) const;
  /// At this instant.
  std::optional<Contact> first_solid(const Vec3& from, const Vec3& way, Fixed radius,
                                     std::optional<BodyId> apart_from = {}) const;
  void forget_cleared_solids(const Segment& segment);
  std::optional<Contact> near_miss(const Segment& segment) const;
  std::optional<Unit> first_sighting(const Segment& segment, BodyId actor, Unit in_range) const;
  void hit_in_passing(const Segment& segment, Unit until);
  void move_to(const Segment& segment, Unit share);

  // Contacts.
  ContactRecord record_of(const Contact& contact, ContactRecord::Kind kind) const;
  Next meet(const Segment& segment, const Contact& contact);
  std::optional<Fixed> pace_of(const Segment& segment) const;
  Next try_skim(const Segment& segment, const Contact& contact);
  std::optional<Next> try_ricochet(const Segment& segment, const ContactRecord& record, Unit share);
  std::optional<Next> try_penetration(const Segment& segment, const ContactRecord& record,
                                      const Contact& contact);

  // Rebounds.
  Next bounce(const Segment& segment, const ContactRecord& record, Unit share,
              const impacts::Bounce& rule);
  bool only_presses(const ContactRecord& record) const;
  Next slide(const Segment& segment, const ContactRecord& record, Unit share,
             const impacts::Bounce& rule);
  bool only_creeps(const Direction& normal, const Vec3& velocity);
  Next leave(const Segment& segment, const ContactRecord& record, Unit share, const Vec3& velocity);
  Vec3 clear_of(const Segment& segment, const ContactRecord& record, Unit share) const;
  Vec3 surface_velocity(const ContactRecord& record) const;

  // Resting and riding.
  void come_to_rest(const ContactRecord& record);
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
  void settle(const ContactRecord& record, const Impact& impact);
  /// `record` is null if it met another projectile.
  void land(const ContactRecord* record, const Impact& impact);
  void stick(const ContactRecord& record, const impacts::Stick& rule);
  void perch(const ProjectileBroadPhase::One& host, const Direction& normal,
             const impacts::Stick& rule);
  void strike(const ProjectileBroadPhase::One& target);
  void start_to_drop(const impacts::Drop& rule);
  void hold();
  void end(EndReason reason, const ContactRecord* record = nullptr);

  bool ends_out_of_range();
  /// What a tick finds, once the step is made.
  void arrive();
  /// Ends it, or only its roll.
  void finish(EndReason reason);

  std::optional<BodyId> owner() const { return owner_of(&extended_, scenario_[shot_.launcher]); }
  bool is_hitscan() const { return !slot_; }
  /// Null unless it rolls, and has not yet stopped or bounced.
  const Rolling* free_roll() const;
  Arrival flown() const;
  QueryTime query_time(const Interval& when) const;
  /// The world as it stands at `time`, with the projectile's rewind.
  QueryTime query_time_at(const Seconds& time) const;
  /// Its centre; or, if it is stuck in a surface, a point just outside that.
  Vec3 clear_position() const { return burst(nullptr).clear; }
  Burst burst(const ContactRecord* record) const;
  Vec3 on_this_side(const ContactRecord& record, const Vec3& clear) const;
  const impacts::Bounce* bounce_rule() const;
  void note(const Outcome::What& what);

  const StepContext& context_;
  const Scenario& scenario_;
  const HittableProjectiles& hittable_;
  const Shot& shot_;
  const ProjectileType& type_;
  std::optional<std::size_t> slot_;
  Flight& flight_;
  ExtendedState& extended_;
  std::vector<Outcome>& outcomes_;

  Interval step_;
  const Foresight* foresight_ = nullptr;
  Seconds now_;       ///< How far it has come.
  Vec3 free_change_;  ///< Of its velocity, if nothing were in its way in this step.
  Progress at_segment_start_;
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
