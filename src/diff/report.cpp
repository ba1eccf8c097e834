#include <algorithm>
#include <numeric>

#include "diff/format.hpp"
#include "diff/tables.hpp"
#include "surefoot/diff.hpp"

namespace surefoot {
namespace diff {
namespace {

constexpr std::size_t line_width = 120;
constexpr std::size_t no_row = ~std::size_t{0};

/// One column of a printed table, from its heading down.
using TextColumn = std::vector<std::string>;

std::size_t widest(const TextColumn& cells) {
  std::size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, width_of(cell));
  return width;
}

/// The first `flush_left` columns are aligned left, and the others right.
std::string table_text(const std::vector<TextColumn>& text_columns, std::size_t flush_left) {
  std::vector<std::string> lines(text_columns[0].size());
  for (std::size_t at = 0; at < text_columns.size(); ++at) {
    const std::size_t width = widest(text_columns[at]);
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string& cell = text_columns[at][line];
      const std::string padding(width - width_of(cell), ' ');
      lines[line].append(at < flush_left ? cell : padding).append(at < flush_left ? padding : cell).append("  ");
    }
  }
  std::string text;
  for (const std::string& line : lines) text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  return text;
}

struct ShownTick {
  std::int64_t tick = 0;
  RowPair rows{no_row, no_row};
};

/// The ticks to print around a difference. Where one file is too short, they include rows of the other file alone.
std::vector<ShownTick> ticks_around(const Tables& tables, const Difference& difference, std::size_t context) {
  using enum Difference::Kind;
  std::vector<ShownTick> ticks;
  const auto add_common = [&](std::size_t from, std::size_t to) {
    for (std::size_t at = from; at < std::min(to, tables.common.size()); ++at) {
      ticks.push_back({tables.tick_of(tables.common[at]), tables.common[at]});
    }
  };
  const std::size_t middle = common_index(tables, difference.tick);
  add_common(middle - std::min(middle, context), middle);
  if (difference.kind == value) {
    add_common(middle, middle + context + 1);
    return ticks;
  }
  const bool is_trace_short = difference.kind == trace_stops_early || difference.kind == trace_starts_late;
  const std::size_t side = is_trace_short ? log_side : trace_side;
  const std::vector<std::int64_t>& longer = tables.files[side].ticks;
  const std::size_t first = std::lower_bound(longer.begin(), longer.end(), difference.tick) - longer.begin();
  const std::size_t end = middle < tables.common.size() ? tables.common[middle][side] : longer.size();
  for (std::size_t row = first; row < std::min(end, first + context + 1); ++row) {
    ticks.push_back({longer[row]});
    ticks.back().rows[side] = row;
  }
  add_common(middle, middle + context);
  return ticks;
}

TextColumn values_of(const Tables& tables, std::size_t column, const std::vector<ShownTick>& ticks) {
  TextColumn cells{format_name(tables.columns[column].names[trace_side]) + ' '};
  for (const ShownTick& tick : ticks) {
    for (const std::size_t side : {trace_side, log_side}) {
      if (tick.rows[side] == no_row) continue;
      const bool is_paired = side == log_side && tick.rows[trace_side] != no_row;
      const auto result = is_paired ? compare_cell(tables, column, tick.rows) : std::nullopt;
      const char mark = result && result->differs ? '*' : ' ';
      cells.push_back(value_text(tables, column, tables.value(side, column, tick.rows)) + mark);
    }
  }
  return cells;
}

/// As many columns as fit in a line, in their original order. Those that differ soonest have priority.
std::vector<std::size_t> columns_to_show(const Comparison& comparison, const std::vector<ShownTick>& ticks,
                                         std::size_t width) {
  const auto urgency = [&](std::size_t column) {
    const std::int64_t never = ticks.back().tick + 1;
    return std::min(comparison.columns[column].first_differing_tick.value_or(never), never);
  };
  std::vector<std::size_t> columns(comparison.columns.size());
  std::iota(columns.begin(), columns.end(), 0);
  std::ranges::stable_sort(columns, {}, urgency);
  std::size_t count = 0;
  for (; count < columns.size(); ++count) {
    width += widest(values_of(*comparison.tables, columns[count], ticks)) + 2;
    if (count > 0 && width > line_width) break;
  }
  columns.resize(count);
  std::sort(columns.begin(), columns.end());
  return columns;
}

std::string rows_text(const Comparison& comparison, std::size_t context) {
  const Tables& tables = *comparison.tables;
  const Difference& first = comparison.differences.front();
  const std::vector<ShownTick> ticks = ticks_around(tables, first, std::min(context, tables.common.size()));
  if (ticks.empty()) return {};
  std::vector<TextColumn> text_columns{{"  tick"}, {""}};
  for (const ShownTick& tick : ticks) {
    std::string label = (tick.tick == first.tick ? "> " : "  ") + std::to_string(tick.tick);
    for (const std::size_t side : {trace_side, log_side}) {
      if (tick.rows[side] == no_row) continue;
      text_columns[0].push_back(label);
      text_columns[1].emplace_back(side_names[side]);
      label.clear();
    }
  }
  for (const std::size_t column :
       columns_to_show(comparison, ticks, widest(text_columns[0]) + widest(text_columns[1]) + 2)) {
    text_columns.push_back(values_of(tables, column, ticks));
  }
  return '\n' + table_text(text_columns, 2);
}

/// Prefers the numeric columns that differ, since a larger error within its tolerance is not the problem.
std::string largest_error_text(const Comparison& comparison) {
  const auto rank = [](const ComparedColumn& column) {
    return column.is_text ? std::pair(false, 0.0) : std::pair(column.differing > 0, column.largest_error);
  };
  const ComparedColumn& worst = *std::ranges::max_element(comparison.columns, {}, rank);
  if (rank(worst).second == 0) {
    const bool text_differs = !comparison.differences.empty() && !comparison.differences.front().column.empty();
    return text_differs ? "largest error: 0, as only text differs\n" : "largest error: 0\n";
  }
  return "largest error: " + format_digits(worst.largest_error) + " in " + format_name(worst.name) + " at tick " +
         std::to_string(worst.largest_error_tick) + (worst.differing > 0 ? "\n" : ", within its tolerance\n");
}

std::string errors_text(const Comparison& comparison) {
  std::vector<TextColumn> text_columns{{"column"},        {"first differs"}, {"ticks that differ"},
                                       {"largest error"}, {"at tick"},       {"tolerance"}};
  for (const ComparedColumn& column : comparison.columns) {
    if (column.largest_error == 0) continue;
    text_columns[0].push_back(format_name(column.name));
    text_columns[1].push_back(column.first_differing_tick ? std::to_string(*column.first_differing_tick) : "-");
    text_columns[2].push_back(std::to_string(column.differing));
    text_columns[3].push_back(column.is_text ? "-" : format_digits(column.largest_error));
    text_columns[4].push_back(column.is_text ? "-" : std::to_string(column.largest_error_tick));
    text_columns[5].push_back(column.is_text ? "-" : format_digits(column.tolerance));
  }
  return text_columns[0].size() > 1 ? '\n' + table_text(text_columns, 1) + '\n' : "";
}

std::string compared_text(const Comparison& comparison) {
  std::vector<std::string> names;
  for (const ComparedColumn& column : comparison.columns) {
    if (column.compared == 0) continue;
    names.push_back(column.name == column.log_name ? column.name : column.name + '=' + column.log_name);
  }
  return "compared: " + format_list(names) + " at " + count_text(comparison.ticks, "tick") + " from " +
         std::to_string(comparison.first_tick) + " to " + std::to_string(comparison.last_tick) + '\n';
}

std::string left_out_text(const Comparison& comparison) {
  std::string text;
  const auto add = [&](const std::string& what, const std::string& why) {
    if (!what.empty()) text += "not compared: " + what + " (" + why + ")\n";
  };
  for (const std::size_t side : {trace_side, log_side}) {
    const FileTable& table = comparison.tables->files[side];
    const std::size_t alone = table.ticks.size() - comparison.ticks;
    add(format_list(side == trace_side ? comparison.trace_only : comparison.log_only), "only in " + table.name);
    add(alone > 0 ? count_text(alone, "tick") : "", "only in " + table.name);
    add(table.repeats > 0 ? count_text(table.repeats, "row") : "", "repeated ticks in " + table.name);
  }
  add(format_list(comparison.ignored), "ignored");
  std::vector<std::string> gaps;
  for (const ComparedColumn& column : comparison.columns) {
    const std::size_t missed = comparison.ticks - column.compared;
    if (missed > 0)
      gaps.push_back(column.name + " at " + (column.compared > 0 ? count_text(missed, "tick") : "any tick"));
  }
  add(format_list(gaps), "empty cells");
  return text;
}

std::string hints_text(const Comparison& comparison) {
  using enum Difference::Kind;
  if (comparison.better_shift) {
    return "hint: the values agree with --shift " + std::to_string(*comparison.better_shift) + '\n';
  }
  std::string from;
  std::string to;
  for (const Difference& difference : comparison.differences) {
    if (difference.kind == trace_starts_late || difference.kind == log_starts_late) {
      from = " --from " + std::to_string(comparison.first_tick);
    } else if (difference.kind != value) {
      to = " --to " + std::to_string(comparison.last_tick);
    }
  }
  return from.empty() && to.empty() ? "" : "hint:" + from + to + " compares only the part that both files cover\n";
}

}  // namespace
}  // namespace diff

std::string comparison_text(const Comparison& comparison, std::size_t context) {
  using namespace diff;
  if (!comparison.tables) return {};
  std::string text = headline(comparison) + '\n';
  for (std::size_t at = 1; at < comparison.differences.size(); ++at) {
    text += difference_text(*comparison.tables, comparison.differences[at]) + '\n';
  }
  if (!comparison.differences.empty()) text += rows_text(comparison, context);
  const std::string errors = errors_text(comparison);
  text += errors.empty() && !comparison.differences.empty() ? "\n" : errors;
  return text + largest_error_text(comparison) + compared_text(comparison) + left_out_text(comparison) +
         hints_text(comparison);
}

}  // namespace surefoot
