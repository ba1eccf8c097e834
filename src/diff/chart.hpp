#pragma once

#include <span>
#include <string>
#include <string_view>

// Charts as pieces of SVG. Nothing here knows what is drawn. A `style` is the name of a class in the page's sheet.

namespace surefoot::diff {

struct Point {
  double across = 0;
  double up = 0;
};

/// The values that an axis must hold. Those that are not finite are passed over.
struct Range {
  double least = 0;
  double most = 0;
  bool is_empty = true;

  void include(double value);
  [[nodiscard]] double size() const { return most - least; }
};

struct Axis {
  std::string name;
  Range range;
  /// Marks fall only on whole numbers.
  bool is_whole = false;
  /// Values grow leftwards or downwards.
  bool is_reversed = false;
};

/// In pixels, from the top left corner of the page.
struct Frame {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

class Chart {
 public:
  /// With `true_shape`, a unit is as long on one axis as on the other.
  Chart(const Frame& frame, Axis across, Axis up, bool true_shape = false);

  /// The title, the grid, and each axis with its numbers and its name.
  [[nodiscard]] std::string axes(std::string_view title) const;

  /// A line through points that go steadily across. However many there are, every peak is kept.
  [[nodiscard]] std::string graph(std::span<const Point> points, std::string_view style) const;

  /// A line through finite points that go anywhere. One that is too tangled to draw is drawn more coarsely.
  [[nodiscard]] std::string path(std::span<const Point> points, std::string_view style) const;

  [[nodiscard]] std::string ring(const Point& point, std::string_view style) const;
  /// Words beside a point, on the side where there is room.
  [[nodiscard]] std::string note(const Point& point, std::string_view style, std::string_view text) const;
  [[nodiscard]] std::string upright_rule(double across, std::string_view style) const;
  [[nodiscard]] std::string level_rule(double up, std::string_view style) const;

 private:
  [[nodiscard]] Point pixel_of(const Point& point) const;
  [[nodiscard]] std::string dots(std::span<const Point> points, std::string_view style) const;

  Frame frame_;
  Axis across_;
  Axis up_;
};

/// These take pixels.
[[nodiscard]] std::string label(const Point& at, std::string_view style, std::string_view text);
[[nodiscard]] std::string line(const Point& from, const Point& to, std::string_view style);
[[nodiscard]] std::string circle(const Point& center, double radius, std::string_view style);

}  // namespace surefoot::diff
