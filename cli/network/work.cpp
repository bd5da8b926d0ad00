// `work`: joins a run as a worker.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "../inputs.h"
#include "../interrupts.h"
#include "base/check.h"
#include "base/clock.h"
#include "commands.h"
#include "platform/environment.h"
#include "platform/network.h"
#include "platform/process.h"

namespace everygrad::cli {
namespace {

constexpr double kSecondsBetweenNotes = 10;

/// Keeps each base in a file that is named by its hash.
io::Storage base_cache() {
  const std::string cache = platform::user_cache();
  if (cache.empty()) return {};
  const std::filesystem::path folder = cache + "/bases";
  return {[folder](const std::string& hash, const io::Bytes& bytes) {
            std::error_code reported_by_the_write;
            create_directories(folder, reported_by_the_write);
            io::write_file((folder / hash).string(), bytes);
            const Promise<> saved;
            saved.resolve();
            return saved.future();
          },
          [folder](const std::string& hash) {
            std::error_code error;
            return tasks::ready(exists(folder / hash, error) ? std::optional(io::read_file((folder / hash).string()))
                                                             : std::nullopt);
          }};
}

}  // namespace

int work(WorkFlags flags) {
  const DataFlags& data = flags.data;
  distributed::WorkerOptions& options = flags.worker;
  if (options.name.empty()) options.name = platform::host_name();
  if (!data.table.empty()) options.table = read_table(data.table, data.reading);
  if (!data.text.empty()) options.text = read_text(data.text, data.reading.encoding);
  if (!data.images.empty()) options.images = io::open_folder(data.images);
  if (!data.audio.empty()) options.audio = io::open_folder(data.audio);
  if (!data.chat.empty()) options.chats = read_chats(data.chat, data.reading.encoding);
  if (!flags.from.empty()) options.base = open_model(flags.from);
  options.cache = base_cache();
  distributed::Client client(flags.url, options, flags.client);
  note_device();
  // Every round frees and allocates several blocks of the model's size. Page faults on them would cost as much as
  // sending them.
  platform::keep_freed_memory();

  const Interrupts interrupts(client.worker());
  std::string last_note;
  double noted_at = now();
  const distributed::WorkerSummary summary = client.run([&](const distributed::Event& event) {
    if (wants_json) return print(to_json(event), "");
    std::string line = last_note;
    if (event.type == "joined") {
      line = "joined the run";
    } else if (event.type == "note" || event.type == "terms") {
      line = event.reason;
    } else if (event.type == "left") {
      line = event.reason + "; trying again";
    } else if (now() - noted_at >= kSecondsBetweenNotes) {
      line = concat(client.worker().summary().samples, " samples so far, at step ", event.step);
    }
    if (line == last_note) return;
    last_note = line;
    note(line);
    noted_at = now();
  });
  print({{"type", "result"},
         {"status", summary.status},
         {"updates", summary.updates},
         {"samples", summary.samples},
         {"bytes_sent", summary.bytes_sent},
         {"bytes_received", summary.bytes_received}},
        concat(summary.status == "finished" ? "the run has finished" : "left the run", "; this worker computed ",
               summary.updates, " updates, of ", summary.samples, " samples\n"));
  return summary.status == "cancelled" ? Interrupts<distributed::Worker>::signal() : 0;
}

}  // namespace everygrad::cli
