#include "checker/report/map_image.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <new>

#include "checker/context.hpp"

namespace surefoot::checker {
namespace {

/// The legend in page.css has the same colours.
enum class PixelKind : std::uint8_t { unreached, reached, pit, platform, wall, nothing };
constexpr std::array<std::array<Vec3, 2>, 5> low_and_high_colours{{
    {{{196, 198, 202}, {236, 236, 238}}},
    {{{84, 176, 164}, {200, 236, 190}}},
    {{{238, 160, 60}, {250, 206, 130}}},
    {{{170, 150, 226}, {204, 190, 242}}},
    {{{58, 64, 76}, {58, 64, 76}}},
}};
/// These colours and one transparent entry fit in a palette of 256.
constexpr int height_bands = 8;
constexpr int light_bands = 6;
constexpr int clear_index = static_cast<int>(PixelKind::nothing) * height_bands * light_bands;

struct MapPixel {
  PixelKind kind = PixelKind::nothing;
  double height = 0;
  /// From 0 to 1.
  double light = 1;
};

struct MapScene {
  const World& world;
  Filter filter;
  const MapViewport& viewport;
  const FloorMap& floor_map;
  double body_height = 0;
  /// The AABB of all the solids, in the viewport's frame.
  Bounds bounds;
};

/// The surface under a point, lit from the top left so that level ground is nearly at its brightest.
MapPixel surface_under(const MapScene& scene, const Vec3& point) {
  const Frame& frame = scene.viewport.frame;
  const double depth = std::max(point.y - scene.bounds.low.y, 0.0) + scene.body_height;
  const auto hit = scene.world.cast_ray(frame.to_world(point), frame.vector_to_world({0, -depth, 0}), scene.filter);
  if (!hit) return {};
  const Vec3 normal = frame.vector_to_local(hit->normal);
  const double light = 0.8 - 0.75 * (normal.x + 0.6 * normal.z) - 0.5 * (1 - normal.y);
  return {PixelKind::unreached, point.y - depth * hit->fraction, std::clamp(light, 0.2, 1.0)};
}

/// A line-of-sight test, which keeps the colour of reached ground from bleeding through a wall.
bool is_in_sight(const MapScene& scene, const SurveyPlace& place, const Vec3& point) {
  // A wide place holds no wall, and its centre may be under the ground, so a ray would mislead.
  if (place.spacing > scene.body_height) return true;
  const Frame& frame = scene.viewport.frame;
  const Vec3 from = frame.to_world(place.position + unit_y * (scene.body_height / 4));
  const Vec3 way = point - place.position;
  return !scene.world.cast_ray(from, frame.vector_to_world({way.x, std::max(way.y, 0.0), way.z}), scene.filter);
}

/// The kind of the nearest place on the same floor. It reorders `near`.
PixelKind kind_at(const MapScene& scene, const Vec3& point, std::span<const SurveyPlace*> near) {
  const auto is_nearer = [&](const SurveyPlace* a, const SurveyPlace* b) {
    return length_squared(a->position - point) < length_squared(b->position - point);
  };
  for (; !near.empty(); near = near.subspan(1)) {
    std::iter_swap(near.begin(), std::min_element(near.begin(), near.end(), is_nearer));
    const SurveyPlace& place = *near.front();
    const double across = std::max(length(horizontal(place.position - point)), place.spacing / 2);
    if (std::abs(place.position.y - point.y) > scene.body_height / 8 + across || !is_in_sight(scene, place, point))
      continue;
    return place.is_in_pit ? PixelKind::pit : place.is_on_mover ? PixelKind::platform : PixelKind::reached;
  }
  return PixelKind::unreached;
}

MapPixel pixel_at(const MapScene& scene, Vec3 point, std::span<const SurveyPlace*> near, bool shows_reach) {
  const SurveyPlace* top = near.empty() ? nullptr : near.back();
  if (top != nullptr) point.y = top->position.y;
  point.y += scene.body_height / 2;

  // A wall with no thickness is invisible to a ray from above, so walls are found by distance at the height of the cut.
  const Frame& frame = scene.viewport.frame;
  const auto cut = scene.world.closest_point(frame.to_world(point), 0.75 * scene.viewport.pixel, scene.filter);
  if (cut && (cut->distance < 0 || std::abs(frame.vector_to_local(cut->normal).y) < 0.5))
    return {PixelKind::wall, point.y};

  MapPixel pixel = surface_under(scene, point);
  if (pixel.kind == PixelKind::nothing && point.y < scene.bounds.high.y) {
    pixel = surface_under(scene, {point.x, scene.bounds.high.y + scene.body_height, point.z});
  }
  if (!shows_reach) return pixel;
  if (pixel.kind != PixelKind::nothing) pixel.kind = kind_at(scene, {point.x, pixel.height, point.z}, near);
  // Shows where a moving platform has carried the player, though the platform is elsewhere at tick 0.
  const bool is_ridden = top != nullptr && top->is_on_mover;
  if (is_ridden && (pixel.kind == PixelKind::nothing || pixel.height < top->position.y - scene.body_height / 5)) {
    return {PixelKind::platform, top->position.y, 0.8};
  }
  return pixel;
}

/// Darkens the top of each ledge, which a picture from straight above would otherwise not show.
void outline(const MapScene& scene, std::vector<MapPixel>& pixels) {
  const auto columns = static_cast<std::size_t>(scene.viewport.columns);
  const double least_drop = scene.body_height / 20 + 2 * scene.viewport.pixel;
  for (std::size_t i = columns; i + columns < pixels.size(); ++i) {
    for (const std::size_t next : {i - 1, i + 1, i - columns, i + columns}) {
      const MapPixel& beside = pixels[next];
      const bool drops = beside.kind != PixelKind::wall && beside.height < pixels[i].height - least_drop;
      if (drops || beside.kind == PixelKind::nothing) pixels[i].light = 0;
    }
  }
}

std::vector<png_byte> palette() {
  std::vector<png_byte> colours;
  for (const auto& [low, high] : low_and_high_colours) {
    for (int height = 0; height < height_bands; ++height) {
      for (int light = 0; light < light_bands; ++light) {
        constexpr std::array<double, light_bands> shares{0.56, 0.76, 0.85, 0.93, 1, 1.05};
        const Vec3 colour = (low + (high - low) * (height / (height_bands - 1.0))) * shares.at(light);
        for (const double part : {colour.x, colour.y, colour.z, 255.0}) {
          colours.push_back(static_cast<png_byte>(std::min(part, 255.0)));
        }
      }
    }
  }
  colours.insert(colours.end(), 4, 0);
  return colours;
}

std::vector<png_byte> indices_of(const MapScene& scene, const std::vector<MapPixel>& pixels) {
  Bounds stood;
  for (const SurveyPlace& place : scene.floor_map.places()) stood = merged(stood, place.position);
  const double range = std::max(stood.high.y - stood.low.y, 2 * scene.body_height);
  const double lowest = (stood.low.y + stood.high.y - range) / 2;
  const auto band = [](double share, int count) {
    return static_cast<int>(std::clamp(share, 0.0, 1.0) * (count - 1) + 0.49);
  };
  std::vector<png_byte> indices;
  indices.reserve(pixels.size());
  for (const MapPixel& pixel : pixels) {
    const int height = pixel.kind == PixelKind::wall ? 0 : band((pixel.height - lowest) / range, height_bands);
    const int light = band(pixel.kind == PixelKind::wall ? 0.8 : pixel.light, light_bands);
    const int index = (static_cast<int>(pixel.kind) * height_bands + height) * light_bands + light;
    indices.push_back(static_cast<png_byte>(std::min(index, clear_index)));
  }
  return indices;
}

std::string png_of(const MapViewport& viewport, const std::vector<png_byte>& indices) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = viewport.columns;
  image.height = viewport.rows;
  image.format = PNG_FORMAT_RGBA_COLORMAP;
  image.colormap_entries = clear_index + 1;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  // The buffer fits the largest result, so only running out of memory can fail.
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, indices.data(), 0, palette().data()) == 0) {
    throw std::bad_alloc();
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string render_map_png(const Game& game, const MapViewport& viewport, const FloorMap& floor_map, double cut_height,
                           bool shows_reach) {
  const CharacterSettings& settings = game.player_settings();
  const Bounds solids = world_bounds(game.world());
  const Bounds bounds = solids.empty() ? Bounds{{}, {}} : viewport.frame.to_local(solids);
  const MapScene scene{game.world(), settings.filter, viewport, floor_map, settings.height, bounds};
  const std::vector<double> floors = floor_map.floors_under(cut_height);
  std::vector<MapPixel> pixels;
  std::vector<const SurveyPlace*> near;
  for (int row = 0; row < viewport.rows; ++row) {
    for (int column = 0; column < viewport.columns; ++column) {
      Vec3 point{(column + 0.5) * viewport.pixel, 0, (row + 0.5) * viewport.pixel};
      point.y = floors[floor_map.cell_of(point)];
      floor_map.gather(point, cut_height, near);
      pixels.push_back(pixel_at(scene, point, near, shows_reach));
    }
  }
  outline(scene, pixels);
  return png_of(viewport, indices_of(scene, pixels));
}

}  // namespace surefoot::checker
