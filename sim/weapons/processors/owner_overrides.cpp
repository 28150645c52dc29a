// The processors that override something about the owner while their action plays.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

/// The base of the processors that override a property of the owner until their action ends. The
/// value stays if `keep` is set, or if the action has already ended. When several overlap, the last
/// to end restores the value from before the first.
class OwnerOverride : public ProcessorLogic {
 public:
  explicit OwnerOverride(ProcessorSetup& setup) : keeps_(setup.flag("keep")) {}

  bool reports_result() const override { return false; }

  void run(const ProcessorContext& context) const override {
    if (!keeps_ && context.playing() != nullptr) {
      const auto holder = context.find_holder();
      context.store({}, holder ? holder->value : as_fixed(current(context)));
    }
    apply_override(context, std::nullopt);
  }

  void on_hook(Hook hook, const ProcessorContext& context) const override {
    if (hook != Hook::kActionExit) {
      return;
    }
    for (const StoredValue& stored : context.take_stored()) {
      const auto original = to_count(stored.value);
      if (const auto holder = context.find_holder()) {
        static_cast<const OwnerOverride&>(*holder->ref.processor().logic)
            .apply_override(context, original);
      } else {
        set(context, original);
      }
    }
  }

 protected:
  std::string_view duration_text() const { return keeps_ ? "" : " until the action ends"; }

 private:
  virtual std::uint32_t wanted() const = 0;
  virtual std::uint32_t current(const ProcessorContext& context) const = 0;
  virtual void set(const ProcessorContext& context, std::uint32_t value) const = 0;
  /// Sets the wanted value. `original` is given when another override has just ended, and is the
  /// value from before that one.
  virtual void apply_override(const ProcessorContext& context,
                              std::optional<std::uint32_t> /*original*/) const {
    set(context, wanted());
  }

  bool keeps_;
};

/// Gives the owner another damage profile, either all round or as a shield over an arc in front.
class Damageable : public OwnerOverride {
 public:
  explicit Damageable(ProcessorSetup& setup)
      : OwnerOverride(setup),
        name_(setup.name("profile")),
        arc_(setup.number("arc", kAllRound, {{}, kAllRound})) {
    if (const Actor* owner = setup.require_owner()) {
      profile_ =
          setup.require_known("profile", "profile of the owner's", names_of(owner->profiles));
    }
  }

  void summarise(SummaryWriter& out) const override {
    out << "take damage as " << name_;
    out.add_if(arc_ != kAllRound, " in an arc of ", arc_, " degrees");
    out << duration_text();
  }

 private:
  static constexpr Fixed kAllRound = Fixed::whole(360);

  std::uint32_t wanted() const override { return profile_; }

  std::uint32_t current(const ProcessorContext& context) const override {
    return context.actors.changes_of(context.owner()).profile;
  }

  void set(const ProcessorContext& context, std::uint32_t value) const override {
    set_profile(context, context.source(), context.owner(), value);
  }

  void apply_override(const ProcessorContext& context,
                      std::optional<std::uint32_t> original) const override {
    const std::optional<Shield> old = context.actors.changes_of(context.owner()).shield;
    const Shield shield{arc_, original.value_or(old ? old->profile_behind : current(context))};
    const bool is_shield =
        arc_ != kAllRound &&
        shield.profile_behind < context.scenario[context.owner()].actor->profiles.size();
    set_profile(context, context.source(), context.owner(), profile_,
                is_shield ? std::optional(shield) : std::nullopt);
  }

  std::string name_;
  Fixed arc_;
  std::uint32_t profile_ = 0;
};

class Strafe : public OwnerOverride {
 public:
  explicit Strafe(ProcessorSetup& setup) : OwnerOverride(setup), is_on_(!setup.flag("off")) {
    setup.require_owner();
  }

  void summarise(SummaryWriter& out) const override {
    out << "turn strafing " << on_or_off(is_on_) << duration_text();
  }

 private:
  std::uint32_t wanted() const override { return is_on_ ? 1 : 0; }

  std::uint32_t current(const ProcessorContext& context) const override {
    return context.actors.changes_of(context.owner()).overrides.strafing ? 1 : 0;
  }

  void set(const ProcessorContext& context, std::uint32_t value) const override {
    if (value != current(context)) {
      context.actors.change(context.owner(), [&](Actors::Changes& changes) {
        changes.overrides.strafing = value != 0;
      });
      context.emit(events::Strafe{context.name_of(context.owner()), on_or_off(value != 0)});
    }
  }

  bool is_on_;
};

}  // namespace

void register_owner_overrides(ProcessorKinds& kinds) {
  kinds["damageable"] = make_processor<Damageable>;
  kinds["strafe"] = make_processor<Strafe>;
}

}  // namespace projsim
