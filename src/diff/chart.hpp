#pragma once

#include <span>
#include <string>
#include <string_view>

// Draws charts as SVG fragments. A `style` is the name of a CSS class.

namespace surefoot::diff {

struct ChartPoint {
  double x = 0;
  double y = 0;
};

/// The range of values that an axis must show. Values that are not finite are ignored.
struct ValueRange {
  double min = 0;
  double max = 0;
  bool is_empty = true;

  void include(double value);
  [[nodiscard]] double size() const { return max - min; }
};

struct ChartAxis {
  std::string name;
  ValueRange range;
  /// Tick marks fall only on integers.
  bool is_whole = false;
  /// Values grow leftwards or downwards.
  bool is_reversed = false;
};

/// In pixels, from the top left corner of the page.
struct ChartArea {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

class Chart {
 public:
  /// With `equal_scale`, a unit is as long on one axis as on the other.
  Chart(const ChartArea& area, ChartAxis x, ChartAxis y, bool equal_scale = false);

  /// The title, the grid, and each axis with its numbers and its name.
  [[nodiscard]] std::string axes(std::string_view title) const;

  /// A line through points in rising order of x. It is thinned to the pixels, but keeps every peak.
  [[nodiscard]] std::string graph(std::span<const ChartPoint> points, std::string_view style) const;

  /// A line through finite points in any order. One with too many segments is drawn on a coarser grid.
  [[nodiscard]] std::string path(std::span<const ChartPoint> points, std::string_view style) const;

  [[nodiscard]] std::string ring(const ChartPoint& point, std::string_view style) const;
  /// A label beside a point, on the side where there is room.
  [[nodiscard]] std::string note(const ChartPoint& point, std::string_view style, std::string_view text) const;
  [[nodiscard]] std::string vertical_line(double x, std::string_view style) const;
  [[nodiscard]] std::string horizontal_line(double y, std::string_view style) const;

 private:
  [[nodiscard]] ChartPoint pixel_of(const ChartPoint& point) const;
  [[nodiscard]] std::string dots(std::span<const ChartPoint> points, std::string_view style) const;

  ChartArea area_;
  ChartAxis x_;
  ChartAxis y_;
};

/// These take pixels.
[[nodiscard]] std::string label(const ChartPoint& at, std::string_view style, std::string_view text);
[[nodiscard]] std::string line(const ChartPoint& from, const ChartPoint& to, std::string_view style);

}  // namespace surefoot::diff
