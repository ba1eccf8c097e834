#include "diff/format.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "io/text.hpp"

namespace surefoot::diff {

std::string format_name(std::string_view name) {
  std::string quoted = io::quote(name);
  return quoted == '"' + std::string(name) + '"' ? std::string(name) : quoted;
}

std::string format_list(std::span<const std::string> names) {
  constexpr std::size_t max = 24;
  std::string text;
  for (const std::string& name : names.first(std::min(names.size(), max))) {
    text.append(text.empty() ? "" : ", ").append(format_name(name));
  }
  return names.size() > max ? text + " and " + std::to_string(names.size() - max) + " more" : text;
}

std::string count_text(std::size_t count, std::string_view thing) {
  return std::to_string(count) + ' ' + std::string(thing) + (count == 1 ? "" : "s");
}

std::string format_digits(double number, int digits) {
  std::array<char, 32> text{};
  const auto end = std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, digits);
  return {text.data(), end.ptr};
}

std::string value_text(const Tables& tables, std::size_t column, double value) {
  if (tables.columns[column].is_text()) {
    return is_blank(value) ? "\"\"" : io::quote(tables.texts[static_cast<std::size_t>(value)]);
  }
  if (is_blank(value)) return "-";
  // Fixed notation is preferred, since 1e+05 is hard to compare with 100001 by eye.
  std::array<char, 20> text{};
  const auto end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
  return end.ec == std::errc{} ? std::string(text.data(), end.ptr) : io::format_number(value);
}

std::string difference_text(const Tables& tables, const Difference& difference) {
  using enum Difference::Kind;
  const std::string tick = "tick " + std::to_string(difference.tick);
  if (difference.kind == value) {
    return tick + ", " + format_name(difference.column) + ": " + difference.trace_value + " against " +
           difference.log_value;
  }
  const bool is_trace = difference.kind == trace_stops_early || difference.kind == trace_starts_late;
  const FileTable& table = tables.files[is_trace ? trace_side : log_side];
  if (difference.kind == trace_stops_early || difference.kind == log_stops_early) {
    return tick + ": " + table.name + " stops early, after tick " + std::to_string(table.ticks.back());
  }
  return tick + ": " + table.name + " starts late, at tick " + std::to_string(table.ticks.front());
}

std::string headline(const Comparison& comparison) {
  if (comparison.differences.empty()) return "no difference in " + count_text(comparison.ticks, "tick");
  return difference_text(*comparison.tables, comparison.differences.front());
}

std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace surefoot::diff
