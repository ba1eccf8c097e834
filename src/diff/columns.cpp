#include "diff/columns.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "diff/format.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"

namespace surefoot::diff {
namespace {

/// A file's column indices by plain name, without the tick and unnamed columns.
using ColumnIndices = std::multimap<std::string, std::size_t>;

bool is_size(double number) { return std::isfinite(number) && number >= 0; }
bool is_factor(double number) { return std::isfinite(number) && number != 0; }
bool is_tick(std::int64_t tick) { return tick >= -max_abs_tick && tick <= max_abs_tick; }

/// Whether a rule sets anything that applies only to numbers.
bool needs_numbers(const DiffRule& rule) {
  const CellType type = rule.type == CellType::text ? CellType::text : CellType::automatic;
  return rule != DiffRule{.column = rule.column, .log_column = rule.log_column, .type = type};
}

bool is_text(const DiffRule& rule) {
  return rule.type == CellType::text || csv::same_name(rule.column, "events") || csv::same_name(rule.column, "mode");
}

const char* rule_error(const DiffRule& rule) {
  if (!is_factor(rule.scale) || !is_factor(rule.divisor)) return "the scale must be finite, and not 0";
  if (!std::isfinite(rule.offset)) return "the offset must be finite";
  if (!is_size(rule.tolerance.value_or(0))) return "the tolerance must be finite, and 0 or more";
  if (!is_size(rule.period.value_or(0))) return "the period must be finite, and 0 or more";
  if (rule.type == CellType::signed_bits && (rule.bits < 2 || rule.bits > 64)) return "an integer has 2 to 64 bits";
  if (rule.type == CellType::float_bits && rule.bits != 32 && rule.bits != 64) return "a float has 32 or 64 bits";
  if (is_text(rule) && needs_numbers(rule)) return "it holds text, so an option for numbers does not apply";
  const DiffRule plain{.column = rule.column, .log_column = rule.log_column, .hexadecimal = rule.hexadecimal};
  if (csv::same_name(rule.column, "tick") && rule != plain) {
    return "only --map and --hex apply to it; --shift and --frames-per-tick move ticks";
  }
  return nullptr;
}

ColumnIndices column_indices(const FileHeader& file_header) {
  ColumnIndices indices;
  for (std::size_t index = 0; index < file_header.header.cells.size(); ++index) {
    const std::string& name = file_header.header.cells[index];
    if (index != file_header.tick_column && !name.empty()) indices.emplace(csv::plain_name(name), index);
  }
  return indices;
}

bool has(const ColumnIndices& indices, std::string_view name) { return indices.contains(csv::plain_name(name)); }

bool is_among(const std::vector<std::string>& names, std::string_view name) {
  return std::any_of(names.begin(), names.end(), [&](const auto& other) { return csv::same_name(other, name); });
}

std::vector<std::string> names_in(const FileHeader& file_header) {
  std::vector<std::string> names = file_header.header.cells;
  names.erase(names.begin() + static_cast<std::ptrdiff_t>(file_header.tick_column));
  std::erase(names, "");
  return names;
}

std::string contents_of(const FileHeader& file_header) {
  const std::vector<std::string> names = names_in(file_header);
  return names.empty() ? "only ticks" : format_list(names);
}

Error no_column(const FileHeader& file_header, std::string_view name) {
  const std::vector<std::string> names = names_in(file_header);
  const auto meant = io::likely_meant(name, std::vector<std::string_view>(names.begin(), names.end()));
  return {file_header.file + ": there is no column " + io::quote(name) + " to compare; " +
          (meant ? "did you mean " + io::quote(*meant) + '?' : "it has " + contents_of(file_header))};
}

class ColumnMatcher {
 public:
  ColumnMatcher(const std::array<FileHeader, 2>& file_headers, const DiffOptions& options)
      : file_headers_(file_headers),
        options_(options),
        indices_{column_indices(file_headers[0]), column_indices(file_headers[1])} {
    for (const DiffRule& rule : options.rules) {
      if (!rule.log_column.empty()) mapped_.insert(csv::plain_name(rule.log_column));
    }
  }

  [[nodiscard]] std::optional<Error> check_names() const {
    for (const DiffRule& rule : options_.rules) {
      if (csv::same_name(rule.column, "tick")) continue;
      if (auto error = check_pair(rule)) return error;
    }
    for (const std::string& name : options_.only) {
      if (auto error = check_pair(rule_for(options_, name))) return error;
    }
    for (const std::string& name : options_.ignore) {
      if (has(indices_[trace_side], name) || has(indices_[log_side], name)) continue;
      return Error{"there is no column " + io::quote(name) + " to ignore in either file"};
    }
    return std::nullopt;
  }

  [[nodiscard]] Result<ColumnPairing> pair_all() const {
    ColumnPairing pairing;
    std::set<std::string> taken;
    for (const std::string& name : names_in(file_headers_[trace_side])) {
      const DiffRule rule = rule_for(options_, name);
      const std::optional<std::string> partner = partner_of(rule);
      if (partner) taken.insert(csv::plain_name(*partner));
      if (is_ignored(name, partner)) {
        pairing.ignored.push_back(name);
      } else if (!partner) {
        pairing.unpaired[trace_side].push_back(name);
      } else if (const auto column = column_of({name, *partner}, rule)) {
        pairing.columns.push_back(*column);
      } else {
        return column.error();
      }
    }
    for (const std::string& name : names_in(file_headers_[log_side])) {
      if (!taken.contains(csv::plain_name(name))) pairing.unpaired[log_side].push_back(name);
    }
    return pairing;
  }

