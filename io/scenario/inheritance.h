// Merges a definition over its base, as `extends` and `modifier` do.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "io/scenario/catalog.h"

namespace projsim {

/// Each field set in `top` replaces that of `base`, even with 0 or false. Messages overlay field
/// by field and maps by key; a Vec3 or a list is replaced whole. A field also displaces those that
/// are its alternatives, such as the other members of a oneof.
void overlay(Message& base, const Message& top);

/// Returns a field that is set in `message`, and may not be set beside `field`, or else null.
const Field* find_alternative(const Message& message, const Field& field);

/// Removes a field by a path such as "filter.layers", or a map's entry by "extra.KEY". A path that
/// leads nowhere changes nothing.
void clear_path(Message& message, std::string_view path);

/// Applies the `clear` list of `top`, and then `top` itself, to a definition.
template <class Definition>
void inherit(Definition& base, const Definition& top) {
  for (const std::string& path : top.clear()) {
    clear_path(base, path);
  }
  overlay(base, top);
  base.clear_extends();
  base.clear_clear();
}

/// Applies `extends` to all the definitions of one kind.
template <class Definition>
class Inheritance {
 public:
  /// A base is looked for in each of `scopes` in turn.
  Inheritance(std::vector<const Named<Definition>*> scopes, Diagnostics& diagnostics)
      : scopes_(std::move(scopes)) {
    for (const Named<Definition>* scope : scopes_) {
      for (const auto& [name, definition] : *scope) {
        resolve(*definition, diagnostics);
        if (definition->extends().empty() && !definition->clear().empty()) {
          diagnostics.warn({*definition, "clear"}, "clear has no effect without extends");
        }
      }
    }
  }

  /// Returns `written` with all that it inherits.
  const Definition& operator[](const Definition& written) const {
    const auto entry = resolved_.find(&written);
    return entry == resolved_.end() ? written : entry->second;
  }

  /// Returns null if `written` extends nothing.
  const Definition* base_of(const Definition& written) const {
    for (const Named<Definition>* scope : scopes_) {
      if (const auto base = look_up(*scope, written.extends())) {
        return *base;
      }
    }
    return nullptr;
  }

  /// The nearest of `written` and its bases that sets `field`, for an error to point at.
  const Definition& source_of(const Definition& written, const char* field) const {
    for (const Definition* link = &written; link != nullptr && has_all_bases(*link);
         link = base_of(*link)) {
      if (is_set(*link, field)) {
        return *link;
      }
    }
    return written;
  }

  /// Whether another definition extends this one, which may then leave out required fields.
  bool is_base(const Definition& written) const { return bases_.contains(&written); }

  /// False if a base is unknown or in a cycle. Missing fields are then not worth reporting.
  bool has_all_bases(const Definition& written) const { return !incomplete_.contains(&written); }

 private:
  void resolve(const Definition& start, Diagnostics& diagnostics) {
    std::vector<const Definition*> chain;
    std::set<const Definition*> in_chain;
    const Definition* base = &start;
    for (; base != nullptr && !base->extends().empty() && !resolved_.contains(base);
         base = base_of(*base)) {
      if (!in_chain.insert(base).second) {
        report_cycle({std::find(chain.begin(), chain.end(), base), chain.end()}, diagnostics);
        base = nullptr;
        break;
      }
      chain.push_back(base);
    }

    for (auto link = chain.rbegin(); link != chain.rend(); base = *link++) {
      if (base != nullptr && !may_inherit(**link, *base, diagnostics)) {
        base = nullptr;
      }
      Definition merged = base != nullptr ? (*this)[*base] : Definition();
      inherit(merged, **link);
      resolved_.emplace(*link, std::move(merged));
      bases_.insert(base);
      if (base == nullptr || !has_all_bases(*base)) {
        incomplete_.insert(*link);
      }
    }
  }

  /// Counts one more `extends` against the limits, and returns false once either is passed. Each
  /// definition copies its base, so without them a small file could take any time and memory.
  bool may_inherit(const Definition& derived, const Definition& base, Diagnostics& diagnostics) {
    if (is_past_limits_) {
      return false;
    }
    const std::uint64_t depth = depths_[&base] + 1;
    depths_[&derived] = depth;
    copied_ += (*this)[base].SpaceUsedLong() - sizeof(Definition);
    is_past_limits_ =
        depth > limit_value(Limit::kExtendsDepth) || copied_ > limit_value(Limit::kFileSize);
    if (depth > limit_value(Limit::kExtendsDepth)) {
      diagnostics.past_limit(Limit::kExtendsDepth, {derived, "extends"}, "the number of its bases");
    } else if (is_past_limits_) {
      diagnostics.past_limit(Limit::kFileSize, {derived, "extends"},
                             "the size of all that is inherited");
    }
    return !is_past_limits_;
  }

  static void report_cycle(const std::vector<const Definition*>& cycle, Diagnostics& diagnostics) {
    std::string names;
    for (const Definition* link : cycle) {
      names += quote(link->name()) + " extends ";
    }
    diagnostics.error({*cycle.front(), "extends"},
                      "it extends itself: " + names + quote(cycle.front()->name()));
  }

  std::vector<const Named<Definition>*> scopes_;
  std::map<const Definition*, Definition> resolved_;
  std::set<const Definition*> bases_;
  std::set<const Definition*> incomplete_;
  std::map<const Definition*, std::uint64_t> depths_;
  std::uint64_t copied_ = 0;
  bool is_past_limits_ = false;
};

}  // namespace projsim
