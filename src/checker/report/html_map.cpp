#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "checker/context.hpp"
#include "checker/format.hpp"
#include "checker/report/escape.hpp"
#include "checker/report/floor_map.hpp"
#include "checker/report/html.hpp"
#include "checker/report/map_image.hpp"
#include "checker/report/summary.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

using MapPoints = std::vector<Vec3>;
using ViewRange = std::pair<std::size_t, std::size_t>;

/// The image has about this many pixels, and neither side is more than four times the other.
constexpr double pixel_count = 640'000;
constexpr double most_aspect = 4;
/// In body heights: the least margin to show around what was reached or found.
constexpr double surroundings = 12;
constexpr std::size_t max_icons = 400;
constexpr std::size_t most_routes = 24;

/// Marks the start, a goal, a checkpoint, a pickup or a hazard.
struct MapIcon {
  std::string_view kind;
  std::string title;
  Vec3 position;
};

/// What is drawn over the images, in world space.
struct MapOverlay {
  std::vector<MapPoints> routes;
  /// One for each finding.
  std::vector<MapPoints> trails;
  std::vector<MapIcon> icons;
};

bool is_on(const MapViewport& viewport, const Vec3& point, double margin) {
  const Vec3 at = viewport.frame.to_local(point);
  return std::min(at.x, at.z) >= -margin && at.x <= viewport.columns * viewport.pixel + margin &&
         at.z <= viewport.rows * viewport.pixel + margin;
}

struct LevelMap {
  MapViewport viewport;
  std::optional<MapViewport> close_up;
  FloorMap floor_map;
  std::vector<double> cut_heights;

  /// X and Z of the result are in pixels.
  [[nodiscard]] Vec3 to_pixels(const Vec3& point) const {
    const Vec3 local = viewport.frame.to_local(point);
    return {local.x / viewport.pixel, local.y, local.z / viewport.pixel};
  }

  /// In pixels: the least spacing of the points that are drawn near this one.
  [[nodiscard]] double min_spacing_at(const Vec3& point) const {
    return close_up && is_on(*close_up, point, 0) ? 4.0 / close_up_zoom : 4;
  }

  /// The first view in which no storey hides a point, and the last whose cut is above it.
  [[nodiscard]] ViewRange views_of(const Vec3& point) const {
    const VisibleRange range = floor_map.visible_range(viewport.frame.to_local(point));
    ViewRange views;
    while (views.second + 1 < cut_heights.size() && cut_heights[views.second + 1] >= range.low) ++views.second;
    while (views.first < views.second && !range.contains(cut_heights[views.first])) ++views.first;
    return views;
  }
};

/// The player's path under an input. It never spans a respawn, which would draw a line across the map.
MapPoints path_of(const Game& start, std::span<const InputRow> inputs) {
  if (inputs.empty()) return {};
  Game game = start.clone();
  MapPoints path{game.player().position};
  for (std::uint64_t tick = 1; tick <= inputs.back().tick; ++tick) {
    const auto events = game.tick(input_at(inputs, tick)).events;
    if (std::ranges::count(events, GameEventType::respawn, &GameEvent::type) > 0) {
      // A long input may respawn on its way. Only the last stretch is drawn.
      if (tick == inputs.back().tick) break;
      path.clear();
    }
    path.push_back(game.player().position);
  }
  return path;
}

std::vector<MapIcon> icons_of(const HtmlSectionSource& source) {
  std::vector<MapIcon> icons{{"start", "the start", source.game.player().position}};
  if (source.goal) icons.push_back({"goal", "the goal", *source.goal});
  for (const auto& [role, kind] : {std::pair{Role::goal, "goal"}, std::pair{Role::checkpoint, "checkpoint"},
                                   std::pair{Role::pickup, "pickup"}, std::pair{Role::hazard, "hazard"}}) {
    for (ObjectIndex i = 0; i < source.level.objects.size() && icons.size() < max_icons; ++i) {
      const LevelObject& object = source.level.objects[i];
      if (role_of(object) == role) icons.push_back({kind, describe_object(source.level, i), center_of_object(object)});
    }
  }
  return icons;
}

MapOverlay overlay_of(const HtmlSectionSource& source) {
  MapOverlay overlay{.icons = icons_of(source)};
  for (const CheckRoute& route : source.checked.report.routes) {
    if (overlay.routes.size() < most_routes) overlay.routes.push_back(path_of(source.game, route.inputs));
  }
  for (const Finding& finding : source.checked.report.findings) {
    overlay.trails.push_back(path_of(source.game, finding.inputs));
  }
  return overlay;
}

