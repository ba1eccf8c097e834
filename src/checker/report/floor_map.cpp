#include "checker/report/floor_map.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

namespace surefoot::checker {
namespace {

/// In survey spacings. The survey keeps one arbitrary place for each square, so neighbours can be over one spacing
/// apart.
constexpr double place_reach = 1.15;
constexpr std::size_t most_views = 8;
/// A further view must reveal this fraction of the floor area, clamped between the area of a small room and that of a
/// house. Those are measured in squares as wide as the body.
constexpr double least_gain_share = 0.015;
constexpr double least_gain = 24;
constexpr double ample_gain = 400;
/// A close-up must hold this fraction of the places: ten times what it would if they were spread evenly.
constexpr double least_crowd_share = 10.0 / (close_up_zoom * close_up_zoom);

struct HiddenFloor {
  VisibleRange range;
  double weight = 1;
};

/// The cut height that reveals the most weight, and that weight.
std::pair<double, double> best_cut(const std::vector<HiddenFloor>& hidden) {
  std::vector<std::pair<double, double>> changes;
  for (const auto& [range, weight] : hidden)
    changes.insert(changes.end(), {{range.low, weight}, {range.high, -weight}});
  std::sort(changes.begin(), changes.end());
  std::pair<double, double> best{0, 0};
  double seen = 0;
  for (std::size_t i = 0; i + 1 < changes.size(); ++i) {
    seen += changes[i].second;
    if (seen > best.second) best = {(changes[i].first + changes[i + 1].first) / 2, seen};
  }
  return best;
}

}  // namespace

std::optional<MapViewport> close_up_of(const MapViewport& viewport, std::span<const SurveyPlace> places,
                                       double height) {
  if (viewport.pixel < height / 3 || places.empty()) return std::nullopt;
  const Vec3 size = Vec3{1.0 * viewport.columns, 0, 1.0 * viewport.rows} * (viewport.pixel / close_up_zoom);
  // Four grids, offset by half a window, so that a cluster on a border of one grid is whole in another.
  std::map<std::array<int, 3>, std::pair<double, Vec3>> windows;
  for (const SurveyPlace& place : places) {
    const Vec3 at = horizontal(viewport.frame.to_local(place.position));
    for (int grid = 0; grid < 4; ++grid) {
      auto& [count, sum] = windows[{grid, static_cast<int>(at.x / size.x + (grid % 2 == 0 ? 0 : 0.5)),
                                    static_cast<int>(at.z / size.z + (grid < 2 ? 0 : 0.5))}];
      count += 1;
      sum += at;
    }
  }
  const auto has_fewer = [](const auto& a, const auto& b) { return a.second.first < b.second.first; };
  const auto [count, sum] = std::max_element(windows.begin(), windows.end(), has_fewer)->second;
  if (count < least_crowd_share * static_cast<double>(places.size())) return std::nullopt;
  const Vec3 corner = lesser(greater(sum / count - size / 2, {}), size * (close_up_zoom - 1));
  return MapViewport{Frame(viewport.frame.to_world(corner), viewport.frame.axes()), viewport.pixel / close_up_zoom,
                     viewport.columns, viewport.rows};
}

template <class Visit>
void FloorMap::for_cells_of(const SurveyPlace& place, const Visit& visit) const {
  const Vec3 reach = splat(core_of(place) + margin_of(place));
  const std::size_t first = cell_of(place.position - reach);
  const std::size_t last = cell_of(place.position + reach);
  for (std::size_t row = first / columns_; row <= last / columns_; ++row) {
    for (std::size_t column = first % columns_; column <= last % columns_; ++column) visit(row * columns_ + column);
  }
}

FloorMap::FloorMap(const MapViewport& viewport, std::vector<SurveyPlace> places, double height, double width)
    : pixel_(viewport.pixel),
      height_(height),
      width_(width),
      cell_(std::max(2 * viewport.pixel, width / 2)),
      columns_(static_cast<std::size_t>(viewport.columns * pixel_ / cell_) + 1),
      rows_(static_cast<std::size_t>(viewport.rows * pixel_ / cell_) + 1),
      places_(std::move(places)),
      starts_(columns_ * rows_ + 1) {
  std::ranges::stable_sort(places_, {}, [](const SurveyPlace& place) { return place.position.y; });
  for (const SurveyPlace& place : places_) for_cells_of(place, [&](std::size_t cell) { ++starts_[cell + 1]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  std::vector<std::uint32_t> ends = starts_;
  for (std::uint32_t i = 0; i < places_.size(); ++i) {
    for_cells_of(places_[i], [&](std::size_t cell) { members_[ends[cell]++] = i; });
  }
}

double FloorMap::core_of(const SurveyPlace& place) const { return std::max(place.spacing - width_, 0.0) / 2; }

double FloorMap::margin_of(const SurveyPlace& place) const {
  return std::max(place_reach * std::min(place.spacing, width_), 0.75 * pixel_);
}

std::size_t FloorMap::cell_of(const Vec3& point) const {
  const auto index = [&](double along, std::size_t count) {
    return static_cast<std::size_t>(std::clamp(along / cell_, 0.0, static_cast<double>(count - 1)));
  };
  return index(point.z, rows_) * columns_ + index(point.x, columns_);
}

std::span<const std::uint32_t> FloorMap::places_in(std::size_t cell) const {
  return std::span(members_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
}

void FloorMap::gather(const Vec3& point, double cut_height, std::vector<const SurveyPlace*>& found) const {
  found.clear();
  for (const std::uint32_t member : places_in(cell_of(point))) {
    const SurveyPlace& place = places_[member];
    if (place.position.y > cut_height) return;
    const Vec3 outside = horizontal(greater(absolute(place.position - point) - splat(core_of(place)), {}));
    if (length_squared(outside) <= square(margin_of(place))) found.push_back(&place);
  }
}

std::vector<double> FloorMap::floors_under(double cut_height) const {
  std::vector<double> floors(columns_ * rows_, -infinity);
  std::vector<std::size_t> known;
  for (std::size_t cell = 0; cell < floors.size(); ++cell) {
    for (const std::uint32_t member : places_in(cell)) {
      if (places_[member].position.y <= cut_height) floors[cell] = places_[member].position.y;
    }
    if (floors[cell] > -infinity) known.push_back(cell);
  }
  if (known.empty()) floors.assign(floors.size(), cut_height);
  for (std::size_t i = 0; i < known.size(); ++i) {
    const std::size_t cell = known[i];
    const auto spread = [&](bool exists, std::size_t next) {
      if (!exists || floors[next] > -infinity) return;
      floors[next] = floors[cell];
      known.push_back(next);
    };
    spread(cell % columns_ > 0, cell - 1);
    spread(cell % columns_ + 1 < columns_, cell + 1);
    spread(cell >= columns_, cell - columns_);
    spread(cell + columns_ < floors.size(), cell + columns_);
  }
  return floors;
}

VisibleRange FloorMap::visible_range(const Vec3& point) const {
  for (const std::uint32_t member : places_in(cell_of(point))) {
    const Vec3 way = places_[member].position - point;
    // A place that is only higher up the same slope or stairs is not a storey over this one.
    const double across = length(horizontal(way));
    const bool is_over = across <= core_of(places_[member]) + std::max(0.7 * width_, pixel_);
    if (is_over && way.y > height_ / 2 + std::min(across, height_ / 2)) return {point.y, places_[member].position.y};
  }
  return {point.y, infinity};
}

std::vector<double> FloorMap::cut_heights(std::span<const Vec3> required) const {
  std::vector<HiddenFloor> hidden;
  double area = 0;
  for (const SurveyPlace& place : places_) {
    if (place.is_on_mover) continue;
    hidden.push_back({visible_range(place.position), square(place.spacing / width_)});
    area += hidden.back().weight;
  }
  const double enough = std::clamp(least_gain_share * area, least_gain, ample_gain);
  for (const Vec3& point : required) hidden.push_back({visible_range(point), enough});
  std::vector<double> cuts{infinity};
  while (cuts.size() < most_views) {
    std::erase_if(hidden, [&](const HiddenFloor& one) { return one.range.contains(cuts.back()); });
    const auto [height, gain] = best_cut(hidden);
    if (gain < enough) break;
    cuts.push_back(height);
  }
  std::sort(cuts.begin(), cuts.end(), std::greater());
  return cuts;
}

}  // namespace surefoot::checker
