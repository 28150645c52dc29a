#include "cli/sweep/event_column.h"

#include <fmt/format.h>
#include <projsim/math/vector.h>
#include <projsim/queries.h>

#include <algorithm>
#include <stdexcept>

#include "cli/lines.h"
#include "io/core/numbers.h"
#include "io/file/text.h"
#include "io/scenario/catalog.h"

namespace projsim {
namespace {

std::runtime_error column_error(const std::string& name, const std::string& message,
                                const std::string& hint) {
  return std::runtime_error(fmt::format(
      "column {}: {}", quote(name), Problem{.message = message, .hint = hint}.message_and_hint()));
}

double number_in(const Quantity& number) {
  const auto whole = shift_down<Fixed::kFractionBits>(number);
  return static_cast<double>(to_int64(whole)) +
         to_double(Fixed{to_int64(number - shift_up<Fixed::kFractionBits>(whole))});
}

/// Removes the text from the first `mark` on, and returns what followed the mark.
std::optional<std::string> cut_at(std::string& text, char mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string::npos) {
    return std::nullopt;
  }
  std::string rest = text.substr(at + 1);
  text.resize(at);
  return rest;
}

}  // namespace

void FieldTotals::add(const FieldTotals& other) {
  events += other.events;
  values += other.values;
  sum += other.sum;
  least = std::min(least, other.least);
  most = std::max(most, other.most);
  runs += other.runs;
  sum_of_firsts += other.sum_of_firsts;
  sum_of_lasts += other.sum_of_lasts;
  for (const auto& [text, count] : other.texts) {
    texts[text] += count;
  }
}

EventColumn::EventColumn(const std::string& name, bool is_for_a_game,
                         const std::vector<std::string>& other_columns)
    : event_(name), wanted_text_(cut_at(event_, '=')) {
  const std::vector<std::string> summaries{"mean", "min", "max", "sum", "first", "last"};
  const std::string summary = cut_at(event_, ':').value_or("mean");
  field_ = cut_at(event_, '.').value_or("");
  if (!has(summaries, summary)) {
    throw column_error(name, "unknown summary " + quote(summary),
                       "give mean, min, max, sum, first or last");
  }
  summary_ = static_cast<Summary>(std::find(summaries.begin(), summaries.end(), summary) -
                                  summaries.begin());
  if (!is_for_a_game) {
    check_against_schema(name, other_columns);
  }
}

void EventColumn::check_against_schema(const std::string& name,
                                       const std::vector<std::string>& other_columns) const {
  if (std::vector<std::string> known = event_names(); !has(known, event_)) {
    known.insert(known.end(), other_columns.begin(), other_columns.end());
    const std::string hint = suggest(event_, known);
    throw column_error(name, "there is no such column or event",
                       hint.empty() ? "give an event and its field, as in hit.health" : hint);
  }
  const std::map<std::string, FieldKind> fields = fields_of(event_);
  const auto kind = field_.starts_with(kExtraPrefix) ? FieldKind::kText : look_up(fields, field_);
  if (!kind && (!field_.empty() || wanted_text_)) {
    throw column_error(name, fmt::format("no {} event has a field {}", event_, quote(field_)),
                       suggest(field_, keys_of(fields)));
  }
  if (wanted_text_ && kind != FieldKind::kText) {
    throw column_error(name, "only a field that holds text can be compared", "");
  }
  if (summary_ != Summary::kMean && kind.value_or(FieldKind::kText) == FieldKind::kText) {
    throw column_error(name, "only a field that holds a number has a summary", "");
  }
}

void EventColumn::record(const EventValue& value, FieldTotals& run) {
  ++run.events;
  if (const auto* text = std::get_if<std::string>(&value)) {
    ++run.texts[*text];
  } else if (!std::holds_alternative<std::monostate>(value)) {
    const auto* vector = std::get_if<Vec3>(&value);
    const double number =
        vector != nullptr ? to_double(length(*vector)) : number_in(std::get<Quantity>(value));
    run.sum_of_firsts = run.values == 0 ? number : run.sum_of_firsts;
    run.sum_of_lasts = number;
    run.runs = 1;
    run.add({.values = 1, .sum = number, .least = number, .most = number});
  }
}

std::string EventColumn::cell(const FieldTotals& totals, std::size_t runs) const {
  const auto mean = [](auto total, std::size_t count) {
    return count == 0 ? "" : rounded(static_cast<double>(total) / static_cast<double>(count), 6);
  };
  if (field_.empty()) {
    return mean(totals.events, runs);
  }
  if (wanted_text_) {
    return mean(look_up(totals.texts, *wanted_text_).value_or(0), totals.events);
  }
  if (!totals.texts.empty()) {
    return std::max_element(totals.texts.begin(), totals.texts.end(),
                            [](const auto& a, const auto& b) { return a.second < b.second; })
        ->first;
  }
  const std::size_t any = std::min<std::size_t>(totals.values, 1);
  switch (summary_) {
    case Summary::kMin:
      return mean(totals.least, any);
    case Summary::kMax:
      return mean(totals.most, any);
    case Summary::kSum:
      return mean(totals.sum, runs);
    case Summary::kFirst:
      return mean(totals.sum_of_firsts, totals.runs);
    case Summary::kLast:
      return mean(totals.sum_of_lasts, totals.runs);
    case Summary::kMean:
      break;
  }
  return mean(totals.sum, totals.values);
}

}  // namespace projsim
