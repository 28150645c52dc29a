#include "sim/weapons/processors/owner_setter.h"

namespace projsim {
namespace {

class Damageable : public OwnerSetter {
 public:
  explicit Damageable(Setup& setup)
      : OwnerSetter(setup),
        name_(setup.name("profile")),
        arc_(setup.number("arc", kAllRound, {{}, kAllRound})) {
    if (const Actor* owner = setup.require_owner()) {
      const std::vector<std::string> names = names_of(owner->profiles);
      setup.require_known("profile", "profile of the owner's", names);
      profile_ =
          static_cast<std::uint32_t>(std::find(names.begin(), names.end(), name_) - names.begin());
    }
  }

  void summarise(Phrase& out) const override {
    out << "take damage as " << name_;
    if (arc_ != kAllRound) {
      out << " in an arc of " << arc_ << " degrees";
    }
    out << how_long();
  }

 private:
  static constexpr Fixed kAllRound = Fixed::whole(360);

  std::uint32_t wanted() const override { return profile_; }

  std::uint32_t current(const ProcessorContext& turn) const override {
    return turn.context().actors.changes_of(turn.owner()).profile;
  }

  void set(const ProcessorContext& turn, std::uint32_t value) const override {
    set_profile(turn.context(), turn.author(), turn.owner(), value);
  }

  void impose(const ProcessorContext& turn, std::optional<std::uint32_t> original) const override {
    const std::optional<Shield> old = turn.context().actors.changes_of(turn.owner()).shield;
    const Shield shield{arc_, original.value_or(old ? old->profile_behind : current(turn))};
    const bool has_back =
        arc_ != kAllRound &&
        shield.profile_behind < turn.context().scenario[turn.owner()].actor->profiles.size();
    set_profile(turn.context(), turn.author(), turn.owner(), profile_,
                has_back ? std::optional(shield) : std::nullopt);
  }

  std::string name_;
  Fixed arc_;
  std::uint32_t profile_ = 0;
};

}  // namespace

std::unique_ptr<Behaviour> make_damageable(Setup& setup) {
  return std::make_unique<Damageable>(setup);
}

}  // namespace projsim