/// Bounds all that was reached or found, and the solids nearby. Distant scenery is left out, or the rest would be a
/// dot.
Bounds region_of_interest(const HtmlSectionSource& source, const MapOverlay& overlay, const Frame& frame) {
  const CheckReport& report = source.checked.report;
  Bounds wanted;
  const auto want = [&](const Vec3& point) { wanted = merged(wanted, frame.to_local(point)); };
  for (const SurveyPlace& place : report.places) want(place.position);
  for (const MapIcon& icon : overlay.icons) {
    if (icon.kind == "start" || icon.kind == "goal") want(icon.position);
  }
  for (const MapPoints& route : overlay.routes) std::for_each(route.begin(), route.end(), want);
  for (const Finding& finding : report.findings) {
    if (finding.position) want(*finding.position);
    std::for_each(finding.spots.begin(), finding.spots.end(), want);
  }
  const double size = largest(horizontal(wanted.high - wanted.low));
  const bool is_known = report.places.size() > 1 || !overlay.routes.empty();
  const Bounds near =
      grown(wanted, splat(is_known ? std::max(size / 3, surroundings * source.checked.height) : infinity));
  const World& world = source.game.world();
  for (const ObjectId id : world.objects()) {
    const Bounds solid = bounds_of(world.find(id)->shape, world.find(id)->transform);
    if (solid.empty()) continue;
    const Bounds local = frame.to_local(solid);
    if (horizontal(gaps_between(local, near)) != Vec3{}) continue;
    wanted = merged(merged(wanted, greater(local.low, near.low)), lesser(local.high, near.high));
  }
  return wanted;
}

MapViewport fit_viewport(const HtmlSectionSource& source, const MapOverlay& overlay) {
  const Frame upright = upright_frame({}, source.game.player().up);
  const Bounds window = region_of_interest(source, overlay, upright);
  Vec3 size = horizontal(window.high - window.low);
  size += splat(std::max(largest(size) / 14, source.checked.height));
  size = greater(size, splat(largest(size) / most_aspect));
  const double pixel = std::sqrt(size.x * size.z / pixel_count);
  return {Frame(upright.to_world(horizontal(center_of(window) - size / 2)), upright.axes()), pixel,
          static_cast<int>(std::ceil(size.x / pixel)), static_cast<int>(std::ceil(size.z / pixel))};
}

/// Without a survey, the routes and the start say which floors matter.
FloorMap floor_map_of(const HtmlSectionSource& source, const MapOverlay& overlay, const MapViewport& viewport) {
  std::vector<SurveyPlace> places = source.checked.report.places;
  if (places.empty()) {
    const double spacing = source.checked.height / 3;
    places.push_back({source.game.player().position, spacing});
    for (const MapPoints& route : overlay.routes) {
      for (const Vec3& point : route) {
        const auto floor = source.game.world().cast_ray(point + viewport.frame.axes().y * spacing,
                                                        viewport.frame.axes().y * -source.checked.height);
        if (floor && length(floor->point - places.back().position) > spacing) places.push_back({floor->point, spacing});
      }
    }
  }
  std::erase_if(places, [&](const SurveyPlace& place) { return !is_on(viewport, place.position, place.spacing); });
  for (SurveyPlace& place : places) place.position = viewport.frame.to_local(place.position);
  double width = 2 * source.game.player_settings().radius;
  for (const LevelCharacter& character : source.level.characters)
    width = std::max(width, 2 * settings_of(character).radius);
  return {viewport, std::move(places), source.checked.height, width};
}

/// Coordinates for the SVG overlay, whose unit is one pixel of a close-up.
std::string svg_point(const Vec3& point) {
  return std::to_string(std::lround(point.x * close_up_zoom)) + ' ' +
         std::to_string(std::lround(point.z * close_up_zoom));
}

/// The page's script fades an element in the views outside this range.
std::string view_attributes(const ViewRange& views) {
  return R"( data-first=")" + std::to_string(views.first) + R"(" data-last=")" + std::to_string(views.second) + '"';
}

std::string paths_svg(const std::map<ViewRange, std::string>& storeys, const std::string& kind) {
  std::string text;
  for (const auto& [views, data] : storeys) {
    text.append(R"(<path class=")").append(kind).append("\"").append(view_attributes(views));
    text.append(R"( d=")").append(data).append(R"("/>)");
  }
  return text;
}

