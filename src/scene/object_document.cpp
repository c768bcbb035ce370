#include "scene/object_document.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/impostor_files.h"
#include "scene/crowd_document.h"
#include "scene/fields.h"
#include "scene/flat_document.h"
#include "scene/shape_document.h"

namespace hariko::scene {
namespace {

constexpr std::string_view sources[] = {"shape", "impostor", "model", "frame", "stroke", "sprite"};

/// The clip's own time, looped.
float clip_time(const ModelClip& clip, float time) {
  const float duration = clip.end() - clip.start();
  return clip.start() + (duration > 0 ? time - duration * std::floor(time / duration) : 0);
}

}  // namespace

Mat4 read_placement(const io::Json& entry) {
  Vec3 position;
  Vec3 degrees;
  read_field(entry, "position", position);
  read_field(entry, "rotation", degrees);
  const auto given = entry.find("scale");
  const Vec4 scale = given ? read_extents(*given, 3, -max_magnitude) : Vec4{1, 1, 1, 1};
  if (std::min({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}) < static_cast<float>(min_length)) {
    given->fail(fmt::format("a scale must be {} or more from zero", min_length));
  }
  return placement(position, degrees, {scale.x, scale.y, scale.z});
}

void ObjectReader::provide(const std::string& path, io::OwnedModel model) {
  models_[path] = std::make_shared<ModelObjects>(std::move(model), path);
}

void ObjectReader::provide(const std::string& path, io::Image image) {
  images_[path] = std::make_shared<io::Image>(std::move(image));
}

void ObjectReader::provide(const std::string& path, ImpostorSheet sheet, std::string clip) {
  impostors_[path] = {std::make_shared<ImpostorSheet>(std::move(sheet)), std::move(clip)};
}

bool ObjectReader::names_a_source(const io::Json& entry) {
  return std::ranges::any_of(sources, [&](std::string_view key) { return entry.find(key).has_value(); });
}

Figure ObjectReader::read(const io::Json& entry) {
  Figure figure;
  if (entry.find("shape")) {
    figure.parts.push_back({std::make_shared<Geometry>(read_shape(entry))});
  } else if (entry.find("impostor")) {
    figure = read_impostor(entry);
  } else if (entry.find("model")) {
    figure = read_model(entry);
  } else if (names_a_source(entry)) {
    return read_flat(entry);
  } else {
    entry.fail(fmt::format("an object needs one of: {}", fmt::join(sources, ", ")));
  }
  dress(entry, figure);
  return figure;
}

Figure ObjectReader::read(const io::Json& entry, Object stand_in) {
  allow_object_fields(entry, {});
  Figure figure{{std::move(stand_in)}};
  dress(entry, figure);
  return figure;
}

Figure ObjectReader::read_flat(const io::Json& entry) {
  const auto path = entry.find("texture");
  const io::Image* texture = path ? image(*path).get() : nullptr;
  Figure figure;
  if (const auto sprite = entry.find("sprite")) {
    figure.parts = {read_sprite(entry, image(*sprite))};
  } else {
    figure.parts = {entry.find("frame") ? read_frame(entry, texture) : read_stroke(entry, texture)};
  }
  material::Material& look = figure.parts.front().material;
  dress(entry, figure);
  if (!look.has(material::lighting)) {
    look["unlit"];
  }
  // A picture runs along the band, and must not wrap across it.
  look["texture"].pictures.front().wrap_v = TextureWrap::clamp;
  return figure;
}

Figure ObjectReader::read_model(const io::Json& entry) {
  allow_object_fields(entry, {"model", "clip", "clip_time"});
  const std::string path = read_path(entry.field("model"));
  const std::shared_ptr<ModelObjects> model = model_at(path);
  const auto name = entry.find("clip");
  if (!name) {
    return {model->at()};
  }
  const int clip =
      model->source().clip_index(name->is_number() ? fmt::format("{}", name->number()) : name->text(), path);
  float start = 0;
  read_field(entry, "clip_time", start);
  const auto animation = [model, clip, start](float time) -> const std::vector<Object>& {
    return model->at({clip, clip_time(model->source().model.clips[clip], start + time)});
  };
  return {animation(0), animation};
}

std::shared_ptr<ModelObjects> ObjectReader::model_at(const std::string& path) {
  std::shared_ptr<ModelObjects>& model = models_[path];
  if (!model) {
    model = std::make_shared<ModelObjects>(io::read_model(path), path);
    warnings.insert(warnings.end(), model->source().warnings.begin(), model->source().warnings.end());
  }
  return model;
}

Figure ObjectReader::read_impostor(const io::Json& entry) {
  Crowd crowd = read_crowd(entry);
  const std::string folder = read_path(entry.field("impostor"));
  if (!impostors_.contains(folder)) {
    const io::ImpostorDescription description = io::read_impostor_description(folder);
    io::OwnedPage loaded;
    const auto page_of = [&](int frame) {
      return (loaded = io::read_impostor_page(folder, description.plan, frame)).page;
    };
    try {
      provide(folder, ImpostorSheet(description.plan, page_of), description.clip);
    } catch (const std::length_error& error) {
      entry.field("impostor").fail(error.what());
    }
  }
  const Impostor& impostor = impostors_[folder];
  crowd.sheet = impostor.sheet;
  if (const auto name = entry.find("model")) {
    const std::shared_ptr<ModelObjects> model = model_at(read_path(*name));
    const int clip = impostor.clip.empty() ? -1 : model->source().clip_index(impostor.clip, read_path(*name));
    Figure dressed{model->at()};
    dress(entry, dressed);
    crowd.mesh_at = [model, clip, dressed](float seconds) {
      std::vector<Object> parts = dressed.parts;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i].geometry = model->at({clip, seconds})[i].geometry;
      }
      return parts;
    };
  }
  return {{crowd_object(std::move(crowd))}};
}

void ObjectReader::dress(const io::Json& entry, Figure& figure) {
  const Mat4 transform = read_placement(entry);
  const ImageSource images = [this](const io::Json& path) { return image(path); };
  for (Object& part : figure.parts) {
    part.transform = product(transform, part.transform);
    read_field(entry, "shadow", part.casts_shadow);
    if (const auto color = entry.find("color")) {
      part.material["texture"].set("color", color->color());
    }
    if (const auto path = entry.find("texture")) {
      part.material["texture"].set("map", image(*path));
    }
    if (const auto description = entry.find("material")) {
      read_material(*description, images, part.material);
    }
  }
}

std::shared_ptr<const io::Image> ObjectReader::image(const io::Json& path) {
  const std::string file = read_path(path);
  std::shared_ptr<const io::Image>& found = images_[file];
  if (!found) {
    found = std::make_shared<io::Image>(io::read_image(file));
  }
  return found;
}

}  // namespace hariko::scene
