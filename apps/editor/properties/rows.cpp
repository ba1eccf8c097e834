#include "editor/properties/rows.hpp"

#include <algorithm>
#include <cmath>

#include "editor/properties/fit.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

double power_of_ten_under(double number) { return std::pow(10, std::floor(std::log10(number))); }

void set_range(Row& row, const Value& usual, double height) {
  const Unit unit = row.note.unit;
  const bool is_length = unit == Unit::span || unit == Unit::size;
  row.step = is_length ? power_of_ten_under(height / 50) : unit == Unit::angle ? 0.5 : 0.01;
  if (const auto* number = std::get_if<double>(&usual); number != nullptr && *number != 0 && unit != Unit::angle) {
    const double suited = power_of_ten_under(std::abs(*number) / 50);
    row.step = unit == Unit::amount ? suited : std::max(row.step, suited);
  }
  if (row.sort == Sort::whole || row.sort == Sort::corners) row.step = 0.25;
  if (unit == Unit::amount || unit == Unit::share || unit == Unit::size || unit == Unit::seconds) row.least = 0;
  if (unit == Unit::share) row.most = 1;
}

Row row_for(const Part& part, std::string path, const Note& note) {
  return {.path = std::move(path),
          .note = note,
          .sort = part.sort(),
          .value = part.value(),
          .is_stated = part.is_stated(),
          .size = part.size()};
}

Row field_row(const Sheet& sheet, const Part& owner, std::string_view path, const Part& field) {
  Row row = row_for(field, joined(path, field.key()), note_on(owner.type(), field.key()));
  row.label = in_words(field.key());
  const auto sample = sample_of(sheet.samples, owner.type());
  const Value usual = (sample ? *sample->find(field.key()) : field).value();
  const bool is_group = row.sort == Sort::record || row.sort == Sort::kind || row.sort == Sort::list;
  if (is_group && field.is_optional() && row.note.absent.empty()) row.note.absent = "none";
  if (!row.is_stated && field.is_optional()) row.value = usual;
  row.is_absent = !row.is_stated && !row.note.absent.empty();
  row.can_clear = !field.is_required() && (field.is_optional() || is_group);
  // The only list that may be absent holds a terrain's heights, one for each sample.
  row.can_grow = row.sort == Sort::list && !field.is_optional();
  set_range(row, usual, sheet.height);
  return row;
}

Row entry_row(const Sheet& sheet, const Row& list, const Part& entry, std::size_t index) {
  Row row = row_for(entry, joined(list.path, std::to_string(index)), list.note);
  row.note.heading = row.note.absent = {};
  // Triangles count vertices from 0, and people count all else from 1.
  const bool is_plain = row.sort != Sort::record && row.sort != Sort::text;
  row.label = std::to_string(is_plain ? index : index + 1);
  row.is_entry = true;
  row.can_clear = list.can_grow;
  set_range(row, {}, sheet.height);
  return row;
}

}  // namespace

std::vector<Row> Sheet::rows(std::string_view path, std::size_t first, std::size_t count) const {
  std::vector<Row> found;
  const auto owner = whole.find(path);
  if (!owner) return found;
  if (owner->sort() == Sort::list) {
    const auto list = row(path);
    for (std::size_t i = first; list && i < owner->size() && i - first < count; ++i) {
      found.push_back(entry_row(*this, *list, (*owner)[i], i));
    }
    return found;
  }
  for (std::size_t i = 0; i < owner->size(); ++i) {
    if (applies(whole, *owner, (*owner)[i])) found.push_back(field_row(*this, *owner, path, (*owner)[i]));
  }
  return found;
}

std::optional<Row> Sheet::row(std::string_view path) const {
  const auto part = whole.find(path);
  if (!part || path.empty()) return std::nullopt;
  const std::string_view parent = parent_of(path);
  const auto above = row(parent);
  if (!above && !parent.empty()) return std::nullopt;
  if (above && above->sort == Sort::list)
    return entry_row(*this, *above, *part, *io::parse_integer(last_step_of(path)));
  const Part owner = *whole.find(parent);
  return applies(whole, owner, *part) ? std::optional(field_row(*this, owner, parent, *part)) : std::nullopt;
}

std::string in_words(std::string_view key) {
  std::string words(key);
  std::replace(words.begin(), words.end(), '_', ' ');
  return words;
}

double dragged_to(const Row& row, double number) {
  return io::parse_number(io::format_rounded(std::clamp(number, row.least, row.most), row.step)).value_or(number);
}

}  // namespace surefoot::editor