std::string polyline_svg(const LevelMap& map, const MapPoints& points, const std::string& kind) {
  std::map<ViewRange, std::string> storeys;
  std::optional<ViewRange> storey;
  Vec3 last = points.empty() ? Vec3{} : map.to_pixels(points.front());
  for (const Vec3& point : points) {
    const Vec3 at = map.to_pixels(point);
    if (length(horizontal(at - last)) < map.min_spacing_at(point) && &point != &points.back()) continue;
    const ViewRange view = map.views_of(point);
    storeys[view] += (storey == view ? " " : 'M' + svg_point(last) + ' ') + svg_point(at);
    storey = view;
    last = at;
  }
  return paths_svg(storeys, kind);
}

std::string dots_svg(const LevelMap& map, const MapPoints& points) {
  std::map<ViewRange, std::string> storeys;
  std::set<std::string> taken;
  for (const Vec3& point : points) {
    const Vec3 at = map.to_pixels(point);
    if (taken.insert(svg_point(at / (close_up_zoom * map.min_spacing_at(point)))).second)
      storeys[map.views_of(point)] += 'M' + svg_point(at) + "h0";
  }
  return paths_svg(storeys, "spots");
}

std::string percent(double part, double whole) { return io::format_number(std::round(part / whole * 1e6) / 1e4) + '%'; }

std::string placement(const LevelMap& map, const Vec3& point) {
  const Vec3 at = map.to_pixels(point);
  return view_attributes(map.views_of(point)) + R"( style="left:)" + percent(at.x, map.viewport.columns) +
         ";top:" + percent(at.z, map.viewport.rows) + '"';
}

std::string overlay_svg(const HtmlSectionSource& source, const MapOverlay& overlay, const LevelMap& map) {
  std::string text = R"(<svg aria-hidden="true" preserveAspectRatio="none" viewBox="0 0 )" +
                     svg_point({1.0 * map.viewport.columns, 0, 1.0 * map.viewport.rows}) + R"(">)";
  const CheckReport& report = source.checked.report;
  for (std::size_t i = overlay.routes.size(); i-- > 0;) {
    text += polyline_svg(map, overlay.routes[i], report.routes[i].goal_tick ? "route" : "detour");
  }
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    text += R"(<g class=")" + std::string(status_name(report.findings[i].status)) + R"(" data-finding=")" +
            element_id(source, "finding", i) + R"(">)" + dots_svg(map, report.findings[i].spots) +
            polyline_svg(map, overlay.trails[i], "trail") + "</g>\n";
  }
  return text + "</svg>\n";
}

std::string icon_html(const LevelMap& map, const MapIcon& icon) {
  if (!is_on(map.viewport, icon.position, 0)) return "";
  return R"(<i class="sign )" + std::string(icon.kind) + R"(" title=")" + html_text(icon.title) + '"' +
         placement(map, icon.position) + "></i>\n";
}

std::string marker_html(const HtmlSectionSource& source, const LevelMap& map, std::size_t index) {
  const Finding& finding = source.checked.report.findings[index];
  if (!finding.position && finding.spots.empty()) return "";
  const std::string finding_id = element_id(source, "finding", index);
  return R"(<a class="marker )" + std::string(status_name(finding.status)) + R"(" id=")" +
         element_id(source, "marker", index) + R"(" href="#)" + finding_id + R"(" data-finding=")" + finding_id +
         R"(" title=")" + html_text(finding.rule + ": " + finding.subject) + '"' +
         placement(map, finding.position ? *finding.position : finding.spots.front()) + '>' +
         std::to_string(index + 1) + "</a>\n";
}

/// A scale bar of a round length, about a fifth as wide as the map.
std::string scale_bar_html(const LevelMap& map) {
  const double width = map.viewport.columns * map.viewport.pixel;
  double size = std::pow(10, std::floor(std::log10(width / 4)));
  size *= 5 * size <= width / 4 ? 5 : 2 * size <= width / 4 ? 2 : 1;
  return R"(<span class="ruler" style="width:)" + percent(size, width) + R"(">)" + format_brief(size) + "</span>";
}

std::string controls_html(const LevelMap& map) {
  std::string text = R"(<div class="controls">)";
  for (std::size_t view = 0; view < map.cut_heights.size() && map.cut_heights.size() > 1; ++view) {
    text += R"(<button type="button" data-view=")" + std::to_string(view) + R"(">)" +
            (view == 0 ? "Top" : "Below " + format_brief(map.cut_heights[view])) + "</button>";
  }
  text += R"(<span class="zoom">)";
  if (map.close_up)
    text += R"(<button type="button" data-close-up=")" + std::to_string(close_up_zoom) + R"(">Close-up</button>)";
  return text + R"(<button type="button" data-zoom="0.5" aria-label="Zoom out">&minus;</button>)" +
         R"(<button type="button" data-zoom="2" aria-label="Zoom in">+</button></span></div>)";
}

