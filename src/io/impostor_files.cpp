#include "io/impostor_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/runtime.h"
#include "io/dds.h"
#include "io/error.h"
#include "io/json.h"
#include "io/model_file.h"
#include "io/path.h"

namespace hariko::io {
namespace {

constexpr int format_version = 1;
constexpr std::string_view views_folder = "views/";
/// The camera for which impostor.json states a switch distance.
constexpr int usual_degrees = 60;
constexpr int usual_screen_height = 1080;

std::string frame_suffix(int frame) {
  return frame == 0 ? "" : fmt::format(".frame{}", frame);
}

std::string level_name(int map, int frame, int level) {
  return fmt::format("{}{}{}.png", map_names[map], frame_suffix(frame),
                     level == 0 ? "" : fmt::format(".mip{}", level));
}

std::vector<int> maps_of(const ImpostorPlan& plan) {
  std::vector<int> maps;
  for (int map = 0; map < impostor_map_count; ++map) {
    if (plan.has(static_cast<ImpostorMap>(map))) {
      maps.push_back(map);
    }
  }
  return maps;
}

ImageView tile_of(const ImageView& atlas, const ImpostorPlan& plan, int view) {
  return {atlas.row(view / plan.grid.columns * plan.tile) + view % plan.grid.columns * plan.tile, plan.tile,
          plan.tile, atlas.row(1) - atlas.row(0)};
}

/// The card where it stands for an eye on +z, with UVs across one tile and the nearest view on it.
Bytes encode_card(const ImpostorPlan& plan, const ImageView& albedo) {
  std::vector<Vec3> positions;
  std::vector<Vec2> uvs;
  std::vector<std::uint32_t> indices;
  for (const Vec2 corner : plan.card.corners()) {
    const auto count = static_cast<std::uint32_t>(positions.size());
    if (count >= 2) {
      indices.insert(indices.end(), {0, count - 1, count});
    }
    positions.push_back(plan.center + Vec3{corner.x, corner.y, 0} * plan.extent);
    uvs.push_back({(1 + corner.x) / 2, (1 - corner.y) / 2});
  }
  const std::vector<Vec3> normals(positions.size(), {0, 0, 1});
  const ModelPrimitive card{.positions = positions, .indices = indices, .normals = normals, .uvs = {uvs}};
  const ModelNode node{.primitives = {&card, 1}};
  const ModelMaterial material{
      .base_color_texture = {.image = 0, .wrap_u = TextureWrap::clamp, .wrap_v = TextureWrap::clamp},
      .alpha_mode = AlphaMode::mask};
  const ImageView front = tile_of(albedo, plan, nearest_view(plan.grid, {0, 0, 1}).view);
  return encode_glb({.nodes = {&node, 1}, .materials = {&material, 1}, .images = {&front, 1}});
}

std::string triple(Vec3 v) {
  // Adding 0 turns -0 into 0.
  return fmt::format("[{}, {}, {}]", v.x + 0.0F, v.y + 0.0F, v.z + 0.0F);
}

std::string page_entry(const ImpostorPlan& plan, int frame) {
  std::vector<std::string> maps;
  for (const int map : maps_of(plan)) {
    std::vector<std::string> files(plan.levels);
    for (int level = 0; level < plan.levels; ++level) {
      files[level] = json_string(level_name(map, frame, level));
    }
    maps.push_back(fmt::format("\"{}\": [{}]", map_names[map], fmt::join(files, ", ")));
  }
  return fmt::format("{{\n      {}\n    }}", fmt::join(maps, ",\n      "));
}

std::filesystem::path description_path(const std::string& folder) {
  const std::filesystem::path path = path_of(folder);
  return extension_of(folder) == ".json" && !std::filesystem::is_directory(path) ? path
                                                                                 : path / "impostor.json";
}

/// Whether a bake could have written it, whatever a description from elsewhere may claim.
bool is_map_file(std::string_view name) {
  name.remove_prefix(name.starts_with(views_folder) ? views_folder.size() : 0);
  return name.find_first_of("/\\:") == name.npos && (name.ends_with(".png") || name.ends_with(".dds")) &&
         std::ranges::any_of(map_names, [&](std::string_view map) { return name.starts_with(map); });
}

}  // namespace

std::string view_image_name(int map, int view, int frame) {
  return fmt::format("{}_{:03}{}.png", map_names[map], view, frame_suffix(frame));
}

std::vector<std::string> write_impostor_page(const ImpostorPlan& plan, int frame, const ImpostorPage& page,
                                             const ImpostorExtras& extras, const ParallelFor& parallel,
                                             const AddFile& add) {
  struct File {
    std::string name;
    std::function<Bytes()> encode;
    bool is_extra = false;
    Bytes bytes;
  };
  // The largest first, so that the threads finish together.
  std::vector<File> files;
  for (int level = 0; level < plan.levels; ++level) {
    for (const int map : maps_of(plan)) {
      if (extras.dds && level == 0) {
        files.push_back({fmt::format("{}{}.dds", map_names[map], frame_suffix(frame)),
                         [&page, map] { return encode_dds(page.maps[map]); }, true});
      }
      files.push_back(
          {level_name(map, frame, level), [&page, map, level] { return encode_png(page.maps[map][level]); }});
    }
  }
  for (int view = 0; extras.view_images && view < plan.grid.count(); ++view) {
    for (const int map : maps_of(plan)) {
      files.push_back({std::string(views_folder) + view_image_name(map, view, frame),
                       [tile = tile_of(page.maps[map][0], plan, view)] { return encode_png(tile); }, true});
    }
  }
  if (frame == 0) {
    files.push_back({"card.glb", [&] { return encode_card(plan, page[ImpostorMap::albedo][0]); }});
  }
  parallel(files.size(), [&](std::size_t i, unsigned) { files[i].bytes = files[i].encode(); });
  std::vector<std::string> extra_names;
  for (const File& file : files) {
    add(file.name, file.bytes);
    if (file.is_extra) {
      extra_names.push_back(file.name);
    }
  }
  return extra_names;
}

std::string encode_impostor_description(const ImpostorDescription& description) {
  const ImpostorPlan& plan = description.plan;
  std::vector<std::string> fields;
  const auto field = [&](std::string_view key, const auto& value) {
    fields.push_back(fmt::format("\"{}\": {}", key, value));
  };
  const auto list = [&](std::string_view key, int count, const auto& entry) {
    std::vector<std::string> entries(count);
    for (int i = 0; i < count; ++i) {
      entries[i] = entry(i);
    }
    field(key, fmt::format("[\n    {}\n  ]", fmt::join(entries, ",\n    ")));
  };
  field("version", format_version);
  field("layout", json_string(layout_names[static_cast<int>(plan.grid.layout)]));
  field("columns", plan.grid.columns);
  field("rows", plan.grid.rows);
  field("tile", plan.tile);
  field("levels", plan.levels);
  field("center", triple(plan.center));
  field("extent", plan.extent);
  field("card", fmt::format(R"({{"half_width": {}, "half_height": {}, "diagonal": {}}})",
                            plan.card.half_width, plan.card.half_height, plan.card.diagonal));
  field("low", triple(plan.low));
  field("high", triple(plan.high));
  field("roughness", plan.roughness);
  field("metallic", plan.metallic);
  field("emission_scale", plan.emission_scale);
  field("switch", fmt::format(R"({{"field_of_view": {}, "screen_height": {}, "distance": {}}})",
                              usual_degrees, usual_screen_height,
                              switch_distance(plan, usual_degrees * pi / 180, usual_screen_height)));
  if (!description.clip.empty()) {
    field("clip",
          fmt::format(R"({{"name": {}, "start_seconds": {}, "frame_seconds": {}, "loops": {}}})",
                      json_string(description.clip), plan.start_seconds, plan.frame_seconds, plan.loops));
  }
  if (!description.extras.empty()) {
    list("extras", static_cast<int>(description.extras.size()),
         [&](int i) { return json_string(description.extras[i]); });
  }
  list("frames", plan.frames, [&](int frame) { return page_entry(plan, frame); });
  list("views", plan.grid.count(), [&](int view) {
    const ViewAxes axes = view_axes(plan.grid, view);
    return fmt::format(R"({{"to_eye": {}, "right": {}, "up": {}}})", triple(axes.to_eye), triple(axes.right),
                       triple(axes.up));
  });
  return fmt::format("{{\n  {}\n}}\n", fmt::join(fields, ",\n  "));
}

ImpostorDescription read_impostor_description(const std::string& folder) {
  const Json root = Json::read(description_path(folder).string());
  root.version(format_version);
  const auto whole = [&](std::string_view key) {
    return static_cast<int>(root.field(key).integer(1, max_impostor_size));
  };
  const auto real = [](const Json& object, std::string_view key) {
    constexpr double most = std::numeric_limits<float>::max();
    return static_cast<float>(object.field(key).number(-most, most));
  };
  const auto point = [&](std::string_view key) {
    const std::vector<double> v = root.field(key).numbers(3);
    return Vec3{static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
  };
  ImpostorDescription description;
  ImpostorPlan& plan = description.plan;
  plan.grid = {static_cast<ViewLayout>(root.field("layout").choice(layout_names)), whole("columns"),
               whole("rows")};
  plan.tile = whole("tile");
  plan.levels = whole("levels");
  plan.center = point("center");
  plan.low = point("low");
  plan.high = point("high");
  plan.extent = real(root, "extent");
  const Json card = root.field("card");
  plan.card = {real(card, "half_width"), real(card, "half_height"), real(card, "diagonal")};
  plan.roughness = real(root, "roughness");
  plan.metallic = real(root, "metallic");
  plan.emission_scale = real(root, "emission_scale");
  plan.frames = static_cast<int>(root.field("frames").size());
  plan.has_orm = root.field("frames")[0].find("orm").has_value();
  if (const auto clip = root.find("clip")) {
    description.clip = clip->field("name").text();
    plan.start_seconds = real(*clip, "start_seconds");
    plan.frame_seconds = real(*clip, "frame_seconds");
    plan.loops = clip->field("loops").boolean();
  }
  require(validate(plan), root.file());
  return description;
}

std::optional<std::vector<std::string>> listed_impostor_files(const std::string& folder) {
  std::vector<std::string> names;
  try {
    const Json root = Json::read(description_path(folder).string());
    root.version(format_version);
    const auto take = [&](const Json& list) {
      for (const Json& name : list.elements()) {
        names.push_back(name.text());
      }
    };
    for (const Json& frame : root.field("frames").elements()) {
      for (const std::string& map : frame.keys()) {
        take(frame.field(map));
      }
    }
    if (const auto extras = root.find("extras")) {
      take(*extras);
    }
  } catch (const FileError&) {
    return std::nullopt;
  }
  std::erase_if(names, [](const std::string& name) { return !is_map_file(name); });
  return names;
}

OwnedPage read_impostor_page(const std::string& folder, const ImpostorPlan& plan, int frame,
                             const ParallelFor& parallel) {
  const std::vector<int> maps = maps_of(plan);
  const std::filesystem::path base = description_path(folder).parent_path();
  OwnedPage owned;
  owned.images.resize(maps.size() * plan.levels);
  owned.views.resize(owned.images.size());
  parallel(owned.images.size(), [&](std::size_t i, unsigned) {
    const int level = static_cast<int>(i % plan.levels);
    const std::string path = (base / level_name(maps[i / plan.levels], frame, level)).string();
    const Image& image = owned.images[i] = read_image(path);
    if (image.width != plan.width() >> level || image.height != plan.height() >> level) {
      fail(path, "it is {}x{}, where impostor.json says {}x{}", image.width, image.height,
           plan.width() >> level, plan.height() >> level);
    }
    owned.views[i] = image.view();
  });
  for (std::size_t i = 0; i < maps.size(); ++i) {
    owned.page.maps[maps[i]] = std::span(owned.views).subspan(i * plan.levels, plan.levels);
  }
  return owned;
}

}  // namespace hariko::io
