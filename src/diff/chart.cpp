#include "diff/chart.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "diff/words.hpp"
#include "io/text.hpp"
#include "io/xml.hpp"

namespace surefoot::diff {
namespace {

/// Values are drawn as if they were within this, so that no span overflows.
constexpr double farthest = 1e300;
/// The least span of an axis as a share of its values, so that the numbers on it differ within ten digits.
constexpr double finest_share = 1e-7;
constexpr int label_digits = 10;
/// Keeps a picture under about a megabyte.
constexpr std::size_t most_segments = 16'000;
constexpr std::size_t most_dots = 48;

double bounded(double value) { return std::clamp(value, -farthest, farthest); }

std::string pixels(double length) { return io::format_number(std::round(length * 10) / 10 + 0.0); }
std::string place(const Point& point) { return pixels(point.across) + ' ' + pixels(point.up); }

std::string stroke(std::string_view style, const std::string& steps) {
  return steps.empty() ? "" : "<path class=\"" + std::string(style) + "\" d=\"" + steps + "\"/>\n";
}

void resize(Range& range, double size) {
  const double middle = range.least + range.size() / 2;
  range = {middle - size / 2, middle + size / 2, false};
}

/// Leaves a margin, so that no line lies on the frame, and gives a single value some room.
void widen(Axis& axis) {
  const double magnitude = std::max(std::abs(axis.range.least), std::abs(axis.range.most));
  const double size = axis.range.size() > 1 / farthest ? axis.range.size() * 1.1 : 2;
  resize(axis.range, std::max(size, magnitude * finest_share));
}

/// Multiples of 1, 2 or 5 times a power of ten, no more than `most` steps in all.
std::vector<double> marks_on(const Axis& axis, double most) {
  const double least_step = std::max(axis.range.size() / most, axis.is_whole ? 1.0 : 0.0);
  const double power = std::pow(10.0, std::floor(std::log10(least_step)));
  double step = 10 * power;
  for (const double factor : {5.0, 2.0, 1.0}) {
    if (factor * power >= least_step) step = factor * power;
  }
  std::vector<double> marks;
  const double first = std::ceil(axis.range.least / step);
  for (int index = 0; index <= most && (first + index) * step <= axis.range.most; ++index) {
    marks.push_back((first + index) * step + 0.0);
  }
  return marks;
}

double share_along(const Axis& axis, double value) {
  const double share = std::clamp((bounded(value) - axis.range.least) / axis.range.size(), 0.0, 1.0);
  return axis.is_reversed ? 1 - share : share;
}

/// Draws each step between two cells of a grid once. Nothing if there are too many.
std::optional<std::string> steps_on_grid(std::span<const Point> points, double cell) {
  const auto cell_of = [=](const Point& point) {
    return static_cast<std::uint64_t>(point.across / cell) << 16U | static_cast<std::uint64_t>(point.up / cell);
  };
  std::unordered_set<std::uint64_t> drawn;
  Point last = points.front();
  std::string steps = 'M' + place(last) + "h0";
  bool is_down = true;
  for (const Point& point : points) {
    const std::uint64_t from = cell_of(last);
    const std::uint64_t to = cell_of(point);
    if (from == to) continue;
    const bool is_new = drawn.insert(std::min(from, to) << 32U | std::max(from, to)).second;
    if (drawn.size() > most_segments) return std::nullopt;
    if (is_new && !is_down) steps.append("M").append(place(last));
    if (is_new) steps.append("L").append(place(point));
    is_down = is_new;
    last = point;
  }
  return steps;
}

}  // namespace

void Range::include(double value) {
  if (!std::isfinite(value)) return;
  value = bounded(value);
  *this = {is_empty ? value : std::min(least, value), is_empty ? value : std::max(most, value), false};
}

Chart::Chart(const Frame& frame, Axis across, Axis up, bool true_shape)
    : frame_(frame), across_(std::move(across)), up_(std::move(up)) {
  if (true_shape) {
    const double unit = std::max(across_.range.size() / frame.width, up_.range.size() / frame.height);
    const double least_unit = unit > 1 / farthest ? unit : 1 / frame.height;
    resize(across_.range, least_unit * frame.width);
    resize(up_.range, least_unit * frame.height);
  }
  widen(across_);
  widen(up_);
}

Point Chart::pixel_of(const Point& point) const {
  return {frame_.left + frame_.width * share_along(across_, point.across),
          frame_.top + frame_.height * (1 - share_along(up_, point.up))};
}

std::string Chart::axes(std::string_view title) const {
  const double bottom = frame_.top + frame_.height;
  std::string text = label({frame_.left, frame_.top - 9}, "title", title);
  std::size_t longest = 0;
  for (const double mark : marks_on(across_, frame_.width / 50)) {
    longest = std::max(longest, rounded(mark, label_digits).size());
  }
  for (const double mark : marks_on(across_, frame_.width / std::max(50.0, 7.5 * static_cast<double>(longest) + 12))) {
    text += upright_rule(mark, "grid");
    text += label({pixel_of({mark, 0}).across, bottom + 16}, "number middle", rounded(mark, label_digits));
  }
  longest = 0;
  for (const double mark : marks_on(up_, std::max(frame_.height / 40, 5.0))) {
    longest = std::max(longest, rounded(mark, label_digits).size());
    text += level_rule(mark, "grid");
    text += label({frame_.left - 7, pixel_of({0, mark}).up + 4}, "number end", rounded(mark, label_digits));
  }
  text += stroke("frame", 'M' + place({frame_.left, frame_.top}) + 'h' + pixels(frame_.width) + 'V' + pixels(bottom) +
                              'H' + pixels(frame_.left) + 'z');
  text += label({frame_.left + frame_.width / 2, bottom + 33}, "middle", across_.name);
  if (up_.name.empty()) return text;
  const Point beside{frame_.left - std::min(7 * static_cast<double>(longest) + 18, 76.0),
                     frame_.top + frame_.height / 2};
  return text + "<g transform=\"rotate(-90 " + place(beside) + ")\">" + label(beside, "middle", up_.name) + "</g>\n";
}

std::string Chart::dots(std::span<const Point> points, std::string_view style) const {
  if (points.size() > most_dots) return {};
  std::string steps;
  for (const Point& point : points) steps.append("M").append(place(pixel_of(point))).append("h0");
  return stroke(std::string(style) + " dots", steps);
}

std::string Chart::graph(std::span<const Point> points, std::string_view style) const {
  std::string steps;
  for (std::size_t first = 0, end = 0; first < points.size(); first = end) {
    const double column = std::floor(pixel_of(points[first]).across);
    std::size_t lowest = first;
    std::size_t highest = first;
    for (; end < points.size() && std::floor(pixel_of(points[end]).across) == column; ++end) {
      if (points[end].up < points[lowest].up) lowest = end;
      if (points[end].up > points[highest].up) highest = end;
    }
    std::size_t last = end;
    for (const std::size_t at : {first, std::min(lowest, highest), std::max(lowest, highest), end - 1}) {
      if (at != last) steps.append(steps.empty() ? "M" : "L").append(place(pixel_of(points[at])));
      last = at;
    }
  }
  return stroke(style, steps) + dots(points, style);
}

std::string Chart::path(std::span<const Point> points, std::string_view style) const {
  if (points.empty()) return {};
  std::vector<Point> places;
  places.reserve(points.size());
  for (const Point& point : points) places.push_back(pixel_of(point));
  for (int cell = 1;; cell *= 2) {
    if (const auto steps = steps_on_grid(places, cell)) return stroke(style, *steps) + dots(points, style);
  }
}

std::string Chart::ring(const Point& point, std::string_view style) const { return circle(pixel_of(point), 8, style); }

std::string Chart::note(const Point& point, std::string_view style, std::string_view text) const {
  const Point at = pixel_of(point);
  const bool is_left = at.across > frame_.left + frame_.width / 2 + 1;
  const double up = at.up + (at.up < frame_.top + 24 ? 4 : -8);
  return label({at.across + (is_left ? -11 : 11), up}, std::string(style) + (is_left ? " end" : ""), text);
}

std::string Chart::upright_rule(double across, std::string_view style) const {
  const double at = pixel_of({across, 0}).across;
  return line({at, frame_.top}, {at, frame_.top + frame_.height}, style);
}

std::string Chart::level_rule(double up, std::string_view style) const {
  const double at = pixel_of({0, up}).up;
  return line({frame_.left, at}, {frame_.left + frame_.width, at}, style);
}

std::string label(const Point& at, std::string_view style, std::string_view text) {
  if (text.empty()) return {};
  return "<text class=\"" + std::string(style) + "\" x=\"" + pixels(at.across) + "\" y=\"" + pixels(at.up) + "\">" +
         io::escape_markup(text) + "</text>\n";
}

std::string line(const Point& from, const Point& to, std::string_view style) {
  return stroke(style, 'M' + place(from) + 'L' + place(to));
}

std::string circle(const Point& center, double radius, std::string_view style) {
  return "<circle class=\"" + std::string(style) + "\" cx=\"" + pixels(center.across) + "\" cy=\"" + pixels(center.up) +
         "\" r=\"" + pixels(radius) + "\"/>\n";
}

}  // namespace surefoot::diff
