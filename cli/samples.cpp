#include "samples.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "everygrad/ops.h"
#include "inputs.h"
#include "io/audio/audio.h"
#include "io/image/images.h"
#include "io/named.h"
#include "io/text/table_cells.h"
#include "tasks/pipeline.h"
#include "tasks/text/text_classification.h"

namespace everygrad::cli {
namespace {

/// An encoder takes a file of plain text as a text on each line, unless that file begins with the model's column.
std::optional<io::Table> read_lines(const tasks::Pipeline& model, const std::string& path, const SampleFlags& flags) {
  const std::string name = path.ends_with(".gz") ? path.substr(0, path.size() - 3) : path;
  const std::vector<std::string> columns = model.columns();
  if (model.impl().spec.config->family().kind != pretrained::NetworkKind::text_encoder || flags.column ||
      flags.reading.delimiter || columns.size() > 1 ||
      io::has_extension(name, {".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson"})) {
    return std::nullopt;
  }
  const std::string text = read_text(path, flags.reading.encoding);
  return io::named(path, [&]() -> std::optional<io::Table> {
    if (columns.empty()) return io::table_of_lines("text", text);
    const io::Records header = io::split_records(text.substr(0, text.find('\n')), {}, {});
    for (size_t i = 0; !header.list.empty() && i < header.list[0].size; ++i) {
      if (same_but_for_case(header.cell(header.list[0], i), columns[0])) return std::nullopt;
    }
    return io::table_of_lines(columns[0], text);
  });
}

void visit_table(const tasks::Pipeline& model, const std::string& path, const SampleFlags& flags,
                 const SampleVisitor& visit) {
  const std::optional<io::Table> lines = read_lines(model, path, flags);
  const io::Table table = lines ? *lines : read_table(path, flags.reading);
  for (const std::string& line : table.notes()) note(concat(path, ": ", line));
  io::named(path, [&] {
    const io::Table read = flags.column ? tasks::table_of_texts(model, table.text(*flags.column)) : table;
    visit({.table = &read}, [&](int64_t row) { return table.file_row(row); });
  });
}

/// Decodes pictures or recordings.
class FileReader {
 public:
  FileReader(const tasks::Pipeline& model, const SampleVisitor& visit)
      : is_sound_(model.input() == "audio"), options_(model.image_options()), visit_(visit) {
    options_.device = io::host_device();
  }

  void add_file(const std::string& path, bool is_named) {
    // Recordings differ in length, so each is a part of its own.
    const size_t part_size = is_sound_ ? 1 : 64;
    try {
      const io::Bytes bytes = io::read_file(path);
      samples_.push_back(io::named(path, [&] {
        return (is_sound_ ? io::decode_audio(bytes, {.device = options_.device}) : io::decode_image(bytes, options_))
            .get();
      }));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::format && error.kind() != ErrorKind::io) throw;
      note(concat("left out ", error.what()));
      if (!failure_ || (is_named && !has_lost_an_input_)) failure_ = std::current_exception();
      has_lost_an_input_ = has_lost_an_input_ || is_named;
      return;
    }
    paths_.push_back(path);
    if (samples_.size() == part_size) flush();
  }

  /// Adds every file of the kind below a folder. A folder with no pictures gives the test images of MNIST or CIFAR.
  void add_folder(const std::string& folder) {
    std::vector<std::string> files = io::open_folder(folder).files;
    std::erase_if(files,
                  [&](const std::string& file) { return !(is_sound_ ? io::is_sound_name : io::is_image_name)(file); });
    for (const std::string& file : files) add_file((std::filesystem::path(folder) / file).string(), false);
    if (!files.empty()) return;
    if (is_sound_) fail(ErrorKind::io, folder, " has no WAV, FLAC, MP3 or Ogg files");
    flush();
    const io::LabelledImages set = read_images(folder, options_);
    const io::LabelledImages unlabelled{set.test_images.defined() ? set.test_images : set.images};
    visit_({.images = &unlabelled}, [](int64_t index) { return index; });
    has_visited_ = true;
  }

  void finish() {
    flush();
    if (failure_ && (has_lost_an_input_ || !has_visited_)) std::rethrow_exception(failure_);
  }

 private:
  void flush() {
    if (samples_.empty()) return;
    const io::LabelledImages part{stack(std::exchange(samples_, {}))};
    const std::vector<std::string> paths = std::exchange(paths_, {});
    visit_(is_sound_ ? tasks::TaskData{.sounds = part.images} : tasks::TaskData{.images = &part},
           [&](int64_t index) { return paths[index]; });
    has_visited_ = true;
  }

  bool is_sound_;
  io::ImageOptions options_;
  const SampleVisitor& visit_;
  std::vector<Tensor> samples_;
  std::vector<std::string> paths_;
  std::exception_ptr failure_;
  bool has_lost_an_input_ = false, has_visited_ = false;
};

}  // namespace

void read_samples(const tasks::Pipeline& model, const SampleFlags& flags, const SampleVisitor& visit) {
  FileReader files(model, visit);
  for (const std::string& input : flags.inputs) {
    if (model.input() == "table") {
      visit_table(model, input, flags, visit);
    } else if (model.input() == "text") {
      // The task divides the text into samples, which are numbered from 1.
      const std::string text = read_text(input, flags.reading.encoding);
      io::named(input, [&] { visit({.text = text}, [](int64_t index) { return index + 1; }); });
    } else if (std::filesystem::is_directory(input)) {
      files.add_folder(input);
    } else {
      files.add_file(input, true);
    }
  }
  files.finish();
}

}  // namespace everygrad::cli
