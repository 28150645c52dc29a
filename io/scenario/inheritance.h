#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "io/scenario/catalog.h"
#include "io/scenario/overlay.h"

namespace projsim {

/// Applies `extends` to the definitions of one kind.
template <class Definition>
class Inheritance {
 public:
  /// A base is looked for in each of `scopes` in turn.
  Inheritance(std::vector<const Named<Definition>*> scopes, Findings& findings)
      : scopes_(std::move(scopes)) {
    for (const Named<Definition>* scope : scopes_) {
      for (const auto& [name, definition] : *scope) {
        resolve(*definition, findings);
        if (definition->extends().empty() && !definition->clear().empty()) {
          findings.warn({*definition, "clear"}, "clear has no effect without extends");
        }
      }
    }
  }

  /// `written` with all that it inherits.
  const Definition& operator[](const Definition& written) const {
    const auto entry = resolved_.find(&written);
    return entry == resolved_.end() ? written : entry->second;
  }

  /// Null if it extends nothing.
  const Definition* base_of(const Definition& written) const {
    for (const Named<Definition>* scope : scopes_) {
      if (const auto entry = scope->find(written.extends()); entry != scope->end()) {
        return entry->second;
      }
    }
    return nullptr;
  }

  /// The nearest of `written` and its bases that sets `field`, for an error to point at.
  const Definition& source_of(const Definition& written, const char* field) const {
    for (const Definition* link = &written; link != nullptr && is_whole(*link);
         link = base_of(*link)) {
      if (is_set(*link, field)) {
        return *link;
      }
    }
    return written;
  }

  /// A definition that others extend may leave it to them to complete it.
  bool is_base(const Definition& written) const { return bases_.contains(&written); }

  /// False if it lacks a base that is unknown or in a cycle, so that what it misses is no news.
  bool is_whole(const Definition& written) const { return !broken_.contains(&written); }

 private:
  void resolve(const Definition& start, Findings& findings) {
    std::vector<const Definition*> chain;
    std::set<const Definition*> in_chain;
    const Definition* base = &start;
    for (; base != nullptr && !base->extends().empty() && !resolved_.contains(base);
         base = base_of(*base)) {
      if (!in_chain.insert(base).second) {
        report_cycle({std::find(chain.begin(), chain.end(), base), chain.end()}, findings);
        base = nullptr;
        break;
      }
      chain.push_back(base);
    }

    for (auto link = chain.rbegin(); link != chain.rend(); base = *link++) {
      if (base != nullptr && !may_inherit(**link, *base, findings)) {
        base = nullptr;
      }
      Definition merged = base != nullptr ? (*this)[*base] : Definition();
      inherit(merged, **link);
      resolved_.emplace(*link, std::move(merged));
      bases_.insert(base);
      if (base == nullptr || !is_whole(*base)) {
        broken_.insert(*link);
      }
    }
  }

  /// Each is a copy of its base, so a small file could otherwise take any time and memory.
  bool may_inherit(const Definition& heir, const Definition& base, Findings& findings) {
    if (is_past_limits_) {
      return false;
    }
    const std::uint64_t depth = depths_[&base] + 1;
    depths_[&heir] = depth;
    copied_ += (*this)[base].SpaceUsedLong() - sizeof(Definition);
    is_past_limits_ = depth > most(Limit::kExtendsDepth) || copied_ > most(Limit::kFileSize);
    if (depth > most(Limit::kExtendsDepth)) {
      findings.past(Limit::kExtendsDepth, {heir, "extends"}, "the number of its bases");
    } else if (is_past_limits_) {
      findings.past(Limit::kFileSize, {heir, "extends"}, "the size of all that is inherited");
    }
    return !is_past_limits_;
  }

  static void report_cycle(const std::vector<const Definition*>& cycle, Findings& findings) {
    std::string names;
    for (const Definition* link : cycle) {
      names += quote(link->name()) + " extends ";
    }
    findings.error({*cycle.front(), "extends"},
                   "it extends itself: " + names + quote(cycle.front()->name()));
  }

  std::vector<const Named<Definition>*> scopes_;
  std::map<const Definition*, Definition> resolved_;
  std::set<const Definition*> bases_;
  std::set<const Definition*> broken_;
  std::map<const Definition*, std::uint64_t> depths_;
  std::uint64_t copied_ = 0;
  bool is_past_limits_ = false;
};

}  // namespace projsim
