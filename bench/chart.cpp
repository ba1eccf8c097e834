#include "bench/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/xml.hpp"

namespace surefoot::bench {
namespace {

constexpr double chart_width = 880;
constexpr double plot_left = 350;
constexpr double plot_right = 810;
constexpr double plot_top = 60;
constexpr double row_height = 20;
constexpr std::string_view faster_colour = "#2b7bba";
constexpr std::string_view slower_colour = "#e08a2e";

/// From 2 to the power of `least` to 2 to the power of `most`.
struct Axis {
  int least = -1;
  int most = 1;

  void include(double ratio) {
    const double power = std::clamp(std::log2(ratio), -10.0, 10.0);
    least = std::min(least, static_cast<int>(std::floor(power)));
    most = std::max(most, static_cast<int>(std::ceil(power)));
  }

  [[nodiscard]] double x_of(double ratio) const {
    return plot_left + (plot_right - plot_left) * std::clamp((std::log2(ratio) - least) / (most - least), 0.0, 1.0);
  }
};

std::string svg_text(double x, double y, std::string_view words, std::string_view attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, io::escape_markup(words));
}

std::string svg_box(double x, double y, double width, double height, std::string_view colour) {
  return fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}'/>\n", x, y, width, height,
                     colour);
}

std::string chart_heading() {
  return svg_text(16, 26, "How many times as fast Surefoot is", "font-size='16' font-weight='bold'");
}

std::string chart_grid(const Axis& axis, double bottom) {
  std::string svg;
  for (int power = axis.least; power <= axis.most; ++power) {
    const double x = axis.x_of(std::exp2(power));
    svg += svg_box(x - 0.5, plot_top - 4, 1, bottom - plot_top + 4, power == 0 ? "#666" : "#ddd");
    svg += svg_text(x, plot_top - 10, fmt::format("{}{}", power < 0 ? "1/" : "", 1 << std::abs(power)),
                    "text-anchor='middle' fill='#555'");
  }
  return svg;
}

std::string chart_row(const Comparison& comparison, const Axis& axis, double middle) {
  const double ratio = comparison.ratio();
  const double level = axis.x_of(1);
  const double end = axis.x_of(ratio);
  const std::string_view colour = ratio >= 1 ? faster_colour : slower_colour;
  const std::string figure = rounded(ratio) + (comparison.disagreement().empty() ? "" : " *");
  return svg_text(16, middle + 4, comparison.name) +
         svg_text(plot_left - 14, middle + 4, comparison.theirs.peer, "text-anchor='end' fill='#555'") +
         svg_box(std::min(level, end), middle - 6, std::abs(end - level), 12, colour) +
         svg_text(plot_right + 14, middle + 4, figure);
}

}  // namespace

std::string to_chart(std::span<const Comparison> comparisons) {
  std::vector<const Comparison*> shown;
  Axis axis;
  for (const Comparison& comparison : comparisons) {
    if (comparison.baseline.peer.empty() || comparison.baseline.is_own) continue;
    shown.push_back(&comparison);
    axis.include(comparison.ratio());
  }

  std::string rows;
  double bottom = plot_top;
  const Comparison* last = nullptr;
  for (const Comparison* comparison : shown) {
    // Each kind of measure stands a little apart.
    if (last != nullptr && last->name.front() != comparison->name.front()) bottom += row_height / 2;
    rows += chart_row(*comparison, axis, bottom + row_height / 2);
    bottom += row_height;
    last = comparison;
  }
  if (std::ranges::any_of(shown, [](const Comparison* one) { return !one->disagreement().empty(); })) {
    rows += svg_text(16, bottom + row_height, "* The two did not do the same work.", "fill='#555'");
  }
  const double height = bottom + 1.5 * row_height;
  return fmt::format(
             "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
             "font-family='sans-serif' font-size='12' fill='#111'>\n",
             chart_width, height) +
         svg_box(0, 0, chart_width, height, "#fff") + chart_heading() + chart_grid(axis, bottom) + rows + "</svg>\n";
}

}  // namespace surefoot::bench
