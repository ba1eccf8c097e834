#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include "diff/chart.hpp"
#include "diff/format.hpp"
#include "diff/tables.hpp"
#include "io/xml.hpp"
#include "surefoot/diff.hpp"

namespace surefoot {
namespace diff {
namespace {

// In pixels.
constexpr int page_width = 960;
constexpr double left_margin = 88;
constexpr double full_width = 844;
constexpr double half_width = 374;
constexpr double first_top = 112;
constexpr double view_height = 300;
constexpr double strip_height = 84;
constexpr double between_rows = 72;

constexpr std::size_t most_strips = 4;

// The plot has its own background, so it is legible on any page. The log's line is wider and drawn underneath, so both
// lines are visible where they agree, even without colour.
constexpr std::string_view style_sheet = R"(<style>
text{font:13px sans-serif;fill:#1f2328}
path,circle{fill:none;stroke-linecap:round;stroke-linejoin:round}
.page{fill:#fff}.heading{font-size:17px;font-weight:bold}.title{font-weight:bold}
.number{font-size:11px;fill:#59636e}.middle{text-anchor:middle}.end{text-anchor:end}
.grid{stroke:#e6e9ed}.frame{stroke:#8c959f}
.log{stroke:#f0a848;stroke-width:5}.log.dots{stroke-width:9}
.trace{stroke:#0b5cad;stroke-width:1.6}.trace.dots{stroke-width:4}
.error{stroke:#7a3fc4;stroke-width:1.6}.error.dots{stroke-width:4}
.first{stroke:#d1242f;stroke-width:1.6}.tolerance{stroke:#59636e;stroke-dasharray:5 5}
@media (prefers-color-scheme:dark){
text{fill:#e6edf3}.page{fill:#0d1117}.number{fill:#9ea7b3}.grid{stroke:#262c36}.frame{stroke:#656c76}
.log{stroke:#b06a10}.trace{stroke:#9cd0ff}.error{stroke:#c9a2ff}.first{stroke:#ff6b6b}.tolerance{stroke:#9ea7b3}}
</style>
)";

/// Cuts from the front, since the end is what tells two file names or numbers apart.
std::string shortened(std::string_view text, std::size_t max) {
  if (width_of(text) <= max) return std::string(text);
  text.remove_prefix(text.size() - std::min(text.size(), 4 * max));
  while (width_of(text) >= max || (!text.empty() && (text[0] & 0xc0) == 0x80)) text.remove_prefix(1);
  return "\xe2\x80\xa6" + std::string(text);
}

class ComparisonPlot {
 public:
  explicit ComparisonPlot(const Comparison& comparison) : comparison_(comparison), tables_(*comparison.tables) {
    for (const FileTable& table : tables_.files) {
      ticks_.range.include(static_cast<double>(table.ticks.front()));
      ticks_.range.include(static_cast<double>(table.ticks.back()));
    }
    if (!comparison.differences.empty()) first_ = &comparison.differences.front();
  }

  [[nodiscard]] std::string text() const {
    const std::string heading = headline(comparison_);
    const std::string views = views_text();
    std::string body = label({24, 32}, "heading", shortened(heading, 88)) + legend() + views;
    double top = views.empty() ? first_top : first_top + view_height + between_rows;
    for (const std::vector<std::size_t>& columns : strips()) {
      body += errors({left_margin, top, full_width, strip_height}, columns);
      top += strip_height + between_rows;
    }
    const std::string width = std::to_string(page_width);
    const std::string height = std::to_string(static_cast<int>(top) - 24);
    return R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width=")" + width + "\" height=\"" + height +
           "\" viewBox=\"0 0 " + width + ' ' + height + "\">\n<title>" + io::escape_markup(heading) + "</title>\n" +
           std::string(style_sheet) + "<rect class=\"page\" width=\"100%\" height=\"100%\"/>\n" + body + "</svg>\n";
  }

 private:
  [[nodiscard]] std::string name_of(std::size_t column) const {
    return shortened(comparison_.columns[column].name, 24);
  }

  [[nodiscard]] bool has_numbers(std::size_t column) const {
    return !comparison_.columns[column].is_text && comparison_.columns[column].compared > 0;
  }

  [[nodiscard]] bool is_first(std::size_t column) const {
    return first_ != nullptr && first_->column == comparison_.columns[column].name;
  }

  [[nodiscard]] ChartAxis axis_of(std::size_t column) const {
    ChartAxis axis{name_of(column)};
    for (const FileTable& table : tables_.files) {
      for (const double value : table.values[column]) axis.range.include(value);
    }
    return axis;
  }

  [[nodiscard]] std::string legend() const {
    std::string text;
    double left = 24;
    const auto add = [&](std::string_view style, const std::string& words) {
      text += line({left, 60}, {left + 24, 60}, style) + label({left + 32, 64}, "", words);
      left += 56 + 7 * static_cast<double>(width_of(words));
    };
    add("trace", "trace: " + shortened(tables_.files[trace_side].name, 26));
    add("log", "log: " + shortened(tables_.files[log_side].name, 26));
    const auto has_tolerance = [&](const auto& strip) { return tolerance_of(strip) > 0; };
    if (const auto all = strips(); std::any_of(all.begin(), all.end(), has_tolerance)) add("tolerance", "tolerance");
    if (first_ != nullptr) add("first", "first difference");
    return text;
  }

  /// The two of x, y and z with the widest ranges, in that order, or as many as there are.
  [[nodiscard]] std::vector<std::size_t> path_axes() const {
    std::vector<std::size_t> axes;
    for (const char* name : {"x", "y", "z"}) {
      if (const auto column = find_column(tables_, name); column && has_numbers(*column)) axes.push_back(*column);
    }
    if (axes.size() < 3) return axes;
    const auto interest = [&](std::size_t column) { return std::pair(axis_of(column).range.size(), is_first(column)); };
    std::erase(axes, std::ranges::min(std::array{axes[1], axes[0], axes[2]}, {}, interest));
    return axes;
  }

  /// The column to draw against time: the first to differ, or else the one that the path leaves out, or else any.
  [[nodiscard]] std::optional<std::size_t> featured(const std::vector<std::size_t>& axes) const {
    std::optional<std::size_t> best;
    const auto rank = [&](std::size_t column) {
      const bool is_in_path = std::find(axes.begin(), axes.end(), column) != axes.end();
      const std::int64_t tick = comparison_.columns[column].first_differing_tick.value_or(4 * max_abs_tick);
      return std::tuple(tick, !is_first(column), is_in_path == (axes.size() == 2));
    };
    for (std::size_t column = 0; column < tables_.columns.size(); ++column) {
      if (has_numbers(column) && (!best || rank(column) < rank(*best))) best = column;
    }
    return best;
  }

  [[nodiscard]] std::string views_text() const {
    const std::vector<std::size_t> axes = path_axes();
    const auto column = featured(axes);
    if (!column) return {};
    if (axes.empty() || axes == std::vector{*column}) {
      return over_time({left_margin, first_top, full_width, view_height}, *column);
    }
    const ChartArea left{left_margin, first_top, half_width, view_height};
    const ChartArea right{left_margin + full_width - half_width, first_top, half_width, view_height};
    return (axes.size() == 2 ? paths(left, axes[0], axes[1]) : over_time(left, axes[0])) + over_time(right, *column);
  }

  [[nodiscard]] std::string paths(const ChartArea& area, std::size_t x, std::size_t y) const {
    if (find_column(tables_, "y") == x) std::swap(x, y);
    const bool is_from_above = find_column(tables_, "y") != y;
    ChartAxis upright = axis_of(y);
    // Seen from above with +X to the right, +Z points down the page. The other way would mirror the level.
    upright.is_reversed = is_from_above;
    const Chart chart(area, axis_of(x), upright, true);
    std::string text = chart.axes(is_from_above ? "Paths from above" : "Paths from the side");
    std::optional<ChartPoint> mark;
    std::optional<ChartPoint> start;
    for (const std::size_t side : {log_side, trace_side}) {
      const FileTable& table = tables_.files[side];
      std::vector<ChartPoint> points;
      for (std::size_t row = 0; row < table.ticks.size(); ++row) {
        const ChartPoint point{table.values[x][row], table.values[y][row]};
        if (!std::isfinite(point.x) || !std::isfinite(point.y)) continue;
        if (points.empty()) start = point;
        points.push_back(point);
        if (first_ != nullptr && table.ticks[row] == first_->tick) mark = point;
      }
      text += chart.path(points, side_names[side]);
    }
    if (start) text += chart.note(*start, "number", "start");
    return mark ? text + chart.ring(*mark, "first") : text;
  }

  [[nodiscard]] std::string first_difference_line(const Chart& chart) const {
    return first_ != nullptr ? chart.vertical_line(static_cast<double>(first_->tick), "first") : "";
  }

  [[nodiscard]] std::string over_time(const ChartArea& area, std::size_t column) const {
    const Chart chart(area, ticks_, axis_of(column));
    std::string text = chart.axes(name_of(column) + " over time");
    for (const std::size_t side : {log_side, trace_side}) {
      const FileTable& table = tables_.files[side];
      std::vector<ChartPoint> points;
      for (std::size_t row = 0; row < table.ticks.size(); ++row) {
        const double value = table.values[column][row];
        if (std::isfinite(value)) points.push_back({static_cast<double>(table.ticks[row]), value});
      }
      text += chart.graph(points, side_names[side]);
    }
    return text + first_difference_line(chart);
  }

  /// The columns of each chart of errors. Units differ, so each has a chart of its own, unless none has any error.
  [[nodiscard]] std::vector<std::vector<std::size_t>> strips() const {
    std::vector<std::vector<std::size_t>> strips;
    std::vector<std::size_t> all;
    for (std::size_t column = 0; column < tables_.columns.size(); ++column) {
      all.push_back(column);
      if (comparison_.columns[column].largest_error > 0) strips.push_back({column});
    }
    if (strips.empty()) return {all};
    const auto tick_of = [&](const std::vector<std::size_t>& strip) {
      return comparison_.columns[strip[0]].first_differing_tick.value_or(std::numeric_limits<std::int64_t>::max());
    };
    std::ranges::stable_sort(strips, {}, tick_of);
    strips.resize(std::min(strips.size(), most_strips));
    return strips;
  }

  [[nodiscard]] double tolerance_of(const std::vector<std::size_t>& columns) const {
    return columns.size() == 1 ? comparison_.columns[columns[0]].tolerance : 0;
  }

  [[nodiscard]] std::string errors_title(const std::vector<std::size_t>& columns) const {
    if (columns.size() > 1) return "Error in every column: 0";
    const ComparedColumn& column = comparison_.columns[columns[0]];
    if (column.is_text) return "Where " + name_of(columns[0]) + " differs (1) and agrees (0)";
    const std::string title = "Error in " + name_of(columns[0]);
    if (!std::isfinite(column.largest_error)) return title + ": at the top where a value is not finite";
    if (column.largest_error == 0) return title + ": 0";
    return title + ": at most " + format_digits(column.largest_error) + ", at tick " +
           std::to_string(column.largest_error_tick);
  }

  [[nodiscard]] std::string errors(const ChartArea& area, const std::vector<std::size_t>& columns) const {
    ChartAxis axis{.is_whole = comparison_.columns[columns[0]].is_text};
    const double tolerance = tolerance_of(columns);
    axis.range.include(0);
    axis.range.include(tolerance);
    std::vector<ChartPoint> points;
    for (const RowPair& rows : tables_.common) {
      for (const std::size_t column : columns) {
        const auto result = compare_cell(tables_, column, rows);
        if (!result) continue;
        points.push_back({static_cast<double>(tables_.tick_of(rows)), result->error});
        axis.range.include(result->error);
        break;
      }
    }
    if (axis.range.size() == 0) axis.range.include(1);
    const Chart chart(area, ticks_, axis);
    return chart.axes(errors_title(columns)) + (tolerance > 0 ? chart.horizontal_line(tolerance, "tolerance") : "") +
           first_difference_line(chart) + chart.graph(points, "error");
  }

  const Comparison& comparison_;
  const Tables& tables_;
  ChartAxis ticks_{.name = "tick", .is_whole = true};
  const Difference* first_ = nullptr;
};

}  // namespace
}  // namespace diff

std::string comparison_svg(const Comparison& comparison) {
  return comparison.tables ? diff::ComparisonPlot(comparison).text() : "";
}

}  // namespace surefoot
