#include "diff/chart.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "diff/format.hpp"
#include "io/text.hpp"
#include "io/xml.hpp"

namespace surefoot::diff {
namespace {

/// Values are clamped to this magnitude, so that no range overflows.
constexpr double max_magnitude = 1e300;
/// The least range of an axis as a fraction of its values, so that its labels differ within ten digits.
constexpr double finest_share = 1e-7;
constexpr int label_digits = 10;
/// Keeps a picture under about a megabyte.
constexpr std::size_t most_segments = 16'000;
constexpr std::size_t most_dots = 48;

double bounded(double value) { return std::clamp(value, -max_magnitude, max_magnitude); }

std::string pixels(double length) { return io::format_number(std::round(length * 10) / 10 + 0.0); }
std::string svg_point(const ChartPoint& point) { return pixels(point.x) + ' ' + pixels(point.y); }

std::string stroke(std::string_view style, const std::string& steps) {
  return steps.empty() ? "" : "<path class=\"" + std::string(style) + "\" d=\"" + steps + "\"/>\n";
}

void resize(ValueRange& range, double size) {
  const double middle = range.min + range.size() / 2;
  range = {middle - size / 2, middle + size / 2, false};
}

/// Leaves a margin, so that no line lies on the frame, and gives a single value some room.
void widen(ChartAxis& axis) {
  const double magnitude = std::max(std::abs(axis.range.min), std::abs(axis.range.max));
  const double size = axis.range.size() > 1 / max_magnitude ? axis.range.size() * 1.1 : 2;
  resize(axis.range, std::max(size, magnitude * finest_share));
}

/// Multiples of 1, 2 or 5 times a power of ten, no more than `max` steps in all.
std::vector<double> axis_marks(const ChartAxis& axis, double max) {
  const double least_step = std::max(axis.range.size() / max, axis.is_whole ? 1.0 : 0.0);
  const double power = std::pow(10.0, std::floor(std::log10(least_step)));
  double step = 10 * power;
  for (const double factor : {5.0, 2.0, 1.0}) {
    if (factor * power >= least_step) step = factor * power;
  }
  std::vector<double> marks;
  const double first = std::ceil(axis.range.min / step);
  for (int index = 0; index <= max && (first + index) * step <= axis.range.max; ++index) {
    marks.push_back((first + index) * step + 0.0);
  }
  return marks;
}

double share_along(const ChartAxis& axis, double value) {
  const double share = std::clamp((bounded(value) - axis.range.min) / axis.range.size(), 0.0, 1.0);
  return axis.is_reversed ? 1 - share : share;
}

/// SVG path data that draws each segment between two grid cells once. Empty if there are too many segments.
std::optional<std::string> steps_on_grid(std::span<const ChartPoint> points, double cell) {
  const auto cell_of = [=](const ChartPoint& point) {
    return static_cast<std::uint64_t>(point.x / cell) << 16U | static_cast<std::uint64_t>(point.y / cell);
  };
  std::unordered_set<std::uint64_t> drawn;
  ChartPoint last = points.front();
  std::string steps = 'M' + svg_point(last) + "h0";
  bool is_pen_down = true;
  for (const ChartPoint& point : points) {
    const std::uint64_t from = cell_of(last);
    const std::uint64_t to = cell_of(point);
    if (from == to) continue;
    const bool is_new = drawn.insert(std::min(from, to) << 32U | std::max(from, to)).second;
    if (drawn.size() > most_segments) return std::nullopt;
    if (is_new && !is_pen_down) steps.append("M").append(svg_point(last));
    if (is_new) steps.append("L").append(svg_point(point));
    is_pen_down = is_new;
    last = point;
  }
  return steps;
}

}  // namespace

void ValueRange::include(double value) {
  if (!std::isfinite(value)) return;
  value = bounded(value);
  *this = {is_empty ? value : std::min(min, value), is_empty ? value : std::max(max, value), false};
}

Chart::Chart(const ChartArea& area, ChartAxis x, ChartAxis y, bool equal_scale)
    : area_(area), x_(std::move(x)), y_(std::move(y)) {
  if (equal_scale) {
    const double unit = std::max(x_.range.size() / area.width, y_.range.size() / area.height);
    const double least_unit = unit > 1 / max_magnitude ? unit : 1 / area.height;
    resize(x_.range, least_unit * area.width);
    resize(y_.range, least_unit * area.height);
  }
  widen(x_);
  widen(y_);
}

ChartPoint Chart::pixel_of(const ChartPoint& point) const {
  return {area_.left + area_.width * share_along(x_, point.x),
          area_.top + area_.height * (1 - share_along(y_, point.y))};
}

std::string Chart::axes(std::string_view title) const {
  const double bottom = area_.top + area_.height;
  std::string text = label({area_.left, area_.top - 9}, "title", title);
  std::size_t longest = 0;
  for (const double mark : axis_marks(x_, area_.width / 50)) {
    longest = std::max(longest, format_digits(mark, label_digits).size());
  }
  for (const double mark : axis_marks(x_, area_.width / std::max(50.0, 7.5 * static_cast<double>(longest) + 12))) {
    text += vertical_line(mark, "grid");
    text += label({pixel_of({mark, 0}).x, bottom + 16}, "number middle", format_digits(mark, label_digits));
  }
  longest = 0;
  for (const double mark : axis_marks(y_, std::max(area_.height / 40, 5.0))) {
    longest = std::max(longest, format_digits(mark, label_digits).size());
    text += horizontal_line(mark, "grid");
    text += label({area_.left - 7, pixel_of({0, mark}).y + 4}, "number end", format_digits(mark, label_digits));
  }
  text += stroke("frame", 'M' + svg_point({area_.left, area_.top}) + 'h' + pixels(area_.width) + 'V' + pixels(bottom) +
                              'H' + pixels(area_.left) + 'z');
  text += label({area_.left + area_.width / 2, bottom + 33}, "middle", x_.name);
  if (y_.name.empty()) return text;
  const ChartPoint beside{area_.left - std::min(7 * static_cast<double>(longest) + 18, 76.0),
                          area_.top + area_.height / 2};
  return text + "<g transform=\"rotate(-90 " + svg_point(beside) + ")\">" + label(beside, "middle", y_.name) + "</g>\n";
}

std::string Chart::dots(std::span<const ChartPoint> points, std::string_view style) const {
  if (points.size() > most_dots) return {};
  std::string steps;
  for (const ChartPoint& point : points) steps.append("M").append(svg_point(pixel_of(point))).append("h0");
  return stroke(std::string(style) + " dots", steps);
}

std::string Chart::graph(std::span<const ChartPoint> points, std::string_view style) const {
  std::string steps;
  for (std::size_t first = 0, end = 0; first < points.size(); first = end) {
    const double column = std::floor(pixel_of(points[first]).x);
    std::size_t lowest = first;
    std::size_t highest = first;
    for (; end < points.size() && std::floor(pixel_of(points[end]).x) == column; ++end) {
      if (points[end].y < points[lowest].y) lowest = end;
      if (points[end].y > points[highest].y) highest = end;
    }
    std::size_t last = end;
    for (const std::size_t at : {first, std::min(lowest, highest), std::max(lowest, highest), end - 1}) {
      if (at != last) steps.append(steps.empty() ? "M" : "L").append(svg_point(pixel_of(points[at])));
      last = at;
    }
  }
  return stroke(style, steps) + dots(points, style);
}

std::string Chart::path(std::span<const ChartPoint> points, std::string_view style) const {
  if (points.empty()) return {};
  std::vector<ChartPoint> on_page(points.size());
  std::ranges::transform(points, on_page.begin(), [&](const ChartPoint& point) { return pixel_of(point); });
  for (int cell = 1;; cell *= 2) {
    if (const auto steps = steps_on_grid(on_page, cell)) return stroke(style, *steps) + dots(points, style);
  }
}

std::string Chart::ring(const ChartPoint& point, std::string_view style) const {
  const ChartPoint at = pixel_of(point);
  return "<circle class=\"" + std::string(style) + "\" cx=\"" + pixels(at.x) + "\" cy=\"" + pixels(at.y) +
         "\" r=\"8\"/>\n";
}

std::string Chart::note(const ChartPoint& point, std::string_view style, std::string_view text) const {
  const ChartPoint at = pixel_of(point);
  const bool is_left = at.x > area_.left + area_.width / 2 + 1;
  const double y = at.y + (at.y < area_.top + 24 ? 4 : -8);
  return label({at.x + (is_left ? -11 : 11), y}, std::string(style) + (is_left ? " end" : ""), text);
}

std::string Chart::vertical_line(double x, std::string_view style) const {
  const double at = pixel_of({x, 0}).x;
  return line({at, area_.top}, {at, area_.top + area_.height}, style);
}

std::string Chart::horizontal_line(double y, std::string_view style) const {
  const double at = pixel_of({0, y}).y;
  return line({area_.left, at}, {area_.left + area_.width, at}, style);
}

std::string label(const ChartPoint& at, std::string_view style, std::string_view text) {
  if (text.empty()) return {};
  return "<text class=\"" + std::string(style) + "\" x=\"" + pixels(at.x) + "\" y=\"" + pixels(at.y) + "\">" +
         io::escape_markup(text) + "</text>\n";
}

std::string line(const ChartPoint& from, const ChartPoint& to, std::string_view style) {
  return stroke(style, 'M' + svg_point(from) + 'L' + svg_point(to));
}

}  // namespace surefoot::diff
