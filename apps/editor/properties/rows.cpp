#include "editor/properties/rows.hpp"

#include <algorithm>
#include <cmath>

#include "editor/properties/constraints.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

double power_of_ten_under(double number) { return std::pow(10, std::floor(std::log10(number))); }

void set_range(PropertyRow& row, const PropertyValue& default_value, double height) {
  const PropertyUnit unit = row.info.unit;
  const bool is_length = unit == PropertyUnit::span || unit == PropertyUnit::size;
  row.step = is_length ? power_of_ten_under(height / 50) : unit == PropertyUnit::angle ? 0.5 : 0.01;
  if (const auto* number = std::get_if<double>(&default_value);
      number != nullptr && *number != 0 && unit != PropertyUnit::angle) {
    const double suited = power_of_ten_under(std::abs(*number) / 50);
    row.step = unit == PropertyUnit::amount ? suited : std::max(row.step, suited);
  }
  if (row.type == PropertyType::integer || row.type == PropertyType::triangle) row.step = 0.25;
  if (unit == PropertyUnit::amount || unit == PropertyUnit::share || unit == PropertyUnit::size ||
      unit == PropertyUnit::seconds)
    row.min = 0;
  if (unit == PropertyUnit::share) row.max = 1;
}

PropertyRow row_for(const PropertyRef& property, std::string path, const PropertyInfo& info) {
  return {.path = std::move(path),
          .info = info,
          .type = property.type(),
          .value = property.value(),
          .is_set = property.is_set(),
          .size = property.size()};
}

PropertyRow field_row(const PropertySheet& sheet, const PropertyRef& owner, std::string_view path,
                      const PropertyRef& field) {
  PropertyRow row = row_for(field, join_path(path, field.key()), property_info(owner.record_type(), field.key()));
  row.label = label_for_key(field.key());
  const auto initial = default_record(sheet.defaults, owner.record_type());
  const PropertyValue default_value = (initial ? *initial->find(field.key()) : field).value();
  const bool is_group =
      row.type == PropertyType::record || row.type == PropertyType::variant || row.type == PropertyType::list;
  if (is_group && field.is_optional() && row.info.absent.empty()) row.info.absent = "none";
  if (!row.is_set && field.is_optional()) row.value = default_value;
  row.is_absent = !row.is_set && !row.info.absent.empty();
  row.can_clear = !field.is_required() && (field.is_optional() || is_group);
  // The length of a terrain's heights is fixed by its grid.
  row.can_append = row.type == PropertyType::list && !row.is_absent && field.key() != "heights";
  set_range(row, default_value, sheet.height);
  return row;
}

PropertyRow entry_row(const PropertySheet& sheet, const PropertyRow& list, const PropertyRef& entry,
                      std::size_t index) {
  PropertyRow row = row_for(entry, join_path(list.path, std::to_string(index)), list.info);
  row.info.heading = row.info.absent = {};
  // Plain values count from 0, as a triangle's vertex indices do. Records and names count from 1.
  const bool is_plain = row.type != PropertyType::record && row.type != PropertyType::text;
  row.label = std::to_string(is_plain ? index : index + 1);
  row.is_entry = true;
  row.can_clear = list.can_append;
  set_range(row, {}, sheet.height);
  return row;
}

}  // namespace

std::vector<PropertyRow> PropertySheet::rows(std::string_view path, std::size_t first, std::size_t count) const {
  std::vector<PropertyRow> found;
  const auto owner = root.find(path);
  if (!owner) return found;
  if (owner->type() == PropertyType::list) {
    const auto list = row(path);
    for (std::size_t i = first; list && i < owner->size() && i - first < count; ++i) {
      found.push_back(entry_row(*this, *list, (*owner)[i], i));
    }
    return found;
  }
  for (std::size_t i = 0; i < owner->size(); ++i) {
    if (applies(root, *owner, (*owner)[i])) found.push_back(field_row(*this, *owner, path, (*owner)[i]));
  }
  return found;
}

std::optional<PropertyRow> PropertySheet::row(std::string_view path) const {
  const auto property = root.find(path);
  if (!property || path.empty()) return std::nullopt;
  const std::string_view parent = parent_of(path);
  const auto above = row(parent);
  if (!above && !parent.empty()) return std::nullopt;
  if (above && above->type == PropertyType::list)
    return entry_row(*this, *above, *property, *io::parse_integer(last_segment_of(path)));
  const PropertyRef owner = *root.find(parent);
  return applies(root, owner, *property) ? std::optional(field_row(*this, owner, parent, *property)) : std::nullopt;
}

std::string label_for_key(std::string_view key) {
  std::string words(key);
  std::ranges::replace(words, '_', ' ');
  return words;
}

double dragged_to(const PropertyRow& row, double number) {
  return io::parse_number(io::format_rounded(std::clamp(number, row.min, row.max), row.step)).value_or(number);
}

ShownNumber shown_number(double number, double step) {
  // Beyond this a double has no exact whole numbers, and the digits would not fit in a field.
  constexpr double max_plain = 1e15;
  // Less than this share of a step is only rounding error.
  constexpr double negligible = 1e-6;
  constexpr int max_decimals = 20;
  const double size = std::abs(number);
  if (!(size < max_plain)) return {"%g", number};
  if (size < negligible * step) return {"%.0f", 0};
  const double digits = std::clamp(std::log10(std::max(size / step, 1.0)) + 2, 4.0, 15.0);
  int decimals =
      std::clamp(static_cast<int>(digits) - 1 - static_cast<int>(std::floor(std::log10(size))), 0, max_decimals);
  for (double whole = std::round(size * std::pow(10.0, decimals)); decimals > 0 && std::fmod(whole, 10) == 0;
       whole /= 10) {
    --decimals;
  }
  return {"%." + std::to_string(decimals) + 'f', number};
}

}  // namespace surefoot::editor