std::string legend_html(const HtmlSectionSource& source, const MapOverlay& overlay) {
  const CheckReport& report = source.checked.report;
  std::string text = R"(<figcaption><ul class="legend">)";
  const auto add = [&](bool is_shown, const std::string& kind, const std::string& words) {
    if (is_shown) text += R"(<li><i class=")" + kind + R"("></i>)" + words + "</li>";
  };
  add(!report.places.empty(), "reached", "reached");
  add(std::ranges::any_of(report.places, &SurveyPlace::is_in_pit), "pit", "pit");
  add(std::ranges::any_of(report.places, &SurveyPlace::is_on_mover), "mover", "on a moving platform");
  add(true, "unreached", report.places.empty() ? "ground" : "not reached");
  add(true, "wall", "wall");
  add(report.goals.reached > 0, "line route", "route");
  add(std::ranges::any_of(report.routes, [](const CheckRoute& route) { return !route.goal_tick; }), "line detour",
      "to a pickup");
  add(!std::ranges::all_of(overlay.trails, std::ranges::empty), "line trail", "the chosen finding's input");
  for (const std::string kind : {"start", "goal", "checkpoint", "pickup", "hazard"}) {
    add(std::ranges::count(overlay.icons, kind, &MapIcon::kind) > 0, "sign " + kind, kind);
  }
  const bool is_upright = source.game.player().up == unit_y;
  return text + "</ul><p>" +
         (is_upright ? "Seen from above, with +X to the right and +Z down." : "Seen from over the start.") +
         " Lighter ground is higher.</p></figcaption>";
}

std::string images_html(const HtmlSectionSource& source, const LevelMap& map, const MapViewport& viewport,
                        const FloorMap& floor_map, std::size_t first_view) {
  const bool shows_reach = !source.checked.report.places.empty();
  std::string text;
  for (std::size_t view = 0; view < map.cut_heights.size(); ++view) {
    text += R"(<img alt="The level from above" data-view=")" + std::to_string(view) +
            (view == first_view ? "\" " : "\" hidden ") + R"(src="data:image/png;base64,)" +
            base64(render_map_png(source.game, viewport, floor_map, map.cut_heights[view], shows_reach)) + "\">\n";
  }
  return text;
}

}  // namespace

std::string map_html(const HtmlSectionSource& source) {
  const MapOverlay overlay = overlay_of(source);
  const MapViewport viewport = fit_viewport(source, overlay);
  LevelMap map{viewport, close_up_of(viewport, source.checked.report.places, source.checked.height),
               floor_map_of(source, overlay, viewport)};
  MapPoints required{map.viewport.frame.to_local(source.game.player().position)};
  for (const Finding& finding : source.checked.report.findings) {
    if (finding.position) required.push_back(map.viewport.frame.to_local(*finding.position));
  }
  map.cut_heights = map.floor_map.cut_heights(required);
  const std::size_t first_view = map.views_of(source.game.player().position).first;

  const double aspect = static_cast<double>(map.viewport.columns) / map.viewport.rows;
  std::string text = R"(<figure class="map" data-view=")" + std::to_string(first_view) + R"(" style="--aspect:)" +
                     io::format_number(std::round(aspect * 1e4) / 1e4) + R"(">)" + controls_html(map) +
                     R"(<div class="window"><div class="sheet">)" + '\n';
  text += images_html(source, map, map.viewport, map.floor_map, first_view);
  if (map.close_up) {
    text += R"(<div class="close-up")" + placement(map, map.close_up->frame.origin()) + '>' +
            images_html(source, map, *map.close_up, floor_map_of(source, overlay, *map.close_up), first_view) +
            "</div>";
  }
  text += overlay_svg(source, overlay, map) + scale_bar_html(map);
  // The most important markers come last, so that they are drawn on top.
  for (std::size_t i = overlay.icons.size(); i-- > 0;) text += icon_html(map, overlay.icons[i]);
  for (std::size_t i = source.checked.report.findings.size(); i-- > 0;) text += marker_html(source, map, i);
  return text + "</div></div>" + legend_html(source, overlay) + "</figure>\n";
}

}  // namespace surefoot::checker
