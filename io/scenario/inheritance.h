// Merges a definition over its base, as `extends` and `modifier` do.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "io/scenario/catalog.h"

namespace projsim {

using Paths = std::vector<std::string>;

/// Each field set in `top` replaces that of `base`, even with 0 or false. Messages overlay field
/// by field and maps by key; a Vec3 or a list is replaced whole. A field also displaces those that
/// are its alternatives, such as the other members of a oneof.
///
/// A list that is on one of the `merged` paths keeps its items. An item of `top` overlays the one
/// of the same name, and is otherwise added.
void overlay(Message& base, const Message& top, const Paths& merged = {});

/// Returns an item's name. For a type with no name field, returns which `kind` is set.
std::string label_of(const Message& item);

/// Whether the field is a list of messages that have a `name`.
bool has_named_items(const Field& field);

/// Warns if `top` drops some of `base`'s callbacks, actions, modes or processors by replacing their
/// list, or merges an action that matches none and does nothing. `path` leads to both messages.
void warn_of_list_slips(const Message& base, const Message& top, const Paths& merged,
                        Diagnostics& diagnostics, const std::string& path = {});

/// Returns a field that is set in `message`, and may not be set beside `field`, or else null.
const Field* find_alternative(const Message& message, const Field& field);

/// Removes a field by a path such as "filter.layers", a map's entry by "extra.KEY", or a list's
/// item by "actions.NAME". A path that leads nowhere changes nothing.
void clear_path(Message& message, std::string_view path);

/// Applies the `clear` list of `top`, and then `top` itself, to a definition.
template <class Definition>
void inherit(Definition& base, const Definition& top, Diagnostics* diagnostics = nullptr) {
  for (const std::string& path : top.clear()) {
    clear_path(base, path);
  }
  const Paths merged(top.merge().begin(), top.merge().end());
  if (diagnostics != nullptr) {
    warn_of_list_slips(base, top, merged, *diagnostics);
  }
  overlay(base, top, merged);
  base.clear_extends();
  base.clear_clear();
  base.clear_merge();
  base.clear_mixins();
}

/// Applies `extends` and `mixins` to all the definitions of one kind.
template <class Definition>
class Inheritance {
 public:
  /// A base is looked for in each of `scopes` in turn.
  Inheritance(std::vector<const Named<Definition>*> scopes, Diagnostics& diagnostics)
      : scopes_(std::move(scopes)) {
    std::vector<const Definition*> unused_clears;
    for (const Named<Definition>* scope : scopes_) {
      for (const auto& [name, definition] : *scope) {
        resolve(*definition, diagnostics);
        if (!derives(*definition) && !definition->clear().empty()) {
          unused_clears.push_back(definition);
        }
      }
    }
    for (const Definition* definition : unused_clears) {
      if (!mixins_.contains(definition)) {
        diagnostics.warn({*definition, "clear"}, "clear has no effect without extends");
      }
    }
  }

  /// Returns `written` with all that it inherits.
  const Definition& operator[](const Definition& written) const {
    const auto entry = resolved_.find(&written);
    return entry == resolved_.end() ? written : entry->second;
  }

  /// Returns null if `written` extends nothing.
  const Definition* base_of(const Definition& written) const { return find(written.extends()); }

  std::vector<const Definition*> mixins_of(const Definition& written) const {
    std::vector<const Definition*> found;
    for (const std::string& name : written.mixins()) {
      if (const Definition* mixin = find(name)) {
        found.push_back(mixin);
      }
    }
    return found;
  }

  /// The nearest of `written` and its bases that sets `field`, for an error to point at.
  const Definition& source_of(const Definition& written, const char* field) const {
    for (const Definition* link = &written; link != nullptr && has_all_bases(*link);
         link = base_of(*link)) {
      if (is_set(*link, field)) {
        return *link;
      }
      const std::vector<const Definition*> mixins = mixins_of(*link);
      const auto last = std::find_if(mixins.rbegin(), mixins.rend(), [&](const Definition* mixin) {
        return is_set(*mixin, field);
      });
      if (last != mixins.rend()) {
        return **last;
      }
    }
    return written;
  }

  /// Whether another definition extends this one or mixes it in. It may then leave out required
  /// fields.
  bool is_base(const Definition& written) const {
    return bases_.contains(&written) || mixins_.contains(&written);
  }

  /// False if a base is unknown or in a cycle. Missing fields are then not worth reporting.
  bool has_all_bases(const Definition& written) const { return !incomplete_.contains(&written); }

 private:
  static bool derives(const Definition& written) {
    return !written.extends().empty() || !written.mixins().empty();
  }

  const Definition* find(const std::string& name) const {
    for (const Named<Definition>* scope : scopes_) {
      if (const auto found = look_up(*scope, name)) {
        return *found;
      }
    }
    return nullptr;
  }

  void apply_mixins(Definition& merged, const Definition& written, Diagnostics& diagnostics) {
    for (const Definition* mixin : mixins_of(written)) {
      if (derives(*mixin)) {
        diagnostics.error({written, "mixins"},
                          quote(mixin->name()) + " has bases of its own, so it cannot be a mixin",
                          "extend it instead");
      } else if (may_inherit(written, *mixin, diagnostics)) {
        mixins_.insert(mixin);
        inherit(merged, *mixin);
      }
    }
  }

  void resolve(const Definition& start, Diagnostics& diagnostics) {
    std::vector<const Definition*> chain;
    std::set<const Definition*> in_chain;
    const Definition* base = &start;
    for (; base != nullptr && derives(*base) && !resolved_.contains(base); base = base_of(*base)) {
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
      apply_mixins(merged, **link, diagnostics);
      inherit(merged, **link, &diagnostics);
      resolved_.emplace(*link, std::move(merged));
      bases_.insert(base);
      if (base != nullptr ? !has_all_bases(*base) : !(*link)->extends().empty()) {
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
    depths_[&derived] = std::max(depths_[&derived], depth);
    copied_ += (*this)[base].SpaceUsedLong() - sizeof(Definition);
    is_past_limits_ =
        depth > limit_value(Limit::kExtendsDepth) || copied_ > limit_value(Limit::kFileSize);
    if (depth > limit_value(Limit::kExtendsDepth)) {
      diagnostics.past_limit(Limit::kExtendsDepth, {derived, "extends"},
                             "the number of this definition's bases");
    } else if (is_past_limits_) {
      diagnostics.past_limit(Limit::kFileSize, {derived, "extends"},
                             "the total size of the inherited definitions");
    }
    return !is_past_limits_;
  }

  static void report_cycle(const std::vector<const Definition*>& cycle, Diagnostics& diagnostics) {
    std::string names;
    for (const Definition* link : cycle) {
      names += quote(link->name()) + " extends ";
    }
    diagnostics.error({*cycle.front(), "extends"},
                      "this definition extends itself: " + names + quote(cycle.front()->name()));
  }

  std::vector<const Named<Definition>*> scopes_;
  std::map<const Definition*, Definition> resolved_;
  std::set<const Definition*> bases_;
  std::set<const Definition*> mixins_;
  std::set<const Definition*> incomplete_;
  std::map<const Definition*, std::uint64_t> depths_;
  std::uint64_t copied_ = 0;
  bool is_past_limits_ = false;
};

}  // namespace projsim
