#include <projsim/digest.h>

#include <algorithm>

namespace projsim {

void Digest::add_event(const Event& event) {
  encoder_.clear();
  encoder_.add(value_, event.name(), event.tick, event.time);
  if (event.projectile) {
    encoder_.add(std::string_view("projectile"), *event.projectile);
  }
  event.fields([&](std::string_view name, const auto& value) { encoder_.add(name, value); });
  value_ = hash_bytes(encoder_.bytes());
}

void Digest::add_span(const StateSpan& span) {
  encoder_.clear();
  encoder_.add(value_, std::string_view("state"), span.first, span.last);
  for (const auto& [subsystem, hash] : span.hashes) {
    encoder_.add(subsystem, hash);
  }
  value_ = hash_bytes(encoder_.bytes());
}

std::optional<StateSpan> SpanRecorder::move_to(Tick tick) {
  const Tick first{tick.count / kSpanTicks * kSpanTicks};
  if (first == first_) {
    return std::nullopt;
  }
  std::optional<StateSpan> closed = open_span();
  first_ = first;
  chains_ = {};
  return closed;
}

void SpanRecorder::record(Tick tick, const StateHashes& hashes) {
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (hashes[i] != latest_[i]) {
      std::array<std::byte, 3 * kNumberSize> link{};
      store_number(link.data(), chains_[i].value_or(0));
      store_number(&link[kNumberSize], static_cast<std::uint64_t>(tick.count));
      store_number(&link[2 * kNumberSize], hashes[i]);
      chains_[i] = hash_bytes(link);
    }
  }
  latest_ = hashes;
}

std::optional<StateSpan> SpanRecorder::open_span() const {
  StateSpan span{first_, first_ + Tick{kSpanTicks - 1}, {}};
  for (std::size_t i = 0; i < chains_.size(); ++i) {
    if (const std::optional<Hash>& chain = chains_[i]) {
      span.hashes.push_back({kSubsystems[i], *chain});
    }
  }
  return span.hashes.empty() ? std::nullopt : std::optional(span);
}

void SpanRecorder::save(Encoder& out) const {
  const StateSpan span = open_span().value_or(StateSpan{});
  out.add(span.first, span.hashes.size());
  for (const auto& [subsystem, hash] : span.hashes) {
    out.add(subsystem, hash);
  }
}

void SpanRecorder::restore(Decoder& in, const StateHashes& current) {
  first_ = in.tick();
  if (first_ < Tick{} || first_ > Tick{INT64_MAX - kSpanTicks}) {
    throw std::invalid_argument("the saved state is damaged");
  }
  latest_ = current;
  chains_ = {};
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const std::string_view name = in.text();
    const auto index =
        std::find(kSubsystems.begin(), kSubsystems.end(), name) - kSubsystems.begin();
    if (index == std::ssize(kSubsystems)) {
      throw std::invalid_argument("the saved state is from a later release");
    }
    chains_[static_cast<std::size_t>(index)] = in.number();
  }
}

}  // namespace projsim
