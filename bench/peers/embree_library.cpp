// Embree's single rays and its builder, set up as its manual advises. docs/performance.md lists each choice.

#include <embree4/rtcore.h>

#include <array>
#include <atomic>
#include <cstring>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "bench/library.hpp"

namespace surefoot::bench {
namespace {

/// Solids as one list of triangles in world space, which Embree searches faster than instances.
struct Soup {
  std::vector<std::array<float, 3>> vertices;
  std::vector<IndexedTriangle> triangles;

  void add(const scenes::TriangleList& list, const Transform& transform) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3& vertex : list.vertices) {
      const auto [x, y, z] = transform_point(transform, vertex);
      vertices.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    }
    for (const auto& [a, b, c] : list.triangles) triangles.push_back({first + a, first + b, first + c});
  }
};

Result<Soup> soup_of(std::span<const scenes::Solid> solids) {
  Soup soup;
  for (const scenes::Solid& solid : solids) {
    if (const auto* list = std::get_if<scenes::TriangleList>(&solid.shape)) {
      soup.add(*list, solid.transform);
      continue;
    }
    const auto* box = std::get_if<Box>(&solid.shape);
    if (box == nullptr) return Error{"only boxes and meshes can be given to it"};
    for (std::uint32_t index = 0; index < 12; ++index) {
      const auto [a, b, c] = box_triangle(*box, index);
      soup.add({{a, b, c}, {{0, 1, 2}}}, solid.transform);
    }
  }
  return soup;
}

/// The manual asks for denormal numbers to be flushed. The other libraries get the mode back as it was.
class FlushToZero {
#ifdef __SSE__
 public:
  FlushToZero() { _mm_setcsr(before_ | flush_and_treat_as_zero); }
  ~FlushToZero() { _mm_setcsr(before_); }

 private:
  static constexpr unsigned flush_and_treat_as_zero = 0x8040;
  unsigned before_ = _mm_getcsr();
#endif
};

class EmbreeStage final : public Stage {
 public:
  EmbreeStage() {
    const auto count = [](void* total, ssize_t change, bool /*afterwards*/) {
      *static_cast<std::atomic<ssize_t>*>(total) += change;
      return true;
    };
    rtcSetDeviceMemoryMonitorFunction(device_, count, &bytes_);
  }

  ~EmbreeStage() override {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  Result<Built> build(const Soup& soup, RTCBuildQuality quality, Clock clock) {
    [[maybe_unused]] const FlushToZero mode;
    RTCGeometry mesh = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& list) {
      void* buffer = rtcSetNewGeometryBuffer(mesh, type, 0, format, sizeof(list[0]), list.size());
      if (buffer != nullptr) std::memcpy(buffer, list.data(), sizeof(list[0]) * list.size());
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, soup.vertices);
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, soup.triangles);
    const double microseconds = microseconds_for(clock, [&] {
      rtcSetGeometryBuildQuality(mesh, quality);
      rtcCommitGeometry(mesh);
      rtcAttachGeometry(scene_, mesh);
      rtcSetSceneBuildQuality(scene_, quality);
      rtcCommitScene(scene_);
    });
    rtcReleaseGeometry(mesh);
    if (const RTCError error = rtcGetDeviceError(device_); error != RTC_ERROR_NONE) {
      return Error{"failed with error " + std::to_string(error)};
    }
    return Built{microseconds, static_cast<std::size_t>(bytes_)};
  }

  void cast_rays(std::span<const Query> queries, std::span<double> fractions) override {
    [[maybe_unused]] const FlushToZero mode;
    for (std::size_t index = 0; index < queries.size(); ++index) {
      const auto& [from, way] = queries[index];
      RTCRayHit query;
      query.ray = {.org_x = static_cast<float>(from.x),
                   .org_y = static_cast<float>(from.y),
                   .org_z = static_cast<float>(from.z),
                   .dir_x = static_cast<float>(way.x),
                   .dir_y = static_cast<float>(way.y),
                   .dir_z = static_cast<float>(way.z),
                   .tfar = 1,
                   .mask = ~0U};
      query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
      rtcIntersect1(scene_, &query);
      fractions[index] = query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar : no_hit;
    }
  }

 private:
  std::atomic<ssize_t> bytes_ = 0;
  RTCDevice device_ = rtcNewDevice("threads=1");
  RTCScene scene_ = rtcNewScene(device_);
};

Setup embree_setup(const char* description, RTCBuildQuality quality) {
  const auto load = [quality](const Subject& subject) -> Result<std::unique_ptr<Stage>> {
    const Result<Soup> soup = soup_of(subject.scene.solids);
    if (!soup) return soup.error();
    auto stage = std::make_unique<EmbreeStage>();
    if (const Result<Built> built = stage->build(*soup, quality, Clock::wall); !built) return built.error();
    return {std::move(stage)};
  };
  const auto build = [quality](const scenes::Solid& solid, Clock clock) {
    return EmbreeStage().build(soup_of({&solid, 1}).value(), quality, clock);
  };
  return {"embree", description, load, build};
}

std::vector<Setup> embree_setups(Work work, const Subject& subject) {
  const Setup medium = embree_setup("medium quality", RTC_BUILD_QUALITY_MEDIUM);
  if (work == Work::rays) return {medium, embree_setup("high quality", RTC_BUILD_QUALITY_HIGH)};
  if (work == Work::build && !subject.has_terrain()) return {medium};
  return {};
}

}  // namespace

const Library embree_library{"embree", embree_setups};

}  // namespace surefoot::bench