 private:
  /// The log column to pair with. One that --map has given to another column cannot be paired by its own name too.
  [[nodiscard]] std::optional<std::string> partner_of(const DiffRule& rule) const {
    if (rule.log_column.empty() && mapped_.contains(csv::plain_name(rule.column))) return std::nullopt;
    const std::string& name = rule.log_column.empty() ? rule.column : rule.log_column;
    return has(indices_[log_side], name) ? std::optional(name) : std::nullopt;
  }

  /// A name that both files have refers to the trace's column. Otherwise, ignoring one of two swapped axes would drop
  /// both.
  [[nodiscard]] bool is_ignored(const std::string& name, const std::optional<std::string>& partner) const {
    if (is_among(options_.ignore, name)) return true;
    if (!partner) return false;
    if (!has(indices_[trace_side], *partner) && is_among(options_.ignore, *partner)) return true;
    return !options_.only.empty() && !is_among(options_.only, name);
  }

  [[nodiscard]] std::optional<Error> check_pair(const DiffRule& rule) const {
    if (!has(indices_[trace_side], rule.column)) {
      Error error = no_column(file_headers_[trace_side], rule.column);
      if (has(indices_[log_side], rule.column)) error.message += " (options take the trace's name, as in --map x=PosX)";
      return error;
    }
    if (partner_of(rule)) return std::nullopt;
    if (!rule.log_column.empty()) return no_column(file_headers_[log_side], rule.log_column);
    if (!has(indices_[log_side], rule.column)) return no_column(file_headers_[log_side], rule.column);
    return Error{file_headers_[log_side].file + ": " + io::quote(rule.column) +
                 " is mapped to another column, so nothing is left to compare with the trace's"};
  }

  [[nodiscard]] Result<ColumnPair> column_of(const std::array<std::string, 2>& names, const DiffRule& rule) const {
    ColumnPair column{.rule = rule};
    for (const std::size_t side : {trace_side, log_side}) {
      const FileHeader& file_header = file_headers_[side];
      const auto [first, end] = indices_[side].equal_range(csv::plain_name(names[side]));
      if (const auto second = std::next(first); second != end) {
        const std::string cause = io::quote(names[side]) + " is given twice";
        return Error{file_header.file + ": " + csv::error_at(file_header.header, second->second, cause).message,
                     ErrorCode::bad_format};
      }
      column.indices[side] = first->second;
      column.names[side] = file_header.header.cells[first->second];
    }
    if (needs_numbers(rule)) column.content = ColumnPair::Content::numbers;
    if (is_text(rule)) column.content = ColumnPair::Content::text;
    // A tolerance that is meant for lengths would hide every difference in a flag or a count.
    const bool is_count = csv::same_name(rule.column, "grounded") || csv::same_name(rule.column, "score");
    column.tolerance = rule.tolerance.value_or(is_count ? 0 : options_.tolerance);
    column.period = rule.period.value_or(csv::same_name(rule.column, "facing") ? 360 : 0);
    return column;
  }

  const std::array<FileHeader, 2>& file_headers_;
  const DiffOptions& options_;
  std::array<ColumnIndices, 2> indices_;
  std::set<std::string> mapped_;
};

}  // namespace

std::optional<Error> check_options(const DiffOptions& options) {
  if (!is_size(options.tolerance)) return Error{"--tolerance must be finite, and 0 or more"};
  if (options.frames_per_tick < 1 || !is_tick(options.frames_per_tick)) {
    return Error{"--frames-per-tick must be from 1 to 1e15"};
  }
  if (!is_tick(options.shift) || !is_tick(options.from.value_or(0)) || !is_tick(options.to.value_or(0))) {
    return Error{"--shift, --from and --to must be from -1e15 to 1e15"};
  }
  if (options.from && options.to && *options.from > *options.to) return Error{"--from must not be after --to"};
  std::set<std::string> seen;
  for (const DiffRule& rule : options.rules) {
    const char* fault = seen.insert(csv::plain_name(rule.column)).second ? rule_error(rule) : "it has two rules";
    if (fault != nullptr) return Error{"column " + io::quote(rule.column) + ": " + fault};
  }
  return std::nullopt;
}

DiffRule rule_for(const DiffOptions& options, std::string_view column) {
  for (const DiffRule& rule : options.rules) {
    if (csv::same_name(rule.column, column)) return rule;
  }
  return {.column = std::string(column)};
}

Result<ColumnPairing> pair_columns(const std::array<FileHeader, 2>& file_headers, const DiffOptions& options) {
  const ColumnMatcher matcher(file_headers, options);
  if (auto error = matcher.check_names()) return *error;
  auto pairing = matcher.pair_all();
  if (!pairing || !pairing->columns.empty()) return pairing;
  const char* cause = pairing->ignored.empty() ? "no column in common" : "no column in common that is not ignored";
  return Error{"nothing was compared: the files have " + std::string(cause) + ". " + file_headers[trace_side].file +
               " has " + contents_of(file_headers[trace_side]) + "; " + file_headers[log_side].file + " has " +
               contents_of(file_headers[log_side]) + ". Pair them as in --map x=PosX"};
}

}  // namespace surefoot::diff
